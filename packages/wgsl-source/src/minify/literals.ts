// The shortest spellings of numbers. None changes a value: digits are dropped only where the double stays the same.
import { ABSTRACT_FLOAT, ABSTRACT_INT, F16, F32, I32, IS_FLOAT, type Type, U32 } from "../types/types.js";

/** A numeric literal, perhaps with a minus sign before it. */
export interface Numeral {
  readonly isNegated: boolean;
  /** What stands between the sign and the suffix. */
  readonly digits: string;
  readonly type: Type;
}

const SUFFIXES: ReadonlyMap<Type, string> = /* @__PURE__ */ new Map([
  [I32, "i"],
  [U32, "u"],
  [F32, "f"],
  [F16, "h"],
]);

export function parseNumeral(text: string, type: Type): Numeral {
  return { isNegated: false, digits: SUFFIXES.has(type) ? text.slice(0, -1) : text, type };
}

/** Whether every way of giving the number that type, by a suffix or a conversion, leaves it exactly as it is. */
function isExactIn({ isNegated, digits }: Numeral, type: Type): boolean {
  // A hexadecimal float reads as NaN, and so is left alone.
  const value = Number(digits);
  // Integers have no negative zero.
  if (isNegated && (value === 0 || type === U32)) return false;
  if (type === F32) return Math.fround(value) === value && value < 2 ** 53;
  return Number.isInteger(value) && value < (type === F16 ? 2 ** 11 : 2 ** 31) && SUFFIXES.has(type);
}

/** The number as one of a concrete type, if a suffix can say what a conversion would. */
export function withType(numeral: Numeral, type: Type): Numeral | undefined {
  if (numeral.type === type) return numeral;
  const converts = numeral.type === ABSTRACT_INT || (numeral.type === ABSTRACT_FLOAT && type.components & IS_FLOAT);
  return converts && isExactIn(numeral, type) ? { ...numeral, type } : undefined;
}

const shortest = (texts: readonly string[]): string => texts.reduce((a, b) => (b.length < a.length ? b : a));

function shortInteger(value: bigint): string {
  return shortest([`${value}`, `0x${value.toString(16)}`]);
}

/** Spells a double that is not negative. Unless it `mayBeWhole`, it has a point or an exponent. */
function shortFloat(value: number, mayBeWhole: boolean): string {
  const [mantissa, power] = value.toExponential().split("e");
  const digits = mantissa.replace(".", "");
  // The value is digits * 10 ** exponent.
  const exponent = Number(power) - digits.length + 1;
  const point = digits.length + exponent;
  const whole = digits + "0".repeat(Math.max(exponent, 0));
  // An integer must fit in 64 bits, and be the same number as the double.
  const isWhole = mayBeWhole && value <= Number.MAX_SAFE_INTEGER;
  const plain =
    exponent >= 0
      ? whole + (isWhole ? "" : ".")
      : `${digits.slice(0, Math.max(point, 0))}.${"0".repeat(Math.max(-point, 0))}${digits.slice(Math.max(point, 0))}`;
  return shortest([plain, `${digits}e${exponent}`]);
}

/** The literal without its sign. Where it is sure to be converted to a `target` type, it need not say that type itself. */
export function spellNumeral(numeral: Numeral, target?: Type): string {
  const { digits, type } = numeral;
  const isImplied = !!target && isExactIn(numeral, target);
  const suffix = isImplied ? "" : (SUFFIXES.get(type) ?? "");
  if (!(type.components & IS_FLOAT)) return shortInteger(BigInt(digits)) + suffix;
  const value = Number(digits);
  return (Number.isNaN(value) ? digits : shortFloat(value, isImplied || suffix !== "")) + suffix;
}
