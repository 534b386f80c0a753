import { type AluInstr, type Builder, type Def, Flag, FloatFlag } from "@nir/core";
import { type Candidate, OpcodeRules } from "./dispatch.js";
import { hasStandardArithmetic, mayReachNanTest } from "./float-safety.js";
import { Match, matchRoot } from "./match.js";
import { build, plan } from "./plan.js";
import type { Rule } from "./rule.js";
import { allRules, commonRules } from "./rules/index.js";
import { type CompiledRule, dispatchKey } from "./terms.js";
import { isForBackEnd } from "./values.js";

/** With these go the bits of `FloatFlag` that withhold a freedom, which are all those below `fast`. */
const EXACTNESS = Flag.exact | Flag.noContraction | (FloatFlag.fast - FloatFlag.keepNan);

/** Rules indexed by opcode. Those of an opcode are compiled when it is first met. */
export class RuleSet {
  private readonly sources = new Map<string, Rule[]>();
  private readonly compiled = new Map<string, OpcodeRules>();
  private readonly match = new Match();

  constructor(rules: readonly Rule[]) {
    for (const rule of rules) {
      const key = dispatchKey(rule.pattern[0]);
      const known = this.sources.get(key);
      if (known) known.push(rule);
      else this.sources.set(key, [rule]);
    }
  }

  /** Builds the replacement that the first applicable rule gives for an instruction. */
  rewrite(b: Builder, alu: AluInstr): Def | undefined {
    const candidates = (this.compiled.get(alu.op) ?? this.compile(alu)).candidates(alu);
    if (!candidates.length) return undefined;
    let replacement: Def | undefined;
    for (let i = 0; i < candidates.length && !replacement; i++) replacement = this.attempt(b, alu, candidates[i]);
    // The set outlives the shader, which one remembered value would keep in memory.
    const { defs } = this.match;
    for (let i = 0; i < defs.length; i++) defs[i] = undefined;
    return replacement;
  }

  private compile({ op, info }: AluInstr): OpcodeRules {
    const related = this.sources.get(info.family ?? op) ?? [];
    const rules = new OpcodeRules(related.filter(({ pattern }) => pattern[0] === op || pattern[0] === info.family));
    this.compiled.set(op, rules);
    return rules;
  }

  private attempt(b: Builder, alu: AluInstr, { rule, straight, swapped }: Candidate): Def | undefined {
    const { match } = this;
    const { pattern } = rule;
    match.consulted = pattern.swap;
    for (let order = 0; order < rule.orders; order++) {
      if (!(order & pattern.swap ? swapped : straight) || order & ~match.consulted) continue;
      const replacement = matchRoot(match, pattern, alu, order) && this.apply(b, alu, rule);
      if (replacement) return replacement;
    }
    return undefined;
  }

  private apply(b: Builder, alu: AluInstr, rule: CompiledRule): Def | undefined {
    const { match } = this;
    const { numComponents, bitSize, info } = alu;
    // What happens to an invariant value must not depend on its other uses, which differ from shader to shader.
    if (match.anyFlags & Flag.exact && (rule.changes !== "nothing" || (rule.hasOnce && alu.exact))) return undefined;
    if (rule.composes && isForBackEnd(alu.block.fn.shader)) return undefined;
    match.target = alu.block.fn.shader.info.target;
    if (rule.condition) {
      const holds = plan(match, rule.condition, numComponents, 1, false);
      if (holds?.kind !== "constant" || holds.values.includes(0)) return undefined;
    }
    const planned = plan(match, rule.replacement, numComponents, bitSize, info.output.type === "float");
    if (!planned || !hasStandardArithmetic(alu)) return undefined;
    if (rule.changes === "nonFinite" && mayReachNanTest(alu)) return undefined;
    return build(
      b,
      planned,
      numComponents,
      (match.anyFlags & EXACTNESS) | (match.allFlags & (Flag.relaxedPrecision | FloatFlag.fast)),
    );
  }
}

let standard: RuleSet | undefined;

/** Applies the first of the built-in rules that fits. */
export function applyRules(b: Builder, alu: AluInstr): Def | undefined {
  standard ??= new RuleSet(allRules());
  return standard.rewrite(b, alu);
}

let common: RuleSet | undefined;

/** `applyRules` in a smaller bundle, without the polish or the rules for a back end's opcodes. */
export function applyCommonRules(b: Builder, alu: AluInstr): Def | undefined {
  common ??= new RuleSet(commonRules());
  return common.rewrite(b, alu);
}
