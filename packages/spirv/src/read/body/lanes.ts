// Instructions that read other lanes.
import { aluInfo, type Def, declaredIntrinsic, type Indices, type IntrinsicOp, type ResultShape } from "@nir/core";
import { GroupOperation, Op } from "../../grammar/enums.js";
import {
  BIT_COUNTS,
  DERIVATIVES,
  QUAD_SWAPS,
  REDUCTIONS,
  SCANS,
  SUBGROUP_OPS,
  UNSCOPED_OPS,
} from "../../mapping/lanes.js";
import { numericType } from "../module/types.js";
import { alu, convert } from "./arithmetic.js";
import type { Body } from "./body.js";
import { readScope } from "./memory.js";

/** An intrinsic whose sources are the operands from `from` on. */
export function readIntrinsic(r: Body, op: IntrinsicOp, from: number, options?: Partial<Indices> & ResultShape): Def {
  const { m } = r;
  const info = declaredIntrinsic(op);
  const srcs = info.srcs.map(({ components, bitSize }, i) => {
    const id = m.operand(from + i);
    const def = components === 1 && !bitSize ? convert(r, "u2u", r.scalar(id), 32) : r.def(id);
    const isMask = info.srcs[i].ballot;
    const fits = def.numComponents === (isMask ? 4 : (components ?? def.numComponents)) && def.numComponents <= 4;
    return fits && def.bitSize === (isMask ? 32 : (bitSize ?? def.bitSize)) ? def : m.expected(id, "of another type");
  });
  return r.b.intrinsic(info, srcs, options);
}

/** The derivatives come in threes: horizontal, vertical and their sum. */
export function readDerivative(r: Body, op: Op, at: number): void {
  const { base } = numericType(r.m, r.m.typeOf(r.words[at + 3]));
  const name = DERIVATIVES[op];
  if (base !== "float") r.m.expected(r.words[at + 3], "a float");
  if (name) r.define(at, readIntrinsic(r, name, at + 3));
  else {
    const sides = [op - 2, op - 1].map((side) => alu(r, "fabs", [readIntrinsic(r, DERIVATIVES[side]!, at + 3)]));
    r.define(at, alu(r, "fadd", sides));
  }
}

function clusterSize(r: Body, at: number): number {
  const size = r.m.integer(r.m.operand(at));
  return size >= 1 && size < 2 ** 31 && !(size & (size - 1))
    ? size
    : r.m.fail("a cluster's size must be a power of two");
}

function allEqual(r: Body, from: number): Def {
  const { base } = numericType(r.m, r.m.typeOf(r.words[from]));
  return readIntrinsic(r, base === "float" ? "vote_feq" : "vote_ieq", from);
}

function scoped(r: Body, op: Op, at: number): Def {
  const { m, words } = r;
  const name = SUBGROUP_OPS[op];
  const reductionOp = REDUCTIONS[op];
  const unknown = (): never => m.fail("the operation or the direction is not valid");
  if (name === "ballot") return readIntrinsic(r, name, at + 4, { numComponents: 4 });
  if (name === "rotate" && m.end(at) > at + 6)
    return readIntrinsic(r, name, at + 4, { clusterSize: clusterSize(r, at + 6) });
  if (name) return readIntrinsic(r, name, at + 4);
  if (op === Op.GroupNonUniformAllEqual) return allEqual(r, at + 4);
  if (op === Op.GroupNonUniformQuadSwap)
    return readIntrinsic(r, QUAD_SWAPS[m.integer(words[at + 5])] ?? unknown(), at + 4);
  if (!reductionOp) return readIntrinsic(r, BIT_COUNTS[words[at + 4]] ?? unknown(), at + 5);
  const isClustered = words[at + 4] === GroupOperation.ClusteredReduce;
  const options = { reductionOp, clusterSize: isClustered ? clusterSize(r, at + 6) : undefined };
  const result = readIntrinsic(r, SCANS[words[at + 4]] ?? unknown(), at + 5, options);
  return aluInfo(reductionOp).bitSizes.includes(result.bitSize) ? result : m.fail("these values cannot be reduced so");
}

/** Reads a subgroup or quad instruction, and says whether it was one. */
export function readSubgroup(r: Body, op: Op, at: number): boolean {
  const name = UNSCOPED_OPS[op];
  let result: Def;
  if (name) result = readIntrinsic(r, name, at + 3, name === "ballot" ? { numComponents: 4 } : undefined);
  else if (op === Op.SubgroupAllEqualKHR) result = allEqual(r, at + 3);
  else if (SUBGROUP_OPS[op] || (op >= Op.GroupNonUniformElect && op <= Op.GroupNonUniformQuadSwap)) {
    if (readScope(r, r.words[at + 3]) !== "subgroup") r.m.fail("the scope must be Subgroup");
    result = scoped(r, op, at);
  } else return false;
  const isCount = result.kind === "intrinsic" && result.info.srcs[0]?.ballot && result.bitSize === 32;
  r.define(at, isCount ? convert(r, "u2u", result, r.m.type(r.words[at + 1]).bitSize) : result);
  return true;
}
