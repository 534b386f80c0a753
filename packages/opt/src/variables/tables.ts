// Compilers fill a local array one element at a time, where the source had a constant table or passed its inputs on.
// Neither rewrite needs the stores to come first: what is read before them is undefined, and may be anything.
import {
  Builder,
  before,
  type Constant,
  childType,
  type DerefInstr,
  derefPath,
  derefVariable,
  type IntrinsicInstr,
  isArrayedIo,
  isNumericType,
  removeWithSources,
  rewriteFunctions,
  type Shader,
  setSrc,
  type Type,
  typesEqual,
  type Variable,
} from "@nir/core";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";
import { findUsage, isLocal, stepIndex, type Usage, type VariableAccess } from "./usage.js";

/** Names the part that some steps select. A step that varies gives `undefined`. */
function keyOf(steps: readonly DerefInstr[]): string | undefined {
  const indices = steps.map(stepIndex);
  return indices.includes(undefined) ? undefined : indices.map((index) => `/${index}`).join("");
}

/** The one write to each part of a variable, if all are whole scalars, vectors or matrices at fixed places. */
function writesByPart({ writes }: Usage): Map<string, VariableAccess["instr"]> | undefined {
  const parts = new Map<string, VariableAccess["instr"]>();
  for (const { instr, deref } of writes) {
    const path = derefPath(deref);
    const key = keyOf(path.slice(1));
    if (key === undefined || parts.has(key) || !isNumericType(deref.type) || isNumericType(path.at(-2)!.type))
      return undefined;
    if (instr.op === "store_deref" && instr.indices.writeMask !== (1 << deref.type.components) - 1) return undefined;
    parts.set(key, instr);
  }
  return parts;
}

/** What the writes put in the part `key`, if they fill it with constants. */
function constantOf(type: Type, key: string, parts: Map<string, VariableAccess["instr"]>): Constant | undefined {
  if (isNumericType(type)) {
    const value = parts.get(key)?.srcs[1].def;
    return value?.kind === "load_const" ? { kind: "literal", type, values: value.values } : undefined;
  }
  const count = type.kind === "struct" ? type.members.length : type.kind === "array" ? type.length : 0;
  if (typeof count !== "number" || !count) return undefined;
  const elements: Constant[] = [];
  for (let i = 0; i < count; i++) {
    const element = constantOf(type.kind === "struct" ? type.members[i].type : childType(type), `${key}/${i}`, parts);
    if (!element) return undefined;
    elements.push(element);
  }
  return { kind: "composite", elements };
}

/** An array of per-vertex inputs, and the steps from one of its elements to a value. */
interface Origin {
  readonly variable: Variable;
  readonly steps: readonly DerefInstr[];
  readonly type: Type;
}

/** Where a write took its value from, if that is vertex `index` of the inputs. */
function originOf(write: IntrinsicInstr | undefined, index: number): Origin | undefined {
  const value = write?.srcs[1].def;
  const source = write?.op === "copy_deref" ? value : value?.op === "load_deref" ? value.srcs[0].def : undefined;
  if (source?.kind !== "deref" || source.mode !== "shader_in") return undefined;
  const variable = derefVariable(source);
  const [, vertex, ...steps] = derefPath(source);
  if (!variable || !isArrayedIo(variable, source.block.fn.shader.stage) || !vertex) return undefined;
  return stepIndex(vertex) === index && keyOf(steps) !== undefined ? { variable, steps, type: source.type } : undefined;
}

/** The inputs that the part `key` of every element was copied from. */
function commonOrigin(length: number, key: string, parts: Map<string, VariableAccess["instr"]>): Origin | undefined {
  const first = originOf(parts.get(`/0${key}`), 0);
  for (let i = 1; first && i < length; i++) {
    const origin = originOf(parts.get(`/${i}${key}`), i);
    if (origin?.variable !== first.variable || keyOf(origin.steps) !== keyOf(first.steps)) return undefined;
  }
  return first;
}

function readInputs(length: number, { reads }: Usage, parts: Map<string, VariableAccess["instr"]>): boolean {
  const origins = new Map<string, Origin | undefined>();
  let changed = false;
  for (const { instr, deref } of reads) {
    const [, element, ...rest] = derefPath(deref);
    const depth = rest.findIndex((step) => isNumericType((step.srcs[0].def as DerefInstr).type));
    const key = keyOf(depth < 0 ? rest : rest.slice(0, depth));
    if (!element || key === undefined || instr.op !== "load_deref") continue;
    if (!origins.has(key)) origins.set(key, commonOrigin(length, key, parts));
    const origin = origins.get(key);
    const { type } = depth < 0 ? deref : (rest[depth].srcs[0].def as DerefInstr);
    if (!origin || !typesEqual(origin.type, type)) continue;
    const b = new Builder(before(instr));
    let input = b.derefLike(b.derefVar(origin.variable), element);
    for (const step of origin.steps) {
      input = step.op === "deref_struct" ? b.derefStruct(input, step.member) : b.derefArray(input, stepIndex(step)!);
    }
    for (const step of depth < 0 ? [] : rest.slice(depth)) input = b.derefLike(input, step);
    setSrc(instr.srcs[0], input);
    changed = true;
  }
  return changed;
}

function recognise(variable: Variable, usage: Usage, otherwise?: typeof readInputs): boolean {
  const { type } = variable;
  if (usage.escapes || variable.initializer || type.kind !== "array" || typeof type.length !== "number") return false;
  const parts = usage.writes.length >= type.length ? writesByPart(usage) : undefined;
  if (!parts) return false;
  variable.initializer = constantOf(type, "", parts);
  if (!variable.initializer) return otherwise?.(type.length, usage, parts) ?? false;
  for (const write of parts.values()) removeWithSources(write);
  return true;
}

/**
 * Finds the local arrays that are filled once, element by element. One of constants gets them as its initialiser, and
 * one of per-vertex inputs is read from those inputs.
 *
 *     a[0] = in[0];  a[1] = in[1];  x = a[i]        →        x = in[i]
 */
export function optLocalTables(shader: Shader): boolean {
  checkShader(shader);
  return findTables(shader, readInputs);
}

/** `otherwise` gets the arrays that are filled once, but not with constants. */
export function findTables(shader: Shader, otherwise?: typeof readInputs): boolean {
  const isArray = (variable: Variable): boolean => isLocal(variable) && variable.type.kind === "array";
  return rewriteFunctions(shader, (fn) =>
    untilStable(
      () =>
        fn.locals.some(isArray) && [...findUsage(fn, isArray)].filter((it) => recognise(...it, otherwise)).length > 0,
    ),
  );
}
