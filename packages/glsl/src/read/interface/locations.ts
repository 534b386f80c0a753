// Where attributes, varyings and colour outputs go when the source does not say.
import type { CheckedShader, Layout, Variable } from "../../check/tree.js";
import { INTERPOLATION, Qualifier, SAMPLING } from "../../language/keywords.js";
import { locationCount, withoutArrays } from "../../language/types.js";
import { linkName, requireAlike } from "./matching.js";

/** The locations of those that state none. A varying that is missing here is one that the other stage has no use for. */
export type Locations = Map<Variable, Layout>;

/** WebGPU guarantees 16 varyings, of which `gl_FrontFacing` takes one. */
const ROOM = 15;
const MAX_LOCATIONS = 4096;

/** Whether a variable, or else each member of its block, states a location. */
export function isPlaced({ layout, type }: Variable): boolean {
  return (layout.location ?? type.members[0]?.layout.location) !== undefined;
}

function ownVariables({ variables }: CheckedShader, storage: "in" | "out"): Variable[] {
  return variables.filter((variable) => variable.storage === storage && !variable.isBuiltin);
}

function size({ type, flags }: Variable): number {
  if (type.components > 4 * MAX_LOCATIONS) return Infinity;
  return locationCount(flags & Qualifier.pervertexEXT && type.kind === "array" ? type.element : type);
}

/** Gives each of `open` the first locations that are free. With `packs`, scalars and vectors that are alike share one. */
function number(
  stage: CheckedShader,
  open: readonly Variable[],
  others: readonly Variable[],
  packs: boolean,
  result: Locations,
): void {
  const taken: boolean[] = [];
  const take = (variable: Variable, location: number): void => {
    for (let i = size(variable); i--; ) taken[location + i] = true;
  };
  for (const variable of others.flatMap((it) => [it, ...it.type.members]))
    if (variable.layout.location !== undefined) take(variable, variable.layout.location);
  const shared: { readonly kind: string; readonly location: number; used: number }[] = [];
  for (const variable of open) {
    const { type, flags, at } = variable;
    const count = size(variable);
    const isSmall = packs && (type.kind === "scalar" || type.kind === "vector") && type.bitSize === 32;
    const kind = `${type.base} ${flags & (INTERPOLATION | SAMPLING) & ~Qualifier.smooth}`;
    const row = isSmall ? shared.find((it) => it.kind === kind && it.used + type.length <= 4) : undefined;
    if (row) {
      result.set(variable, { location: row.location, component: row.used });
      row.used += type.length;
      continue;
    }
    let location = 0;
    for (let end = 0; end < location + count && end < taken.length; end++) if (taken[end]) location = end + 1;
    if (location + count > MAX_LOCATIONS)
      stage.refuse("input", at, `this takes too many locations (the limit is ${MAX_LOCATIONS})`);
    take(variable, location);
    result.set(variable, { location });
    if (isSmall) shared.push({ kind, location, used: type.length });
  }
}

/** In the order of their declarations, with those that the shader uses first. */
function numberInOrder(stage: CheckedShader, all: readonly Variable[], result: Locations): void {
  const open = all.filter((it) => !isPlaced(it));
  if (stage.dialect.stage === "vertex") open.sort((a, b) => Number(b.isUsed) - Number(a.isUsed));
  if (open.length > 0) number(stage, open, all, false, result);
}

/** In the order of their names, so that stages which declare the same varyings agree even when compiled apart. */
function numberByName(stage: CheckedShader, open: Variable[], others: readonly Variable[], result: Locations): void {
  if (open.length === 0) return;
  open.sort((a, b) => (linkName(a) < linkName(b) ? -1 : 1));
  number(stage, open, others, open.reduce((sum, variable) => sum + size(variable), 0) > ROOM, result);
}

function matchVaryings(vertex: CheckedShader, fragment: CheckedShader, result: Locations): void {
  const [outputs, inputs] = [ownVariables(vertex, "out"), ownVariables(fragment, "in")];
  const byName = new Map(outputs.map((output) => [linkName(output), output]));
  const pairs = new Map<Variable, Variable>();
  for (const input of inputs) {
    const output = byName.get(linkName(input));
    if (isPlaced(input) && (!output || isPlaced(output))) continue;
    if (!output) {
      const name = input.name || withoutArrays(input.type).name;
      if (input.isUsed) fragment.refuse("input", input.at, `the vertex shader has no output "${name}"`);
      continue;
    }
    if (!(input.flags & Qualifier.pervertexEXT)) requireAlike(fragment, input, output);
    if (fragment.dialect.es && (input.flags ^ output.flags) & Qualifier.flat)
      fragment.refuse("input", input.at, `"${input.name}" must be "flat" in both stages or in neither`);
    const placed = [input, output].find(isPlaced);
    if (placed) result.set(placed === input ? output : input, { ...placed.type.members[0]?.layout, ...placed.layout });
    else if (input.isUsed) pairs.set(input, output);
  }
  numberByName(fragment, [...pairs.keys()], [...outputs, ...inputs], result);
  for (const [input, output] of pairs) result.set(output, result.get(input)!);
}

/** `stages` are one shader, or a vertex shader and a fragment shader. */
export function placeLocations(stages: readonly CheckedShader[]): Locations {
  const result: Locations = new Map();
  for (const stage of stages) {
    const isVertex = stage.dialect.stage === "vertex";
    numberInOrder(stage, ownVariables(stage, isVertex ? "in" : "out"), result);
    if (stages.length > 1) continue;
    const varyings = ownVariables(stage, isVertex ? "out" : "in");
    numberByName(
      stage,
      varyings.filter((it) => !isPlaced(it)),
      varyings,
      result,
    );
  }
  if (stages.length > 1) matchVaryings(stages[0], stages[1], result);
  return result;
}
