// Scans and reductions from shuffles. A shuffle from an inactive lane is undefined, so each lane keeps the number of the
// active lane that holds what it lacks. Following those links doubles their reach at each step.
import { type AluOp, type Builder, type Def, type IntrinsicInstr, reductionIdentity } from "@nir/core";
import { ballot, below, findLane, maxLanes } from "./masks.js";

/** `previous` is the nearest active lane below in the cluster, or -1. */
function inclusiveScan(b: Builder, op: AluOp, value: Def, lane: Def, previous: Def, lanes: number): Def {
  let [total, link] = [value, previous];
  for (let reach = 1; reach < lanes; reach *= 2) {
    const isLinked = b.ige(link, 0);
    const source = b.bcsel(isLinked, link, lane);
    total = b.bcsel(isLinked, b.alu(op, [b.shuffle(total, source), total]), total);
    if (2 * reach < lanes) link = b.shuffle(link, source);
  }
  return total;
}

/**
 * A scan or a reduction from shuffles, for at most `maxLanes` lanes, of which this is number `lane`. `lastActive` gives the
 * highest active lane, or the highest below a given one, or -1.
 */
export function scanByShuffles(
  b: Builder,
  { op, srcs, indices, bitSize }: IntrinsicInstr,
  lane: Def,
  maxLanes: number,
  lastActive: (limit?: Def) => Def,
): Def {
  const { reductionOp, clusterSize } = indices;
  const earlier = lastActive(lane);
  const first = clusterSize ? b.iand(lane, -clusterSize) : undefined;
  const previous = first ? b.bcsel(b.ige(earlier, first), earlier, b.int(-1)) : earlier;
  const total = inclusiveScan(
    b,
    reductionOp!,
    srcs[0].def,
    lane,
    previous,
    Math.min(clusterSize || Infinity, maxLanes),
  );
  if (op === "inclusive_scan") return total;
  if (op === "reduce") return b.shuffle(total, lastActive(first && b.iadd(first, clusterSize!)));
  const isLinked = b.ige(previous, 0);
  const identity = b.constant([reductionIdentity(reductionOp!, bitSize)], bitSize);
  return b.bcsel(isLinked, b.shuffle(total, b.bcsel(isLinked, previous, lane)), identity);
}

export function lowerScan(b: Builder, scan: IntrinsicInstr): Def {
  const lane = b.loadSubgroupInvocation();
  const active = ballot(b, true);
  return scanByShuffles(b, scan, lane, maxLanes(b), (limit) =>
    findLane(b, "ufind_msb", limit ? below(b, active, limit) : active),
  );
}
