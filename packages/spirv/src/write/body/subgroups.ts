// Derivatives, and operations across a subgroup.
import {
  type AluInstr,
  aluInfo,
  type BaseType,
  type Def,
  type IntrinsicInstr,
  type IntrinsicOp,
  isPlain,
  singleUse,
} from "@nir/core";
import { Capability, GroupOperation, Op } from "../../grammar/enums.js";
import { opNeeds } from "../../grammar/needs.js";
import { byName } from "../../mapping/alu.js";
import {
  BIT_COUNTS,
  DERIVATIVES,
  QUAD_SWAPS,
  REDUCTIONS,
  SCANS,
  SUBGROUP_OPS,
  UNSCOPED_OPS,
} from "../../mapping/lanes.js";
import { unsupported } from "../code.js";
import type { SpvType } from "../module/types.js";
import type { Value } from "../module/value.js";
import { type FunctionWriter, VALUE_FLAGS } from "./function-writer.js";
import { convert } from "./gather.js";
import { scopeId } from "./memory.js";

/** Each derivative's counterpart along the other axis. */
const TWINS: Partial<Record<IntrinsicOp, IntrinsicOp>> = {
  ddx: "ddy",
  ddy: "ddx",
  ddx_fine: "ddy_fine",
  ddy_fine: "ddx_fine",
  ddx_coarse: "ddy_coarse",
  ddy_coarse: "ddx_coarse",
};

let tables: readonly Map<IntrinsicOp, number>[] | undefined;

function opcodes(): readonly Map<IntrinsicOp, number>[] {
  tables ??= [
    byName(DERIVATIVES),
    byName(SUBGROUP_OPS).set("vote_ieq", Op.GroupNonUniformAllEqual).set("vote_feq", Op.GroupNonUniformAllEqual),
    byName(UNSCOPED_OPS).set("vote_ieq", Op.SubgroupAllEqualKHR).set("vote_feq", Op.SubgroupAllEqualKHR),
  ];
  return tables;
}

/** The one user of a value, if it is an `op` of the whole value in the same block. */
function onlyUser(def: Def, op: "fabs" | "fadd"): AluInstr | undefined {
  const use = singleUse(def);
  const user = use?.user;
  return user?.kind === "alu" && user.op === op && user.block === def.block && isPlain(use!) ? user : undefined;
}

/** Writes `|ddx| + |ddy|` as one instruction, if this derivative is the first part of one. */
function writeWidth(f: FunctionWriter, first: IntrinsicInstr, opcode: number, operand: Value): boolean {
  const magnitude = onlyUser(first, "fabs");
  const sum = magnitude && onlyUser(magnitude, "fadd");
  const other = sum?.srcs[sum.srcs[0].def === magnitude ? 1 : 0].def;
  if (other?.op !== "fabs" || onlyUser(other, "fadd") !== sum) return false;
  const second = other.srcs[0].def;
  if (second.op !== TWINS[first.op] || second.srcs[0].def !== first.srcs[0].def || onlyUser(second, "fabs") !== other)
    return false;
  if (f.operands.isBound(second)) return false;
  for (const part of [magnitude!, sum!, other, second]) f.absorb(part);
  // Each precision's opcodes are x, y and width, in that order.
  f.open(opcode + (first.op[2] === "x" ? 2 : 1), operand.type).word(operand.id);
  f.operands.bind(sum!, convert(f, f.close(operand.type, sum!.flags & VALUE_FLAGS), first.bitSize));
  return true;
}

export function writeDerivative(f: FunctionWriter, instr: IntrinsicInstr): void {
  if (f.isAbsorbed(instr)) return;
  const opcode = opcodes()[0].get(instr.op)!;
  if (instr.bitSize !== 16 && instr.bitSize !== 32) throw unsupported("a derivative has 16 or 32 bits");
  const operand = convert(f, f.operands.vector(instr.srcs[0], "float"), 32);
  f.module.features.use(opNeeds(opcode));
  if (writeWidth(f, instr, opcode, operand)) return;
  f.open(opcode, operand.type).word(operand.id);
  f.operands.bind(instr, convert(f, f.close(operand.type, instr.flags & VALUE_FLAGS), instr.bitSize));
}

