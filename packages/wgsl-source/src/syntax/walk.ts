import { type Expression, NONE, type Statement } from "./tree.js";

/** The expressions directly within one, template arguments included. */
export function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "literal":
      return NONE;
    case "identifier":
      return expression.templateArgs;
    case "call":
      return expression.templateArgs.length ? [...expression.templateArgs, ...expression.args] : expression.args;
    case "index":
      return [expression.base, expression.index];
    case "binary":
      return [expression.left, expression.right];
    default:
      return [expression.base];
  }
}

/** Whether `test` holds for an expression or any within it. */
export function someExpression(expression: Expression, test: (part: Expression) => unknown): boolean {
  return !!test(expression) || operandsOf(expression).some((operand) => someExpression(operand, test));
}

/** The expressions directly within a statement, and the statements directly within it, in the order of their scopes. */
export function partsOf(
  statement: Statement,
): [readonly (Expression | undefined)[], readonly (Statement | undefined)[]] {
  switch (statement.kind) {
    case "block":
      return [NONE, statement.statements];
    case "declare":
      return [[statement.declaration.typeExpression, statement.declaration.initializer], NONE];
    case "assign":
      return [[statement.target, statement.expression], NONE];
    case "if":
      return [[statement.expression], [statement.body, statement.otherwise]];
    case "switch": {
      const { expression, clauses } = statement;
      return [[expression, ...clauses.flatMap(({ selectors }) => selectors)], clauses.map(({ body }) => body)];
    }
    case "loop":
    case "for":
    case "while":
      return [[statement.expression], [statement.initializer, statement.body, statement.continuing]];
    case "break":
    case "continue":
    case "discard":
      return [NONE, NONE];
    default:
      return [[statement.expression], NONE];
  }
}
