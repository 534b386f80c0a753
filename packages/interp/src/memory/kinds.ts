import {
  type BaseType,
  type BitSize,
  bitsToFloat,
  bitsToInt,
  type ConstValue,
  findSizedType,
  floatToBits,
  intToBits,
  type NumericType,
  type PointerType,
  type SizedType,
} from "@nir/core";
import type { ElementName, NumberInput } from "../inputs/format.js";

/** How one component is held in memory. */
export interface Kind {
  /** Its position in `KINDS`, plus one, so that zero can mean none. */
  readonly code: number;
  readonly name: ElementName | "bool";
  readonly base: BaseType;
  readonly bitSize: BitSize;
  readonly bytes: number;
}

export const KINDS: readonly Kind[] = /* @__PURE__ */ (
  ["u32", "i32", "f32", "u8", "i8", "u16", "i16", "f16", "u64", "i64", "f64", "bool"] as const
).map((name, index) => {
  const bitSize = (Number(name.slice(1)) || 1) as BitSize;
  const base = ({ u: "uint", i: "int", f: "float", b: "bool" } as const)[name[0] as "u"];
  return { code: index + 1, name, base, bitSize, bytes: bitSize === 1 ? 4 : bitSize / 8 };
});

export const [U32, I32, F32, U8] = KINDS;

export function kindOf(base: BaseType, bitSize: BitSize): Kind {
  const wanted = bitSize === 1 ? "bool" : base === "bool" || (base === "float" && bitSize === 8) ? "uint" : base;
  return KINDS.find((kind) => kind.base === wanted && kind.bitSize === bitSize)!;
}

export function isInteger({ base }: Kind): boolean {
  return base === "int" || base === "uint";
}

export function kindOfType(type: NumericType | PointerType): Kind {
  return type.kind === "pointer" ? kindOf("uint", 64) : kindOf(type.base, type.bitSize);
}

/** The kind of a value of `bitSize` bits that a lowered instruction calls, say, `float32`. */
export function kindOfSized(type: SizedType, bitSize: BitSize): Kind {
  return kindOf(findSizedType(type)!.base, bitSize);
}

/** The value of an input number; `undefined` for text that spells none. */
export function readNumber(input: NumberInput): number | bigint | undefined {
  if (typeof input !== "string") return typeof input === "boolean" ? Number(input) : input;
  const [, minus, digits] = /^(-?)(\d{1,20}|0x[\da-f]{1,16})$/i.exec(input) ?? [];
  if (digits) return input === "-0" ? -0 : minus ? -BigInt(digits) : BigInt(digits);
  return /^(NaN|-?Infinity|-?\d+(\.\d+)?([eE][-+]?\d+)?)$/.test(input) ? Number(input) : undefined;
}

/** Whether an input number is an integer that has not been rounded. */
export function isWhole(value: number | bigint): boolean {
  return typeof value === "bigint" || Number.isSafeInteger(value);
}

/** The bits of a number. Integers wrap, and one that is not finite is zero. */
export function encode(kind: Kind, value: number | bigint): ConstValue {
  if (kind.base === "float") return floatToBits(Number(value), kind.bitSize);
  if (kind.base === "bool") return value ? 1 : 0;
  return intToBits(typeof value === "bigint" || Number.isFinite(value) ? value : 0, kind.bitSize);
}

export function decode(kind: Kind, bits: ConstValue): number | bigint {
  if (kind.base === "float") return bitsToFloat(bits, kind.bitSize);
  return kind.base === "int" ? bitsToInt(bits, kind.bitSize) : bits;
}
