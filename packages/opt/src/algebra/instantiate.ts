import { type AluInstr, type Builder, type Def, NirError } from "@nir/core";
import { Match, matchRoot } from "./match.js";
import { build, plan } from "./plan.js";
import type { Rule } from "./rule.js";
import { compileRule, type Term } from "./terms.js";

export interface RuleInstance {
  readonly replacement: Def;
  readonly condition: Def | undefined;
}

/** A pattern that takes any value where it asked for a constant. */
function withUnknownConstants(term: Term): Term {
  const kind = term.kind === "constant" ? "any" : term.kind;
  return { ...term, kind, operands: term.operands.map(withUnknownConstants) };
}

/**
 * Builds what a rule makes of an instruction, as the optimiser would, except that any value may stand for a constant. What
 * would be folded is then built, and so is the condition. Gives `undefined` if the rule has no form at these sizes, and
 * throws if the instruction is not its pattern, operand for operand.
 */
export function instantiateRule(b: Builder, rule: Rule, root: AluInstr): RuleInstance | undefined {
  const { numComponents, bitSize, info } = root;
  const compiled = compileRule(rule);
  const match = new Match();
  if (!matchRoot(match, withUnknownConstants(compiled.pattern), root, 0))
    throw new NirError("usage", `this ${root.op} is not the rule's pattern`);
  const replacement = plan(match, compiled.replacement, numComponents, bitSize, info.output.type === "float");
  const condition = compiled.condition && plan(match, compiled.condition, numComponents, 1, false);
  if (!replacement || (compiled.condition && !condition)) return undefined;
  return {
    replacement: build(b, replacement, numComponents, 0),
    condition: condition && build(b, condition, numComponents, 0),
  };
}
