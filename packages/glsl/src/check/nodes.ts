// Making expressions, and the rules that every use of a value or of a place is held to.
import { EXPLICIT_TYPES, MODERN } from "../language/dialect.js";
import { Qualifier } from "../language/keywords.js";
import type { Builtin } from "../language/signatures.js";
import { ERROR, Holds, isUnsized, sameType, type Type, typeName, withScalar } from "../language/types.js";
import { glslLimits } from "../limits.js";
import type { Note } from "../preprocess/report.js";
import type { Checker } from "./checker.js";
import { canSpecialise, evaluate } from "./fold.js";
import type { Expression, UserFunction, Value, Variable } from "./tree.js";

const NO_ARGS: readonly Expression[] = [];

/** One run-time shape for every kind of expression. */
export class ExpressionNode {
  value: Value | undefined = undefined;
  variable: Variable | undefined = undefined;
  callee: UserFunction | Builtin | undefined = undefined;
  components: readonly number[] | undefined = undefined;
  index = 0;
  height = 0;

  constructor(
    readonly kind: Expression["kind"],
    readonly type: Type,
    readonly at: number,
    readonly args: readonly Expression[] = NO_ARGS,
    readonly op: string = "",
  ) {}
}

export function constant(type: Type, value: Value, at: number): Expression {
  const node = new ExpressionNode("constant", type, at);
  node.value = value;
  return node as Expression;
}

/** Stands for an expression that has been reported. Whatever uses it is invalid too, without a word. */
export function invalid(at: number): Expression {
  return new ExpressionNode("sequence", ERROR, at) as Expression;
}

export function reject(c: Checker, at: number, message: string, note?: Note): Expression {
  c.error(at, message, note);
  return invalid(at);
}

/** A use of a variable. That of a constant is its value. */
export function useVariable(variable: Variable, at: number): Expression {
  const { type, initializer, storage, layout } = variable;
  variable.isUsed = true;
  const isConstant = storage === "const" && initializer?.kind === "constant" && layout.constant_id === undefined;
  const node = new ExpressionNode(isConstant ? "constant" : "variable", type, at);
  node.variable = variable;
  if (storage === "const") node.value = initializer?.value;
  return node as Expression;
}

/** Completes an operation, folding it if its operands are constant. */
export function finish(c: Checker, node: ExpressionNode): Expression {
  const { args, type, at } = node;
  const expression = node as Expression;
  let hasValues = args.length > 0;
  let isSpecialised = false;
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    if (arg.height >= node.height) node.height = arg.height + 1;
    if (arg.value === undefined) hasValues = false;
    else if (arg.kind !== "constant") isSpecialised = true;
  }
  if (node.height > glslLimits.chain) c.report.exceed(at, "this expression has too many levels", glslLimits.chain);
  if (!hasValues || (isSpecialised && !canSpecialise(expression))) return expression;
  if (type.components > glslLimits.constantSize)
    c.report.exceed(at, "this constant has too many components", glslLimits.constantSize);
  node.value = evaluate(expression, c.dialect.isWebGl);
  return node.value === undefined || isSpecialised ? expression : constant(type, node.value, at);
}

export function operation(
  c: Checker,
  kind: Expression["kind"],
  type: Type,
  at: number,
  args: readonly Expression[],
  op?: string,
): Expression {
  return finish(c, new ExpressionNode(kind, type, at, args, op));
}

/** Whether an expression is a part of its first operand, or of what that refers to. */
function isAccess({ kind }: Expression): boolean {
  return kind === "member" || kind === "index" || kind === "swizzle" || kind === "nonuniform";
}

/** What a chain of members, indices and swizzles starts from. At a reference, that is the member that it leads to. */
export function rootOf(expression: Expression): Expression {
  let root = expression;
  while (isAccess(root) && root.args[0].type.kind !== "reference") root = root.args[0];
  return root;
}

/** The qualifiers of a place: those of its variable and of the members on the way. */
export function placeFlags(expression: Expression): number {
  let flags = 0;
  for (let part = expression; ; part = part.args[0]) {
    if (part.kind === "variable") return flags | part.variable.flags;
    if (!isAccess(part)) return flags;
    const parent = part.args[0].type;
    if (part.kind === "member") flags |= parent.element.members[part.index].flags;
    if (parent.kind === "reference") return flags;
  }
}

function isWriteOnly(c: Checker, expression: Expression): boolean {
  return (
    c.hasWriteOnly && !(expression.type.holds & Holds.opaque) && (placeFlags(expression) & Qualifier.writeonly) > 0
  );
}

