import { type AluInstr, type Builder, type Def, Flag, setFlags } from "@nir/core";
import { simplifyComponents } from "./components.js";
import { forwardSources, simplifyCopy } from "./copy.js";
import { foldChoice, foldConstants } from "./fold.js";
import { applyRules } from "./rewrite.js";
import { isGather } from "./values.js";

/** Hands `NonUniform` on to the value that takes an instruction's place. */
export function inherit(alu: AluInstr, replacement: Def | undefined): Def | undefined {
  if (replacement && alu.flags & Flag.nonUniform && replacement.kind !== "load_const" && replacement.kind !== "undef") {
    setFlags(replacement, replacement.flags | Flag.nonUniform);
  }
  return replacement;
}

/** The algebra alone, on an instruction whose sources have been forwarded. */
export function simplifyAlgebra(b: Builder, alu: AluInstr): Def | undefined {
  return foldChoice(b, alu) ?? applyRules(b, alu) ?? simplifyComponents(b, alu);
}

/**
 * Propagates copies into one instruction, folds it, and tries the algebraic rules on it. The builder's cursor must be
 * just before it. Returns the value that is to replace it, or else whether it was changed in place. What it builds
 * may simplify further.
 */
export function simplifyAlu(b: Builder, alu: AluInstr): Def | boolean {
  const forwarded = forwardSources(alu);
  const isCopy = alu.op === "mov" || isGather(alu);
  return inherit(alu, foldConstants(b, alu) ?? (isCopy ? simplifyCopy(b, alu) : simplifyAlgebra(b, alu))) ?? forwarded;
}
