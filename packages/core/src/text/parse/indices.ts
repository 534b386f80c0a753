import { suggestion } from "../../errors.js";
import type { IntrinsicInfo } from "../../intrinsics/declare.js";
import { findIndexInfo, type IndexInfo, type IoSemantics } from "../../intrinsics/indices.js";
import { intrinsicOps } from "../../intrinsics/lookup.js";
import { opaqueIntrinsic } from "../../intrinsics/table.js";
import { ACCESS_WORDS, INTERPOLATIONS, MODES, SEMANTICS_WORDS } from "../../ir/spelling.js";
import { letterIndices } from "./numbers.js";
import { LONG_WORD, type Scanner, shown } from "./scanner.js";
import type { TypeReader } from "./types.js";

const SCOPES = ["none", "invocation", "subgroup", "shader_call", "workgroup", "queue_family", "device"];
/** Access flags of later versions that only guide a back end, so that leaving them out changes nothing. */
const HINTS = ["speculatable", "keep-scalar", "smem-amd", "in-bounds", "skip-helpers"];
/** How Mesa writes an index that says nothing. */
const UNSET = /^(?:[\w ]*(?:=(?:0|0x0|false|none|NONE|invalid|)|\(\))|fp-fast-math)$/;

/** Version 22 writes access as a number, with these bits of ours in its places. */
const OLD_ACCESS = [1, 4, 2, 16, 8, 32, 64, 128, 256];

function fromOldAccess(old: number): number | undefined {
  return old >> OLD_ACCESS.length
    ? undefined
    : OLD_ACCESS.reduce((bits, bit, i) => (old & (1 << i) ? bits | bit : bits), 0);
}

/** `a|b` as the bits of these words, or `undefined` if one is unknown. */
export function readFlags(s: Scanner, words: readonly string[]): number | undefined {
  let bits = 0;
  do {
    const bit = s.oneOf(words);
    if (bit >= 0) bits |= 1 << bit;
    else if (!s.sees(/[,)]/y) && s.oneOf(["none", "NONE", ...HINTS]) < 0) return undefined;
  } while (s.eat("|"));
  return bits;
}

function readIo(s: Scanner): IoSemantics {
  s.expect("location=");
  const location = s.slot();
  const slots = s.eat("slots=") ? s.integer() : 1;
  const flags: string[] = [];
  while (s.sees(/["\w]/y)) flags.push(s.name(/\w+(?:=\w+|\([\w =]*\))?/y));
  return flags.length ? { location, slots, flags } : { location, slots };
}

/** An index's value, or `undefined` if it is one that we have no meaning for. */
function readValue(s: Scanner, { format, text }: IndexInfo, types: TypeReader): unknown {
  if (format === "io") return readIo(s);
  s.expect(format === "xfb" ? "(" : "=");
  switch (format) {
    case "xfb": {
      const inner = s.string() ?? s.bracketed();
      s.expect(")");
      return inner;
    }
    case "mask": {
      const letters = s.match(/[a-pw-z]+\b/y);
      return letters ? letterIndices(letters).reduce((mask, bit) => mask | (1 << bit), 0) : s.integer();
    }
    case "access":
      return s.sees(/\d/y) ? fromOldAccess(s.integer()) : readFlags(s, ACCESS_WORDS);
    case "semantics":
      return readFlags(s, SEMANTICS_WORDS);
    case "modes": {
      const modes = s.match(/[\w|]+/y)?.split("|") ?? [];
      return modes.every((mode) => MODES.includes(mode as "ubo")) ? modes : undefined;
    }
    case "scope":
      return SCOPES[SCOPES.indexOf(s.word("a scope").toLowerCase())];
    case "interpolation":
      return s.sees(/\d/y) ? INTERPOLATIONS[s.integer()] : s.choice(INTERPOLATIONS);
    case "spec":
      return types.spec();
    case "type":
      return types.opaque();
    case "boolean":
      return s.oneOf(["true", "1"]) >= 0 || s.choice(["false", "0"]) === undefined;
    case "number":
      return s.integer(-(2 ** 31));
    default:
      return text.endsWith("_type") && s.keyword("invalid") ? undefined : s.name(LONG_WORD);
  }
}

/** Reads the constant indices of intrinsics. */
export class IndexReader {
  private readonly unknown = new Map<string, IntrinsicInfo>();
  private readonly tables = new Map<IntrinsicInfo, Map<string, [name: string, info: IndexInfo]>>();

  constructor(
    private readonly s: Scanner,
    private readonly types: TypeReader,
  ) {}

  /** What stands for an intrinsic that is not understood. A search for a near name is slow, so only a few get one. */
  opaque(name: string, hasResult: boolean, at: number): IntrinsicInfo {
    let info = this.unknown.get(name + hasResult);
    if (!info) {
      info = opaqueIntrinsic(name, hasResult);
      this.unknown.set(name + hasResult, info);
      const near = this.unknown.size < 20 ? suggestion(name, intrinsicOps()) : "";
      if (name[0] !== "?") this.s.warn(`the intrinsic ${shown(name)} is unknown, and is kept opaque${near}`, at);
    }
    return info;
  }

  /** Reads up to the closing bracket. It gives nothing, after a warning, when an index matters but is not understood. */
  read(info: IntrinsicInfo, defaults: object): object | undefined {
    const { s } = this;
    let table = this.tables.get(info);
    if (!table) {
      const names = [...info.indices, ...info.extraIndices];
      table = new Map(names.map((name) => [findIndexInfo(name)!.text, [name, findIndexInfo(name)!]]));
      this.tables.set(info, table);
    }
    let indices = defaults as Record<string, unknown>;
    while (s.peek() !== 41) {
      const from = s.at;
      const [name, index] = table.get(s.word("an index")) ?? [];
      const value = index && readValue(s, index, this.types);
      if (value === undefined) {
        s.at = from;
        const text = s.bracketed(true);
        if (!UNSET.test(text)) {
          s.warn(`${shown(text)} of ${info.name} is not understood, so the instruction is kept opaque`, from);
          return undefined;
        }
      } else if (indices[name!] !== value) indices = { ...indices, [name!]: value };
      if (!s.eat(",")) break;
    }
    return indices;
  }
}