/** For the reads that glslang overlooks, such as an atomic's. Builds rely on that, so they must be able to fall back on it. */
export function refuseWriteOnly(c: Checker, expression: Expression): void {
  if (isWriteOnly(c, expression))
    c.report.unsupported(expression.at, 'reading what is "writeonly" is not supported', 'remove "writeonly"');
}

/** Checks that an expression can be used as a value. */
export function read(c: Checker, expression: Expression): Expression {
  const { type, at } = expression;
  if (isUnsized(type)) return reject(c, at, "an array with no size can only be indexed");
  if (type.isBlock) return reject(c, at, "a block is not a value: use its members");
  if (isWriteOnly(c, expression)) c.error(at, 'this is "writeonly", and cannot be read');
  return expression;
}

function whyReadOnly(place: Expression, root: Expression): string | undefined {
  for (let part = place; part !== root; part = part.args[0])
    if (part.kind === "swizzle" && new Set(part.components).size < part.components.length)
      return "a swizzle that repeats a component";
  if (place.type.holds & Holds.opaque) return `a ${typeName(place.type)}`;
  const flags = placeFlags(place);
  if (flags & Qualifier.readonly) return 'what is "readonly"';
  if (root.kind === "member") return undefined;
  if ((root.kind !== "variable" && root.kind !== "constant") || !root.variable) return "a value that is no variable";
  const { name, storage } = root.variable;
  const named = name && ` "${name}"`;
  if (storage === "const" || flags & Qualifier.const) return `the constant${named}`;
  if (storage === "in") return `the input${named}`;
  return storage === "uniform" || storage === "push_constant" ? `the uniform${named}` : undefined;
}

/** Checks that an expression is a place that can be written. */
export function write(c: Checker, place: Expression, at: number): void {
  if (place.type === ERROR) return;
  const root = rootOf(place);
  const obstacle = whyReadOnly(place, root);
  if (obstacle) c.error(at, `cannot write to ${obstacle}`);
  else if (root.kind === "variable") root.variable.isWritten = true;
}

/** The extensions for 8- and 16-bit storage allow only loads, stores and explicit conversions. */
export function requireArithmetic(c: Checker, type: Type, at: number): void {
  if (type.holds < Holds.float16) return;
  for (const size of ["float16", "int16", "int8"] as const)
    if (type.holds & Holds[size]) c.require(`${EXPLICIT_TYPES}_${size}`, at, `this use of ${typeName(type)}`);
}

/** ES 1.00 cannot treat an array as one value. */
export function requireWholeArrays(c: Checker, type: Type, at: number): void {
  if (type.holds & Holds.array) c.require(MODERN, at, "using an array as a whole");
}

const SIZED = `${EXPLICIT_TYPES}_int8 ${EXPLICIT_TYPES}_int16 ${EXPLICIT_TYPES}_int64 ${EXPLICIT_TYPES}_float16`;

/** Whether one scalar type is converted to another unasked. */
export function widens(c: Checker, from: Type, to: Type): boolean {
  const { dialect } = c;
  if (from === to) return true;
  if (from.base === "bool" || to.base === "bool" || to.bitSize < from.bitSize) return false;
  if (dialect.es && !dialect.has(SIZED)) return false;
  if (to.base === "float" || from.base === "float") return to.base === "float";
  if (to.bitSize > from.bitSize) return true;
  return to.base === "uint" && (dialect.version >= 400 || dialect.has(`ARB_gpu_shader5 ${SIZED}`));
}

export function converts(c: Checker, from: Type, to: Type): boolean {
  if (from.base === undefined || to.base === undefined) return sameType(from, to);
  return (
    from.kind === to.kind &&
    from.length === to.length &&
    from.components === to.components &&
    widens(c, from.scalar, to.scalar)
  );
}

/** A numeric expression with another scalar type. */
export function withScalarOf(c: Checker, expression: Expression, scalar: Type): Expression {
  const { type, at } = expression;
  return type.scalar === scalar ? expression : operation(c, "convert", withScalar(type, scalar), at, [expression]);
}

/** A value as the type that its use calls for. `subject` names it in an error. */
export function coerce(c: Checker, given: Expression, type: Type, subject: string): Expression {
  const expression = read(c, given);
  const from = expression.type;
  if (from === type || from === ERROR) return expression;
  if (converts(c, from, type)) {
    if (!from.base) return expression;
    requireArithmetic(c, from, given.at);
    return withScalarOf(c, expression, type.scalar);
  }
  const canConstruct = from.base && type.base && from.components === type.components;
  const note = canConstruct ? `convert it with "${type.name}(...)"` : undefined;
  if (type !== ERROR) c.mismatch(given.at, subject, typeName(type), from, note);
  return invalid(given.at);
}
