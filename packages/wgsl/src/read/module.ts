import {
  type AluInstr,
  type BaseType,
  createLeanShader,
  type Def,
  evaluateSpecConstant,
  identitySwizzle,
  instrs,
  limits,
  matrixType,
  type NumericType,
  type ScalarType,
  type SourceLocation,
  type SpecConstant,
  type SpecExpression,
  type SpecOperand,
  type SpecValue,
  type Swizzled,
  vectorType,
} from "@nir/core";
import { originAt, SourceError } from "@nir/front";
import { createDiagnostic } from "@nir/source";
import type * as tree from "@nir/wgsl-source";
import { ExpressionReader } from "./expressions.js";
import { Program } from "./program.js";
import { bitsOf, Types } from "./types.js";

/** Roughly the characters of source that one instruction comes from. */
const CHARACTERS_PER_INSTRUCTION = 4;

function typeFor(base: BaseType, { bitSize, numComponents }: Def): NumericType {
  const rows = numComponents % 4 ? 3 : 4;
  return numComponents > 4
    ? matrixType(numComponents / rows, rows, bitSize)
    : vectorType(bitSize === 1 ? "bool" : base, bitSize, numComponents);
}

/** What the entry points of a module share: its types and its overrides. */
export class ModuleReader {
  readonly types: Types = new Types((count) => this.specConstant(count));
  /** Every override, used or not, since a pipeline may set any; and the expressions that they and lengths need. */
  readonly table: SpecConstant[] = [];
  readonly overrides: Map<tree.Declaration, SpecValue> = new Map();
  private room = limits.instructions * CHARACTERS_PER_INSTRUCTION;

  constructor(readonly checked: tree.WgslModule) {
    const declared = checked.declarations.filter((it) => it.kind === "override");
    const taken = new Set(declared.map((it) => it.settings.id));
    const ids = new Map<tree.Declaration, number>();
    let free = 0;
    for (const declaration of declared) {
      while (taken.has(free)) free++;
      ids.set(declaration, declaration.settings.id ?? free++);
    }
    for (const it of checked.ordered) if (it.kind === "override") this.addOverride(it, ids.get(it)!);
  }

  origin({ start }: Pick<tree.Span, "start">): SourceLocation {
    return originAt(this.checked.source, start);
  }

  unsupported({ start, end }: tree.Span, message: string): never {
    throw new SourceError([createDiagnostic(this.checked.source, "error", message, start, end - start)], "unsupported");
  }

  /** Counts a function that is about to be read, which it is for each entry point and each set of resources that it is given. */
  spend(declaration: tree.FunctionDeclaration): void {
    this.room -= declaration.body.end - declaration.start;
    if (this.room < 0)
      this.unsupported(
        declaration,
        `the copies of this module's functions would pass the limit of ${limits.instructions} instructions`,
      );
  }

  private addOverride(declaration: tree.ValueDeclaration, id: number): void {
    const { name, initializer: initial, settings } = declaration;
    const type = this.types.of(declaration.type) as ScalarType;
    const initializer = initial && initial.value === undefined ? this.specExpression(initial) : undefined;
    // One stands in for a missing default, since it may be a length or a divisor.
    const [value] = initializer ? evaluateSpecConstant(initializer) : bitsOf(initial?.value ?? 1, type);
    const constant: SpecValue = {
      kind: "spec",
      name,
      type,
      id,
      value,
      ...(settings.id === undefined && { byName: true }),
      ...(!initial && { required: true }),
      ...(initializer && { initializer }),
    };
    this.table.push(constant);
    this.overrides.set(declaration, constant);
  }

  /** An override-expression as an entry of the table. */
  specConstant(expression: tree.Expression): SpecConstant {
    const named = expression.kind === "identifier" && this.overrides.get(expression.declaration!);
    return named || this.specExpression(expression);
  }

  /** The expression is read as code, in a shader of its own, and each instruction of that becomes an entry. */
  private specExpression(expression: tree.Expression): SpecExpression {
    const shader = createLeanShader("compute");
    const reader = new ExpressionReader(new Program(this, shader), shader.entryPoint, true);
    const result = reader.def(reader.value(expression));
    const entries = new Map<Def, SpecConstant>();
    const operand = ({ def, swizzle }: Swizzled, base: BaseType): SpecOperand => {
      const literal =
        def.kind === "load_const" && ({ kind: "literal", type: typeFor(base, def), values: def.values } as const);
      const source = literal || (def.op === "load_spec_constant" ? def.indices.specConstant : entries.get(def));
      return {
        source: source ?? this.unsupported(expression, "this override-expression cannot be computed without memory"),
        swizzle,
      };
    };
    const add = (op: AluInstr["op"], type: NumericType, operands: readonly SpecOperand[]): SpecExpression => {
      const entry: SpecExpression = { kind: "expression", name: "", type, op, operands };
      this.table.push(entry);
      return entry;
    };
    for (const alu of instrs(shader)) {
      if (alu.kind !== "alu") continue;
      const { inputs, output } = alu.info;
      const moved = alu.srcs.find(({ def }, i) => inputs[i].type === "any" && def.kind !== "load_const");
      const base = output.type !== "any" ? output.type : moved ? operand(moved, "uint").source.type.base : "uint";
      const operands = alu.srcs.map((src, i) => operand(src, inputs[i].type === "any" ? base : inputs[i].type));
      entries.set(alu, add(alu.op, typeFor(base, alu), operands));
    }
    const type = this.types.numeric(expression.type);
    const last = entries.get(result);
    if (last?.kind === "expression" && last.type === type) return last;
    return add("mov", type, [operand({ def: result, swizzle: identitySwizzle(1) }, type.base)]);
  }
}
