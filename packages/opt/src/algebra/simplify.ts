import { type AluInstr, type Builder, type Def, Flag, setFlags } from "@nir/core";
import { simplifyComponents } from "./components.js";
import { forwardSources, simplifyCopy } from "./copy.js";
import { foldChoice, foldConstants } from "./fold.js";
import type { applyRules } from "./rewrite.js";

/** Hands `NonUniform` on to the value that takes an instruction's place. */
export function inherit(alu: AluInstr, replacement: Def | undefined): Def | undefined {
  if (replacement && alu.flags & Flag.nonUniform && replacement.kind !== "load_const" && replacement.kind !== "undef") {
    setFlags(replacement, replacement.flags | Flag.nonUniform);
  }
  return replacement;
}

/**
 * Propagates copies into one instruction, folds it, and tries the algebraic rules on it. The builder's cursor must be
 * just before it. Returns the value that is to replace it, or else whether it was changed in place. What it builds
 * may simplify further.
 */
export function simplifyAlu(b: Builder, alu: AluInstr, rules: typeof applyRules): Def | boolean {
  const forwarded = forwardSources(alu);
  const { op, info, srcs } = alu;
  // Both kinds of folding need all but one value to be known, so one count spares most instructions both.
  let unknown: Def | undefined;
  let count = 0;
  for (let i = 0; i < srcs.length; i++) {
    const { def } = srcs[i];
    if (def === unknown || def.kind === "load_const" || def.kind === "undef") continue;
    unknown = def;
    count++;
  }
  let result = !count || op === "bcsel" ? foldConstants(b, alu) : undefined;
  if (op === "mov" || info.family === "vec") result ??= simplifyCopy(b, alu);
  else {
    if (count === 1 && unknown!.kind === "alu") result ??= foldChoice(b, alu);
    result ??= rules(b, alu);
    if (alu.numComponents > 1 || info.output.components) result ??= simplifyComponents(b, alu);
  }
  return result ? inherit(alu, result)! : forwarded;
}
