// Tells the kinds of declaration apart, and reads those that declare no name.
import { PRECISION, Qualifier, STORAGE } from "../language/keywords.js";
import { FLOAT, INT, type Type, typeName } from "../language/types.js";
import { block, referenceType } from "./blocks.js";
import type { Checker } from "./checker.js";
import { type BodyReader, declareFunction } from "./functions.js";
import { precisionClass, type Qualifiers, readQualifiers, restrict } from "./qualifiers.js";
import { GLOBAL } from "./scopes.js";
import { typeSpecifier } from "./structs.js";
import type { Layout, Statement } from "./tree.js";
import { declareVariable, requalify } from "./variables.js";

const MAX_WORKGROUP_SIZE: Readonly<Record<string, number>> = {
  local_size_x: 1024,
  local_size_y: 1024,
  local_size_z: 64,
};

function defaultPrecision(c: Checker): void {
  const { bits } = c.word;
  if (!(bits & PRECISION)) c.expected('"lowp", "mediump" or "highp"');
  c.advance();
  const { at } = c;
  const type = typeSpecifier(c);
  if (type !== FLOAT && type !== INT && !type.opaque)
    c.mismatch(at, "a type with a default precision", "float, int or opaque", type);
  else c.scopes.precisions = { ...c.scopes.precisions, [precisionClass(type)]: bits };
  c.expectSemicolon();
}

/** `layout(std430) buffer;`, `layout(local_size_x = 8) in;` and the like. */
function defaultLayout(c: Checker, qualifiers: Qualifiers): void {
  const { flags, layout, identifiers = [], at } = qualifiers;
  const storage = flags & STORAGE;
  const target = (["in", "out", "uniform", "buffer"] as const).find((name) => Qualifier[name] === storage);
  if (!target || c.scopes.level > GLOBAL) c.expected("a type");
  restrict(c, qualifiers, storage, target === "out" ? "other" : `${target};`, `"${target}" alone`);
  const earlier = c.defaults.get(storage);
  for (const [name] of storage === Qualifier.in ? identifiers : []) {
    const [value, before] = [layout, earlier].map((each) => each?.[name as keyof Layout] as number | undefined);
    const most = MAX_WORKGROUP_SIZE[name];
    if (most && (value! < 1 || value! > most)) c.error(at, `"${name}" must be from 1 to ${most}`);
    else if (value !== before && (before !== undefined || c.workgroupSize)) c.error(at, `"${name}" cannot be changed`);
  }
  c.defaults.set(storage, { ...earlier, ...layout });
  c.advance();
}

/** Reads what follows the type of a declaration. */
export function declarators(
  c: Checker,
  qualifiers: Qualifiers,
  type: Type,
  out: Statement[],
  readBody?: BodyReader,
): void {
  if (c.sees(";")) {
    if (qualifiers.flags & PRECISION && !precisionClass(type))
      c.error(qualifiers.at, `${typeName(type)} cannot have a precision`);
  } else if (!c.sees(",")) {
    const word = c.expect("name");
    if (c.sees("(")) {
      declareFunction(c, qualifiers, type, word, readBody);
      return;
    }
    declareVariable(c, qualifiers, type, word, out);
  }
  while (c.accept(",")) declareVariable(c, qualifiers, type, c.expect("name"), out);
  c.expectSemicolon();
}

export function declaration(c: Checker, out: Statement[], readBody?: BodyReader): void {
  if (c.accept("precision")) {
    defaultPrecision(c);
    return;
  }
  const qualifiers = readQualifiers(c);
  if (qualifiers.flags !== 0 || qualifiers.identifiers) {
    if (c.sees(";")) {
      defaultLayout(c, qualifiers);
      return;
    }
    const following = c.sees("name") ? c.peek() : "";
    if (following === "{") {
      block(c, qualifiers);
      return;
    }
    if (following === ";" && qualifiers.layout.buffer_reference && c.scopes.level === GLOBAL) {
      restrict(c, qualifiers, ~0, qualifiers.flags & Qualifier.buffer ? "bufferBlock" : "other", "this");
      referenceType(c, c.word, c.at);
      c.advance();
      c.expectSemicolon();
      return;
    }
    if ((following === ";" || following === ",") && !c.namedType()) {
      requalify(c, qualifiers);
      return;
    }
  }
  declarators(c, qualifiers, typeSpecifier(c), out, readBody);
}
