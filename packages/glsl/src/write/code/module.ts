import { type BaseType, bitsToFloat, type ConstValue, type NumericType, scalarType } from "@nir/core";
import {
  call,
  type Expression,
  type Language,
  Names,
  PRIMARY,
  primary,
  reshaped,
  type Statement,
  shortestFloat,
  UNARY,
} from "@nir/emit";
import { GLSL, unsupported } from "../unsupported.js";
import { NAME_RULES } from "./reserved.js";

const PREFIXES: Readonly<Record<BaseType, string>> = { float: "", int: "i", uint: "u", bool: "b" };
const LEAST_NORMAL = 2 ** -126;

/** The type of a value that may be held in medium precision. */
export type Relaxed = NumericType & { readonly isRelaxed?: boolean };

/** How GLSL spells numbers and statements, and the functions of one shader. */
export class Module implements Language {
  readonly language = GLSL.language;
  /** Browsers allow 256 nested statements, and an `if` with its braces counts as two. */
  readonly maxDepth = 100;
  readonly forever = "while (true)";
  readonly names: Names;
  /** Each stands before its callers. */
  readonly functions: Statement[] = [];
  private readonly helperNames = new Map<string, string>();
  private readonly overloads = new Set<string>();

  constructor(readonly minify: boolean) {
    this.names = new Names(NAME_RULES, minify);
  }

  numeric(type: NumericType): string {
    const { base, bitSize } = type;
    if (bitSize !== (base === "bool" ? 1 : 32))
      throw unsupported(base === "bool" ? "a boolean that is lowered for a back end" : `a type of ${bitSize} bits`);
    if (type.kind === "scalar") return base;
    if (type.kind === "matrix")
      return `mat${type.length}${type.length === type.element.length ? "" : `x${type.element.length}`}`;
    if (type.length > 4) throw unsupported(`a vector of ${type.length} components`);
    return `${PREFIXES[base]}vec${type.length}`;
  }

  /** Gives the name of a function that the writer supplies, and adds its overload for some parameters if that is new. */
  helper(wanted: string, parameters: string, spell: (name: string) => Statement[]): string {
    const name = this.helperNames.get(wanted) ?? this.names.make(wanted, "helper");
    this.helperNames.set(wanted, name);
    const overload = `${name}(${parameters})`;
    if (!this.overloads.has(overload)) {
      this.overloads.add(overload);
      this.functions.push(...spell(name), "");
    }
    return name;
  }

  /** The same value in high precision, which an operation then takes over. */
  widened(value: Expression): Expression {
    const type = this.numeric(value.type);
    const name = this.helper("to_highp", type, (it) => [`${type} ${it}(${type} x) {`, ["return x;"], "}"]);
    return primary(`${name}(${value.text})`, value.type);
  }

  cast(value: Expression, base: BaseType): Expression {
    const from = value.type.base;
    if (from === base) return value;
    const type = reshaped(value.type, base);
    if (from === "float") return call(base === "int" ? "floatBitsToInt" : "floatBitsToUint", [value], type);
    return call(base === "float" ? `${from}BitsToFloat` : this.numeric(type), [value], type);
  }

  declare(name: string, type: Relaxed, value: string | undefined): string {
    return `${type.isRelaxed ? "mediump " : ""}${this.numeric(type)} ${name}${value ? ` = ${value}` : ""};`;
  }

  subject(text: string): string {
    return `(${text})`;
  }

  switchCase(labels: readonly string[], body: Statement[]): Statement[] {
    const heading = labels.length ? labels.map((label) => `case ${label}:`).join(" ") : "default:";
    const last = body.at(-1);
    const leaves = typeof last === "string" && /^(return|continue)\b/.test(last);
    return [`${heading} {`, leaves ? body : [...body, "break;"], "}"];
  }

  private scalar(bits: ConstValue, type: NumericType): Expression {
    const value = type.base === "float" ? bitsToFloat(bits, 32) : Number(bits);
    const size = Math.abs(value);
    // No literal is infinite, not a number or the least integer, and a compiler may flush one that is denormal.
    const lacksLiteral =
      type.base === "float"
        ? size !== 0 && !(size >= LEAST_NORMAL && size < Infinity)
        : type.base === "int" && value === 2 ** 31;
    if (lacksLiteral) return this.cast(this.scalar(bits, scalarType("uint")), type.base);
    let text: string;
    if (type.base === "bool") text = `${value !== 0}`;
    else if (type.base === "uint") text = `${value < 65536 ? value : `0x${value.toString(16)}`}u`;
    else text = type.base === "int" ? `${value | 0}` : shortestFloat(value, 32);
    return { text, level: text[0] === "-" ? UNARY : PRIMARY, type, isConstant: true };
  }

  literal(values: readonly ConstValue[], type: NumericType): Expression {
    const name = this.numeric(type);
    if (type.kind === "scalar") return this.scalar(values[0], type);
    // One number fills a vector, and the diagonal of a matrix.
    const rows = type.kind === "matrix" ? type.element.length : 0;
    const fills = values.every((bits, i) => bits === (!rows || i % rows === Math.floor(i / rows) ? values[0] : 0));
    const element = scalarType(type.base);
    return call(
      name,
      (fills ? [values[0]] : values).map((bits) => this.scalar(bits, element)),
      type,
    );
  }
}
