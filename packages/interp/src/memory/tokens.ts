// A token stands for a value of an opaque type by a few words, of which the interpreter uses the first.
import {
  type ConstValue,
  evaluateSpecConstant,
  intToBits,
  isNumericType,
  isTypeOperand,
  type Literal,
  type OpaqueType,
  type ScalarType,
  type SpecConstant,
  type SpecValues,
  type Type,
  type VectorType,
  vectorType,
} from "@nir/core";

/** How many components of a cooperative matrix, or of a long vector, a lane is taken to hold. */
export const HELD_COMPONENTS = 4;

export function isPointerToken({ name }: OpaqueType): boolean {
  return name === "TypePointer" || name === "TypeUntypedPointerKHR";
}

/** Whether an opaque type is a vector or a matrix of numbers, which may be of an opaque type themselves. */
export function hasComponents({ name, element }: OpaqueType): boolean {
  return /Vector|CooperativeMatrix/.test(name) && element !== undefined;
}

/** The numbers that stand for a token, in registers and in memory. Those of a pointer are its handle and its offset. */
export function heldAs(type: OpaqueType): ScalarType | VectorType {
  const { name, operands, element } = type;
  if (name === "TypeFloat" || name === "TypeInt") return vectorType("uint", Number(operands[0]) > 8 ? 16 : 8, 1);
  if (!hasComponents(type)) return vectorType("uint", 32, 2);
  const part = element!.kind === "opaque" ? heldAs(element!) : element!;
  const count = Math.min(typeof operands[1] === "number" ? operands[1] : HELD_COMPONENTS, HELD_COMPONENTS);
  // A token's words have 32 bits.
  return isNumericType(part) && part.bitSize < 64
    ? vectorType(part.base, part.bitSize, count)
    : vectorType("uint", 32, count);
}

/** A type as the interpreter holds it. */
export function held<T extends Type>(type: T): Exclude<T, OpaqueType> | ScalarType | VectorType {
  return type.kind === "opaque" ? heldAs(type) : (type as Exclude<T, OpaqueType>);
}

/** `evaluateSpecConstant`, which also gives a constant of an opaque type the numbers that its form lists, over and over. */
export function constantBits(constant: SpecConstant | Literal, spec: SpecValues): readonly ConstValue[] {
  if (constant.kind !== "spec" || !constant.form) return evaluateSpecConstant(constant, spec);
  const { form, type, value } = constant;
  const listed = form.operands.flatMap((it) =>
    typeof it === "string" || isTypeOperand(it) ? [] : typeof it === "number" ? it : constantBits(it, spec)[0],
  );
  const isListed = form.element?.kind === "opaque" && listed.length > 0 && form.name !== "SpecConstantOp";
  return Array.from({ length: type.components }, (_, i) =>
    isListed ? intToBits(listed[i % listed.length], 32) : value,
  );
}
