import {
  aboutVariable,
  arrayLength,
  atStart,
  Builder,
  beforeJump,
  childType,
  constIndex,
  type DerefInstr,
  derefPath,
  genericIndex,
  identitySwizzle,
  isIoMode,
  isNumericType,
  locateError,
  locationCount,
  offsetSlot,
  type Qualifiers,
  refreshDerefs,
  removeInstr,
  type ScalarType,
  type Shader,
  type Slot,
  type Type,
  uncheckedVariable,
  uses,
  type Variable,
  type VectorType,
  variableOrigin,
  vectorType,
  withoutArrays,
} from "@nir/core";
import { lowerIoToColumns, lowerVarCopies } from "@nir/lower";
import { quote, type Target, unsupportedIn } from "../target.js";
import { checkAccesses } from "./check.js";
import { addTemporary, derefsOf, redirect, removeIdleValues, usedVariables } from "./derefs.js";

/** Devices have far fewer; this only keeps a damaged length from taking long. */
const MAX_LOCATIONS = 128;

function checkLocations(type: Type, target: Target): void {
  if (locationCount(type) > MAX_LOCATIONS) throw unsupportedIn(target, "a varying of more than 128 locations");
}

function splitBlock(shader: Shader, block: Variable, target: Target): void {
  const { type, initializer } = block;
  if (type.kind !== "struct") return;
  aboutVariable(shader, block, () => checkLocations(type, target));
  let next = block.location;
  const members = type.members.map(({ name, type: inner, qualifiers }, i) => {
    const location = qualifiers?.location ?? next;
    next = location && offsetSlot(location, locationCount(inner));
    const start = initializer?.kind === "composite" ? initializer.elements[i] : initializer;
    return uncheckedVariable(block.mode, inner, name || block.name, {
      ...block,
      ...qualifiers,
      location,
      initializer: start,
    });
  });
  const derefs = derefsOf(shader, block);
  for (const deref of derefs)
    if (deref.op === "deref_struct" && deref.srcs[0].def.op === "deref_var" && deref.srcs[0].def.variable === block)
      redirect(deref, members[deref.member]);
  for (const deref of derefs) if (deref.op === "deref_var") removeInstr(deref);
  shader.variables = shader.variables.flatMap((variable) => (variable === block ? members : [variable]));
}

/** Gives each member of an input or output block, or struct, a variable of its own. */
export function flattenIoBlocks(shader: Shader, target: Target): boolean {
  checkAccesses(shader, "flatten-io-blocks", target);
  const find = (): Variable | undefined =>
    shader.variables.find((it) => isIoMode(it.mode) && it.type.kind === "struct");
  if (!find()) return false;
  lowerVarCopies(shader, { only: (deref) => isIoMode(deref.mode) });
  for (let block = find(); block; block = find()) splitBlock(shader, block, target);
  return true;
}

/** A scalar or vector within a varying. */
interface Leaf {
  readonly type: ScalarType | VectorType;
  readonly location: Slot;
  readonly qualifiers: Qualifiers;
  /** The indices that lead to it. */
  readonly path: readonly number[];
}

function leavesOf(
  target: Target,
  type: Type,
  location: Slot,
  qualifiers: Qualifiers,
  path: readonly number[] = [],
): Leaf[] {
  if (type.kind === "scalar" || type.kind === "vector") return [{ type, location, qualifiers, path }];
  checkLocations(type, target);
  const leaves: Leaf[] = [];
  const count =
    type.kind === "struct"
      ? type.members.length
      : type.kind === "array"
        ? arrayLength(type)
        : type.kind === "matrix"
          ? type.length
          : 0;
  for (let i = 0, next = location; i < count; i++) {
    const member = type.kind === "struct" ? type.members[i] : undefined;
    const inner = member?.type ?? childType(type);
    next = member?.qualifiers?.location ?? next;
    leaves.push(...leavesOf(target, inner, next, { ...qualifiers, ...member?.qualifiers }, [...path, i]));
    next = offsetSlot(next, locationCount(inner));
  }
  return leaves;
}

/** Gives each element that is used a variable of its own, if constant indices choose them all. */
function splitElements(shader: Shader, variable: Variable, leaves: readonly Leaf[]): void {
  const { mode, type, name, initializer } = variable;
  const depth = leaves[0]?.path.length;
  if (!depth || initializer || !isNumericType(withoutArrays(type))) return;
  const ends = new Map<Leaf, DerefInstr[]>(leaves.map((leaf) => [leaf, []]));
  const derefs = derefsOf(shader, variable);
  for (const deref of derefs) {
    const indices = derefPath(deref)
      .slice(1)
      .map((step) => constIndex(step.srcs[1].def));
    if (indices.length === depth) {
      const leaf = leaves.find(({ path }) => path.every((index, i) => index === indices[i]));
      if (!leaf) return;
      ends.get(leaf)!.push(deref);
    } else if (indices.length < depth && uses(deref).some(({ user }) => user.kind !== "deref")) return;
  }
  const elements = [...ends].flatMap(([leaf, found]) => {
    if (!found.length) return [];
    const element = uncheckedVariable(mode, leaf.type, name, { ...variable, location: leaf.location });
    for (const deref of found) redirect(deref, element);
    return element;
  });
  if (elements.length) shader.variables = shader.variables.flatMap((it) => (it === variable ? elements : it));
}

function leafDeref(b: Builder, variable: Variable, { path }: Leaf): DerefInstr {
  return path.reduce<DerefInstr>(
    (parent, i) => (parent.type.kind === "struct" ? b.derefStruct(parent, i) : b.derefArray(parent, i)),
    b.derefVar(variable),
  );
}

