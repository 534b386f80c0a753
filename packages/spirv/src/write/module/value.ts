import type { ConstValue } from "@nir/core";
import type { SpvType } from "./types.js";

/** What is known of an id that is a value. */
export class Value {
  /** Bits of `Flag`: those that it is decorated with. */
  flags = 0;
  /** It is a constant that specialisation can change. */
  isSpec = false;
  /** The number, if it is a constant made to be an index; else -1. */
  literal = -1;

  constructor(
    readonly id: number,
    readonly type: SpvType,
    /** The position in its function of the block that defines it; -1 outside functions. */
    readonly home: number,
  ) {}
}

/** The words of a number, as wide as its type. */
export function literalWords({ base, bitSize }: SpvType, bits: ConstValue): number[] {
  if (typeof bits === "bigint") return [Number(bits & 0xffffffffn), Number(bits >> 32n)];
  return [base === "int" ? (bits << (32 - bitSize)) >> (32 - bitSize) : bits];
}
