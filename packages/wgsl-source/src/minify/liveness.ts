// Counts the uses of each declaration, leaving out those in code that is itself dropped.
import type { Attribute, Declaration, Expression, Statement, ValueDeclaration, WgslModule } from "../syntax/tree.js";
import { partsOf, someExpression } from "../syntax/walk.js";

/** Built-in functions that have an effect, or whose use shows in an automatic layout. */
const NOTICED = /^(?:atomic|buffer|texture|workgroup)/;

/** Whether dropping this part of an expression could change what the shader does, or what it statically uses. */
function isNoticed(part: Expression): boolean {
  if (part.kind !== "identifier" && part.kind !== "call") return false;
  const { declaration } = part;
  if (!declaration) return part.kind === "call" && NOTICED.test(part.name);
  return declaration.isGlobal && declaration.kind !== "const" && declaration.kind !== "struct";
}

function isRemovable({ typeExpression, initializer }: ValueDeclaration): boolean {
  return ![typeExpression, initializer].some((part) => part && someExpression(part, isNoticed));
}

/** Has a count for each declaration that stays: the `roots`, what they use, and the locals whose initialisers must run. */
export function countUses(module: WgslModule, roots: Iterable<Declaration>): Map<Declaration, number> {
  const counts = new Map<Declaration, number>();
  const note = (part: Expression): void => {
    const declaration = (part.kind === "identifier" || part.kind === "call") && part.declaration;
    if (declaration) counts.set(declaration, (counts.get(declaration) ?? 0) + 1);
  };
  const count = (expression: Expression | undefined): void => {
    if (expression) someExpression(expression, note);
  };
  const countAttributes = (attributes: readonly Attribute[]): void => {
    for (const { args } of attributes) args.forEach(count);
  };
  // Going backwards, every use of a declaration is met before the declaration.
  const visit = (statement: Statement | undefined): void => {
    if (!statement || statement.kind === "assert") return;
    if (statement.kind === "declare" && !counts.has(statement.declaration)) {
      if (isRemovable(statement.declaration)) return;
      counts.set(statement.declaration, 0);
    }
    const [expressions, statements] = partsOf(statement);
    expressions.forEach(count);
    for (let i = statements.length - 1; i >= 0; i--) visit(statements[i]);
  };
  for (const root of roots) counts.set(root, 0);
  for (const declaration of [...module.ordered].reverse()) {
    if (!counts.has(declaration)) continue;
    const parts =
      declaration.kind === "struct"
        ? declaration.members
        : declaration.kind === "function"
          ? declaration.parameters
          : [];
    for (const { attributes, typeExpression } of [declaration, ...parts]) {
      countAttributes(attributes);
      count(typeExpression);
    }
    if (declaration.kind === "function") {
      countAttributes(declaration.resultAttributes);
      visit(declaration.body);
    } else if (declaration.kind !== "struct" && declaration.kind !== "alias") count(declaration.initializer);
  }
  return counts;
}
