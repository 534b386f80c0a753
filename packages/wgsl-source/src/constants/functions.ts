// How the built-in functions are evaluated. Where the specification gives a formula, each step of it must be finite.
import type { BinaryOperator, Call } from "../syntax/tree.js";
import { ABSTRACT_FLOAT, F16, F32, I32, type Type } from "../types/types.js";
import { dot, negate, operate, zip } from "./operators.js";
import {
  anyComponent,
  exponentOf,
  Forbidden,
  fit,
  halfFromBits,
  halfToBits,
  isComposite,
  type ScalarValue,
  scaleByTwos,
  type Value,
} from "./values.js";

/** `scalar` is that of the first argument. */
export type Fold = (args: readonly Value[], scalar: Type, call: Call) => Value;

/** Throws if the arguments that are known are forbidden whatever the others are. */
export type Check = (args: readonly (Value | undefined)[], scalar: Type, call: Call) => void;

/** A function of each component. What it gives is rounded or wrapped to the type. Abstract integers come as bigints. */
export function each(apply: (x: number, y: number, z: number, w: number) => number | bigint): Fold {
  return (args, scalar) => {
    const at = (i: number): ScalarValue => {
      const [x, y, z, w] = args.map((arg) => (isComposite(arg) ? arg[i] : arg) as number);
      return fit(apply(x, y, z, w), scalar);
    };
    return isComposite(args[0]) ? args[0].map((_, i) => at(i)) : at(0);
  };
}

type Operate = (a: Value, op: BinaryOperator, b: Value) => Value;

/** A function that is written with WGSL's operators. */
function formula(apply: (args: readonly Value[], op: Operate, scalar: Type) => Value): Fold {
  return (args, scalar) => apply(args, (a, op, b) => operate(op, a, b, scalar), scalar);
}

// `Math.max` and `Math.min` take no bigints.
export function max(x: number, y: number): number {
  return x - y < 0 ? y : x;
}

export function min(x: number, y: number): number {
  return y - x < 0 ? y : x;
}

export function clamp(x: number, low: number, high: number): number {
  return min(max(x, low), high);
}

export function abs(x: number | bigint): number | bigint {
  return typeof x === "bigint" ? BigInt.asIntN(64, x < 0 ? -x : x) : Math.abs(x);
}

export function sign(x: number | bigint): number | bigint {
  return typeof x === "bigint" ? BigInt(Math.sign(Number(x))) : Math.sign(x);
}

/** It may be computed as `exp2(y * log2(x))`, and so is defined only where that is. */
export function pow(x: number, y: number): number {
  return x < 0 || (x === 0 && y <= 0) ? Number.NaN : x ** y;
}

export function countOneBits(x: number): number {
  return (x >>> 0).toString(2).replaceAll("0", "").length;
}

export function firstTrailingBit(x: number): number {
  return 31 - Math.clz32(x & -x);
}

export function reverseBits(x: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 32; bit++) reversed = (reversed << 1) | ((x >>> bit) & 1);
  return reversed;
}

export function extractBits(x: number, offset: number, count: number, signed: boolean): number {
  const atTop = x << (32 - offset - count);
  return count === 0 ? 0 : signed ? atTop >> (32 - count) : atTop >>> (32 - count);
}

export function insertBits(x: number, bits: number, offset: number, count: number): number {
  const mask = (2 ** count - 1) * 2 ** offset;
  return (x & ~mask) | ((bits << offset) & mask);
}

export function length([e]: readonly Value[], scalar: Type): Value {
  return isComposite(e) ? fit(Math.sqrt(dot(e, e, scalar) as number), scalar) : Math.abs(e as number);
}

export const distance: Fold = /* @__PURE__ */ formula(([a, b], op, scalar) => length([op(a, "-", b)], scalar));

export const normalize: Fold = /* @__PURE__ */ formula((args, op, scalar) => op(args[0], "/", length(args, scalar)));

export const fma: Fold = /* @__PURE__ */ formula(([a, b, c], op) => op(op(a, "*", b), "+", c));

export const mix: Fold = /* @__PURE__ */ formula(([a, b, t], op) => op(op(a, "*", op(1, "-", t)), "+", op(b, "*", t)));

export const cross: Fold = /* @__PURE__ */ formula(([a, b], op) => {
  const turn = (v: Value, by: number): Value => [0, 1, 2].map((i) => (v as Value[])[(i + by) % 3]);
  return op(op(turn(a, 1), "*", turn(b, 2)), "-", op(turn(a, 2), "*", turn(b, 1)));
});

export const determinant: Fold = /* @__PURE__ */ formula(([matrix], op) => {
  const expand = ([first, ...rest]: Value[][]): Value => {
    if (rest.length === 0) return first[0];
    const terms = first.map((x, row) => op(x, "*", expand(rest.map((column) => column.toSpliced(row, 1)))));
    return terms.reduce((sum, term, row) => op(sum, row % 2 ? "-" : "+", term));
  };
  return expand(matrix as Value[][]);
});

