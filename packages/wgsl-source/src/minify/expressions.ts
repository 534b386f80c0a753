// Prints expressions. Whatever is printed has the natural type of the original, but for a number that its place converts.
import type { Binary, BinaryOperator, Call, Expression, Identifier, MemberAccess } from "../syntax/tree.js";
import { predeclaredNames } from "../types/predeclared.js";
import { ABSTRACT, IS_FLOAT } from "../types/types.js";
import { type Numeral, spellNumeral } from "./literals.js";
import type { Symbols } from "./symbols.js";
import type { Tokens } from "./tokens.js";

// How tightly an expression binds. WGSL lets a bitwise operator mix with no other, and `&&` and `||` not with each other.
const BITWISE = 0;
const LOGICAL = 1;
const COMPARISON = 2;
const SHIFT = 3;
const SUM = 4;
const PRODUCT = 5;
const UNARY = 6;
const PRIMARY = 7;

/** For each operator, its own level and the least that its right operand may have. */
// biome-ignore format: a row for each level
const LEVELS: Readonly<Record<BinaryOperator, readonly [own: number, operand: number]>> = {
  "&": [BITWISE, UNARY], "|": [BITWISE, UNARY], "^": [BITWISE, UNARY],
  "&&": [LOGICAL, COMPARISON], "||": [LOGICAL, COMPARISON],
  "==": [COMPARISON, SHIFT], "!=": [COMPARISON, SHIFT], "<": [COMPARISON, SHIFT], "<=": [COMPARISON, SHIFT], ">": [COMPARISON, SHIFT], ">=": [COMPARISON, SHIFT],
  "<<": [SHIFT, UNARY], ">>": [SHIFT, UNARY],
  "+": [SUM, PRODUCT], "-": [SUM, PRODUCT],
  "*": [PRODUCT, UNARY], "/": [PRODUCT, UNARY], "%": [PRODUCT, UNARY],
};

/** Built-in functions whose numeric arguments all have one scalar type. */
const UNIFYING = /^(?:atan2|clamp|distance|fma|max|min|mix|pow|select|smoothstep|step)$/;

export const isConcrete = ({ naturalType }: Expression): boolean => !(naturalType.traits & ABSTRACT);

/** Whether an operator of a kind may stand outside all brackets, where it could pair up as a template list's `<` or `>`. */
function exposes(expression: Expression, kind: RegExp): boolean {
  if (expression.kind !== "binary") return false;
  return kind.test(expression.op) || exposes(expression.left, kind) || exposes(expression.right, kind);
}

export class ExpressionPrinter {
  constructor(
    private readonly tokens: Tokens,
    private readonly symbols: Symbols,
  ) {}

  /** With `isConverted`, its place converts it to its type, whichever type it has by itself. */
  print(expression: Expression, isConverted = false): void {
    const { tokens, symbols } = this;
    const numeral = symbols.numeralOf(expression);
    if (numeral) {
      this.numeral(numeral, spellNumeral(numeral, isConverted ? expression.type : undefined), expression.start);
      return;
    }
    switch (expression.kind) {
      case "literal":
        tokens.add(expression.value ? "true" : "false", expression.start);
        break;
      case "identifier":
        this.name(expression);
        break;
      case "call":
        this.call(expression);
        break;
      case "member":
        this.member(expression);
        break;
      case "index":
        this.operand(expression.base, PRIMARY);
        tokens.add("[");
        this.print(expression.index, true);
        tokens.add("]");
        break;
      case "unary":
        tokens.add(expression.op, expression.start);
        this.operand(expression.base, UNARY);
        break;
      case "binary":
        this.binary(expression);
    }
  }

  numeral({ isNegated }: Numeral, text: string, offset: number): void {
    if (isNegated) this.tokens.add("-", offset);
    this.tokens.add(text, isNegated ? -1 : offset);
  }

  /** Arguments between commas. `f(a<b,c>d)` would hold a template list, so such a `<` goes in parentheses. */
  list(items: readonly Expression[], isConverted: (item: Expression) => boolean): void {
    const lastCloser = items.findLastIndex((item) => exposes(item, /^>/));
    items.forEach((item, i) => {
      if (i > 0) this.tokens.add(",");
      this.enclosed(item, i < lastCloser && exposes(item, /^<$/), isConverted(item));
    });
  }

