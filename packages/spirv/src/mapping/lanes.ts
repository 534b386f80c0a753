// Opcodes that read other lanes.
import type { AluOp, IntrinsicOp } from "@nir/core";
import { Op } from "../grammar/enums.js";
import type { ByOpcode } from "./alu.js";

export const DERIVATIVES: ByOpcode<IntrinsicOp> = {
  [Op.DPdx]: "ddx",
  [Op.DPdy]: "ddy",
  [Op.DPdxFine]: "ddx_fine",
  [Op.DPdyFine]: "ddy_fine",
  [Op.DPdxCoarse]: "ddx_coarse",
  [Op.DPdyCoarse]: "ddy_coarse",
};

/** Opcodes whose operands are the subgroup scope and then the intrinsic's sources. */
export const SUBGROUP_OPS: ByOpcode<IntrinsicOp> = {
  [Op.GroupNonUniformElect]: "elect",
  [Op.GroupNonUniformAll]: "vote_all",
  [Op.GroupNonUniformAny]: "vote_any",
  [Op.GroupNonUniformBroadcast]: "read_invocation",
  [Op.GroupNonUniformBroadcastFirst]: "read_first_invocation",
  [Op.GroupNonUniformBallot]: "ballot",
  [Op.GroupNonUniformInverseBallot]: "inverse_ballot",
  [Op.GroupNonUniformBallotBitExtract]: "ballot_bitfield_extract",
  [Op.GroupNonUniformBallotFindLSB]: "ballot_find_lsb",
  [Op.GroupNonUniformBallotFindMSB]: "ballot_find_msb",
  [Op.GroupNonUniformShuffle]: "shuffle",
  [Op.GroupNonUniformShuffleXor]: "shuffle_xor",
  [Op.GroupNonUniformShuffleUp]: "shuffle_up",
  [Op.GroupNonUniformShuffleDown]: "shuffle_down",
  [Op.GroupNonUniformQuadBroadcast]: "quad_broadcast",
  [Op.GroupNonUniformRotateKHR]: "rotate",
};

/** Opcodes whose operands are the intrinsic's sources, with no scope. */
export const UNSCOPED_OPS: ByOpcode<IntrinsicOp> = {
  [Op.SubgroupBallotKHR]: "ballot",
  [Op.SubgroupFirstInvocationKHR]: "read_first_invocation",
  [Op.SubgroupAllKHR]: "vote_all",
  [Op.SubgroupAnyKHR]: "vote_any",
  [Op.SubgroupReadInvocationKHR]: "read_invocation",
  [Op.GroupNonUniformQuadAllKHR]: "quad_vote_all",
  [Op.GroupNonUniformQuadAnyKHR]: "quad_vote_any",
};

/** The `reductionOp` of a reduction or a scan. The three logical ones are for booleans. */
export const REDUCTIONS: ByOpcode<AluOp> = {
  [Op.GroupNonUniformIAdd]: "iadd",
  [Op.GroupNonUniformFAdd]: "fadd",
  [Op.GroupNonUniformIMul]: "imul",
  [Op.GroupNonUniformFMul]: "fmul",
  [Op.GroupNonUniformSMin]: "imin",
  [Op.GroupNonUniformUMin]: "umin",
  [Op.GroupNonUniformFMin]: "fmin",
  [Op.GroupNonUniformSMax]: "imax",
  [Op.GroupNonUniformUMax]: "umax",
  [Op.GroupNonUniformFMax]: "fmax",
  [Op.GroupNonUniformBitwiseAnd]: "iand",
  [Op.GroupNonUniformBitwiseOr]: "ior",
  [Op.GroupNonUniformBitwiseXor]: "ixor",
  [Op.GroupNonUniformLogicalAnd]: "iand",
  [Op.GroupNonUniformLogicalOr]: "ior",
  [Op.GroupNonUniformLogicalXor]: "ixor",
};

/** By `GroupOperation`. */
export const SCANS: readonly IntrinsicOp[] = ["reduce", "inclusive_scan", "exclusive_scan", "reduce"];

/** By `GroupOperation`. */
export const BIT_COUNTS: readonly IntrinsicOp[] = [
  "ballot_bit_count_reduce",
  "ballot_bit_count_inclusive",
  "ballot_bit_count_exclusive",
];

/** By direction. */
export const QUAD_SWAPS: readonly IntrinsicOp[] = ["quad_swap_horizontal", "quad_swap_vertical", "quad_swap_diagonal"];
