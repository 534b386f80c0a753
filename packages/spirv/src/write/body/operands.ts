// Moves, vectors and constants are not written where they stand. A use follows each of its components back to the
// instruction that made it, and has them put together in the type that it needs.
import {
  type BaseType,
  type BitSize,
  bitsToFloat,
  bitsToInt,
  type ConstValue,
  type Def,
  floatToBits,
  InstrMap,
  identitySwizzle,
  intToBits,
  NirError,
  type Swizzled,
} from "@nir/core";
import { Capability } from "../../grammar/enums.js";
import { unsupported } from "../code.js";
import { SMALL, type SpvType } from "../module/types.js";
import { literalWords, Value } from "../module/value.js";
import type { FunctionWriter } from "./function-writer.js";
import { cast, convert, gather, gatherMatrix, isWhole, type Lanes, swizzled } from "./gather.js";

/** A value of the IR that is several of SPIR-V, or one of another shape. */
export interface Parts {
  readonly values: readonly Value[];
  /** The components in each; 0 when the one value holds the same bits in another shape. */
  readonly width: number;
  /** The first component that they cover. Nothing reads those that they do not. */
  readonly start: number;
}

/** One value is put together at a time, so all functions use the same room. */
const LANES: Lanes = {
  sources: /* @__PURE__ */ new Array(16).fill(undefined),
  indices: /* @__PURE__ */ new Int8Array(16),
  bits: /* @__PURE__ */ new Array(16).fill(undefined),
};

export class Operands {
  /** A number is where a value's components start in `origins` and `components`. */
  private readonly held: InstrMap<Value | Parts | number>;
  private readonly origins: Def[] = [];
  private readonly components: number[] = [];
  private readonly lanes = LANES;
  private count = 0;

  constructor(private readonly f: FunctionWriter) {
    this.held = new InstrMap(f.fn);
  }

  bind(def: Def, value: Value | Parts): void {
    this.held.set(def, value);
  }

  /** Binds a value to its pieces, each of `width` components. */
  bindAll(def: Def, values: readonly Value[], width: number): void {
    this.held.set(def, values.length > 1 ? { values, width, start: 0 } : values[0]);
  }

  isBound(def: Def): boolean {
    return this.held.get(def) !== undefined;
  }

  private follow(def: Def, component: number): void {
    const at = this.held.get(def);
    this.origins.push(typeof at === "number" ? this.origins[at + component] : def);
    this.components.push(typeof at === "number" ? this.components[at + component] : component);
  }

  /** Makes `def` stand for the components of its sources, one after another. */
  forward(def: Def, sources: readonly Swizzled[]): void {
    const start = this.origins.length;
    for (let i = 0; i < sources.length; i++) {
      const { def: source, swizzle } = sources[i];
      for (let j = 0; j < swizzle.length; j++) this.follow(source, swizzle[j]);
    }
    this.held.set(def, start);
  }

  alias(def: Def, source: Def): void {
    this.forward(def, [{ def: source, swizzle: identitySwizzle(source.numComponents) }]);
  }

  /** What made a component. */
  origin(def: Def, component: number): Def {
    const at = this.held.get(def);
    return typeof at === "number" ? this.origins[at + component] : def;
  }

  /** The bits of a component that is a constant. */
  constant(def: Def, component = 0): ConstValue | undefined {
    const at = this.held.get(def);
    const origin = typeof at === "number" ? this.origins[at + component] : def;
    if (origin.op !== "load_const") return undefined;
    return origin.values[typeof at === "number" ? this.components[at + component] : component];
  }

  /** The written value that has a component, and its place there. It writes nothing. */
  peek(def: Def, index: number): [value: Value, component: number] | undefined {
    const at = this.held.get(def);
    if (typeof at === "number") return this.peek(this.origins[at + index], this.components[at + index]);
    if (at instanceof Value) return [at, index];
    if (!at?.width || index < at.start) return undefined;
    const value = at.values[Math.floor((index - at.start) / at.width)];
    return value && [value, (index - at.start) % at.width];
  }

  /** Whether all the components of a source are one and the same. */
  isSplat({ def, swizzle }: Swizzled): boolean {
    const at = this.held.get(def);
    for (let i = 1; i < swizzle.length; i++) {
      if (swizzle[i] === swizzle[0]) continue;
      if (typeof at !== "number" || this.origins[at + swizzle[i]] !== this.origins[at + swizzle[0]]) return false;
      if (this.components[at + swizzle[i]] !== this.components[at + swizzle[0]]) return false;
    }
    return true;
  }

  /** The type of what a component comes from, unless that is a constant. */
  originType(def: Def, component = 0): SpvType | undefined {
    const held = this.held.get(this.origin(def, component));
    return typeof held !== "object" ? undefined : (held instanceof Value ? held : held.values[0]).type;
  }

