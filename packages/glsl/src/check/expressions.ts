// The grammar of expressions. Each part is checked as soon as it has been read.
import { PACK_420 } from "../language/dialect.js";
import { arrayOf, BOOL, ERROR, isInteger, STRING, type Type, typeName, VOID } from "../language/types.js";
import { glslLimits } from "../limits.js";
import { ASSIGNS } from "../preprocess/words.js";
import { field, index, length } from "./access.js";
import { call } from "./calls.js";
import type { Checker } from "./checker.js";
import { construct, fromParts } from "./constructors.js";
import { literal } from "./literals.js";
import { named } from "./names.js";
import { constant, invalid, operation } from "./nodes.js";
import { assign, binary, select, sequence, unary } from "./operators.js";
import type { Expression } from "./tree.js";

function argumentList(c: Checker): Expression[] {
  const args: Expression[] = [];
  c.expect("(");
  if (c.word.type === VOID && c.peek() === ")") c.advance();
  else if (c.kind !== ")") {
    do args.push(assignment(c));
    while (c.accept(","));
  }
  if (!c.accept(")")) c.expected('"," or ")"');
  return args;
}

function primary(c: Checker): Expression {
  const { word, at, kind, pendingType } = c;
  if (pendingType !== undefined) {
    c.pendingType = undefined;
    return construct(c, pendingType, argumentList(c), at);
  }
  switch (kind) {
    case "name":
    case "type": {
      const type = c.namedType();
      c.advance();
      // `texture2D` is a type in Vulkan and a function in older GLSL.
      if (type !== undefined && (kind === "type" || !type.opaque))
        return construct(c, arraySizes(c, type), argumentList(c), at);
      return c.sees("(") ? call(c, word, argumentList(c), at) : named(c, word, at);
    }
    case "number":
      return literal(c, c.advance(), at);
    case "(": {
      c.advance();
      const inner = expression(c);
      c.expect(")");
      return inner;
    }
    case "true":
    case "false":
      c.advance();
      return constant(BOOL, [Number(kind === "true")], at);
    case "string":
      c.advance();
      c.require("EXT_debug_printf", at, "a string");
      return operation(c, "string", STRING, at, [], unescaped(word.text.slice(1, -1)));
  }
  if (word.text !== "nonuniformEXT") c.expected("an expression");
  return call(c, c.advance(), argumentList(c), at);
}

function unescaped(text: string): string {
  return text.replace(/\\(?:x([\da-f]{1,2})|([0-7]{1,3})|(.))/gi, (_, hex?: string, octal?: string, letter = "") =>
    letter
      ? ("\n\t\r\x07\b\f\v"["ntrabfv".indexOf(letter)] ?? letter)
      : String.fromCharCode(Number.parseInt(hex ?? octal!, hex ? 16 : 8)),
  );
}

function postfix(c: Checker): Expression {
  let result = primary(c);
  for (;;) {
    const { kind, at } = c;
    if (kind === ".") {
      c.advance();
      const { text } = c.expect("name");
      const nameAt = c.previousAt;
      if (text === "length" && c.accept("(")) {
        c.expect(")");
        result = length(c, result, nameAt);
      } else result = field(c, result, text, nameAt);
    } else if (kind === "[") {
      c.advance();
      result = index(c, result, expression(c), at);
      c.expect("]");
    } else if (kind === "++" || kind === "--") {
      c.advance();
      result = unary(c, kind, at, result, true);
    } else return result;
  }
}

function prefix(c: Checker): Expression {
  const { kind, at } = c;
  if (kind !== "-" && kind !== "!" && kind !== "+" && kind !== "~" && kind !== "++" && kind !== "--") return postfix(c);
  c.advance();
  c.descend();
  const operand = prefix(c);
  c.depth--;
  return unary(c, kind, at, operand);
}

function binaries(c: Checker, loosest: number): Expression {
  let left = prefix(c);
  while (c.word.precedence >= loosest) {
    const { at } = c;
    const { kind, precedence } = c.advance();
    left = binary(c, kind, at, left, binaries(c, precedence + 1));
  }
  return left;
}

export function assignment(c: Checker): Expression {
  c.descend();
  let result = binaries(c, 1);
  const { at } = c;
  if (c.accept("?")) {
    const first = expression(c);
    c.expect(":");
    result = select(c, at, result, first, assignment(c));
  } else if (c.word.precedence === ASSIGNS)
    result = assign(c, c.advance().kind.slice(0, -1), at, result, assignment(c));
  c.depth--;
  return result;
}

export function expression(c: Checker): Expression {
  let result = assignment(c);
  while (c.accept(",")) result = sequence(c, c.previousAt, result, assignment(c));
  return result;
}

/** An expression, or a list in braces, for something of a type. It has not been converted to that type. */
export function initializer(c: Checker, type: Type): Expression {
  const { at } = c;
  if (!c.accept("{")) return assignment(c);
  c.require(PACK_420, at, "an initialiser in braces");
  c.descend();
  const hasParts = type.element !== type ? type.kind === "array" || type.base : type.kind === "struct";
  if (!hasParts && type !== ERROR) c.error(at, `${typeName(type)} cannot be initialised with braces`);
  const parts: Expression[] = [];
  do parts.push(initializer(c, hasParts ? (type.members[parts.length]?.type ?? type.element) : ERROR));
  while (c.accept(",") && !c.sees("}"));
  c.expect("}");
  c.depth--;
  return hasParts ? fromParts(c, type, parts, at) : invalid(at);
}

/** A constant integer, or with `maySpecialise` also a specialisation constant. Anything else is reported. */
export function constantInteger(c: Checker, subject: string, maySpecialise = false): Expression | undefined {
  const given = assignment(c);
  const { type, at, kind, value } = given;
  if (!isInteger(type) || type.kind !== "scalar") c.mismatch(at, subject, "an integer", type);
  else if (kind === "constant" || (maySpecialise && value)) return given;
  else c.notConstant(given, subject);
  return undefined;
}

export function checkTypeSize(c: Checker, { depth, components }: Type, at: number): void {
  if (depth > glslLimits.nesting) c.report.exceed(at, "this type nests too deeply", glslLimits.nesting);
  if (components > glslLimits.typeSize) c.report.exceed(at, "this type has too many components", glslLimits.typeSize);
}

/** Reads any `[size]` after a type or a name. The first is the outermost. */
export function arraySizes(c: Checker, element: Type): Type {
  const { at } = c;
  if (!c.accept("[")) return element;
  let size: Expression | undefined;
  let count = 0;
  if (!c.sees("]")) {
    size = constantInteger(c, "the size of an array", true);
    count = size ? Number(size.value![0]) : -1;
    if (size && count < 1) {
      if (size.kind !== "constant")
        c.report.unsupported(
          size.at,
          "a specialised size whose default is below 1 is not supported",
          "give its constants other defaults",
        );
      c.error(size.at, "the size of an array must be at least 1");
    }
  }
  c.expect("]");
  c.descend();
  const inner = arraySizes(c, element);
  c.depth--;
  if (inner.kind === "array") c.require("es310 430 ARB_arrays_of_arrays", at, "an array of arrays");
  if (count < 0) return ERROR;
  const type = arrayOf(inner, count, size?.kind === "constant" ? undefined : size);
  checkTypeSize(c, type, at);
  return type;
}
