import { type AluInstr, type ConstValue, floatToBits, type Src } from "@nir/core";
import type { Rule } from "./rule.js";
import { type CompiledRule, compileRule, dispatchKey, type Term } from "./terms.js";

// The class of a source. Each opcode and each 32-bit literal that some rule wants there has a number of its own after these.
const OTHER = 0;
const CONSTANT = 1;
/** A constant of another size than 32 bits, which may be any literal. */
const ODD_CONSTANT = 2;

/** A rule that may match, and whether with the first two sources as they are, swapped, or either way. */
export interface Candidate {
  readonly rule: CompiledRule;
  readonly straight: boolean;
  readonly swapped: boolean;
}

/** What a source must be to match a term: an opcode, or the bits of a literal as an integer or as a float. */
function keysOf({ kind, name, slot, value }: Term): (string | ConstValue)[] {
  if (kind === "operation") return [dispatchKey(name)];
  return slot < 0 ? [value >>> 0, floatToBits(value, 32)] : [];
}

function hasRepeat(srcs: readonly Src[]): boolean {
  for (let i = 1; i < srcs.length; i++) {
    const { def } = srcs[i];
    for (let j = 0; j < i; j++) {
      if (def === srcs[j].def || (def.kind === "load_const" && srcs[j].def.kind === "load_const")) return true;
    }
  }
  return false;
}

function needsRepeat({ operands }: Term): boolean {
  return operands.some(({ slot }, i) => slot >= 0 && operands.findIndex((other) => other.slot === slot) < i);
}

/** The rules of one opcode, indexed by the classes of its sources. For most instructions there are none to try. */
export class OpcodeRules {
  private readonly rules: readonly CompiledRule[];
  private readonly classes = new Map<string | ConstValue, number>();
  private readonly bySignature = new Map<number, readonly Candidate[]>();

  constructor(rules: readonly Rule[]) {
    this.rules = rules.map(compileRule);
    for (const key of this.rules.flatMap((rule) => rule.pattern.operands.flatMap(keysOf)))
      if (!this.classes.has(key)) this.classes.set(key, ODD_CONSTANT + 1 + this.classes.size);
  }

  candidates({ srcs }: AluInstr): readonly Candidate[] {
    // Patterns have at most three sources.
    let signature = hasRepeat(srcs) ? 1 : 0;
    for (let i = 0; i < srcs.length && i < 3; i++) signature = (signature << 8) | this.classOf(srcs[i]);
    return this.bySignature.get(signature) ?? this.select(srcs, signature);
  }

  private classOf({ def, swizzle }: Src): number {
    if (def.kind === "alu") return this.classes.get(def.info.family ?? def.op) ?? OTHER;
    if (def.kind !== "load_const") return OTHER;
    return def.bitSize === 32 ? (this.classes.get(def.values[swizzle[0]]) ?? CONSTANT) : ODD_CONSTANT;
  }

  private admits(term: Term, src: Src): boolean {
    const { kind } = term;
    if (kind === "any" || kind === "boolean") return true;
    if (src.def.kind !== (kind === "operation" ? "alu" : "load_const")) return false;
    const found = this.classOf(src);
    return kind === "constant" || found === ODD_CONSTANT || keysOf(term).some((key) => this.classes.get(key) === found);
  }

  private select(srcs: readonly Src[], signature: number): readonly Candidate[] {
    const chosen: Candidate[] = [];
    for (const rule of this.rules) {
      const { pattern } = rule;
      const straight = pattern.operands.every((term, i) => this.admits(term, srcs[i]));
      const swapped =
        pattern.swap !== 0 && pattern.operands.every((term, i) => this.admits(term, srcs[i < 2 ? 1 - i : i]));
      if ((straight || swapped) && (hasRepeat(srcs) || !needsRepeat(pattern))) chosen.push({ rule, straight, swapped });
    }
    this.bySignature.set(signature, chosen);
    return chosen;
  }
}
