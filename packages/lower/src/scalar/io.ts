import {
  type Builder,
  type Def,
  definePass,
  type Indices,
  type IntrinsicInstr,
  type PassDescriptor,
  removeInstr,
  rewriteIntrinsics,
  type Shader,
} from "@nir/core";
import { joinAll, keepAllBits, withPrecisionOf } from "../alu/expansion.js";
import { checkShader } from "../require-core.js";
import { runsOf, WIDTH, type WidthOptions, widthLimit } from "./width.js";

const BY_OFFSET = /^(?:load|store)_(?:ubo|ssbo|push_constant|shared|scratch|global|constant|task_payload)$/;
const BY_SLOT = /^(?:load|store)_(?:(?:per_vertex_|per_primitive_|interpolated_)?(?:in|out)put|input_vertex)$/;

/** Whether an intrinsic loads or stores memory at the byte offset that is its last source. */
export function isByOffset({ op, info }: IntrinsicInstr): boolean {
  return !info.opaque && BY_OFFSET.test(op);
}

/** A store that feeds transform feedback says so for its components together, in text that is not ours to take apart. */
function isBySlot({ op, info, indices }: IntrinsicInstr): boolean {
  return !info.opaque && BY_SLOT.test(op) && !indices.xfb && !indices.xfb2;
}

/** The offset source and the indices that make an access start `first` components of `bitSize` further on. */
export function moveOn(b: Builder, access: IntrinsicInstr, first: number, bitSize: number): [Def, Partial<Indices>] {
  const { indices, srcs } = access;
  const offset = srcs[srcs.length - 1].def;
  keepAllBits(b);
  const plus = (amount: number): Def => (amount ? b.iadd(offset, amount) : offset);
  if (indices.component !== undefined) {
    const component = indices.component + first * (bitSize === 64 ? 2 : 1);
    return [plus(component >> 2), { ...indices, component: component & 3 }];
  }
  const { alignMul, alignOffset = 0 } = indices;
  const bytes = first * (bitSize >> 3 || 4);
  return [plus(bytes), { ...indices, alignOffset: alignMul ? (alignOffset + bytes) % alignMul : 0 }];
}

function splitLoad(b: Builder, load: IntrinsicInstr, runs: readonly number[][]): Def {
  const { info, srcs, bitSize } = load;
  const parts = runs.map((run) => {
    const [offset, indices] = moveOn(b, load, run[0], bitSize);
    const options = { ...indices, numComponents: run.length, bitSize };
    return withPrecisionOf(load, b.intrinsic(info, [...srcs.slice(0, -1), offset], options));
  });
  return joinAll(b, parts);
}

function splitStore(b: Builder, store: IntrinsicInstr, runs: readonly number[][]): true {
  const [{ def: value }, ...rest] = store.srcs;
  for (const run of runs) {
    const writeMask = (store.indices.writeMask! >> run[0]) & ((1 << run.length) - 1);
    if (!writeMask) continue;
    const [offset, indices] = moveOn(b, store, run[0], value.bitSize);
    b.intrinsic(store.info, [b.swizzle(value, run), ...rest.slice(0, -1), offset], { ...indices, writeMask });
  }
  removeInstr(store);
  return true;
}

/**
 * Splits the loads and stores that `lowerIo` and `lowerExplicitIo` make into those of scalars, or of narrower vectors.
 * To leave some kinds whole, give a function for `width` that asks `instr.info.memory`.
 *
 *     32x2 %v = @load_shared (%o)        →        32   %x = @load_shared (%o)
 *                                                 32   %y = @load_shared (%o + 4)
 *                                                 32x2 %v = vec2 %x, %y
 */
export function lowerIoToScalar(shader: Shader, options: WidthOptions<IntrinsicInstr> = {}): boolean {
  checkShader(shader);
  const limit = widthLimit(shader, options);
  return rewriteIntrinsics(shader, (b, access) => {
    const { numComponents } = access.srcs[access.info.storedSrc]?.def ?? access;
    if (numComponents < 2 || !(isByOffset(access) || isBySlot(access))) return false;
    const runs = runsOf(numComponents, limit(access));
    return runs.length > 1 && (access.numComponents ? splitLoad : splitStore)(b, access, runs);
  });
}

export const lowerIoToScalarPass: PassDescriptor<WidthOptions<IntrinsicInstr>> = /* @__PURE__ */ definePass<
  WidthOptions<IntrinsicInstr>
>({
  name: "lower-io-to-scalar",
  summary: "Split the loads and stores of lowered inputs, outputs and memory",
  options: { width: WIDTH },
  run: lowerIoToScalar,
});
