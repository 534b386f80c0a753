// Masks with a bit for each lane, held as a list of scalars of one size, the lowest lanes first.
import { type BitSize, type Builder, type Def, identitySwizzle } from "@nir/core";
import { convert } from "../integers/builder.js";

export type Mask = readonly Def[];

const MAX_LANES = 128;

/** The most lanes that a subgroup has on the shader's target. */
export function maxLanes(b: Builder): number {
  return b.shader.info.target?.maxSubgroupSize ?? MAX_LANES;
}

/** The components of a value that can hold a lane's bit. */
export function maskOf(b: Builder, value: Def): Mask {
  const count = Math.min(value.numComponents, Math.ceil(maxLanes(b) / value.bitSize));
  return identitySwizzle(count).map((component) => b.channel(value, component));
}

/** The active lanes in which a condition holds. */
export function ballot(b: Builder, condition: Def | true): Mask {
  return maskOf(b, b.ballot(condition, { numComponents: Math.ceil(maxLanes(b) / 32) }));
}

/** The lanes whose numbers are below `limit`, in `count` parts. */
export function lanesBelow(b: Builder, limit: Def, count: number, bitSize: BitSize): Mask {
  return identitySwizzle(count).map((part) => {
    const own = part ? b.imax(b.isub(limit, part * bitSize), 0) : limit;
    const partial = b.inot(b.ishl(b.int(-1, bitSize), b.iand(own, bitSize - 1)));
    return b.bcsel(b.ult(own, bitSize), partial, b.int(-1, bitSize));
  });
}

/** The bits of a mask for the lanes below `limit`. */
export function below(b: Builder, mask: Mask, limit: Def): Mask {
  return lanesBelow(b, limit, mask.length, mask[0].bitSize).map((part, i) => b.iand(mask[i], part));
}

export function isEmpty(b: Builder, mask: Mask): Def {
  return b.ieq(
    mask.reduce((all, part) => b.ior(all, part)),
    0,
  );
}

export function countOf(b: Builder, mask: Mask): Def {
  return mask.map((part): Def => b.bitCount(part)).reduce((sum, count) => b.iadd(sum, count));
}

/** The number of the lowest or the highest lane in a mask, or -1. */
export function findLane(b: Builder, op: "find_lsb" | "ufind_msb", mask: Mask): Def {
  const parts = [...mask.entries()];
  let found: Def = b.int(-1);
  for (const [i, part] of op === "find_lsb" ? parts.reverse() : parts) {
    const within = b.alu(op, [part]);
    found = mask.length > 1 ? b.bcsel(b.ine(part, 0), b.iadd(within, i * part.bitSize), found) : within;
  }
  return found;
}

/** Whether a mask has the bit of one lane. */
export function hasLane(b: Builder, mask: Mask, given: Def): Def {
  const lane = convert<Def>(b, "u2u", given, 32);
  const { bitSize } = mask[0];
  const part = mask.reduce((chosen, next, i) => b.bcsel(b.uge(lane, i * bitSize), next, chosen));
  return b.ine(b.iand(b.ushr(part, b.iand(lane, bitSize - 1)), 1), 0);
}
