// Spells specialisation expressions as WGSL's override-expressions, which may size a workgroup and its arrays.
import {
  type AluOp,
  aluInfo,
  type BaseType,
  isVecOp,
  type Literal,
  type SpecConstant,
  type SpecExpression,
  scalarType,
  specDependencies,
} from "@nir/core";
import { type Expression, primary } from "@nir/emit";
import type { Module } from "./module.js";
import { spellingOf } from "./operators.js";

const SPELT: readonly AluOp[] = [
  "mov",
  "bcsel",
  "b2i32",
  "iadd",
  "isub",
  "imul",
  "ineg",
  "inot",
  "iand",
  "ior",
  "ixor",
  "ishl",
  "ieq",
  "ine",
  "idiv",
  "udiv",
  "imod",
  "umod",
  "ishr",
  "ushr",
  "ilt",
  "ult",
  "ige",
  "uge",
  "imin",
  "umin",
  "imax",
  "umax",
  "irem",
];

/** Whether `Overrides` can spell one step of an expression. */
export function isOverrideStep({ op, type, operands }: SpecExpression): boolean {
  const types = [type, ...operands.map(({ source }) => source.type)];
  return (
    (isVecOp(op) || SPELT.includes(op)) &&
    types.every(({ base, bitSize }) => base !== "float" && (bitSize === 32 || bitSize === 1))
  );
}

/** Declares one override for each step, so that a value which is used twice is spelt once. */
export class Overrides {
  readonly declarations: string[] = [];
  private readonly components = new Map<SpecExpression, Expression[]>();

  constructor(private readonly module: Module) {}

  private component(source: SpecConstant | Literal, index: number): Expression {
    if (source.kind === "expression") return this.components.get(source)![index];
    if (source.kind === "spec" && source.id !== undefined) return this.module.override(source);
    const { base, bitSize } = source.type;
    return this.module.literal(
      [source.kind === "spec" ? source.value : source.values[index]],
      scalarType(base, bitSize),
    );
  }

  private cast({ text, type }: Expression, base: BaseType): string {
    if (type.base === "bool") return text;
    // A literal is abstract until it is converted, and `u32(-1)` is an error.
    const typed = type.base === "int" && /^[-\d]/.test(text) ? `i32(${text})` : text;
    return type.base === base ? typed : `${base[0]}32(${typed})`;
  }

  private step({ op, name, type, operands }: SpecExpression, index: number): Expression {
    const info = aluInfo(op);
    if (info.family === "vec") return this.component(operands[index].source, operands[index].swizzle[0]);
    const values = operands.map(({ source, swizzle }) => this.component(source, swizzle[index]));
    if (op === "mov") return values[0];
    const base = op === "ineg" || (info.inputs[0].type === "int" && !info.anySign) ? "int" : "uint";
    const [a, b, c] = values.map((value, i) => this.cast(value, i && op === "ishr" ? "uint" : base));
    const isBool = type.bitSize === 1;
    const symbol = isBool && op === "ixor" ? "!=" : isBool && op === "inot" ? "!" : spellingOf(op);
    let text = b ? `${a} ${symbol} ${b}` : symbol + a;
    if (op === "bcsel") text = `select(${c}, ${b}, ${a})`;
    else if (op === "b2i32") text = `u32(${a})`;
    else if (op === "imod") text = `${a} % ${b} + select(0, ${b}, ${a} % ${b} != 0 && (${a} ^ ${b}) < 0)`;
    else if (info.idempotent && !info.anySign) text = `${symbol}(${a}, ${b})`;
    const result = this.module.names.make(name, "derived");
    this.declarations.push(`override ${result} = ${text};`);
    return primary(result, isBool ? scalarType("bool", 1) : scalarType(base));
  }

  /** A length, as a `u32`. `table` is the shader's, which has each expression after its operands. */
  length(root: SpecConstant, table: readonly SpecConstant[]): string {
    const needed = specDependencies([root]);
    for (const item of table) {
      if (item.kind !== "expression" || !needed.has(item) || this.components.has(item)) continue;
      this.components.set(
        item,
        Array.from({ length: item.type.components }, (_, i) => this.step(item, i)),
      );
    }
    return this.cast(this.component(root, 0), "uint");
  }
}
