import {
  Access,
  arrayLength,
  type BaseType,
  bitsToFloat,
  type Constant,
  type ConstValue,
  evaluateSpecConstant,
  floatToBits,
  type Instr,
  isNumericType,
  type NumericType,
  type SpecValue,
  type StructType,
  scalarType,
  type Type,
} from "@nir/core";
import {
  call,
  type Expression,
  formatStatements,
  type Language,
  Layouts,
  Names,
  numericTypeName,
  PRIMARY,
  primary,
  reshaped,
  type Statement,
  shortestFloat,
  UNARY,
  type Values,
} from "@nir/emit";
import type { Feature, Override } from "@nir/source";
import { alignOf, roundUp, sizeOf } from "../layout.js";
import { unsupported, WGSL } from "../unsupported.js";
import type { IntrinsicWriter } from "./intrinsics.js";
import { Overrides } from "./overrides.js";
import { NAME_RULES } from "./reserved.js";

/** WGSL's limits on a type outside a storage buffer. A constructor takes half as many elements. */
const MAX_ELEMENTS = 65535;
const MAX_TYPE_DEPTH = 15;
/** WGSL allows 127 nested statements, and an `if` with its braces counts as two. */
export const MAX_DEPTH = 60;

/** How a type is used, which decides how it is declared. */
export interface TypeUse {
  /** The kind of buffer that it is in, where offsets and strides count. */
  readonly buffer?: "ubo" | "ssbo";
  readonly atomic?: boolean;
  /** The bytes that a struct must take. */
  readonly size?: number;
  readonly depth?: number;
}

/** Writes an instruction in a way that only some modules have: as an expression if it has a result, and else into `out`. */
export type SpecialWriter = (
  instr: Instr,
  values: Values<Module>,
  intrinsics: IntrinsicWriter,
  out: Statement[],
) => Expression | undefined;

/** What the entry points of a module share: names, types, overrides, variables and functions. */
export class Module implements Language {
  readonly language = WGSL.language;
  readonly maxDepth: number = MAX_DEPTH;
  readonly forever = "loop";
  readonly names: Names;
  readonly directives = new Set<string>();
  readonly features = new Set<Feature>();
  readonly structs: Statement[] = [];
  readonly globals: Statement[] = [];
  readonly functions: Statement[] = [];
  readonly overrides = new Map<
    number | string,
    Override & { readonly identifier: string; readonly declaration: string }
  >();
  readonly derived: Pick<Overrides, "declarations" | "length"> = new Overrides(this);
  readonly layouts = new Layouts();
  /** The names of declarations, by what they say. */
  private readonly shared = new Map<string, string>();
  private readonly declared = new Map<StructType, Map<string, string>>();
  private readonly memberNames = new Map<StructType, string[]>();

  constructor(readonly minify: boolean) {
    this.names = new Names(NAME_RULES, minify);
  }

  specialWriter?(instr: Instr): SpecialWriter | undefined;

  format(statements: readonly Statement[]): string {
    return formatStatements(statements, this.minify);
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
    if (type.kind === "vector" && type.length > 4) throw unsupported(`a vector of ${type.length} components`);
    return numericTypeName(type);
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
      const names = new Names(NAME_RULES, this.minify);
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

  /** Declares something, unless an equal thing with the same wanted name and `copy` number is there. Gives its name. */
  share(into: Statement[], wanted: string, fallback: string, spell: (name: string) => Statement[], copy = 0): string {
    const key = JSON.stringify([copy, spell(wanted)]);
    let name = this.shared.get(key);
    if (!name) {
      name = this.names.make(wanted, fallback);
      this.shared.set(key, name);
      into.push(...spell(name));
    }
    return name;
  }

  declareStruct(wanted: string, body: string[]): string {
    return this.share(this.structs, wanted, "Data", (name) => [`struct ${name} {`, body, "}", ""]);
  }

  /** The same value, hidden from WGSL's constant evaluation. */
  atRunTime(value: Expression): Expression {
    if (!value.isConstant) return value;
    const type = this.numeric(value.type);
    const spell = (name: string): Statement[] => [`fn ${name}(x: ${type}) -> ${type} {`, ["return x;"], "}", ""];
    return primary(`${this.share(this.functions, `runtime_${type}`, "", spell)}(${value.text})`, value.type);
  }

  cast(value: Expression, base: BaseType): Expression {
    if (value.type.base === base) return value;
    const type = reshaped(value.type, base);
    const name = this.numeric(type);
    const keepsBits = base !== "float" && value.type.base !== "float";
    // WGSL refuses `u32(-1)`, and a constant bit cast to a NaN.
    const isSafe = keepsBits && !value.text.includes("-");
    return call(keepsBits ? name : `bitcast<${name}>`, [isSafe ? value : this.atRunTime(value)], type);
  }

  declare(name: string, type: NumericType, value: string | undefined, isVariable: boolean): string {
    return value ? `${isVariable ? "var" : "let"} ${name} = ${value};` : `var ${name}: ${this.numeric(type)};`;
  }

  subject(text: string): string {
    return text;
  }

  switchCase(labels: readonly string[], body: Statement[]): Statement[] {
    return [labels.length ? `case ${labels.join(", ")} {` : "default {", body, "}"];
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

  override({ id, name: originalName, type, value }: SpecValue): Expression {
    const typeName = this.numeric(type);
    const number = type.base === "float" ? bitsToFloat(value, type.bitSize) : Number(value);
    const initial = type.base === "bool" ? number !== 0 : type.base === "int" ? number | 0 : number;
    const known = this.overrides.get(id!);
    if (known && known.type !== typeName) throw unsupported("a specialisation id with two types");
    const identifier = known?.identifier ?? this.names.make(originalName, `constant${id}`, true);
    const declared = `@id(${id}) override ${identifier}: ${typeName}`;
    if (!known) {
      const declaration = `${declared} = ${this.scalar(value, type).text};`;
      const name = this.names.readable(identifier);
      this.overrides.set(id!, {
        id: id!,
        name,
        originalName,
        type: typeName,
        default: initial,
        identifier,
        declaration,
      });
    } else if (known.default !== initial)
      this.overrides.set(id!, { ...known, required: true, declaration: `${declared};` });
    return primary(identifier, type, true);
  }

  /** Declares a constant unless its id is taken. Nothing reads it, so it has 32 bits and needs no feature. */
  unusedOverride(constant: SpecValue): void {
    const { id, type, value } = constant;
    if (id === undefined || this.overrides.has(id)) return;
    if (type.base === "bool") this.override(constant);
    else {
      const isFloat = type.base === "float";
      const float = isFloat ? Math.fround(bitsToFloat(value, type.bitSize)) : 0;
      const whole = type.base === "int" ? BigInt.asIntN(type.bitSize, BigInt(value)) : BigInt(value);
      const bits = isFloat ? floatToBits(Number.isFinite(float) ? float : 0, 32) : Number(BigInt.asUintN(32, whole));
      this.override({ ...constant, type: scalarType(type.base), value: bits });
    }
  }
}
