// Types as they are written, and the members of structs and blocks.
import { PRECISE, PRECISION } from "../language/keywords.js";
import { ERROR, isUnsized, setMembers, Type, VOID, withoutArrays } from "../language/types.js";
import type { Word } from "../preprocess/words.js";
import type { Checker } from "./checker.js";
import { arraySizes, checkTypeSize } from "./expressions.js";
import { similarType, whyUnknown } from "./names.js";
import { type Qualifiers, readQualifiers, restrict, withPrecision } from "./qualifiers.js";
import { Variable } from "./tree.js";

/** Whether an array has an open size at any level. */
export function hasOpenSize(type: Type): boolean {
  return type.kind === "array" && (isUnsized(type) || hasOpenSize(type.element));
}

export function makeVariable(
  c: Checker,
  name: string,
  type: Type,
  storage: Variable["storage"],
  { flags, layout }: Qualifiers,
  at: number,
): Variable {
  const isVoid = withoutArrays(type) === VOID;
  if (isVoid) c.error(at, `"${name}" cannot be void`);
  const variable = new Variable(name, isVoid ? ERROR : type, storage, at);
  variable.flags = withPrecision(c, flags, type, at);
  variable.layout = layout;
  return variable;
}

/** Reads the braces of a struct or a block. `check` sees each member as it is declared. */
export function readMembers(
  c: Checker,
  type: Type,
  check: (member: Variable, qualifiers: Qualifiers, word: Word) => void,
): void {
  const members = new Map<Word, Variable>();
  c.expect("{");
  c.descend();
  do {
    const qualifiers = readQualifiers(c);
    if (c.kind === "struct" && (c.dialect.es || type.isBlock)) c.error(c.at, "a struct cannot be defined here");
    const base = typeSpecifier(c);
    do {
      const { at } = c;
      const word = c.expect("name");
      const earlier = members.get(word);
      if (earlier) c.error(at, `there is already a member "${word.text}"`, ["it is declared here", earlier.at]);
      const member = makeVariable(c, word.text, arraySizes(c, base), "member", qualifiers, at);
      members.set(word, member);
      check(member, qualifiers, word);
    } while (c.accept(","));
    c.expectSemicolon();
  } while (!c.accept("}"));
  c.depth--;
  setMembers(type, [...members.values()]);
  checkTypeSize(c, type, c.previousAt);
}

function structSpecifier(c: Checker): Type {
  const { at } = c;
  const word = c.sees("{") ? undefined : c.expect("name");
  const type = new Type("struct", word?.text ?? "");
  readMembers(c, type, (member, qualifiers, name) => {
    c.checkName(name, member.at);
    restrict(c, qualifiers, PRECISION | PRECISE, "other", "a member of a struct");
    if (hasOpenSize(member.type)) c.error(member.at, `the array "${member.name}" needs a size`);
  });
  if (word) c.declare(word, at).type = type;
  return type;
}

export function typeSpecifier(c: Checker): Type {
  if (c.accept("struct")) return arraySizes(c, structSpecifier(c));
  let type = c.namedType();
  if (type === undefined) {
    const { word, at } = c;
    if (word.text === "subroutine" || word.text === "atomic_uint")
      if (!c.dialect.isWebGl) c.report.unsupported(at, `"${word.text}" is not supported`);
    const why = word.isIdentifier ? whyUnknown(c, word) : undefined;
    if (c.kind !== "name" && !why) c.expected("a type");
    const message = why ?? `"${word.text}" is not a type`;
    const note = why ? undefined : similarType(c, word);
    if (c.peek() !== "name") c.abandon(at, message, note);
    c.error(at, message, note);
    type = ERROR;
  }
  c.advance();
  return arraySizes(c, type);
}
