// The subgroup operations and system values that WGSL has in another form.
import { type Builder, constIndex, type Def, type IntrinsicInstr, identitySwizzle } from "@nir/core";
import { systemVariable } from "@nir/emit";

export const ownLane = (b: Builder): Def => b.loadVar(systemVariable(b.shader, "subgroup_invocation", 1, "uint"));

export const laneCount = (b: Builder): Def => b.loadVar(systemVariable(b.shader, "subgroup_size", 1, "uint"));

/** The words of a ballot, with only its first `lanes` bits kept. */
export function votes(b: Builder, ballot: Def, lanes: Def): Def[] {
  return identitySwizzle(ballot.numComponents).map((i) =>
    b.ubitfieldExtract(b.channel(ballot, i), 0, b.iclamp(b.isub(lanes, 32 * i), 0, 32)),
  );
}

function countVotes(b: Builder, ballot: Def, lanes: Def): Def {
  return votes(b, ballot, lanes)
    .map((word): Def => b.bitCount(word))
    .reduce((sum, count) => b.iadd(sum, count));
}

/** An empty word gives -1, which is the greatest of unsigned numbers and less than any lane as a signed one. */
export function findVote(b: Builder, ballot: Def, lanes: Def, find: "find_lsb" | "ufind_msb"): Def {
  return votes(b, ballot, lanes)
    .map((word, i): Def => b.ior(b.alu(find, [word]), 32 * i))
    .reduce((best, lane) => b.alu(find === "find_lsb" ? "umin" : "imax", [best, lane]));
}

/** One step towards what WGSL has. */
export function lowerLanes(b: Builder, intrinsic: IntrinsicInstr): Def | undefined {
  const [x, y] = intrinsic.srcs.map((src) => src.def);
  const all = (equal: Def): Def =>
    b.voteAll(equal.numComponents > 1 ? b.alu(`ball${equal.numComponents as 2}`, [equal]) : equal);
  const word = (index: Def): Def => (index.bitSize === 32 ? index : b.u2u32(index));
  const bit = (index: Def): Def => b.ine(b.iand(b.ushr(b.vectorExtract4(x, b.ushr(index, 5)), index), 1), 0);
  // WGSL moves only numbers between lanes.
  if (intrinsic.info.readsOtherLanes && intrinsic.info.result?.like === 0 && x.bitSize === 1) {
    const number = b.intrinsic(intrinsic.info, y ? [b.b2i32(x), y] : [b.b2i32(x)], intrinsic.indices);
    return b.ine(intrinsic.indices.reductionOp === "iand" ? b.iand(number, 1) : number, 0);
  }
  switch (intrinsic.op) {
    case "vote_ieq":
      return all(b.ieq(x, b.readFirstInvocation(x)));
    case "vote_feq":
      return all(b.feq(x, b.readFirstInvocation(x)));
    case "read_invocation":
      return (constIndex(y) ?? 128) < 128 ? undefined : b.shuffle(x, y);
    case "quad_broadcast":
      return (constIndex(y) ?? 4) < 4 ? undefined : b.shuffle(x, b.ior(b.iand(ownLane(b), ~3), b.iand(word(y), 3)));
    case "inverse_ballot":
    case "ballot_bitfield_extract":
      return x.numComponents === 4 ? bit(y ? word(y) : ownLane(b)) : undefined;
    case "ballot_find_lsb":
      return findVote(b, x, laneCount(b), "find_lsb");
    case "ballot_find_msb":
      return findVote(b, x, laneCount(b), "ufind_msb");
    case "ballot_bit_count_reduce":
      return countVotes(b, x, laneCount(b));
    case "ballot_bit_count_inclusive":
      return countVotes(b, x, b.iadd(ownLane(b), 1));
    case "ballot_bit_count_exclusive":
      return countVotes(b, x, ownLane(b));
    default:
      return undefined;
  }
}