  private enclosed(expression: Expression, hasParentheses: boolean, isConverted = false): void {
    if (hasParentheses) this.tokens.add("(");
    this.print(expression, isConverted);
    if (hasParentheses) this.tokens.add(")");
  }

  private operand(expression: Expression, least: number, isConverted = false): void {
    const { kind } = expression;
    const level = kind === "binary" ? LEVELS[expression.op][0] : kind === "unary" ? UNARY : PRIMARY;
    this.enclosed(expression, level < least, isConverted);
  }

  private binary({ op, left, right }: Binary): void {
    const [own, least] = LEVELS[op];
    const chains =
      left.kind === "binary" && (own >= SUM ? LEVELS[left.op][0] === own : own <= LOGICAL && left.op === op);
    // One operand must go on saying the type of both.
    const rightSaysType = own !== SHIFT && isConcrete(right) && !this.symbols.numeralOf(right);
    this.operand(left, chains ? own : least, rightSaysType);
    this.tokens.add(op);
    // `a<b>>c` would start with a template list.
    this.operand(right, op === "<" ? SUM : least, isConcrete(left));
  }

  private member({ base, name, indices, end }: MemberAccess): void {
    const { kind, members } = base.type.kind === "pointer" ? base.type.element : base.type;
    const declaration = members[indices[0]]?.declaration;
    const text = kind === "vector" ? indices.map((index) => "xyzw"[index]).join("") : name;
    this.operand(base, PRIMARY);
    this.tokens.add(".");
    this.tokens.add(declaration ? this.symbols.entity(declaration) : text, end - name.length);
  }

  /** The shortest text of a type or a template argument, if it needs no declaration of the module. */
  private plainText(expression: Expression): string | undefined {
    const numeral = this.symbols.numeralOf(expression);
    if (numeral) return numeral.isNegated ? undefined : spellNumeral(numeral, expression.type);
    if (expression.kind !== "identifier" || expression.declaration) return undefined;
    return this.predeclaredText(expression);
  }

  private predeclaredText({ name, templateArgs }: Identifier | Call): string | undefined {
    const args = templateArgs.map((argument) => this.plainText(argument));
    if (args.length === 0 || args.includes(undefined)) return args.length ? undefined : name;
    const short = name + (args[0] === "f16" ? "h" : args[0]![0]);
    if (predeclaredNames().has(short) && !this.symbols.keptNames.has(short)) return short;
    if (name === "ptr" && args[2] === "read") args.pop();
    return `${name}<${args.join()}>`;
  }

  private name(expression: Identifier | Call): void {
    const { tokens, symbols } = this;
    const { name, declaration, templateArgs, start } = expression;
    const kind = !declaration && predeclaredNames().get(name)?.kind;
    const isType = kind === "type" || (kind === "generator" && templateArgs.length > 0);
    const text = isType ? this.predeclaredText(expression) : undefined;
    tokens.add(text ? symbols.builtinType(text) : declaration ? symbols.entity(declaration) : name, start);
    if (text || templateArgs.length === 0) return;
    templateArgs.forEach((argument, i) => {
      tokens.add(i > 0 ? "," : "<");
      this.enclosed(argument, exposes(argument, /[<>]/), true);
    });
    tokens.add(">");
  }

  private call(call: Call): void {
    const { name, declaration, templateArgs, args, naturalType, builtin } = call;
    // An argument that is no number, and so says its own type.
    const anchors = args.filter((arg) => isConcrete(arg) && !this.symbols.numeralOf(arg));
    const dropsTemplate =
      !declaration && name === "array" && anchors.some((arg) => arg.naturalType === naturalType.element);
    const infers =
      dropsTemplate || (!declaration && !templateArgs.length && predeclaredNames().get(name)?.kind === "generator");
    const anchored = new Set(anchors.map((arg) => arg.naturalType.scalar));
    const isConverted = ({ type }: Expression): boolean => {
      if (infers || (builtin && UNIFYING.test(name))) return anchored.has(type);
      if (builtin) return name.startsWith("atomic") || (name.startsWith("texture") && !!(type.components & IS_FLOAT));
      // A scalar's constructor takes any type.
      return declaration?.kind === "function" || naturalType.kind !== "scalar";
    };
    if (dropsTemplate) this.tokens.add(name, call.start);
    else this.name(call);
    this.tokens.add("(");
    this.list(args, isConverted);
    this.tokens.add(")");
  }
}
