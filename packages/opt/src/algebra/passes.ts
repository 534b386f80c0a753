import {
  type AluInstr,
  Builder,
  before,
  type Def,
  definePass,
  firstInstr,
  forEachBlock,
  nextInstr,
  type PassDescriptor,
  prevInstr,
  removeWithSources,
  replaceInstr,
  type Shader,
} from "@nir/core";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";
import { forwardSources, simplifyCopy } from "./copy.js";
import { foldConstants } from "./fold.js";
import { applyRules } from "./rewrite.js";
import { inherit, simplifyAlu } from "./simplify.js";

type Step = (b: Builder, alu: AluInstr) => Def | boolean;

/** Offers `step` every ALU instruction, those that it builds included, and removes what a replacement leaves unused. */
function sweep(shader: Shader, step: Step): boolean {
  const b = new Builder(shader);
  let changed = false;
  forEachBlock(shader, (block) => {
    for (let instr = firstInstr(block); instr; ) {
      const previous = prevInstr(instr);
      b.cursor = before(instr);
      const result = instr.kind === "alu" && step(b, instr);
      if (result) changed = true;
      if (typeof result === "boolean") {
        instr = nextInstr(instr);
        continue;
      }
      replaceInstr(instr as Def, result);
      removeWithSources(instr);
      instr = previous ? nextInstr(previous) : firstInstr(block);
    }
  });
  return changed;
}

/** Repeats the sweep, since a loop's phi or a use that has gone can open a rewrite where it has already been. */
function simplifyAll(shader: Shader, step: Step): boolean {
  return untilStable(() => sweep(shader, step));
}

/**
 * Simplifies arithmetic by algebraic identities, folding constants and propagating copies on the way.
 *
 *     %n = fneg %b
 *     %s = fadd %a, %n        →        %s = fsub %a, %b
 */
export function optAlgebraic(shader: Shader): boolean {
  checkShader(shader);
  return simplifyAll(shader, (b, alu) => simplifyAlu(b, alu, applyRules));
}

/** Computes ALU instructions whose sources are constant or undefined, except where SPIR-V leaves the result undefined. */
export function optConstantFolding(shader: Shader): boolean {
  checkShader(shader);
  return simplifyAll(shader, (b, alu) => foldConstants(b, alu) ?? false);
}

/**
 * Reads values from where they were made, past `mov` and `vecN`.
 *
 *     %v = vec2 %a.y, %a.x
 *     %s = fadd %v, %b        →        %s = fadd %a.yx, %b
 */
export function optCopyProp(shader: Shader): boolean {
  checkShader(shader);
  return simplifyAll(shader, (b, alu) => {
    const forwarded = forwardSources(alu);
    return inherit(alu, simplifyCopy(b, alu)) ?? forwarded;
  });
}

export const algebraPasses: readonly PassDescriptor[] = [
  /* @__PURE__ */ definePass({
    name: "opt-algebraic",
    summary: "Simplify arithmetic by algebraic identities",
    run: optAlgebraic,
  }),
  /* @__PURE__ */ definePass({
    name: "opt-constant-folding",
    summary: "Compute arithmetic on constant and undefined values",
    run: optConstantFolding,
  }),
  /* @__PURE__ */ definePass({
    name: "opt-copy-prop",
    summary: "Read values past moves, swizzles and constructors",
    run: optCopyProp,
  }),
];