  /** Adds a component to those that `take` puts together. */
  add(given: Def, index: number, base: BaseType): void {
    const { f } = this;
    let def = given;
    let component = index;
    let held = this.held.get(def);
    while (typeof held === "number") {
      def = this.origins[held + component];
      component = this.components[held + component];
      held = this.held.get(def);
    }
    let source: Value | undefined;
    let bits: ConstValue | undefined;
    if (held instanceof Value) source = held;
    else if (held?.width) {
      const offset = component - held.start;
      source = offset < 0 ? undefined : held.values[Math.floor(offset / held.width)];
      component = offset % held.width;
    } else if (held) source = cast(f, held.values[0], f.resultType(def, base));
    else if (def.op === "load_const") bits = def.values[component];
    else if (def.kind === "deref" || def.op === "load_param" || (def.kind === "intrinsic" && def.indices.descType))
      throw unsupported("the only pointer that can be a value is a device address");
    else if (def.op !== "undef") throw new NirError("internal", `${def.op} is used before it is written`);
    if (source?.type.kind === "pointer") source = cast(f, source, f.types.numeric("uint", 64, 1));
    this.addFrom(source, component, bits);
  }

  /** `add`, for a component of a value that is already written. */
  addFrom(source: Value | undefined, component: number, bits?: ConstValue): void {
    const { lanes } = this;
    lanes.sources[this.count] = source;
    lanes.indices[this.count] = component;
    lanes.bits[this.count++] = bits;
  }

  /** The components added since last time, each of `bitSize`, as a value whose components have `wanted` bits. */
  take(base: BaseType, bitSize: BitSize, anySign: boolean, wanted: BitSize = bitSize): Value {
    const { f, count } = this;
    this.count = 0;
    if (bitSize === 8 || bitSize === 16) return this.takeSmall(count, base, bitSize, anySign, wanted);
    return gather(f, this.lanes, 0, count, base, bitSize, anySign);
  }

  /** A device that can only store small numbers cannot even shuffle them, so they travel as 32 bits. */
  private takeSmall(count: number, base: BaseType, bitSize: BitSize, anySign: boolean, wanted: BitSize): Value {
    const { f, lanes } = this;
    const { sources, bits } = lanes;
    const first = sources[0];
    const isReady = first?.type.bitSize === wanted && first.type.kind !== "matrix" && isWhole(lanes, 0, count, first);
    if (isReady && (first.type.base === base || (anySign && first.type.base !== "float"))) return first;
    let widen = f.types.isStorageOnly(base, bitSize);
    for (let i = 0; i < count; i++) {
      const type = sources[i]?.type;
      if (type && (type.kind === "matrix" || (type.base === "float") !== (base === "float"))) widen = false;
    }
    const size = widen ? 32 : bitSize;
    for (let i = 0; i < count; i++) {
      const source = sources[i];
      if (source) sources[i] = convert(f, source, size);
      else if (widen && base === "float" && bits[i] !== undefined) bits[i] = floatToBits(bitsToFloat(bits[i]!, 16), 32);
    }
    return convert(f, gather(f, lanes, 0, count, base, size, anySign), wanted);
  }

  private read(
    { def, swizzle }: Swizzled,
    base: BaseType,
    anySign: boolean,
    start: number,
    count: number,
    wanted: BitSize,
  ): Value {
    const held = this.held.get(def);
    // Nearly all sources are one written value or one constant, which need no lanes.
    if (held instanceof Value) {
      const { type } = held;
      const fits =
        type.bitSize === wanted && (type.base === base || (anySign && type.base !== "float" && base !== "float"));
      if (fits && type.kind === "scalar" && count === 1) return held;
      if (fits && type.kind === "vector") {
        if (count === type.length && swizzle === identitySwizzle(count)) return held;
        if (count <= type.length && wanted === 32 && def.bitSize === 32)
          return swizzled(this.f, held, swizzle, start, count);
      }
    } else if (def.op === "load_const" && def.bitSize === 32) {
      const { constants, types } = this.f.module;
      const { values } = def;
      const type = types.numeric(base, 32, count);
      if (count === 1) return constants.scalar(type, values[swizzle[start]]);
      const { bits } = this.lanes;
      for (let i = 0; i < count; i++) bits[i] = values[swizzle[start + i]];
      return constants.numeric(type, bits as ConstValue[]);
    }
    const { code } = this.f;
    const { origin } = code;
    // A move or a vector that is written only here keeps its own line.
    if (def.origin && typeof held === "number" && def.kind === "alu") code.origin = def.origin;
    for (let i = 0; i < count; i++) this.add(def, swizzle[start + i], base);
    const value = this.take(base, def.bitSize, anySign, wanted);
    code.origin = origin;
    return value;
  }

  /** Some components of a source, to compute with. With `anySign`, an integer keeps the signedness that it has. */
  vector(src: Swizzled, base: BaseType, anySign = false, start = 0, count: number = src.swizzle.length): Value {
    const { bitSize } = src.def;
    const value = this.read(src, bitSize === 1 ? "bool" : base, anySign, start, count, bitSize);
    if (value.type.holds & SMALL) this.f.types.requireArithmetic(value.type.holds);
    return value;
  }

