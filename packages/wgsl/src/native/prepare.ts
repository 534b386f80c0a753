// What came from WGSL can be said in WGSL, so it needs few of the passes that other shaders do, and must not have those
// that change an interface.
import {
  type Builder,
  constValue,
  type Def,
  expandSpecConstant,
  hasUses,
  type Instr,
  type IntrinsicInstr,
  nextInstr,
  prevInstr,
  removeInstr,
  rewriteInstrs,
  type Shader,
  setSrc,
} from "@nir/core";
import { fitCalls, foldAlu, removeIdleValues } from "@nir/emit";
import { inlineFunctions, limitNesting, lowerVarsToSsa } from "@nir/lower";
import { MAX_DEPTH } from "../emit/module.js";
import { isUniformLoad } from "../emit/uniformity.js";
import { rewriteMissingAlu } from "../passes/alu.js";
import { guardSwaps } from "../passes/helper-lanes.js";
import { flatten } from "../prepare.js";
import { keepBarriersUniform } from "./barriers.js";
import { dropZeroing, expandUnlikeCopies } from "./copies.js";
import { dropGuard } from "./guards.js";
import { OWN_FUNCTIONS } from "./instructions.js";

/** `workgroupUniformLoad` has a barrier on each side of it by itself. */
function dropBarriersAround(load: Instr): void {
  let next = nextInstr(load);
  while (next?.kind === "deref" || next?.kind === "load_const") next = nextInstr(next);
  for (const side of [prevInstr(load), next])
    if (side?.op === "barrier" && side.indices.memoryModes.every((mode) => mode === "shared")) removeInstr(side);
}

/** WGSL has 64-bit atomics only as pairs of words, which is how their operand is left. That is no longer valid IR. */
function unpackOperand(b: Builder, { srcs: [, operand] }: IntrinsicInstr): void {
  const { def } = operand;
  const bits = def.bitSize === 64 ? (constValue(def) as bigint | undefined) : undefined;
  if (def.op === "pack_64_2x32") setSrc(operand, b.value(def.srcs[0]));
  else if (bits !== undefined) setSrc(operand, b.int([bits, bits >> 32n]));
}

/** One step towards instructions that WGSL has. It may make others that need one. */
function rewrite(b: Builder, instr: Instr): Def | undefined {
  if (instr.kind === "alu") {
    if (instr.op in OWN_FUNCTIONS) return foldAlu(b, instr);
    // Its expansion would drop a component that is out of range, where the interpreter clamps the index.
    if (instr.info.family === "vector_insert")
      setSrc(instr.srcs[2], b.umin(instr.srcs[2], instr.numComponents - 1), [0]);
    return rewriteMissingAlu(b, instr);
  }
  if (instr.op === "load_spec_constant" && instr.indices.specConstant.kind === "expression")
    return expandSpecConstant(b, instr.indices.specConstant);
  if (instr.op === "deref_atomic" && instr.bitSize === 64) unpackOperand(b, instr);
  return undefined;
}

/** Leaves only instructions that WGSL has, and some that nothing uses. */
export function fitInstructions(shader: Shader): void {
  const uniformLoads: Instr[] = [];
  // Guards come off first, since one that has been expanded is no longer recognised.
  rewriteInstrs(shader, (b, instr) => {
    if (isUniformLoad(instr)) uniformLoads.push(instr);
    dropGuard(b, instr);
    return false;
  });
  for (const load of uniformLoads) dropBarriersAround(load);
  while (rewriteInstrs(shader, (b, instr) => (instr.kind !== "alu" || hasUses(instr)) && rewrite(b, instr)));
}

/** Edits a shader that was read from WGSL until the writer can spell all of it. */
export function prepareNative(shader: Shader, keepCalls: boolean): void {
  flatten(shader, () => (keepCalls ? fitCalls(shader, () => false) : inlineFunctions(shader)));
  lowerVarsToSsa(shader);
  expandUnlikeCopies(shader);
  guardSwaps(shader);
  fitInstructions(shader);
  dropZeroing(shader);
  removeIdleValues(shader);
  limitNesting(shader, { maxDepth: MAX_DEPTH });
  keepBarriersUniform(shader);
}
