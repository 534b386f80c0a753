// Prints declarations and statements.
import type {
  Assign,
  Attribute,
  Binary,
  Block,
  Declaration,
  Expression,
  FunctionDeclaration,
  If,
  Loop,
  MemberDeclaration,
  Statement,
  Switch,
  ValueDeclaration,
} from "../syntax/tree.js";
import { operandsOf, partsOf, someExpression } from "../syntax/walk.js";
import { ABSTRACT_FLOAT, ABSTRACT_INT, F32, I32, IS_INTEGER } from "../types/types.js";
import { ExpressionPrinter, isConcrete } from "./expressions.js";
import { spellNumeral, withType } from "./literals.js";
import type { Symbols } from "./symbols.js";
import type { Scope, Tokens } from "./tokens.js";

/** Whether two expressions have no effects and are the same. A swizzle of several components counts as different. */
function isSame(a: Expression, b: Expression): boolean {
  if (a.kind !== b.kind || a.kind === "call" || a.type !== b.type) return false;
  if (a.kind === "literal") return a.value === b.value;
  if (a.kind === "identifier") return a.declaration === (b as typeof a).declaration;
  if (a.kind === "member" && (a.indices.length > 1 || a.name !== (b as typeof a).name)) return false;
  if ((a.kind === "unary" || a.kind === "binary") && a.op !== (b as typeof a).op) return false;
  const operands = operandsOf(b);
  return operandsOf(a).every((operand, i) => isSame(operand, operands[i]));
}

/** The `a + b` of `a = a + b`, if `a += b` is sure to do the same: a function in `b` could write to `a`. */
function asUpdate({ target, expression }: Assign): Binary | undefined {
  if (expression.kind !== "binary" || !/^(?:[-+*/%&|^]|<<|>>)$/.test(expression.op) || !isSame(target, expression.left))
    return undefined;
  const calls = someExpression(
    expression.right,
    (part) => part.kind === "call" && part.declaration?.kind === "function",
  );
  return calls ? undefined : expression;
}

export class Printer {
  private readonly expressions: ExpressionPrinter;
  private scope: Scope | undefined = undefined;

  constructor(
    private readonly tokens: Tokens,
    private readonly symbols: Symbols,
  ) {
    this.expressions = new ExpressionPrinter(tokens, symbols);
  }

  private add(text: string, offset?: number): void {
    this.tokens.add(text, offset);
  }

  private inScope(body: () => void): void {
    const outer = this.scope;
    const scope = { end: Infinity };
    this.scope = scope;
    body();
    scope.end = this.tokens.items.length;
    this.scope = outer;
  }

  directive({ name, words, start }: Attribute): void {
    const list = words.map(({ text }) => text).join();
    this.add(name === "diagnostic" ? `${name}(${list});` : `${name} ${list};`, start);
  }

  private isOne(expression: Expression): boolean {
    const numeral = this.symbols.numeralOf(expression);
    return !!numeral && !numeral.isNegated && Number(numeral.digits) === 1;
  }

  private attributes(attributes: readonly Attribute[]): void {
    for (const { name, args, words, start } of attributes) {
      this.add(`@${name}`, start);
      if (words.length > 0) this.add(`(${words.map(({ text }) => text).join()})`);
      if (args.length === 0) continue;
      let count = args.length;
      while (count > 1 && this.isOne(args[count - 1])) count--;
      this.add("(");
      this.expressions.list(args.slice(0, count), () => true);
      this.add(")");
    }
  }

  private declaredName(declaration: Declaration | MemberDeclaration): void {
    const entity = this.symbols.entity(declaration);
    if (declaration.kind !== "member") entity.scope = this.scope;
    this.tokens.add(entity, declaration.start);
  }

  /** Members or parameters. */
  private fields(fields: readonly (ValueDeclaration | MemberDeclaration)[]): void {
    fields.forEach((field, i) => {
      if (i > 0) this.add(",");
      this.attributes(field.attributes);
      this.declaredName(field);
      this.add(":");
      this.expressions.print(field.typeExpression!);
    });
  }

  private value(declaration: ValueDeclaration): void {
    const { kind, type, typeExpression, initializer, space, access, isGlobal, start } = declaration;
    this.attributes(declaration.attributes);
    this.add(kind, start);
    if (kind === "var" && isGlobal && space !== "handle")
      this.add(space === "storage" && access !== "read" ? `<${space},${access}>` : `<${space}>`);
    this.declaredName(declaration);
    const natural = initializer?.naturalType;
    // All but a constant make an abstract value concrete, as `i32` or `f32`.
    const defaults = natural?.scalar === (type.scalar === I32 ? ABSTRACT_INT : type.scalar === F32 && ABSTRACT_FLOAT);
    const isImplied = !typeExpression || natural === type || (defaults && kind !== "const");
    const written = initializer && !isImplied ? this.symbols.numeralOf(initializer) : undefined;
    const suffixed = written && withType(written, type);
    if (!isImplied && !suffixed) {
      this.add(":");
      this.expressions.print(typeExpression);
    }
    if (!initializer) return;
    this.add("=");
    if (suffixed) this.expressions.numeral(suffixed, spellNumeral(suffixed), initializer.start);
    else this.expressions.print(initializer, !isImplied || (type === I32 && kind !== "const"));
  }

