import { type NumericType, vectorType } from "@nir/core";

/** How tightly an expression binds. Brackets are written wherever operators of the last three levels meet, as WGSL demands. */
export const PRIMARY = 0;
export const UNARY = 1;
export const PRODUCT = 2;
export const SUM = 3;
export const RELATION = 4;
export const LOOSE = 5;

export interface Expression {
  readonly text: string;
  readonly level: number;
  readonly type: NumericType;
  /** A compiler would evaluate it before the shader runs, and may reject an overflow or a division by zero in it. */
  readonly isConstant: boolean;
  /** Of a binary operation. */
  readonly parts?: readonly [left: string, operator: string, right: string];
}

export function primary(text: string, type: NumericType, isConstant = false): Expression {
  return { text, level: PRIMARY, type, isConstant };
}

/** The text of an operand that must bind at least as tightly as `level`. */
export function atMost(level: number, operand: Expression): string {
  return operand.level > level ? `(${operand.text})` : operand.text;
}

/** In `f(a < b, c > d)`, a language with templates would take the middle for their list. */
export function argumentList(args: readonly (Expression | string)[]): string {
  const text = (arg: Expression | string, i: number): string =>
    typeof arg === "string" ? arg : i < args.length - 1 && arg.text.includes(" < ") ? atMost(SUM, arg) : arg.text;
  return args.map(text).join(", ");
}

export function call(name: string, args: readonly Expression[], type: NumericType): Expression {
  const isConstant = args.every((arg) => arg.isConstant);
  return primary(`${name}(${argumentList(args)})`, type, isConstant);
}

export function unary(operator: string, operand: Expression): Expression {
  return { ...operand, text: operator + atMost(PRIMARY, operand), level: UNARY, parts: undefined };
}

export function binary(left: Expression, operator: string, right: Expression, type: NumericType): Expression {
  const level = "*/%".includes(operator)
    ? PRODUCT
    : "+-".includes(operator)
      ? SUM
      : /^([<>]=?|[=!]=)$/.test(operator)
        ? RELATION
        : LOOSE;
  const isLogical = operator === "&&" || operator === "||";
  const rightLevel = isLogical ? RELATION : level === LOOSE ? UNARY : level - 1;
  const chains = level < RELATION || (/^[&|^]/.test(operator) && left.parts?.[1] === operator);
  const text = `${atMost(chains ? level : rightLevel, left)} ${operator} ${atMost(rightLevel, right)}`;
  return {
    text,
    level,
    type,
    isConstant: left.isConstant && right.isConstant,
    parts: [left.text, operator, right.text],
  };
}

export function negation(condition: Expression): Expression {
  const isNegated = condition.level === UNARY && condition.text[0] === "!";
  return isNegated ? { ...condition, text: condition.text.slice(1), level: PRIMARY } : unary("!", condition);
}

/** A type like `like`, but read in another way or of another width. */
export function reshaped(like: NumericType, base = like.base, components = like.components): NumericType {
  return vectorType(base, base === "bool" ? 1 : like.bitSize, components);
}

/** The fewest digits that give a finite float again. A half has WGSL's suffix. */
export function shortestFloat(value: number, bitSize: number): string {
  let text = `${value}`;
  // A float that a double spells in so few digits has no shorter spelling.
  const isShort = text.length < 7;
  // A literal above the largest float is an error, even if it would round to it.
  for (let digits = 1; bitSize === 32 && !isShort && digits < 10; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) !== value || Math.abs(rounded) > 3.4028234663852886e38) continue;
    text = `${rounded}`;
    break;
  }
  return (Object.is(value, -0) ? "-0" : text) + (/[.e]/.test(text) ? "" : ".0") + (bitSize === 16 ? "h" : "");
}
