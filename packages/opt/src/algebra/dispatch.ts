import type { AluInstr, Src } from "@nir/core";
import type { Rule } from "./rule.js";
import { type CompiledRule, compileRule, dispatchKey, type Term } from "./terms.js";

// The class of a source. Each opcode that some rule wants there has a number of its own after these.
const OTHER = 0;
const CONSTANT = 1;
const ROUND_CONSTANT = 2;

/** A rule that may match, and whether with the first two sources as they are, swapped, or either way. */
export interface Candidate {
  readonly rule: CompiledRule;
  readonly straight: boolean;
  readonly swapped: boolean;
}

/** The literals of patterns are all small integers or powers of two. */
function isRound(bits: number): boolean {
  return (bits & 0x7fffff) === 0 || bits <= 2 || bits === 0xffffffff;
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
  private readonly classes = new Map<string, number>();
  private readonly bySignature = new Map<number, readonly Candidate[]>();

  constructor(rules: readonly Rule[]) {
    this.rules = rules.map(compileRule);
    for (const { kind, name } of this.rules.flatMap((rule) => rule.pattern.operands)) {
      if (kind !== "operation" || this.classes.has(dispatchKey(name))) continue;
      this.classes.set(dispatchKey(name), ROUND_CONSTANT + 1 + this.classes.size);
    }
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
    return def.bitSize !== 32 || isRound(def.values[swizzle[0]] as number) ? ROUND_CONSTANT : CONSTANT;
  }

  private admits({ kind, name }: Term, src: Src): boolean {
    const found = this.classOf(src);
    if (kind === "operation") return found === this.classes.get(dispatchKey(name));
    return (
      kind === "any" || kind === "boolean" || found === ROUND_CONSTANT || (found === CONSTANT && kind === "constant")
    );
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
