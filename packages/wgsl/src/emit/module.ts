import {
  Access,
  arrayLength,
  bitsToFloat,
  type Constant,
  type ConstValue,
  evaluateSpecConstant,
  isNumericType,
  type NumericType,
  type SpecValue,
  type StructType,
  scalarType,
  type Type,
} from "@nir/core";
import { alignOf, roundUp, sizeOf } from "../layout.js";
import type { Feature, Override } from "../reflection.js";
import { unsupported } from "../unsupported.js";
import { call, type Expression, PRIMARY, primary, UNARY } from "./expression.js";
import { Names } from "./names.js";
import type { Statement } from "./text.js";

/** WGSL's limits on a type outside a storage buffer. A constructor takes half as many elements. */
const MAX_ELEMENTS = 65535;
const MAX_TYPE_DEPTH = 15;

function shortestFloat(value: number, bitSize: number): string {
  let text = `${value}`;
  // A literal above the largest float is an error, even if it would round to it.
  for (let digits = 1; bitSize === 32 && digits < 10; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) !== value || Math.abs(rounded) > 3.4028234663852886e38) continue;
    text = `${rounded}`;
    break;
  }
  return (Object.is(value, -0) ? "-0" : text) + (/[.e]/.test(text) ? "" : ".0") + (bitSize === 16 ? "h" : "");
}

/** How a type is used, which decides how it is declared. */
interface TypeUse {
  /** The kind of buffer that it is in, where offsets and strides count. */
  readonly buffer?: "ubo" | "ssbo";
  readonly atomic?: boolean;
  /** The bytes that a struct must take. */
  readonly size?: number;
  readonly depth?: number;
}

/** What the entry points of a module share: names, types, overrides and helper functions. */
export class Module {
  readonly names: Names;
  readonly directives = new Set<string>();
  readonly features = new Set<Feature>();
  readonly structs: Statement[] = [];
  readonly helpers: Statement[] = [];
  readonly overrides = new Map<number, Override & { readonly declaration: string }>();
  /** By their bodies. */
  private readonly structNames = new Map<string, string>();
  private readonly declared = new Map<StructType, Map<string, string>>();
  private readonly memberNames = new Map<StructType, string[]>();
  private readonly identities = new Map<string, string>();

  constructor(readonly minify: boolean) {
    this.names = new Names(minify);
  }

  enable(extension: string, feature: Feature): void {
    this.directives.add(`enable ${extension};`);
    this.features.add(feature);
  }

  numeric(type: NumericType): string {
    const { base, bitSize } = type;
    if (bitSize === 16 && base === "float") this.enable("f16", "shader-f16");
    else if (bitSize !== (base === "bool" ? 1 : 32))
      throw unsupported(bitSize === 64 ? "a 64-bit type" : `an integer of ${bitSize} bits`);
    if (type.kind === "scalar") return base === "bool" ? base : base[0] + bitSize;
    const suffix = base === "bool" ? "<bool>" : bitSize === 16 ? "h" : base[0];
    if (type.kind === "matrix") return `mat${type.length}x${type.element.length}${suffix}`;
    if (type.length > 4) throw unsupported(`a vector of ${type.length} components`);
    return `vec${type.length}${suffix}`;
  }

  type(type: Type, use: TypeUse = {}): string {
    const depth = (use.depth ?? 0) + 1;
    if (depth > MAX_TYPE_DEPTH) throw unsupported(`a type nested more than ${MAX_TYPE_DEPTH} deep`);
    if (isNumericType(type)) {
      if (use.atomic && type.base === "float") throw unsupported("a float atomic");
      if (use.buffer && type.base === "bool") throw unsupported("a boolean in a buffer");
      return use.atomic ? `atomic<${this.numeric(type)}>` : this.numeric(type);
    }
    if (use.buffer && sizeOf(type) >= 2 ** 31) throw unsupported("a buffer of 2 GiB or more");
    if (type.kind === "struct") return this.struct(type, { ...use, depth });
    if (type.kind !== "array")
      throw unsupported(type.kind === "pointer" ? "a buffer device address" : "a texture or sampler in a variable");
    const length = arrayLength(type);
    if (use.buffer !== "ssbo" && (!length || length > MAX_ELEMENTS))
      throw unsupported(length ? `an array of ${length} elements` : "a run-time array outside a storage buffer");
    const element = this.type(type.element, { ...use, depth, size: type.stride });
    return length ? `array<${element}, ${length}>` : `array<${element}>`;
  }

  member(type: StructType, index: number): string {
    if (!this.memberNames.has(type)) {
      const names = new Names(this.minify);
      this.memberNames.set(
        type,
        type.members.map((member, i) => names.make(member.name, `member${i}`)),
      );
    }
    return this.memberNames.get(type)![index];
  }

