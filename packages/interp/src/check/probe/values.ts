// Values from the whole range of a kind, with more weight where arithmetic tends to go wrong.
import type { ConstValue } from "@nir/core";
import { smallestNormal } from "../../alu/float-controls.js";
import { encode, type Kind } from "../../memory/kinds.js";
import type { Dice } from "../steer/dice.js";

/** Floats reach past the range of a 32-bit integer, but not so far that a product of a few overflows. */
export function maxExponent({ bitSize }: Kind): number {
  return bitSize === 16 ? 15 : 33;
}

function randomBits(dice: Dice, count: number): bigint {
  let bits = 0n;
  for (let made = 0; made < count; made += 16) bits = (bits << 16n) | BigInt(dice.below(0x10000));
  return BigInt.asUintN(count, bits);
}

function wideInteger(dice: Dice, bitSize: number, near: readonly number[]): bigint {
  const exponent = dice.below(bitSize);
  const power = 1n << BigInt(exponent);
  const top = 1n << BigInt(bitSize - 1);
  const step = BigInt(dice.below(3) - 1);
  const sign = dice.below(4) ? 1n : -1n;
  const way = dice.below(8);
  if (way === 0) return dice.pick([0n, top, BigInt(bitSize), 2n ** 8n, 2n ** 16n, 2n ** 32n]) + step;
  if (way === 1) return sign * power + step;
  if (way === 2 && near.length) return BigInt(Math.trunc(dice.pick(near))) + step;
  return way < 5 ? randomBits(dice, bitSize) : sign * (power | randomBits(dice, exponent));
}

function wideFloat(dice: Dice, kind: Kind, near: readonly number[]): number {
  const most = maxExponent(kind);
  const sign = dice.below(2) ? 1 : -1;
  const way = dice.below(8);
  // Whole numbers, and the halves between them, are where ways of rounding part.
  if (way === 0) return (sign * dice.below(16)) / 2;
  if (way === 1) return sign * (2 ** dice.below(most) + dice.pick([-1, -0.5, 0, 0.5, 1]));
  if (way === 2 && near.length) return dice.pick(near) * dice.pick([1, 1, -1, 2, 1 + 2 ** -8, 1 - 2 ** -8]);
  if (way === 3) return sign * dice.pick([2 ** (most - 2), 2 ** (most - 3), 2 ** 16, 2 ** 8]) * dice.pick([1, 1.5]);
  const exponent = way < 6 ? dice.below(most) : -dice.below(kind.bitSize === 16 ? 13 : 24);
  return sign * 2 ** exponent * (1 + Number(randomBits(dice, 48)) / 2 ** 48);
}

/** `near` holds numbers whose neighbours are worth trying. */
export function wideBits(dice: Dice, kind: Kind, near: readonly number[]): ConstValue {
  if (kind.base === "bool") return dice.below(2);
  return encode(kind, kind.base === "float" ? wideFloat(dice, kind, near) : wideInteger(dice, kind.bitSize, near));
}

/** What a float can be besides an ordinary number. */
export function specialBits(dice: Dice, kind: Kind, withDenormals: boolean): ConstValue {
  const denormals = withDenormals ? [smallestNormal(kind.bitSize) / 4] : [];
  return encode(kind, dice.pick([Number.NaN, Number.NaN, Infinity, -Infinity, 0, -0, ...denormals]));
}
