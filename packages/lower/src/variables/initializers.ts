import {
  arrayLength,
  atStart,
  Builder,
  type Constant,
  type Def,
  type DerefInstr,
  type Shader,
  type Type,
  type Variable,
  type VariableMode,
  valueShape,
} from "@nir/core";

/** How many elements or members an array or a struct has; 0 for any other type. */
export function childCount(type: Type): number {
  return type.kind === "array" ? arrayLength(type) : type.kind === "struct" ? type.members.length : 0;
}

/** An element or a member, by position. */
export function derefChild(b: Builder, parent: DerefInstr, index: number): DerefInstr {
  return parent.type.kind === "struct" ? b.derefStruct(parent, index) : b.derefArray(parent, index);
}

/** The part of an initialiser for one element or member. */
export function childConstant(constant: Constant | undefined, index: number): Constant | undefined {
  return constant?.kind === "composite" ? constant.elements[index] : constant;
}

/** The value of a scalar, vector, matrix, pointer or token that starts as `constant`, or undefined without one. */
export function constantValue(b: Builder, type: Type, constant: Constant | undefined): Def {
  const { numComponents, bitSize } = valueShape(type) ?? { numComponents: 1, bitSize: 64 };
  if (!constant || constant.kind === "composite") return b.undef(numComponents, bitSize);
  if (constant.kind === "zero") return b.zero(numComponents, bitSize);
  if (constant.kind === "literal") return b.constant(constant.values, bitSize);
  return b.loadSpecConstant({ specConstant: constant, numComponents, bitSize });
}

function storeConstant(b: Builder, deref: DerefInstr, constant: Constant | undefined): void {
  const { type } = deref;
  if (type.kind !== "array" && type.kind !== "struct") b.storeDeref(deref, constantValue(b, type, constant));
  for (let i = 0, count = childCount(type); i < count; i++)
    storeConstant(b, derefChild(b, deref, i), childConstant(constant, i));
}

/** Turns a variable's initialiser into stores at the builder's cursor. */
export function storeInitializer(b: Builder, variable: Variable): void {
  storeConstant(b, b.derefVar(variable), variable.initializer);
  variable.initializer = undefined;
}

/** Whether the length of any array in a type is not a plain number. */
function hasOpenLength(type: Type): boolean {
  if (type.kind === "array") return typeof type.length !== "number" || !type.length || hasOpenLength(type.element);
  return type.kind === "struct" && type.members.some((member) => hasOpenLength(member.type));
}

/** Turns the initialisers of variables of one mode into stores at the start of the entry point. */
export function lowerInitializersOf(shader: Shader, mode: VariableMode): boolean {
  const b = new Builder(atStart(shader.entryPoint.body.first));
  const pending = shader.variables.filter((it) => it.mode === mode && it.initializer && !hasOpenLength(it.type));
  for (const variable of pending) storeInitializer(b, variable);
  return pending.length > 0;
}
