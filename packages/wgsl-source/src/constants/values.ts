import { wgslLimits } from "../limits.js";
import { ABSTRACT_FLOAT, ABSTRACT_INT, BOOL, F16, F32, I32, IS_FLOAT, type Type } from "../types/types.js";

/** An abstract integer is a `bigint`. Any other number is a `number`, which is signed for an `i32`. */
export type ScalarValue = boolean | number | bigint;

/** A composite is the list of its components, columns, elements or members. Lists may be shared. */
export type Value = ScalarValue | readonly Value[];

/** Evaluation met what WGSL forbids. Whoever asked for the value says where. */
export class Forbidden {
  constructor(readonly message: string) {}
}

export const MAX_ABSTRACT_INT = 0x7fff_ffff_ffff_ffffn;
const MAX_F32 = 3.4028234663852886e38;
const MAX_F16 = 65504;

export function isComposite(value: Value): value is readonly Value[] {
  return typeof value === "object";
}

/** Whether any scalar in a scalar or vector passes the test. */
export function anyComponent(value: Value, test: (component: number, index: number) => boolean): boolean {
  return isComposite(value) ? (value as number[]).some(test) : test(value as number, 0);
}

export function roundHalfToEven(x: number): number {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** `x * 2 ** exponent`, also where that power alone is out of range. */
export function scaleByTwos(x: number, exponent: number): number {
  const bounded = Math.max(-2200, Math.min(2200, exponent));
  const third = Math.trunc(bounded / 3);
  return x * 2 ** third * 2 ** third * 2 ** (bounded - 2 * third);
}

/** The exponent of the power of two just above the magnitude of `x`, which is not zero. */
export function exponentOf(x: number): number {
  const magnitude = Math.abs(x);
  const near = Math.floor(Math.log2(magnitude));
  return magnitude < 2 ** near ? near : magnitude < 2 ** (near + 1) ? near + 1 : near + 2;
}

/** The nearest value of a float type. Anything beyond its largest is an infinity, as browsers have it. */
export function roundFloat(x: number, type: Type): number {
  if (type === ABSTRACT_FLOAT || x === 0) return x;
  if (Math.abs(x) > (type === F32 ? MAX_F32 : MAX_F16)) return x * Infinity;
  if (type === F32) return Math.fround(x);
  const step = 2 ** Math.max(exponentOf(x) - 11, -24);
  return roundHalfToEven(x / step) * step;
}

/** Makes the result of arithmetic a value of a scalar type: concrete integers wrap, and nothing else may overflow. */
export function fit(x: number | bigint, type: Type): number | bigint {
  if (typeof x === "bigint") {
    if (x <= MAX_ABSTRACT_INT && x >= -MAX_ABSTRACT_INT - 1n) return x;
  } else {
    if (!(type.components & IS_FLOAT)) return type === I32 ? x | 0 : x >>> 0;
    const rounded = type === F32 ? Math.fround(x) : roundFloat(x, type);
    if (Number.isFinite(rounded)) return rounded;
    if (Number.isNaN(x)) throw new Forbidden("the result of this expression is not a number");
  }
  throw new Forbidden(`the result of this expression, ${x}, does not fit in ${type.name}`);
}

/** Converts as a constructor does. Every automatic conversion is one of these. */
export function castScalar(value: ScalarValue, from: Type, to: Type): ScalarValue {
  if (from === to) return value;
  const x = Number(value);
  if (to === BOOL) return x !== 0;
  if (to.components & IS_FLOAT) {
    const rounded = roundFloat(x, to);
    if (Number.isFinite(rounded)) return rounded;
  } else {
    const least = to === I32 ? -0x8000_0000 : 0;
    const most = to === I32 ? 0x7fff_ffff : 0xffff_ffff;
    if (from.components & IS_FLOAT) {
      // The result must also be a value of the float type.
      const top = from === F32 ? most - (to === I32 ? 127 : 255) : most;
      return fit(Math.max(least, Math.min(top, x)), to);
    }
    if (from !== ABSTRACT_INT || (x >= least && x <= most)) return fit(x, to);
  }
  throw new Forbidden(`${value} does not fit in ${to.name}`);
}

/** Makes the values whose size the source does not pay for, within the module's allowance. */
export class ValueMaker {
  private elements = 0;
  private readonly zeros = new Map<Type, Value>();
  private readonly converted = new Map<Value, Map<Type, Value>>();

  private spend(count: number): void {
    this.elements += count;
    if (this.elements <= wgslLimits.constantElements) return;
    throw new Forbidden(`the constants of a module may have at most ${wgslLimits.constantElements} elements in all`);
  }

  zero(type: Type): Value {
    if (type.kind === "scalar") return type === BOOL ? false : type === ABSTRACT_INT ? 0n : 0;
    let zero = this.zeros.get(type);
    if (zero) return zero;
    this.spend(type.count);
    zero =
      type.kind === "struct"
        ? type.members.map((member) => this.zero(member.type))
        : new Array<Value>(type.count).fill(this.zero(type.element));
    this.zeros.set(type, zero);
    return zero;
  }

  /** Converts each scalar. The types have the same shape. */
  cast(value: Value, from: Type, to: Type): Value {
    if (from === to) return value;
    if (!isComposite(value)) return castScalar(value, from, to);
    if (from.kind === "struct")
      return value.map((part, i) => this.cast(part, from.members[i].type, to.members[i].type));
    if (from.kind !== "array") return value.map((part) => this.cast(part, from.element, to.element));
    // A table is converted once, however often it is indexed or nested.
    const known = this.converted.get(value) ?? new Map<Type, Value>();
    let result = known.get(to);
    if (result) return result;
    this.spend(value.length);
    result = value.map((part) => this.cast(part, from.element, to.element));
    this.converted.set(value, known.set(to, result));
    return result;
  }
}

export function halfToBits(x: number): number {
  const half = fit(x, F16) as number;
  const magnitude = Math.abs(half);
  const exponent = half === 0 ? -13 : Math.max(exponentOf(half), -13);
  return (half < 0 || Object.is(half, -0) ? 0x8000 : 0) | (((exponent + 13) << 10) + magnitude * 2 ** (11 - exponent));
}

export function halfFromBits(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const special = fraction ? Number.NaN : Infinity;
  const magnitude =
    exponent === 31 ? special : exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24;
  return bits & 0x8000 ? -magnitude : magnitude;
}