/** Turns a varying into a local, which is filled from plain inputs at the start or copied to plain outputs at the end. */
function copyThroughLocal(
  shader: Shader,
  variable: Variable,
  leaves: readonly Leaf[],
  plain: (leaf: Leaf) => Variable,
): void {
  const { entryPoint } = shader;
  const targets = leaves.map(plain);
  const isInput = variable.mode === "shader_in";
  const derefs = derefsOf(shader, variable);
  const local = addTemporary(shader, variable, derefs);
  for (const deref of derefs) if (deref.op === "deref_var") redirect(deref, local);
  for (const cursor of isInput ? [atStart(entryPoint.body.first)] : entryPoint.endBlock.preds.map(beforeJump)) {
    const b = new Builder(cursor);
    leaves.forEach((leaf, i) => {
      const own = identitySwizzle(leaf.type.components);
      const { component } = leaf.qualifiers;
      if (isInput) {
        b.storeDeref(
          leafDeref(b, local, leaf),
          b.swizzle(
            b.loadVar(targets[i]),
            own.map((c) => c + component),
          ),
        );
        return;
      }
      const spread = identitySwizzle((targets[i].type as VectorType).components).map((c) => own[c - component] ?? 0);
      b.storeVar(
        targets[i],
        b.swizzle(b.loadDeref(leafDeref(b, local, leaf)), spread),
        ((1 << own.length) - 1) << component,
      );
    });
  }
}

function genericLeaves(shader: Shader, target: Target): Map<Variable, Leaf[]> {
  const generic = shader.variables.filter((it) => isIoMode(it.mode) && genericIndex(it.location) !== undefined);
  return new Map(
    generic.map((it) => [it, aboutVariable(shader, it, () => leavesOf(target, it.type, it.location!, it))]),
  );
}

/**
 * Leaves one scalar or vector variable at each location. Arrays and matrices are split, or go through
 * a local copy if they are indexed at run time. Variables that share a location are packed into one of four components.
 * Flatten blocks first.
 */
export function lowerVaryings(shader: Shader, target: Target): boolean {
  checkAccesses(shader, "lower-varyings", target);
  const isPlain = ([variable, leaves]: [Variable, Leaf[]]): boolean =>
    variable.type === leaves[0]?.type && !variable.component;
  const declared = genericLeaves(shader, target);
  if ([...declared].every(isPlain)) return false;
  lowerIoToColumns(shader);
  removeIdleValues(shader);
  for (const [variable, leaves] of declared) splitElements(shader, variable, leaves);
  removeIdleValues(shader);
  const key = ({ mode }: Variable, { location, qualifiers }: Leaf): string =>
    `${mode} ${location} ${qualifiers.index ?? 0}`;
  const packed = new Set(
    [...declared].flatMap(([variable, leaves]) =>
      leaves.filter((it) => it.qualifiers.component).map((it) => key(variable, it)),
    ),
  );
  const refusal = (variable: Variable, feature: string, detail: string): Error =>
    locateError(unsupportedIn(target, feature, detail), variableOrigin(shader, variable));
  const plain = new Map<string, Variable>();
  const plainFor = (variable: Variable, leaf: Leaf): Variable => {
    const at = key(variable, leaf);
    const type = packed.has(at) ? vectorType(leaf.type.base, leaf.type.bitSize, 4) : leaf.type;
    if (type.bitSize === 64) throw refusal(variable, "a 64-bit type", `the varying ${quote(variable.name)} has one`);
    const fields = { ...leaf.qualifiers, location: leaf.location, component: 0, initializer: undefined };
    // What shares the location may need more precision.
    if (packed.has(at)) fields.precision = "none";
    if (!plain.has(at))
      plain.set(at, uncheckedVariable(variable.mode, type, [variable.name, ...leaf.path].join("_"), fields));
    return plain.get(at)!;
  };
  const used = usedVariables(shader);
  const now = genericLeaves(shader, target);
  for (const entry of now) {
    const [variable, leaves] = entry;
    if (isPlain(entry) && !packed.has(key(variable, leaves[0]))) {
      if (plain.has(key(variable, leaves[0])))
        throw refusal(variable, "two inputs or outputs at one location", `${quote(variable.name)} is one of them`);
      plain.set(key(variable, leaves[0]), variable);
    } else if (used.has(variable) || variable.initializer)
      copyThroughLocal(shader, variable, leaves, (leaf) => plainFor(variable, leaf));
  }
  // The next stage may read an element that this one never writes, and WebGPU wants it declared.
  for (const [variable, leaves] of declared)
    if (variable.mode === "shader_out") for (const leaf of leaves) plainFor(variable, leaf);
  shader.variables = [...shader.variables.filter((variable) => !now.has(variable)), ...plain.values()];
  for (const fn of shader.functions) refreshDerefs(fn);
  return true;
}

/** Negates the Y of the position, since Vulkan's clip space points down and WebGPU's up. */
export function flipY(shader: Shader): boolean {
  const position = shader.variables.find(
    (it) => it.mode === "shader_out" && it.location === "VARYING_SLOT_POS" && it.type.kind === "vector",
  );
  for (const block of position ? shader.entryPoint.endBlock.preds : []) {
    const b = new Builder(beforeJump(block));
    const y = b.derefArray(b.derefVar(position!), 1);
    b.storeDeref(y, b.fneg(b.loadDeref(y)));
  }
  return position !== undefined;
}
