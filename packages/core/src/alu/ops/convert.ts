import { type BitSize, bitsToFloat, halfBits } from "../bits.js";
import {
  type AluDeclaration,
  type AluOperand,
  type BaseType,
  FLOAT,
  family,
  INT,
  type Lane,
  lanewise,
  operand,
  UINT,
} from "../declare.js";

type Conversion = (bitSize: number) => AluDeclaration<1>;

const FLOAT_SIZES = [16, 32, 64] as const;
const INT_SIZES = [8, 16, 32, 64] as const;
const ANY_BOOL = operand("bool");
const F16 = operand("float", 16);

/** Writing the result does all the work: it rounds a float, and cuts or extends an integer. */
const same: Lane = (a) => a;

function convert(from: AluOperand, to: BaseType): Conversion {
  return (size) => lanewise([from], operand(to, size as BitSize), same);
}

function truncate(to: BaseType): Conversion {
  return (size) => {
    const low = to === "int" ? -(2 ** (size - 1)) : 0;
    const end = low + 2 ** size;
    return lanewise([FLOAT], operand(to, size as BitSize), (a) => (Math.trunc(a) >= low && a < end ? a : undefined));
  };
}

/** Conversions, named for the size of their result. */
export const convertOps = {
  /** A float of another size, rounded to nearest even. */
  ...family("f2f", FLOAT_SIZES, convert(FLOAT, "float")),
  /** A half, which a driver too must round to nearest even. */
  f2f16_rtne: lanewise([FLOAT], F16, same),
  /** A half, rounded towards zero. */
  f2f16_rtz: lanewise([FLOAT], F16, (a) => bitsToFloat(halfBits(a, true), 16)),
  /** A float to a signed integer, towards zero. Undefined out of range. */
  ...family("f2i", INT_SIZES, truncate("int")),
  /** A float to an unsigned integer, towards zero. Undefined out of range. */
  ...family("f2u", INT_SIZES, truncate("uint")),
  /** A signed integer to the nearest float. */
  ...family("i2f", FLOAT_SIZES, convert(INT, "float")),
  /** An unsigned integer to the nearest float. */
  ...family("u2f", FLOAT_SIZES, convert(UINT, "float")),
  /** An integer cut or sign-extended. */
  ...family("i2i", INT_SIZES, convert(INT, "int")),
  /** An integer cut or zero-extended. */
  ...family("u2u", INT_SIZES, convert(UINT, "uint")),
  /** A boolean as 0.0 or 1.0. */
  ...family("b2f", FLOAT_SIZES, convert(ANY_BOOL, "float")),
  /** A boolean as 0 or 1. */
  ...family("b2i", INT_SIZES, convert(ANY_BOOL, "int")),
  /** A boolean of another size. */
  ...family("b2b", [1, 8, 16, 32], convert(ANY_BOOL, "bool")),
};
