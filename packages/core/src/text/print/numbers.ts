import { type BitSize, bitsToFloat, type ConstValue, floatToBits } from "../../alu/index.js";
import type { NumericType } from "../../types/types.js";

export function hexText(bits: ConstValue, bitSize = 0): string {
  return bitSize === 1 ? `${Boolean(bits)}` : `0x${bits.toString(16).padStart(bitSize / 4, "0")}`;
}

/** C's `%f`, which may round. */
export function floatText(bits: ConstValue, bitSize: BitSize): string {
  const value = bitsToFloat(bits, bitSize);
  const sign = bits >= 2 ** (bitSize - 1) ? "-" : "";
  return sign + (Number.isFinite(value) ? Math.abs(value).toFixed(6) : Number.isNaN(value) ? "nan" : "inf");
}

/** A component of an initialiser or a specialisation constant, with every bit kept. */
export function componentText(bits: ConstValue, { base, bitSize }: NumericType): string {
  const value = base === "float" ? bitsToFloat(bits, bitSize) : Number.NaN;
  if (!Number.isFinite(value)) return hexText(bits, bitSize);
  let text = floatText(bits, bitSize);
  for (let digits = 1; floatToBits(Number(text), bitSize) !== bits; digits++) text = value.toPrecision(digits);
  return /[.e]/.test(text) ? text : `${text}.0`;
}