  /** `vector`, for an instruction that only changes its size. */
  convertible(src: Swizzled, base: BaseType, anySign: boolean, start: number, count: number): Value {
    const { bitSize } = src.def;
    return this.read(src, bitSize === 1 ? "bool" : base, anySign, start, count, bitSize);
  }

  integer(src: Swizzled, count: number = src.swizzle.length): Value {
    return this.vector(src, "int", true, 0, count);
  }

  /** A source for an operand that must have 32 bits. A constant stays one, and an `int` may be of either sign. */
  word(src: Swizzled, base: BaseType, count: number = src.swizzle.length): Value {
    return src.def.bitSize === 32 ? this.read(src, base, base === "int", 0, count, 32) : this.resized(src, base, count);
  }

  private resized(src: Swizzled, base: BaseType, count: number): Value {
    const { f } = this;
    const { bitSize } = src.def;
    const fixed = src.swizzle.slice(0, count).map((index) => this.constant(src.def, index));
    if (fixed.includes(undefined)) return convert(f, this.vector(src, base, false, 0, count), 32);
    const resize = (bits: ConstValue): ConstValue =>
      base === "float" ? floatToBits(bitsToFloat(bits, bitSize), 32) : intToBits(bitsToInt(bits, bitSize), 32);
    return f.module.constants.numeric(f.types.numeric(base, 32, count), (fixed as ConstValue[]).map(resize));
  }

  /** A source in the type that it already has, or else in `fallback`. */
  natural(src: Swizzled, fallback: BaseType): Value {
    return this.vector(src, this.originType(src.def, src.swizzle[0])?.base ?? fallback);
  }

  /** The components of a source from `start` on, as exactly this type. */
  typed(src: Swizzled, type: SpvType, start = 0): Value {
    if (type.kind === "pointer") return this.address(src, type);
    if (type.kind === "opaque") return this.token(src, type);
    if (type.kind !== "matrix") return this.read(src, type.base, false, start, type.components, type.bitSize);
    const { def, swizzle } = src;
    const held = this.held.get(def);
    if (held instanceof Value && held.type === type && swizzle === identitySwizzle(type.components)) return held;
    for (let i = 0; i < type.components; i++) this.add(def, swizzle[start + i], "float");
    const { sources } = this.lanes;
    for (let i = 0; def.bitSize < 32 && i < this.count; i++)
      if (sources[i]) sources[i] = convert(this.f, sources[i]!, def.bitSize);
    this.count = 0;
    return gatherMatrix(this.f, this.lanes, type);
  }

  /** What is not one written value is made of undefined values and zeros, which are a null token. */
  private token({ def }: Swizzled, type: SpvType): Value {
    const origin = this.origin(def, 0);
    const held = this.held.get(origin);
    if (held instanceof Value) return held;
    const { constants } = this.f.module;
    return origin.op === "undef" ? constants.undef(type) : constants.of({ kind: "zero" }, type);
  }

  /** The function whose call gave a value. */
  callback({ def }: Swizzled): Value {
    const held = this.held.get(this.origin(def, 0));
    if (held instanceof Value && held.type.kind === "void") return held;
    throw unsupported("the function that it names must be called just before it");
  }

  /** The values that have been written for an instruction itself. */
  written(def: Def): readonly Value[] {
    const held = this.held.get(def);
    return held instanceof Value ? [held] : typeof held === "object" && held.width ? held.values : [];
  }

  /** A scalar or a pointer as the device has it, without making a 64-bit integer of an address. */
  unconverted({ def, swizzle }: Swizzled): Value | undefined {
    const origin = this.origin(def, swizzle[0]);
    const held = this.held.get(origin);
    if (typeof held !== "object" || origin.numComponents > 1 || swizzle.length > 1) return undefined;
    if (held instanceof Value) return held.type.kind === "pointer" ? held : undefined;
    return held.width ? undefined : held.values[0];
  }

  /** Avoids 64-bit integers where it can, since a device with addresses need not have them. */
  private address(src: Swizzled, type: SpvType): Value {
    const { f } = this;
    const { constants, features } = f.module;
    const known = this.unconverted(src);
    if (known && (known.type.kind === "pointer" || known.type.bitSize === 32)) {
      return cast(f, known.type.base === "float" ? cast(f, known, f.types.uint(2)) : known, type);
    }
    if (src.def.bitSize !== 64) throw unsupported("a device address has 64 bits");
    if (this.originType(src.def, src.swizzle[0]) || features.declares(Capability.Int64))
      return cast(f, this.integer(src), type);
    const words = literalWords(type, this.constant(src.def, src.swizzle[0]) ?? 0n);
    return cast(f, constants.numeric(f.types.uint(2), words), type);
  }
}
