import type { IntrinsicDeclaration } from "./declare.js";
import {
  BALLOT,
  BOOL,
  type Declared,
  type DivergenceRule,
  declare,
  FLOATS,
  LIKE_FIRST,
  pure,
  SCALAR,
  VALUE,
  WORD,
} from "./declare.js";

function lanes(divergence: DivergenceRule): Partial<IntrinsicDeclaration> {
  return { canEliminate: true, readsOtherLanes: true, divergence, memory: "none" };
}

const derivative: Declared<1, never> = declare([FLOATS], LIKE_FIRST, { ...lanes("any"), derivative: true });
const swap = declare([VALUE], LIKE_FIRST, lanes("any"));
const relative = declare([VALUE, SCALAR], LIKE_FIRST, lanes("any"));
const indexed = declare([VALUE, SCALAR], LIKE_FIRST, lanes("all"));
const ballotQuery = declare([BALLOT], WORD, pure());
const ballotScan = declare([BALLOT], WORD, pure("always"));

/** Operations across the lanes of a quad or a subgroup. */
export const subgroupIntrinsics = {
  /** The horizontal derivative, coarse or fine. */
  ddx: derivative,
  /** The vertical derivative, coarse or fine. */
  ddy: derivative,
  /** The horizontal derivative in the lane's own row. */
  ddx_fine: derivative,
  /** The vertical derivative in the lane's own column. */
  ddy_fine: derivative,
  /** One horizontal derivative for the quad. */
  ddx_coarse: derivative,
  /** One vertical derivative for the quad. */
  ddy_coarse: derivative,
  /** Its source, kept alive in every lane of the quad for a later texture instruction. */
  strict_wqm_coord_amd: declare([VALUE], LIKE_FIRST, lanes("any"), ["base"]),

  /** True in the first active lane. */
  elect: declare([], BOOL, lanes("always")),
  /** The number of the first active lane. */
  first_invocation: declare([], WORD, lanes("never")),
  /** The number of the last active lane. */
  last_invocation: declare([], WORD, lanes("never")),
  /** Whether a condition holds in any active lane. */
  vote_any: declare([BOOL], BOOL, lanes("never")),
  /** Whether a condition holds in every active lane. */
  vote_all: declare([BOOL], BOOL, lanes("never")),
  /** Whether every active lane holds the same bits. */
  vote_ieq: declare([VALUE], BOOL, lanes("never")),
  /** Whether every active lane holds an equal float. */
  vote_feq: declare([FLOATS], BOOL, lanes("never")),
  /** A mask of the active lanes where a condition holds. */
  ballot: declare([BOOL], {}, lanes("never")),
  /** The lane's own bit of a mask. */
  inverse_ballot: declare([BALLOT], BOOL, lanes("always")),
  /** One bit of a mask. */
  ballot_bitfield_extract: declare([BALLOT, SCALAR], BOOL, pure()),
  /** How many of the subgroup's bits are set in a mask. */
  ballot_bit_count_reduce: ballotQuery,
  /** How many bits are set up to and including the lane's own. */
  ballot_bit_count_inclusive: ballotScan,
  /** How many bits are set below the lane's own. */
  ballot_bit_count_exclusive: ballotScan,
  /** The lowest set bit of a mask. */
  ballot_find_lsb: ballotQuery,
  /** The highest of the subgroup's bits that is set in a mask. */
  ballot_find_msb: ballotQuery,
  /** A value from the first active lane. */
  read_first_invocation: declare([VALUE], LIKE_FIRST, lanes("never")),
  /** A value from one lane, the same for all. */
  read_invocation: indexed,
  /** A value from the lane that each lane names. */
  shuffle: indexed,
  /** A value from the lane whose number differs by a mask. */
  shuffle_xor: relative,
  /** A value from a lane that many below. */
  shuffle_up: relative,
  /** A value from a lane that many above. */
  shuffle_down: relative,
  /** A value from a lane that many above, round its cluster. */
  rotate: declare([VALUE, SCALAR], LIKE_FIRST, lanes("any"), ["clusterSize"]),
  /** Combines a value over the active lanes of each cluster. */
  reduce: declare([VALUE], LIKE_FIRST, lanes("reduction"), ["reductionOp", "clusterSize"]),
  /** Combines a value over the active lanes up to and including this one. */
  inclusive_scan: declare([VALUE], LIKE_FIRST, lanes("scan"), ["reductionOp"]),
  /** Combines a value over the active lanes below this one. */
  exclusive_scan: declare([VALUE], LIKE_FIRST, lanes("always"), ["reductionOp"]),

  /** A value from one lane of the quad. */
  quad_broadcast: relative,
  /** A value from the lane beside this one. */
  quad_swap_horizontal: swap,
  /** A value from the lane above or below this one. */
  quad_swap_vertical: swap,
  /** A value from the opposite lane of the quad. */
  quad_swap_diagonal: swap,
  /** Lane `j` of a quad reads the lane in bits `2j` and `2j + 1` of the mask. */
  quad_swizzle_amd: declare([VALUE], LIKE_FIRST, lanes("any"), ["swizzleMask", "fetchInactive"]),
  /** Whether a condition holds in any active lane of the quad. */
  quad_vote_any: declare([BOOL], BOOL, lanes("any")),
  /** Whether a condition holds in every active lane of the quad. */
  quad_vote_all: declare([BOOL], BOOL, lanes("any")),
};
