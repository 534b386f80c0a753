import { plural, quote } from "../report.js";
import { parseList } from "./expressions.js";
import type { Parser } from "./parser.js";
import { type Attribute, type Expression, NONE, type Word } from "./tree.js";

/** The least and the most arguments of each attribute. */
const ARGUMENTS: ReadonlyMap<string, readonly [number, number]> = /* @__PURE__ */ new Map([
  ["align", [1, 1]],
  ["binding", [1, 1]],
  ["blend_src", [1, 1]],
  ["builtin", [1, 2]],
  ["compute", [0, 0]],
  ["diagnostic", [2, 2]],
  ["fragment", [0, 0]],
  ["group", [1, 1]],
  ["id", [1, 1]],
  ["interpolate", [1, 2]],
  ["invariant", [0, 0]],
  ["location", [1, 1]],
  ["must_use", [0, 0]],
  ["size", [1, 1]],
  ["subgroup_size", [1, 1]],
  ["vertex", [0, 0]],
  ["workgroup_size", [1, 3]],
]);

export function parseWords(p: Parser, close: string): Word[] {
  const words: Word[] = [];
  do {
    const word = p.word();
    words.push(p.accept(".") ? { text: `${word.text}.${p.name().text}`, start: word.start, end: p.previousEnd } : word);
  } while (p.more(close));
  return words;
}

/** An attribute from its name on, or a `diagnostic` directive. */
export function parseAttribute(p: Parser, start: number): Attribute {
  const name = p.token.spelling?.text ?? p.expected("the name of an attribute");
  const counts = ARGUMENTS.get(name);
  if (!counts) p.fail(p.token, `unknown attribute ${quote(name)}`, p.reporter.suggest(p.token, name, ARGUMENTS.keys()));
  const [least, most] = counts;
  p.advance();
  let args: readonly Expression[] = NONE;
  let words: readonly Word[] = NONE;
  if (most > 0) {
    p.expect("(");
    if (name === "builtin" || name === "interpolate" || name === "diagnostic") words = parseWords(p, ")");
    else args = parseList(p, ")");
  }
  const attribute = { name, start, end: p.previousEnd, args, words };
  const count = args.length + words.length;
  if (count < least || count > most || p.token.kind === "(") {
    p.fail(attribute, `@${name} takes ${least < most ? `${least} to ` : ""}${plural(most, "argument")}`);
  }
  return attribute;
}

export function parseAttributes(p: Parser): readonly Attribute[] {
  if (p.token.kind !== "@") return NONE;
  const attributes: Attribute[] = [];
  for (let { start } = p.token; p.accept("@"); start = p.token.start) attributes.push(parseAttribute(p, start));
  return attributes;
}
