import type { IntrinsicInfo } from "../../intrinsics/declare.js";
import { findIndexInfo, type IndexInfo, type IndexName, type IoSemantics } from "../../intrinsics/indices.js";
import type { SpecConstant } from "../../ir/constant.js";
import { equalData } from "../../ir/data.js";
import type { IntrinsicInstr } from "../../ir/instr.js";
import { ACCESS_WORDS, componentLetters, INTERPOLATIONS, quote, SEMANTICS_WORDS } from "../../ir/spelling.js";
import type { Interpolation } from "../../ir/variable.js";
import type { Type } from "../../types/types.js";
import { PLAIN_SLOT } from "./declarations.js";
import { bitWords, nameText } from "./names.js";
import type { TypeNames } from "./types.js";

const PLAIN_WORD = /^[\w-]+$/;

/** Whether text can stand as it is between brackets, and be found again by matching them. */
function isVerbatim(text: string): boolean {
  let depth = 0;
  for (const letter of text) {
    depth += letter === "(" ? 1 : letter === ")" ? -1 : 0;
    if (depth < 0) return false;
  }
  return !depth && /^(?!.*(?:\/[/*]| (?: |$)))(?![ %]|ssa_)[ !#-~]*$/.test(text);
}

function indexText({ text, format }: IndexInfo, value: unknown, width: number, types: TypeNames): string {
  switch (format) {
    case "io": {
      const { location, slots, flags = [] } = value as IoSemantics;
      const words = flags.map((flag) => ` ${nameText(flag, /^\w+(?:=\w+|\([\w =]*\))?$/)}`);
      return `io location=${nameText(location, PLAIN_SLOT)} slots=${slots}${words.join("")}`;
    }
    case "xfb":
      return `${text}(${isVerbatim(value as string) ? value : quote(value as string)})`;
    case "mask":
      return `${text}=${bitWords(value as number, [...componentLetters(width)], "") || 0}`;
    case "access":
      return `${text}=${bitWords(value as number, ACCESS_WORDS, "|") || "none"}`;
    case "semantics":
      return `${text}=${bitWords(value as number, SEMANTICS_WORDS, "|") || "NONE"}`;
    case "modes":
      return `${text}=${(value as string[]).join("|")}`;
    case "scope":
      return `${text}=${(value as string).toUpperCase()}`;
    case "interpolation":
      return `${text}=${INTERPOLATIONS.indexOf(value as Interpolation)}`;
    case "spec":
      return `${text}=${types.spec(value as SpecConstant)}`;
    case "type":
      return `${text}=${types.whole(value as Type)}`;
    case "string":
      return `${text}=${quote(value as string)}`;
    case "word":
      return `${text}=${nameText(value as string, PLAIN_WORD)}`;
    default:
      return `${text}=${value}`;
  }
}

/** Spells the constant indices of intrinsics. Most share their defaults, so the last answer for each is kept. */
export class IndexPrinter {
  private readonly latest = new Map<IntrinsicInfo, [indices: object, width: number, text: string]>();

  constructor(private readonly types: TypeNames) {}

  of({ info, indices, srcs }: IntrinsicInstr): string {
    const width = srcs[info.storedSrc]?.def.numComponents ?? 0;
    const latest = this.latest.get(info);
    if (latest?.[0] === indices && latest[1] === width) return latest[2];
    const spell = (name: IndexName): string => indexText(findIndexInfo(name)!, indices[name], width, this.types);
    const extras = info.extraIndices.filter((name) => !equalData(indices[name], findIndexInfo(name)!.default));
    const all =
      info.id < 0 && isVerbatim(indices.text!) ? indices.text : [...info.indices, ...extras].map(spell).join(", ");
    const text = all ? ` (${all})` : "";
    this.latest.set(info, [indices, width, text]);
    return text;
  }
}
