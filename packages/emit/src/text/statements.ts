// Gives assignments, ifs and loops the forms that a person would write.
import type { Expression } from "./expression.js";
import type { Language } from "./language.js";
import type { Statement } from "./lines.js";

/** How far before a loop its counter is looked for. */
const MAX_DECLARATIONS = 16;

/** `target = value;`, as a compound assignment where the target is the value's left operand. */
export function assignment(target: string, { text, type, parts = ["", "", ""] }: Expression): string {
  const [left, operator, right] = parts;
  if (left !== target || !/^([-+*/%&|^]|<<|>>)$/.test(operator)) return `${target} = ${text};`;
  return /^[-+]1u?$/.test(operator + right) && type.kind === "scalar"
    ? `${target}${operator}${operator};`
    : `${target} ${operator}= ${right};`;
}

function isOneIf(statements: readonly Statement[]): boolean {
  const [first] = statements;
  return (
    typeof first === "string" &&
    /^if .*\{$/.test(first) &&
    statements.every((it, i) => !i || typeof it !== "string" || it[0] === "}")
  );
}

export function ifStatement(
  language: Language,
  condition: Expression,
  onTrue: Statement[],
  onFalse: Statement[],
): Statement[] {
  const [only] = onTrue;
  const test = `if ${language.subject(condition.text)} {`;
  if (!onFalse.length && onTrue.length === 1 && /^(break|continue|discard|return( [\w.]+)?);$/.test(`${only}`))
    return [`${test} ${only} }`];
  const head = [test, onTrue];
  if (isOneIf(onFalse)) return [...head, `} else ${onFalse[0]}`, ...onFalse.slice(1)];
  return onFalse.length ? [...head, "} else {", onFalse, "}"] : [...head, "}"];
}

/**
 * Appends a loop to `out`: a `while` if its body starts with a test that leaves unless `condition` holds, and a `for` if one of the `counters`
 * is also declared just before it and stepped last. `declared` has the variable that each declaration is of.
 */
export function loopStatement(
  language: Language,
  body: Statement[],
  condition: string | undefined,
  counters: readonly string[],
  declared: ReadonlyMap<Statement, string>,
  out: Statement[],
): void {
  if (!condition) {
    out.push(`${language.forever} {`, body, "}");
    return;
  }
  const rest = body.slice(1);
  const recent = out.slice(-MAX_DECLARATIONS);
  const declarations = recent.slice(recent.findLastIndex((it) => !declared.has(it)) + 1) as string[];
  for (const counter of counters) {
    const mentions = new RegExp(`(?<![.\\w])${counter}\\b`);
    const start = declarations.find((it) => declared.get(it) === counter && /= [-\w.]+;$/.test(it));
    if (!start || !mentions.test(condition)) continue;
    // The step may pass later statements only if it reads nothing but the counter, and they do not read that.
    const step = rest.findLastIndex((it) => mentions.test(`${it}`));
    const isStep =
      typeof rest[step] === "string" && new RegExp(`^${counter}(\\+\\+|--| \\S+= [\\d.u]+);$`).test(rest[step]);
    const isLast = rest.slice(step).every((it) => typeof it === "string" && /^(\w+ )?\w+(\+\+|--| \S*= )/.test(it));
    if (!isStep || !isLast) continue;
    out.splice(out.lastIndexOf(start), 1);
    out.push(`for (${start} ${condition}; ${`${rest.splice(step, 1)}`.slice(0, -1)}) {`, rest, "}");
    return;
  }
  out.push(`while ${language.subject(condition)} {`, rest, "}");
}
