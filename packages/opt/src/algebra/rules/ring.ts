import {
  a,
  type BinaryOp,
  b,
  c,
  type Expression,
  k,
  l,
  type Operation,
  once,
  type Rule,
  type UnaryOp,
} from "../rule.js";

/** The opcodes of one kind of arithmetic. */
export interface Ring {
  readonly add: BinaryOp;
  readonly sub: BinaryOp;
  readonly mul: BinaryOp;
  readonly neg: UnaryOp;
}

type MakeRule = (pattern: Operation, replacement: Expression) => Rule;

/** Identities that move or cancel a negation. `same` makes those that hold for floats too, `zero` those that may flip a zero. */
export function negationRules({ add, sub, mul, neg }: Ring, same: MakeRule, zero: MakeRule): Rule[] {
  return [
    same([neg, [neg, a]], a),
    same([add, a, [neg, b]], [sub, a, b]),
    same([sub, a, [neg, b]], [add, a, b]),
    same([sub, once([neg, a]), k], [sub, [neg, k], a]),
    same([mul, a, 1], a),
    same([mul, a, -1], [neg, a]),
    same([mul, [neg, a], [neg, b]], [mul, a, b]),
    same([mul, [neg, a], k], [mul, a, [neg, k]]),
    same([neg, once([mul, a, k])], [mul, a, [neg, k]]),
    same([neg, once([mul, [neg, a], b])], [mul, a, b]),
    same([add, a, once([mul, once([neg, b]), c])], [sub, a, [mul, b, c]]),
    same([sub, a, once([mul, once([neg, b]), c])], [add, a, [mul, b, c]]),
    same([sub, a, 0], a),
    zero([add, a, 0], a),
    zero([sub, 0, a], [neg, a]),
    zero([neg, once([sub, a, b])], [sub, b, a]),
    zero([neg, once([add, a, k])], [sub, [neg, k], a]),
  ];
}

/** Identities that gather the constants `k` and `l` of two sums into one. */
export function offsetRules({ add, sub }: Ring, rule: MakeRule): Rule[] {
  return [
    rule([add, [add, a, k], l], [add, a, [add, k, l]]),
    rule([add, [sub, a, k], l], [add, a, [sub, l, k]]),
    rule([add, [sub, k, a], l], [sub, [add, k, l], a]),
    rule([sub, [add, a, k], l], [add, a, [sub, k, l]]),
    rule([sub, [sub, a, k], l], [sub, a, [add, k, l]]),
    rule([sub, [sub, k, a], l], [sub, [sub, k, l], a]),
    rule([sub, l, [add, a, k]], [sub, [sub, l, k], a]),
    rule([sub, l, [sub, a, k]], [sub, [add, l, k], a]),
    rule([sub, l, [sub, k, a]], [add, a, [sub, l, k]]),
    rule([add, once([add, a, k]), once([add, b, l])], [add, [add, a, b], [add, k, l]]),
  ];
}

/** Identities that take a common factor out of a sum. */
export function factorRules({ add, sub, mul }: Ring, rule: MakeRule): Rule[] {
  return [add, sub].flatMap((sum) => [
    rule([sum, once([mul, a, b]), once([mul, a, c])], [mul, a, [sum, b, c]]),
    rule([sum, once([mul, a, k]), a], [mul, a, [sum, k, 1]]),
  ]);
}
