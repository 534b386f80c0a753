// Immutable sets of small numbers, as tries that share what they have in common. The live values of neighbouring blocks
// differ by a few, so a set for every block takes little more than linear time and space, where bit vectors take the
// number of blocks times the number of values.

/** A word of bits at the lowest level, and `FAN` subsets above it. At any level, 0 is the only empty set. */
export type NumberSet = number | readonly NumberSet[];

const WORD_BITS = 4;
const FAN_BITS = 3;
const FAN = 1 << FAN_BITS;
const NO_PARTS: readonly NumberSet[] = [0, 0, 0, 0, 0, 0, 0, 0];

/** The union of two sets of one universe. It is `a` itself if `b` adds nothing. */
export function union(a: NumberSet, b: NumberSet): NumberSet {
  if (a === b || !b) return a;
  if (!a) return b;
  if (typeof a === "number") return a | (b as number);
  const other = b as readonly NumberSet[];
  let parts: NumberSet[] | undefined;
  let isOther = true;
  for (let i = 0; i < FAN; i++) {
    const part = union(a[i], other[i]);
    isOther &&= part === other[i];
    if (part === a[i]) continue;
    parts ??= a.slice();
    parts[i] = part;
  }
  return !parts ? a : isOther ? other : parts;
}

export function intersects(a: NumberSet, b: NumberSet): boolean {
  if (!a || !b) return false;
  if (typeof a === "number") return (a & (b as number)) !== 0;
  return a === b || a.some((part, i) => intersects(part, (b as readonly NumberSet[])[i]));
}

function put(set: NumberSet, shift: number, member: number, present: boolean): NumberSet {
  if (shift < WORD_BITS) {
    const bit = 1 << (member % (1 << WORD_BITS));
    return present ? (set as number) | bit : (set as number) & ~bit;
  }
  const parts = (set || NO_PARTS) as readonly NumberSet[];
  const at = (member >> shift) % FAN;
  const part = put(parts[at], shift - FAN_BITS, member, present);
  if (part === parts[at]) return set;
  const changed = parts.slice();
  changed[at] = part;
  return part || changed.some(Boolean) ? changed : 0;
}

/** What has to know how many levels the sets have: those of the numbers below `size`. */
export class Universe {
  /** How far a member is shifted to find its part of the root. */
  private shift = WORD_BITS - FAN_BITS;

  constructor(size: number) {
    while (size > 1 << (this.shift + FAN_BITS)) this.shift += FAN_BITS;
  }

  with(set: NumberSet, member: number): NumberSet {
    return put(set, this.shift, member, true);
  }

  without(set: NumberSet, member: number): NumberSet {
    return put(set, this.shift, member, false);
  }

  has(set: NumberSet, member: number): boolean {
    let part = set;
    for (let { shift } = this; typeof part !== "number"; shift -= FAN_BITS) part = part[(member >> shift) % FAN];
    return (part & (1 << (member % (1 << WORD_BITS)))) !== 0;
  }

  /** In rising order. */
  members(set: NumberSet): number[] {
    const all: number[] = [];
    const gather = (part: NumberSet, shift: number, first: number): void => {
      if (typeof part !== "number")
        for (let i = 0; i < FAN; i++) gather(part[i], shift - FAN_BITS, first + (i << shift));
      else for (let bit = 0; part >> bit; bit++) if ((part >> bit) & 1) all.push(first + bit);
    };
    gather(set, this.shift, 0);
    return all;
  }

  /** Gives a function that adds up the weights of a set's members. It weighs a part that sets share only once. */
  scale(weightOf: (member: number) => number): (set: NumberSet) => number {
    const known = new Map<NumberSet, number>();
    const weigh = (part: NumberSet, shift: number, first: number): number => {
      let sum = 0;
      if (typeof part === "number") {
        for (let bit = 0; part >> bit; bit++) if ((part >> bit) & 1) sum += weightOf(first + bit);
        return sum;
      }
      if (!known.has(part)) {
        for (let i = 0; i < FAN; i++) sum += weigh(part[i], shift - FAN_BITS, first + (i << shift));
        known.set(part, sum);
      }
      return known.get(part)!;
    };
    return (set) => weigh(set, this.shift, 0);
  }
}