function reductionOpcode({ indices, bitSize }: IntrinsicInstr): number {
  for (const [key, name] of Object.entries(REDUCTIONS)) {
    const isLogical = Number(key) >= Op.GroupNonUniformLogicalAnd;
    if (name === indices.reductionOp && isLogical === (bitSize === 1)) return Number(key);
  }
  throw unsupported(`there is no reduction by ${indices.reductionOp}`);
}

/** The opcode from before SPIR-V 1.3, where the version or the source calls for it; or one that never has a scope. */
function unscopedOpcode({ module: { features } }: FunctionWriter, { op }: IntrinsicInstr): number | undefined {
  const opcode = opcodes()[2].get(op);
  const scoped = opcodes()[1].get(op);
  if (!opcode || !scoped || features.version < 3) return opcode;
  return features.declares(opNeeds(opcode)![0]) && !features.declares(opNeeds(scoped)![0]) ? opcode : undefined;
}

/** What only moves bits takes the type that its source and its uses have, but a reduction needs one of its own kind. */
function resultBase(f: FunctionWriter, instr: IntrinsicInstr): BaseType {
  const reduction = instr.indices.reductionOp && aluInfo(instr.indices.reductionOp);
  const kind = reduction && (reduction.anySign ? "int" : reduction.output.type);
  if (instr.info.result?.like !== 0 || kind === "uint") return "uint";
  const { base } = f.typeOf(instr);
  return kind === "float" ? "float" : kind && base === "float" ? "uint" : base;
}

function operandOf(f: FunctionWriter, instr: IntrinsicInstr, index: number, type: SpvType): Value {
  const src = instr.srcs[index];
  if (!index && instr.info.result?.like === 0) return f.operands.vector(src, type.base);
  if (index && src.def.bitSize > 1 && instr.info.result?.like === 0) return f.operands.word(src, "uint");
  return instr.op === "vote_ieq"
    ? f.operands.integer(src)
    : f.operands.vector(src, instr.op === "vote_feq" ? "float" : "uint");
}

/** Writes an intrinsic that works across a subgroup or on a ballot, and says whether it is one. */
export function writeSubgroupOperation(f: FunctionWriter, instr: IntrinsicInstr): boolean {
  const { op, indices, srcs } = instr;
  const { features, constants } = f.module;
  const unscoped = unscopedOpcode(f, instr);
  const cluster = indices.clusterSize ?? 0;
  let opcode = unscoped ?? opcodes()[1].get(op);
  let operation = BIT_COUNTS.indexOf(op);
  if (operation >= 0) opcode = Op.GroupNonUniformBallotBitCount;
  else if (QUAD_SWAPS.includes(op)) opcode = Op.GroupNonUniformQuadSwap;
  else if (indices.reductionOp) {
    opcode = reductionOpcode(instr);
    operation = cluster ? GroupOperation.ClusteredReduce : SCANS.indexOf(op);
  } else if (
    opcode === Op.GroupNonUniformBroadcast &&
    features.version < 5 &&
    f.operands.constant(srcs[1].def) === undefined
  ) {
    opcode = Op.GroupNonUniformShuffle;
  }
  if (!opcode) return false;
  if (operation === GroupOperation.ClusteredReduce) features.require(Capability.GroupNonUniformClustered);
  else features.use(opNeeds(opcode));
  const type = f.resultType(instr, resultBase(f, instr));
  const code = f.open(opcode, type);
  if (!unscoped) code.word(scopeId(f, "subgroup"));
  if (operation >= 0) code.word(operation);
  for (let i = 0; i < srcs.length; i++) code.word(operandOf(f, instr, i, type).id);
  if (opcode === Op.GroupNonUniformQuadSwap) code.word(constants.uint(QUAD_SWAPS.indexOf(op)).id);
  if (cluster) code.word(constants.uint(cluster).id);
  f.closeAs(instr, type);
  return true;
}