export const smoothstep: Fold = /* @__PURE__ */ formula(([low, high, x], op) => {
  const t = zip(op(op(x, "-", low), "/", op(high, "-", low)), 0, (ratio) => clamp(ratio as number, 0, 1));
  return op(op(t, "*", t), "*", op(3, "-", op(2, "*", t)));
});

export function faceForward([e, incident, normal]: readonly Value[], scalar: Type): Value {
  return (dot(incident, normal, scalar) as number) < 0 ? e : negate(e);
}

export const reflect: Fold = /* @__PURE__ */ formula(([e, normal], op, scalar) =>
  op(e, "-", op(op(2, "*", dot(normal, e, scalar)), "*", normal)),
);

export const refract: Fold = /* @__PURE__ */ formula(([e, normal, ratio], op, scalar) => {
  const cosine = dot(normal, e, scalar);
  const k = op(1, "-", op(op(ratio, "*", ratio), "*", op(1, "-", op(cosine, "*", cosine)))) as number;
  if (k < 0) return zip(e, 0, () => 0);
  return op(op(ratio, "*", e), "-", op(op(op(ratio, "*", cosine), "+", fit(Math.sqrt(k), scalar)), "*", normal));
});

export function select([no, yes, condition]: readonly Value[]): Value {
  const pick = (chosen: Value): Value[] => (chosen ? yes : no) as Value[];
  return isComposite(condition) ? condition.map((chosen, i) => pick(chosen)[i]) : pick(condition);
}

export function frexp([e]: readonly Value[], scalar: Type): Value {
  const exponents = zip(e, 0, (x) => (x === 0 ? 0 : exponentOf(x as number)));
  const fractions = zip(e, exponents, (x, exponent) => scaleByTwos(x as number, -Number(exponent)));
  return [fractions, scalar === ABSTRACT_FLOAT ? zip(exponents, 0, (x) => BigInt(x)) : exponents];
}

export function modf([e]: readonly Value[]): Value {
  return [zip(e, 0, (x) => (x as number) % 1), zip(e, 0, (x) => Math.trunc(x as number))];
}

/** Packs the components of a vector into one word, the first lowest. */
export function pack(encode: (x: number) => number): Fold {
  return ([vector]) => {
    const components = vector as number[];
    const width = 32 / components.length;
    return components.reduce((word, x, i) => insertBits(word, encode(x), i * width, width), 0) >>> 0;
  };
}

export function packNormalized(least: number, scale: number): Fold {
  return pack((x) => Math.floor(0.5 + scale * clamp(x, least, 1)));
}

function fields(word: Value, count: number, signed: boolean): number[] {
  return Array.from({ length: count }, (_, i) => extractBits(word as number, (i * 32) / count, 32 / count, signed));
}

export function unpack(signed: boolean, decode: (field: number) => number): Fold {
  return ([word], _, { naturalType }) =>
    fields(word, naturalType.count, signed).map((field) => fit(decode(field), naturalType.scalar));
}

export function dotPacked([a, b]: readonly Value[], _: Type, { naturalType }: Call): Value {
  return dot(fields(a, 4, naturalType === I32), fields(b, 4, naturalType === I32), naturalType);
}

export function bitcast([e]: readonly Value[], from: Type, { naturalType }: Call): Value {
  const bytes = new DataView(new ArrayBuffer(16));
  ((isComposite(e) ? e : [e]) as number[]).forEach((x, i) => {
    if (from === F16) bytes.setUint16(2 * i, halfToBits(x), true);
    else if (from === F32) bytes.setFloat32(4 * i, x, true);
    else bytes.setUint32(4 * i, x, true);
  });
  const { scalar, count } = naturalType;
  const read = (i: number): number => {
    if (scalar === F16) return halfFromBits(bytes.getUint16(2 * i, true));
    return scalar === F32 ? bytes.getFloat32(4 * i, true) : bytes.getUint32(4 * i, true);
  };
  const components = Array.from({ length: count }, (_, i) => fit(read(i), scalar));
  return count === 1 ? components[0] : components;
}

function anyPair(a: Value | undefined, op: BinaryOperator, b: Value | undefined): boolean {
  return a !== undefined && b !== undefined && anyComponent(operate(op, a, b, F32), Boolean);
}

export const checkClamp: Check = ([, low, high]) => {
  if (anyPair(low, ">", high)) throw new Forbidden(`the low bound of clamp (${low}) is above its high bound (${high})`);
};

export const checkSmoothstep: Check = ([low, high]) => {
  if (anyPair(low, "==", high)) throw new Forbidden(`the edges of smoothstep (${low} and ${high}) must differ`);
};

export const checkBitField: Check = (args) => {
  const [offset, count] = args.slice(-2) as (number | undefined)[];
  if (offset === undefined || count === undefined || offset + count <= 32) return;
  throw new Forbidden(`${count} bits from bit ${offset} do not fit in 32 bits`);
};

export const checkExponent: Check = ([, exponent], scalar) => {
  const most = scalar === F16 ? 16 : scalar === F32 ? 128 : 1024;
  if (anyPair(exponent, ">", most)) throw new Forbidden(`the exponent for ${scalar.name} may be at most ${most}`);
};