  private structBody(type: StructType, { buffer, size, depth }: TypeUse): string[] {
    const { members } = type;
    const lines = members.map(({ type: inner, offset = 0, qualifiers }, i) => {
      const name = this.type(inner, { buffer, depth, atomic: ((qualifiers?.access ?? 0) & Access.atomic) !== 0 });
      const next = members[i + 1];
      const end = next ? next.offset! : size;
      const isPadded = buffer && end && end !== roundUp(offset + sizeOf(inner), alignOf(next?.type ?? type));
      return `${isPadded ? `@size(${end - offset}) ` : ""}${this.member(type, i)}: ${name},`;
    });
    const start = buffer ? members[0]?.offset : 0;
    // No member's name ends in an underscore.
    return start || !members.length ? [`${start ? `@size(${start}) ` : ""}padding_: u32,`, ...lines] : lines;
  }

  private struct(type: StructType, use: TypeUse): string {
    const variants = this.declared.get(type) ?? new Map<string, string>();
    const variant = use.buffer ? use.buffer + use.size : "";
    this.declared.set(type, variants);
    if (!variants.has(variant)) variants.set(variant, this.declareStruct(type.name, this.structBody(type, use)));
    return variants.get(variant)!;
  }

  declareStruct(wanted: string, body: string[]): string {
    const key = wanted + body.join();
    if (!this.structNames.has(key)) {
      this.structNames.set(key, this.names.make(wanted, "Data"));
      this.structs.push(`struct ${this.structNames.get(key)} {`, body, "}", "");
    }
    return this.structNames.get(key)!;
  }

  /** The same value, hidden from WGSL's constant evaluation. */
  atRunTime(value: Expression): Expression {
    if (!value.isConstant) return value;
    const type = this.numeric(value.type);
    if (!this.identities.has(type)) {
      this.identities.set(type, this.names.make(`runtime_${type}`, ""));
      this.helpers.push(`fn ${this.identities.get(type)}(x: ${type}) -> ${type} {`, ["return x;"], "}", "");
    }
    return primary(`${this.identities.get(type)}(${value.text})`, value.type);
  }

  private scalar(bits: ConstValue, type: NumericType): Expression {
    this.numeric(type);
    const value = type.base === "float" ? bitsToFloat(bits, type.bitSize) : Number(bits);
    let text: string;
    if (type.base === "bool") text = `${value !== 0}`;
    else if (type.base === "uint") text = `${value < 65536 ? value : `0x${value.toString(16)}`}u`;
    else if (type.base === "int") text = value === 2 ** 31 ? "i32(-2147483648)" : `${value | 0}`;
    else if (Number.isFinite(value)) text = shortestFloat(value, type.bitSize);
    else {
      const word = this.atRunTime(this.scalar(bits, scalarType("uint"))).text;
      return primary(type.bitSize === 32 ? `bitcast<f32>(${word})` : `bitcast<vec2h>(${word}).x`, type);
    }
    return { text, level: text[0] === "-" ? UNARY : PRIMARY, type, isConstant: true };
  }

  literal(values: readonly ConstValue[], type: NumericType): Expression {
    if (type.kind === "scalar") return this.scalar(values[0], type);
    const isSplat = type.kind === "vector" && values.every((bits) => bits === values[0]);
    const element = scalarType(type.base, type.bitSize);
    return call(
      this.numeric(type),
      (isSplat ? [values[0]] : values).map((bits) => this.scalar(bits, element)),
      type,
    );
  }

  /** An initialiser, and whether it is a constant expression. */
  constant(constant: Constant, type: Type): Pick<Expression, "text" | "isConstant"> {
    if (constant.kind === "zero") return { text: `${this.type(type)}()`, isConstant: true };
    if (constant.kind !== "composite") return this.literal(evaluateSpecConstant(constant), type as NumericType);
    if (constant.elements.length > MAX_ELEMENTS / 2)
      throw unsupported(`an initialiser of ${constant.elements.length} elements`);
    const parts = constant.elements.map((it, i) =>
      this.constant(
        it,
        type.kind === "struct" ? type.members[i].type : (type as NumericType & { element: Type }).element,
      ),
    );
    return {
      text: `${this.type(type)}(${parts.map((part) => part.text).join(", ")})`,
      isConstant: parts.every((part) => part.isConstant),
    };
  }

  override({ id, name: wanted, type, value }: SpecValue): Expression {
    const typeName = this.numeric(type);
    if (!this.overrides.has(id!)) {
      const name = this.names.make(wanted, `constant${id}`, true);
      const initial =
        type.base === "bool"
          ? value !== 0
          : type.base === "float"
            ? bitsToFloat(value, type.bitSize)
            : type.base === "int"
              ? Number(value) | 0
              : Number(value);
      const declaration = `@id(${id}) override ${name}: ${typeName} = ${this.scalar(value, type).text};`;
      this.overrides.set(id!, { id: id!, name, type: typeName, default: initial, declaration });
    }
    const known = this.overrides.get(id!)!;
    if (known.type !== typeName) throw unsupported("a specialisation id with two types");
    return primary(known.name, type, true);
  }
}
