// Seeded data is a hash of the seed and of the identity of each thing, never the next number of a sequence, so that it
// does not depend on what a shader declares or reads first.
import type { ConstValue } from "@nir/core";
import { encode, type Kind } from "../memory/kinds.js";

export function mix(a: number, b: number): number {
  let h = Math.imul(a ^ (a >>> 15), 0x9e3779b1) + Math.imul(b + 0x632be5ab, 0x85ebca77);
  h = Math.imul(h ^ (h >>> 16), 0x7feb352d);
  h = Math.imul(h ^ (h >>> 15), 0x846ca68b);
  return h ^ (h >>> 16);
}

export function mixText(hash: number, text: string): number {
  let mixed = hash;
  for (let i = 0; i < text.length; i++) mixed = mix(mixed, text.charCodeAt(i));
  return mixed;
}

/** A hash as a number in [0, 1). */
export function unit(hash: number): number {
  return (hash >>> 8) / 0x1000000;
}

/** The character of one seed's data. Consecutive seeds go through them all. */
export interface Profile {
  /** Integers are below this. */
  readonly integers: number;
  readonly low: number;
  readonly high: number;
  /** The share of values that are round numbers, and of fragment inputs that are constant over their primitive. */
  readonly round: number;
  /** The share of values that are extreme. */
  readonly extreme: number;
  /** Whether run-time arrays are short, which suits a loop over one, rather than long enough for every invocation. */
  readonly shortArrays: boolean;
  readonly vertices: number;
  readonly workgroups: readonly number[];
}

function profile(integers: number, low: number, high: number, more: Partial<Profile> = {}): Profile {
  return {
    integers,
    low,
    high,
    round: 0,
    extreme: 0,
    shortArrays: false,
    vertices: 32,
    workgroups: [1, 1, 1],
    ...more,
  };
}

export function profileOf(seed: number): Profile {
  switch (seed % 8) {
    case 0:
      return profile(4, 0, 1, { vertices: 3 });
    case 1:
      return profile(2, -2, 2, { vertices: 6 });
    case 2:
      return profile(8, -1, 1, { workgroups: [2, 1, 1] });
    case 3:
      return profile(3, -4, 4, { round: 0.3, vertices: 4, shortArrays: !(seed & 8) });
    case 4:
      return profile(2, 0, seed & 8 ? 1 : 4, { vertices: 3, shortArrays: !(seed & 8) });
    case 5:
      return profile(seed & 8 ? 64 : 16, -0.5, 1.5, { workgroups: seed & 8 ? [1, 1, 2] : [1, 2, 1] });
    case 6:
      return profile(5, -3, 3, { round: 0.2, extreme: seed & 8 ? 0.25 : 0.05 });
    default:
      return profile(seed & 8 ? 1 : 2, seed & 8 ? 0 : -1, 1, { round: 0.5, vertices: 3 });
  }
}

const ROUND_FLOATS = [0, 1, 0.5, 2, 0.25, -1, -0, -0.5, 1.5, -2.5];
const EXTREME_FLOATS = [100, -100, 12345.678, 1e-3, -1e-6, 65504, -1e7, 1e20, Infinity, -Infinity, Number.NaN];

export function seededFloat({ low, high, round, extreme }: Profile, hash: number): number {
  if (round > 0) {
    const choice = mix(hash, 1);
    if (unit(choice) < round) return ROUND_FLOATS[(hash >>> 8) % (low < 0 ? ROUND_FLOATS.length : 5)];
    if (unit(choice) > 1 - extreme) return EXTREME_FLOATS[(hash >>> 8) % EXTREME_FLOATS.length];
  }
  return low + (high - low) * unit(hash);
}

/** It does not depend on signedness, which a shader's form may change. */
function seededInteger({ integers, extreme }: Profile, hash: number, bitSize: number): number | bigint {
  if (!extreme || unit(mix(hash, 1)) >= extreme) return (hash >>> 8) % integers;
  const top = 1n << BigInt(bitSize - 1);
  const any = (BigInt(mix(hash, 2)) << 32n) + BigInt(mix(hash, 3));
  return [-1, -2, -7, top, top - 1n, 255, any, any][(hash >>> 8) % 8];
}

export function seededBits(character: Profile, hash: number, kind: Kind): ConstValue {
  if (kind.base === "bool") return (hash >>> 8) & 1;
  const isFloat = kind.base === "float";
  return encode(kind, isFloat ? seededFloat(character, hash) : seededInteger(character, hash, kind.bitSize));
}
