// Constants, and the expressions that are computed when a pipeline is made.
import {
  type AluOp,
  type Constant,
  type ConstValue,
  floatToBits,
  identitySwizzle,
  intToBits,
  type Literal,
  repeatSwizzle,
  type ScalarType,
  type Shader,
  type SpecConstant,
  type SpecOperand,
  vecOp,
} from "@nir/core";
import { conversionOp, type Operator, operatorOp } from "@nir/front";
import type { Expression, Value, Variable } from "../check/tree.js";
import type { Scalar } from "../language/arithmetic.js";
import type { Type } from "../language/types.js";
import { numericType } from "./types.js";

export const ZERO: Constant = { kind: "zero" };

/** The bits of the components of a scalar, a vector or a matrix. */
export function bitsOf(values: Value, { base, bitSize }: Type): ConstValue[] {
  const bits: ConstValue[] = [];
  for (let i = 0; i < values.length; i++)
    bits.push(base === "float" ? floatToBits(values[i] as number, bitSize) : intToBits(values[i] as Scalar, bitSize));
  return bits;
}

function literal(values: Value, type: Type): Literal {
  return { kind: "literal", type: numericType(type), values: bitsOf(values, type) };
}

/** The opcode of an operator that works on each component. For `>` and `<=`, its sources are to be swapped. */
export function binaryOp(op: string, operand: Type): AluOp {
  // The sign of a remainder is undefined for negative operands. This is the one that glslang and browsers give.
  if (op === "%" && operand.base === "int") return "imod";
  return operatorOp((/^(&&|\|\||\^\^)$/.test(op) ? op[0] : op) as Operator, numericType(operand));
}

export function unaryOp(op: string, { base }: Type): AluOp {
  return op !== "-" ? "inot" : base === "float" ? "fneg" : "ineg";
}

type Numeric = SpecConstant | Literal;

/** A whole operand, or a scalar repeated. */
function operand(source: Numeric, width: number): SpecOperand {
  return { source, swizzle: source.type.components > 1 ? identitySwizzle(width) : repeatSwizzle(0, width) };
}

export class Constants {
  /** Equal constants are one object, so that a table which is named many times is stored once. */
  private readonly known = new Map<Value | Expression | Variable, Constant | undefined>();

  constructor(private readonly shader: Shader) {}

  of(value: Value, type: Type): Constant {
    if (type.base) return literal(value, type);
    if (!this.known.has(value)) {
      const elements = (value as Value[]).map((part, i) => this.of(part, type.members[i]?.type ?? type.element));
      this.known.set(value, { kind: "composite", elements });
    }
    return this.known.get(value)!;
  }

  /** Adds a `const` variable to the shader's table. Those that it names must be there. */
  declare(variable: Variable): void {
    const { name, type, layout, initializer } = variable;
    const id = layout.constant_id;
    if (id === undefined) this.known.set(variable, this.specialised(initializer!, name));
    else {
      const [value] = bitsOf(initializer!.value!, type);
      this.known.set(variable, this.add({ kind: "spec", name, type: numericType(type) as ScalarType, id, value }));
    }
  }

  private add(constant: SpecConstant): SpecConstant {
    this.shader.specConstants.push(constant);
    return constant;
  }

  /** An expression that has a `value`, unless only instructions can compute it. */
  specialised(expression: Expression, name = ""): Constant | undefined {
    if (expression.kind === "constant") return this.of(expression.value, expression.type);
    const key = expression.kind === "variable" ? expression.variable : expression;
    if (key === expression && !this.known.has(key)) this.known.set(key, this.build(expression, name));
    return this.known.get(key);
  }

  private build(expression: Expression, name: string): Constant | undefined {
    const { type, args } = expression;
    const parts = args.map((arg) => this.specialised(arg)) as Numeric[];
    if (parts.includes(undefined!)) return undefined;
    const [first] = parts;
    const whole = first as Constant;
    const from = args[0].type;
    const make = (op: AluOp, operands: SpecOperand[]): SpecConstant =>
      this.add({ kind: "expression", name, type: numericType(type), op, operands });
    const each = (op: AluOp, sources: Numeric[]): SpecConstant =>
      make(
        op,
        sources.map((source) => operand(source, type.components)),
      );
    switch (expression.kind) {
      case "member":
        return whole.kind === "composite" ? whole.elements[expression.index] : undefined;
      case "index":
        return whole.kind === "composite" && args[1].kind === "constant"
          ? whole.elements[Number(args[1].value[0])]
          : undefined;
      case "swizzle":
        return make("mov", [{ source: first, swizzle: expression.components }]);
      case "unary":
        return each(unaryOp(expression.op, type), parts);
      case "binary": {
        const { op } = expression;
        if (from.length > type.length || (args[1].type.bitSize !== 32 && (op === "<<" || op === ">>")))
          return undefined;
        return each(binaryOp(op, from), op === ">" || op === "<=" ? parts.reverse() : parts);
      }
      case "select":
        return type.kind === "scalar" || type.kind === "vector" ? each("bcsel", parts) : undefined;
      case "convert":
        if (type.base === "bool") return each("ine", [first, literal([0], from.scalar)]);
        if (from.base === "bool") return each("bcsel", [first, literal([1], type.scalar), literal([0], type.scalar)]);
        return each(conversionOp(numericType(from), numericType(type)) ?? "mov", parts);
      default: {
        if (!type.base) return { kind: "composite", elements: parts };
        if (from === type) return first;
        if (args.length === 1) return type.kind === "matrix" ? undefined : each("mov", parts);
        const scalars = parts.flatMap((source) =>
          identitySwizzle(source.type.components).map((i) => ({ source, swizzle: [i] })),
        );
        return make(vecOp(type.components), scalars.slice(0, type.components));
      }
    }
  }
}
