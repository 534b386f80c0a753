import { usageError } from "../errors.js";
import type { Literal, SpecConstant } from "../ir/constant.js";
import { quote } from "../ir/spelling.js";
import { componentText } from "../text/print/numbers.js";
import type { TypeNames } from "../text/print/types.js";
import type { Type } from "./types.js";

/** A literal word, a string, or what an id names: a type, a constant, or another opaque thing. */
export type OpaqueOperand = number | string | Type | Literal | SpecConstant;

/**
 * A type that the IR does not look into, as SPIR-V declares it: `TypeCooperativeMatrixKHR` with its operands, say. A value
 * of it is a token, of the shape `TOKEN`, which can only be loaded, stored, passed, joined by a phi and given to intrinsics.
 *
 * The same form describes whatever else is carried through unread: an instruction, a constant or a decoration's operand.
 */
export interface OpaqueType {
  readonly kind: "opaque";
  /** The opcode's name, without `Op`. */
  readonly name: string;
  readonly operands: readonly OpaqueOperand[];
  /** The first operand, if that is a type: what `deref_array` selects, or the result type of an instruction. */
  readonly element: Type | undefined;
  /** The same with other types and constants among its operands. */
  map(type: (operand: Type) => Type, constant: (operand: Literal | SpecConstant) => Literal | SpecConstant): OpaqueType;
  /** @internal It is a method so that only a bundle that makes opaque types holds it. */
  spell(names: TypeNames): string;
}

/** Whether an operand is a type or another opaque thing. */
export function isTypeOperand(operand: OpaqueOperand | undefined): operand is Type {
  return typeof operand === "object" && !["literal", "spec", "expression"].includes(operand.kind);
}

function operandText(operand: OpaqueOperand, names: TypeNames): string {
  if (typeof operand !== "object") return typeof operand === "string" ? quote(operand) : `${operand}`;
  if (isTypeOperand(operand)) return names.whole(operand).replace(/^"/, 'struct "');
  if (operand.kind !== "literal") return names.spec(operand);
  return `${names.of(operand.type)}{${operand.values.map((bits) => componentText(bits, operand.type)).join(", ")}}`;
}

class Opaque implements OpaqueType {
  readonly kind = "opaque";
  readonly element: Type | undefined;

  constructor(
    readonly name: string,
    readonly operands: readonly OpaqueOperand[],
  ) {
    this.element = isTypeOperand(operands[0]) ? operands[0] : undefined;
  }

  map(
    type: (operand: Type) => Type,
    constant: (operand: Literal | SpecConstant) => Literal | SpecConstant,
  ): OpaqueType {
    return new Opaque(
      this.name,
      this.operands.map((it) => (typeof it !== "object" ? it : isTypeOperand(it) ? type(it) : constant(it))),
    );
  }

  spell(names: TypeNames): string {
    return `spv<${[this.name, ...this.operands.map((operand) => operandText(operand, names))].join(", ")}>`;
  }
}

/** An opaque type, or another form. `name` has only letters, digits and `_`. */
export function opaqueType(name: string, operands: readonly OpaqueOperand[] = []): OpaqueType {
  if (!/^\w+$/.test(name)) throw usageError(`${quote(name)} cannot name an opaque type: use letters, digits and _`);
  return new Opaque(name, operands);
}
