import { type AluOp, aluEvaluator, aluInfo, type ConstValue, intToBits } from "../alu/index.js";
import type { OpaqueType } from "../types/opaque.js";
import type { NumericType, ScalarType } from "../types/types.js";

/** A scalar that the application may set when it makes a pipeline. */
export interface SpecValue {
  readonly kind: "spec";
  readonly name: string;
  readonly type: ScalarType;
  /** The specialisation id; without one, nothing can set it. */
  readonly id: number | undefined;
  /** The default. */
  readonly value: ConstValue;
  /** What it is unless it is set, where that depends on other constants. It comes earlier in the shader's table. */
  readonly initializer?: SpecExpression;
  /** The source has no default, so `value` only stands in for what the application must give. */
  readonly required?: boolean;
  /** The source has no id, so an application of that source sets it by name. */
  readonly byName?: boolean;
  /**
   * How SPIR-V declares a constant whose value the IR cannot know, so that `value` only stands in for it. If it is of an
   * opaque type, then `type` is a vector with the shape of a token.
   */
  readonly form?: OpaqueType;
}

/** A source of a specialisation expression; as on an ALU source, the swizzle has one entry for each component read. */
export interface SpecOperand {
  readonly source: SpecConstant | Literal;
  readonly swizzle: readonly number[];
}

/** An ALU operation on constants, computed when the pipeline is made. */
export interface SpecExpression {
  readonly kind: "expression";
  readonly name: string;
  readonly type: NumericType;
  readonly op: AluOp;
  readonly operands: readonly SpecOperand[];
}

/** An entry of a shader's table of specialisation constants. Immutable. */
export type SpecConstant = SpecValue | SpecExpression;

/** A scalar, vector or matrix that is known now. */
export interface Literal {
  readonly kind: "literal";
  readonly type: NumericType;
  readonly values: readonly ConstValue[];
}

/** The elements of an array or the members of a struct. */
export interface CompositeConstant {
  readonly kind: "composite";
  readonly elements: readonly Constant[];
}

/** All bits clear, for a type of any size. */
export interface ZeroConstant {
  readonly kind: "zero";
}

/** A variable's initialiser. Immutable. A scalar, vector or matrix is never a composite. */
export type Constant = Literal | SpecConstant | CompositeConstant | ZeroConstant;

/** The bits of specialisation constants, by id. */
export type SpecValues = ReadonlyMap<number, ConstValue>;

function leafValue(leaf: SpecValue | Literal, values: SpecValues | undefined): readonly ConstValue[] {
  if (leaf.kind === "literal") return leaf.values;
  // Constants of several types may share an id. Each takes the bits that it has room for, and a boolean any that are set.
  const bits = values?.get(leaf.id!) ?? leaf.value;
  return [leaf.type.bitSize > 1 ? intToBits(bits, leaf.type.bitSize) : bits ? 1 : 0];
}

/** The components of a specialisation constant, given `values` and else the defaults. An undefined one is zero. */
export function evaluateSpecConstant(constant: SpecConstant | Literal, values?: SpecValues): readonly ConstValue[] {
  const resolve = (it: SpecConstant | Literal): SpecConstant | Literal =>
    (it.kind === "spec" && !values?.has(it.id!) && it.initializer) || it;
  const root = resolve(constant);
  if (root.kind !== "expression") return leafValue(root, values);
  const known = new Map<SpecExpression, readonly ConstValue[]>();
  const stack = [root];
  while (stack.length) {
    const top = stack[stack.length - 1];
    const sources = top.operands.map(({ source }) => resolve(source));
    const waiting = sources.find((source) => source.kind === "expression" && !known.has(source));
    if (waiting) {
      stack.push(waiting as SpecExpression);
      continue;
    }
    const srcs = sources.map((source, i) => {
      const whole = source.kind === "expression" ? known.get(source)! : leafValue(source, values);
      return top.operands[i].swizzle.map((component) => whole[component]);
    });
    const unsized = top.operands[aluInfo(top.op).inputs.findIndex((input) => !input.bitSize)]?.source ?? top;
    const result = aluEvaluator(top.op, unsized.type.bitSize)(srcs, top.type.components);
    known.set(
      top,
      result.map((bits) => bits ?? intToBits(0, top.type.bitSize)),
    );
    stack.pop();
  }
  return known.get(root)!;
}
