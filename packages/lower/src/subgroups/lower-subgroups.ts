import {
  type Builder,
  type Def,
  type IntrinsicInstr,
  type IntrinsicOp,
  identitySwizzle,
  rewriteIntrinsics,
  type Shader,
} from "@nir/core";
import { components, keepAllBits } from "../alu/expansion.js";
import { chooseOperations, type OnlyOptions } from "../alu/lower-opcodes.js";
import { repeat } from "../integers/apply.js";
import { convert } from "../integers/builder.js";
import { checkShader } from "../require-core.js";
import { ballot, below, countOf, findLane, hasLane, isEmpty, lanesBelow, maskOf } from "./masks.js";
import { lowerScan } from "./scans.js";

/** `x` is the first source, and `y` the second as 32 bits. */
type Lowering = (b: Builder, x: Def, y: Def, instr: IntrinsicInstr) => Def | false;

type Lowerings = { readonly [Op in IntrinsicOp]?: Lowering };

function shuffleFrom(source: (b: Builder, lane: Def, y: Def, instr: IntrinsicInstr) => Def): Lowering {
  return (b, x, y, instr) => b.shuffle(x, source(b, b.loadSubgroupInvocation(), y, instr));
}

/** The lane of the same cluster that is `place` modulo the cluster's size, given `size - 1`. */
function inCluster(b: Builder, lane: Def, last: Def, place: Def): Def {
  return b.ior(b.iand(lane, b.inot(last)), b.iand(place, last));
}

function shuffles(): Lowerings {
  const swizzle = shuffleFrom((b, lane, _, { indices }) =>
    inCluster(b, lane, b.int(3), b.ushr(indices.swizzleMask!, b.imul(b.iand(lane, 3), 2))),
  );
  return {
    read_invocation: (b, x, y) => b.shuffle(x, y),
    read_first_invocation: (b, x) => b.readInvocation(x, b.firstInvocation()),
    shuffle_xor: shuffleFrom((b, lane, y) => b.ixor(lane, y)),
    shuffle_up: shuffleFrom((b, lane, y) => b.isub(lane, y)),
    shuffle_down: shuffleFrom((b, lane, y) => b.iadd(lane, y)),
    rotate: shuffleFrom((b, lane, y, { indices: { clusterSize } }) => {
      const size = clusterSize ? b.umin(b.loadSubgroupSize(), clusterSize) : b.loadSubgroupSize();
      return inCluster(b, lane, b.isub(size, 1), b.iadd(lane, y));
    }),
    quad_broadcast: shuffleFrom((b, lane, y) => inCluster(b, lane, b.int(3), y)),
    quad_swap_horizontal: shuffleFrom((b, lane) => b.ixor(lane, 1)),
    quad_swap_vertical: shuffleFrom((b, lane) => b.ixor(lane, 2)),
    quad_swap_diagonal: shuffleFrom((b, lane) => b.ixor(lane, 3)),
    // No shuffle can read an inactive lane.
    quad_swizzle_amd: (b, x, y, instr) => !instr.indices.fetchInactive && swizzle(b, x, y, instr),
  };
}

function voteEqual(op: "ieq" | "feq"): Lowering {
  return (b, x) =>
    b.voteAll(components(b.alu(op, [x, b.readFirstInvocation(x)])).reduce((all, next) => b.iand(all, next)));
}

function votes(): Lowerings {
  return {
    first_invocation: (b) => findLane(b, "find_lsb", ballot(b, true)),
    last_invocation: (b) => findLane(b, "ufind_msb", ballot(b, true)),
    elect: (b) => b.ieq(b.loadSubgroupInvocation(), b.firstInvocation()),
    vote_any: (b, x) => b.inot(isEmpty(b, ballot(b, x))),
    vote_all: (b, x) => isEmpty(b, ballot(b, b.inot(x))),
    vote_ieq: voteEqual("ieq"),
    vote_feq: voteEqual("feq"),
    quad_vote_any: (b, x) => b.reduce(x, { reductionOp: "ior", clusterSize: 4 }),
    quad_vote_all: (b, x) => b.reduce(x, { reductionOp: "iand", clusterSize: 4 }),
  };
}

type Limit = (b: Builder) => Def;

const own: Limit = (b) => b.loadSubgroupInvocation();
const next: Limit = (b) => b.iadd(own(b), 1);
const end: Limit = (b) => b.loadSubgroupSize();

/** The mask of the lanes from `from`, or from the first, up to `to`. */
function laneRange(from: Limit | undefined, to: Limit): Lowering {
  return (b, _x, _y, { numComponents, bitSize }) => {
    const [upper, lower] = [to, from].map((limit) => limit && lanesBelow(b, limit(b), numComponents, bitSize));
    return b.vec(identitySwizzle(numComponents).map((i) => (lower ? b.ixor(upper![i], lower[i]) : upper![i])));
  };
}

function countBelow(limit: Limit): Lowering {
  return (b, x) => countOf(b, below(b, maskOf(b, x), limit(b)));
}

function masks(): Lowerings {
  return {
    inverse_ballot: (b, x) => hasLane(b, maskOf(b, x), own(b)),
    ballot_bitfield_extract: (b, x, y) => hasLane(b, maskOf(b, x), y),
    ballot_bit_count_reduce: countBelow(end),
    ballot_bit_count_inclusive: countBelow(next),
    ballot_bit_count_exclusive: countBelow(own),
    ballot_find_lsb: (b, x) => findLane(b, "find_lsb", maskOf(b, x)),
    ballot_find_msb: (b, x) => findLane(b, "ufind_msb", below(b, maskOf(b, x), end(b))),
    load_subgroup_eq_mask: laneRange(own, next),
    load_subgroup_ge_mask: laneRange(own, end),
    load_subgroup_gt_mask: laneRange(next, end),
    load_subgroup_le_mask: laneRange(undefined, next),
    load_subgroup_lt_mask: laneRange(undefined, own),
  };
}

function lowerings(): Lowerings {
  const scan: Lowering = (b, _x, _y, instr) => lowerScan(b, instr);
  return { ...shuffles(), ...votes(), ...masks(), reduce: scan, inclusive_scan: scan, exclusive_scan: scan };
}

/** The intrinsics that `lowerSubgroups` can replace. */
export function subgroupOperations(): IntrinsicOp[] {
  return Object.keys(lowerings()) as IntrinsicOp[];
}

/**
 * Builds votes, scans, reductions, quad operations, relative shuffles and lane masks from `shuffle`, `ballot`, and the
 * lane's number and the subgroup's size. They stay right with any lanes inactive. A target's `maxSubgroupSize` makes the
 * code shorter. A sum or a product of floats is taken in another order, as Vulkan allows.
 *
 *     %v = @shuffle_xor (%x, %m)        →        %l = ixor @load_subgroup_invocation, %m
 *                                                %v = @shuffle (%x, %l)
 */
export function lowerSubgroups(shader: Shader, options: OnlyOptions<IntrinsicOp> = {}): boolean {
  checkShader(shader);
  const table = lowerings();
  const chosen = chooseOperations(shader, options, Object.keys(table));
  return repeat(() =>
    rewriteIntrinsics(shader, (b, instr) => {
      if (!chosen.has(instr.op) || instr.info.opaque) return false;
      keepAllBits(b);
      const [x, y] = instr.srcs.map((src) => src.def);
      return table[instr.op]!(b, x, y && convert<Def>(b, "u2u", y, 32), instr);
    }),
  );
}
