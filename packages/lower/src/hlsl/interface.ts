// Declarations that compilers of HLSL emit and Vulkan forbids.
import {
  arrayType,
  Builder,
  before,
  type DerefInstr,
  derefPath,
  Flag,
  genericIndex,
  instrsOfKind,
  isIoMode,
  isResourceMode,
  NirError,
  refreshDerefs,
  removeInstr,
  replaceInstr,
  type Shader,
  type Type,
  uses,
  type Variable,
  withoutArrays,
} from "@nir/core";
import { checkShader } from "../require-core.js";

function isNested({ mode, type }: Variable): boolean {
  return isResourceMode(mode) && type.kind === "array" && type.element.kind === "array";
}

function holdsBooleans(type: Type): boolean {
  const inner = withoutArrays(type);
  return inner.kind === "struct"
    ? inner.members.some((member) => holdsBooleans(member.type))
    : "base" in inner && inner.base === "bool";
}

function isForbidden(variable: Variable, { variables, stage }: Shader): boolean {
  const { mode, type, location, component, index } = variable;
  const inner = withoutArrays(type);
  const isFragCoord =
    location === "SYSTEM_VALUE_FRAG_COORD" || (stage === "fragment" && location === "VARYING_SLOT_POS");
  if (isFragCoord) return type.kind !== "vector";
  if (!isIoMode(mode)) return false;
  if (location === undefined) return inner.kind !== "struct" || inner.members[0]?.qualifiers?.location === undefined;
  const clashes = (other: Variable): boolean =>
    other !== variable &&
    other.mode === mode &&
    other.location === location &&
    other.component === component &&
    other.index === index;
  return (holdsBooleans(type) || variables.some(clashes)) && genericIndex(location) !== undefined;
}

/** Whether a shader declares an array of arrays of resources, or an input or an output that Vulkan forbids. */
export function hasIllegalInterface(shader: Shader): boolean {
  checkShader(shader);
  return shader.variables.some((variable) => isNested(variable) || isForbidden(variable, shader));
}

function derefsOf({ functions }: Shader): DerefInstr[] {
  return functions.flatMap((fn) => instrsOfKind(fn, "deref"));
}

/** Removes the inputs and outputs that Vulkan forbids, where nothing uses them. */
export function removeForbidden(shader: Shader): boolean {
  const used = new Set(derefsOf(shader).flatMap((deref) => (deref.op === "deref_var" ? [deref.variable] : [])));
  const { length } = shader.variables;
  // Of two that clash, one may stay.
  for (const variable of [...shader.variables].reverse())
    if (!used.has(variable) && isForbidden(variable, shader))
      shader.variables = shader.variables.filter((it) => it !== variable);
  return shader.variables.length < length;
}

function flatten(shader: Shader, variable: Variable): void {
  const refuse = (why: string): NirError =>
    new NirError("unsupported", `the array of arrays ${JSON.stringify(variable.name)} ${why}`, {
      origin: variable.origin,
    });
  const lengths: number[] = [];
  let element = variable.type;
  for (; element.kind === "array"; element = element.element) {
    if (typeof element.length !== "number") throw refuse("has a length that can be specialised; freeze that");
    lengths.push(element.length);
  }
  const chains = derefsOf(shader)
    .map(derefPath)
    .filter(
      ([root, ...steps]) => root.op === "deref_var" && root.variable === variable && steps.length <= lengths.length,
    );
  const partial = chains.filter(({ length }) => length <= lengths.length).map((chain) => chain.at(-1)!);
  if (partial.some((deref) => uses(deref).some(({ user }) => user.kind !== "deref")))
    throw refuse("is passed to a function; inline that");
  variable.type = arrayType(
    element,
    lengths.reduce((a, b) => a * b),
  );
  for (const [, ...steps] of chains.filter(({ length }) => length > lengths.length)) {
    const b = new Builder(before(steps.at(-1)!));
    const indices = steps.map(({ srcs: [, { def }] }) => (def.bitSize === 32 ? def : b.u2u32(def)));
    const root = b.derefVar(variable);
    b.flags = steps.reduce((flags, step) => flags | (step.flags & Flag.nonUniform), 0);
    replaceInstr(
      steps.at(-1)!,
      b.derefArray(
        root,
        indices.reduce((sum, index, i) => b.iadd(b.imul(sum, lengths[i]), index)),
      ),
    );
  }
  for (const deref of partial) removeInstr(deref);
  for (const fn of shader.functions) refreshDerefs(fn);
}

/** Makes each array of arrays of resources one array, in the order in which its descriptors are bound. */
export function flattenResourceArrays(shader: Shader): boolean {
  const nested = shader.variables.filter(isNested);
  for (const variable of nested) flatten(shader, variable);
  return nested.length > 0;
}
