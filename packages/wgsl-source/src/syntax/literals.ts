import { MAX_ABSTRACT_INT, roundFloat, scaleByTwos } from "../constants/values.js";
import { ABSTRACT_FLOAT, ABSTRACT_INT, F16, F32, I32, type Type, U32 } from "../types/types.js";

export interface NumberLiteral {
  readonly type: Type;
  readonly value: number | bigint;
}

const INTEGER = /^(?:0|[1-9]\d*|0[xX][\da-fA-F]+)([iu]?)$/;
const DECIMAL_FLOAT = /^(?!0\d+[fh]?$)((?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)([fh]?)$/;
const HEX_FLOAT = /^0[xX](?=\.?[\da-fA-F])([\da-fA-F]*)(?:\.([\da-fA-F]*))?(?:[pP]([+-]?\d+)([fh]?))?$/;

function readInteger(digits: string, suffix: string): NumberLiteral | string {
  const near = Number(digits);
  if (suffix) {
    const [type, most] = suffix === "i" ? [I32, 0x7fff_ffff] : [U32, 0xffff_ffff];
    return near <= most ? { type, value: near } : `does not fit in ${type.name}`;
  }
  // The double rules out a string so long that making a BigInt of it would be slow.
  const value = near <= 2 ** 63 ? BigInt(digits) : undefined;
  return value !== undefined && value <= MAX_ABSTRACT_INT ? { type: ABSTRACT_INT, value } : "does not fit in 64 bits";
}

function floatType(suffix: string | undefined): Type {
  return suffix === "f" ? F32 : suffix === "h" ? F16 : ABSTRACT_FLOAT;
}

function readHexFloat([, whole, fraction = "", exponent = "0", suffix]: RegExpExecArray): NumberLiteral | string {
  const type = floatType(suffix);
  const digits = (whole + fraction).replace(/^0+/, "");
  const kept = digits.slice(0, 16);
  const significand = BigInt(`0x0${kept}`);
  const scale = Number(exponent) + 4 * (digits.length - kept.length - fraction.length);
  const near = scaleByTwos(Number(significand), scale);
  const value = roundFloat(near, type);
  if (!Number.isFinite(value)) return `does not fit in ${type.name}`;
  const lost = BigInt(Number(significand)) !== significand || /[^0]/.test(digits.slice(16));
  const exact = !lost && value === near && (value !== 0 || significand === 0n);
  return exact || !suffix ? { type, value } : `is not exactly a value of ${type.name}`;
}

/** The value of a number as it is written, or else what is wrong with it. */
export function readNumber(text: string): NumberLiteral | string {
  let found = INTEGER.exec(text);
  if (found) return readInteger(found[1] ? text.slice(0, -1) : text, found[1]);
  found = DECIMAL_FLOAT.exec(text);
  if (found) {
    const type = floatType(found[2]);
    const value = roundFloat(Number(found[1]), type);
    return Number.isFinite(value) ? { type, value } : `does not fit in ${type.name}`;
  }
  found = HEX_FLOAT.exec(text);
  if (found) return readHexFloat(found);
  return /^0\d+[iufh]?$/.test(text) ? "must not start with 0" : "is not a number";
}
