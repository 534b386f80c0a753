import { EXPLICIT_TYPES, MODERN } from "../language/dialect.js";
import { FLOAT, findType, INT, type Type } from "../language/types.js";
import { integerValue } from "../preprocess/condition.js";
import type { Word } from "../preprocess/words.js";
import type { Checker } from "./checker.js";
import { fitted } from "./fold.js";
import { constant, reject } from "./nodes.js";
import type { Expression } from "./tree.js";

const FLOAT_LITERAL = /^((?:\d+\.\d*|\.\d+)(?:e[-+]?\d+)?|\d+e[-+]?\d+)([lh]?f)?$/i;
const INTEGER_LITERAL = /^(0x[\da-f]+|\d+)(u?[ls]?)$/i;

const SUFFIXES: Readonly<Record<string, string>> = {
  f: "float",
  lf: "double",
  hf: "float16_t",
  u: "uint",
  l: "int64_t",
  ul: "uint64_t",
  s: "int16_t",
  us: "uint16_t",
};

function suffixType(c: Checker, suffix: string, at: number): Type {
  const { type, needs } = findType(SUFFIXES[suffix.toLowerCase()])!;
  const sized = type.bitSize === 16 && `${EXPLICIT_TYPES}_${type.base === "float" ? "float" : "int"}16`;
  c.require(sized || needs || MODERN, at, `the suffix "${suffix}"`);
  return type;
}

/** A number. Its word keeps the value, so that each spelling is worked out once. */
export function literal(c: Checker, word: Word, at: number): Expression {
  if (word.value === undefined) {
    const { text } = word;
    const float = FLOAT_LITERAL.exec(text);
    const parts = float ?? INTEGER_LITERAL.exec(text);
    const value = parts ? (float ? Number(parts[1]) : integerValue(parts[1])) : undefined;
    if (value === undefined) return reject(c, at, `"${text}" is not a number`);
    const type = parts![2] ? suffixType(c, parts![2], at) : float ? FLOAT : INT;
    if (!float && value >= 1n << BigInt(type.bitSize)) return reject(c, at, `${text} is too large for ${type.name}`);
    word.type = type;
    word.value = fitted([value], type, c.dialect.isWebGl);
  }
  return constant(word.type!, word.value, at);
}