  private function(fn: FunctionDeclaration): void {
    const { attributes, parameters, typeExpression, body } = fn;
    this.attributes(this.symbols.isKept(fn) ? attributes : attributes.filter(({ name }) => name !== "must_use"));
    this.add("fn", fn.start);
    this.declaredName(fn);
    // The parameters and the body share a scope.
    this.inScope(() => {
      this.add("(");
      this.fields(parameters);
      this.add(")");
      if (typeExpression) {
        this.add("->");
        this.attributes(fn.resultAttributes);
        this.expressions.print(typeExpression);
      }
      const statements = this.contents(body);
      if (!typeExpression && statements.at(-1)?.kind === "return") statements.pop();
      this.braces(body, statements);
    });
  }

  declaration(declaration: Declaration): void {
    if (declaration.kind === "assert") return;
    if (declaration.kind === "function") this.function(declaration);
    else if (declaration.kind === "struct") {
      this.add("struct", declaration.start);
      this.declaredName(declaration);
      this.add("{");
      this.fields(declaration.members);
      this.add("}");
    } else if (declaration.kind === "alias") {
      this.add("alias", declaration.start);
      this.declaredName(declaration);
      this.add("=");
      this.expressions.print(declaration.typeExpression!);
      this.add(";");
    } else {
      this.value(declaration);
      this.add(";");
    }
  }

  private stays(statement: Statement): boolean {
    return statement.kind === "declare" ? this.symbols.stays(statement.declaration) : statement.kind !== "assert";
  }

  /** The statements that stay. Plain braces go too, since names are chosen afresh for the scope that is left. */
  private contents({ statements }: Block, into: Statement[] = []): Statement[] {
    for (const statement of statements) {
      if (statement.kind === "block" && statement.attributes.length === 0) this.contents(statement, into);
      else if (this.stays(statement)) into.push(statement);
    }
    return into;
  }

  private braces(block: Block, statements: readonly Statement[], continuing?: Statement): void {
    this.attributes(block.attributes);
    this.add("{", block.start);
    for (const statement of statements) this.statement(statement);
    if (continuing) {
      this.scope!.continuing = this.tokens.items.length;
      this.add("continuing", continuing.start);
      this.statement(continuing);
    }
    this.add("}");
  }

  private block(block: Block, continuing?: Statement): void {
    this.inScope(() => this.braces(block, this.contents(block), continuing));
  }

  private if({ expression, body, otherwise, start }: If): void {
    this.add("if", start);
    this.expressions.print(expression);
    this.block(body);
    if (!otherwise) return;
    const rest = otherwise.kind === "block" && !otherwise.attributes.length ? this.contents(otherwise) : [otherwise];
    if (rest.length === 0) return;
    this.add("else");
    const [first] = rest;
    this.statement(rest.length === 1 && first.kind === "if" && !first.attributes.length ? first : otherwise);
  }

  private switch({ expression, body, clauses, start }: Switch): void {
    this.add("switch", start);
    this.expressions.print(expression);
    this.attributes(body.attributes);
    this.add("{");
    for (const { selectors, isDefault, body } of clauses) {
      if (selectors.length > 0) {
        this.add("case");
        this.expressions.list(selectors, () => isConcrete(expression));
        if (isDefault) this.add(",");
      }
      if (isDefault) this.add("default");
      this.block(body);
    }
    this.add("}");
  }

  private loop({ kind, initializer, expression, body, continuing, start }: Loop): void {
    this.add(kind, start);
    if (kind !== "for") {
      if (expression) this.expressions.print(expression);
      this.block(body, continuing);
      return;
    }
    this.inScope(() => {
      this.add("(");
      if (initializer && this.stays(initializer)) this.simple(initializer);
      this.add(";");
      if (expression) this.expressions.print(expression);
      this.add(";");
      if (continuing) this.simple(continuing);
      this.add(")");
      this.block(body);
    });
  }

  private update({ op, left, right }: Binary, isIncrement = false): void {
    const isInteger = left.type.kind === "scalar" && left.type.components & IS_INTEGER;
    this.expressions.print(left);
    if (isIncrement || (isInteger && (op === "+" || op === "-") && this.isOne(right))) this.add(op + op);
    else {
      this.add(`${op}=`);
      this.expressions.print(right, true);
    }
  }

  /** A statement that ends in a semicolon, without it. */
  private simple(statement: Statement): void {
    const { kind, start } = statement;
    if (kind === "declare") this.value(statement.declaration);
    else if (kind === "compound" || kind === "increment") this.update(statement.expression, kind === "increment");
    else if (kind === "assign") {
      const update = asUpdate(statement);
      if (update) this.update({ ...update, left: statement.target });
      else {
        this.expressions.print(statement.target);
        this.add("=");
        this.expressions.print(statement.expression, true);
      }
    } else {
      if (kind !== "call") this.add(kind === "phony" ? "_=" : kind === "break-if" ? "break if" : kind, start);
      const [[expression]] = partsOf(statement);
      if (expression) this.expressions.print(expression, kind === "return");
    }
  }

  private statement(statement: Statement): void {
    if (statement.kind === "block") {
      this.block(statement);
      return;
    }
    this.attributes(statement.attributes);
    if (statement.kind === "if") this.if(statement);
    else if (statement.kind === "switch") this.switch(statement);
    else if (statement.kind === "loop" || statement.kind === "for" || statement.kind === "while") this.loop(statement);
    else {
      this.simple(statement);
      this.add(";");
    }
  }
}
