// Costs are counted in SPIR-V instructions. There a swizzle is an instruction of its own, so narrower or wider
// arithmetic is shorter only if it does not need more shuffles than it saves.
import type { AluInstr, Def, Scalar, Swizzled } from "@nir/core";
import { isKnown, isSplat } from "../algebra/values.js";

/** Whether a swizzle reads all of a value in order. Unlike `isPlain`, it takes any array. */
export function isWhole({ def, swizzle }: Swizzled): boolean {
  return swizzle.length === def.numComponents && swizzle.every((component, i) => component === i);
}

/** The cost of reading some components of a value as a source of `user`. */
export function readCost(value: Swizzled, user?: AluInstr): number {
  if (isKnown(value.def) || isWhole(value)) return 0;
  // A product takes a scalar as it is.
  if (user?.op === "fmul" && isSplat(value)) return value.def.numComponents > 1 ? 1 : 0;
  return value.def.numComponents > 1 || value.swizzle.length > 1 ? 1 : 0;
}

/** The components as a swizzle, if they all come from one value. */
export function asSwizzle(lanes: readonly Scalar[]): Swizzled | undefined {
  const { def } = lanes[0];
  return lanes.every((lane) => lane.def === def) ? { def, swizzle: lanes.map((lane) => lane.component) } : undefined;
}

/** The cost of making a vector of these components. */
export function gatherCost(lanes: readonly Scalar[], user?: AluInstr): number {
  const swizzled = asSwizzle(lanes);
  if (swizzled) return readCost(swizzled, user);
  const runs: Scalar[][] = [];
  for (const lane of lanes) {
    const run = runs[runs.length - 1];
    if (run?.[0].def === lane.def && lane.def.numComponents > 1) run.push(lane);
    else runs.push([lane]);
  }
  const computed = new Set(lanes.map((lane) => lane.def).filter((def) => !isKnown(def)));
  if (!computed.size) return 0;
  // One shuffle joins two vectors, of which one may hold all the constants.
  const sources = computed.size + (lanes.some((lane) => isKnown(lane.def)) ? 1 : 0);
  if (sources <= 2 && [...computed].every((def) => def.numComponents > 1)) return 1;
  return runs.reduce((cost, run) => cost + readCost(asSwizzle(run) as Swizzled), 1);
}

/** Whether an instruction works on each component, and SPIR-V has it at every width. */
export function isResizable(def: Def): boolean {
  if (def.kind !== "alu" || def.info.output.components || def.op === "mov") return false;
  // Bit fields have scalar offsets, and a shader that only stores small types may convert them but not shuffle them.
  const { inputs, output } = def.info;
  if (inputs.length > 2 && inputs[2].bitSize === 32) return false;
  const isSmall = (size: number): boolean => size === 8 || size === 16;
  return !(output.bitSize && (isSmall(def.bitSize) || isSmall(def.srcs[0].def.bitSize)));
}
