import {
  addPhiSrc,
  after,
  aluFamilyOp,
  atStart,
  type Block,
  Builder,
  beforeJump,
  type Cursor,
  type Def,
  definePass,
  firstInstr,
  nextBlock,
  nextInstr,
  type PassDescriptor,
  type PhiInstr,
  replaceInstr,
  requireCore,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
} from "@nir/core";
import { MASK, mayFit, ONE, solveForms } from "./forms.js";

/**
 * Makes the phis that only ever carry a wide boolean (0 or 1, 0 or -1, 0.0 or 1.0) one bit wide, in every function.
 * Algebraic optimisation then removes the conversions around them. Returns whether anything changed.
 *
 *                                           1  %a1 = ine %a, 0        at the end of b1
 *                                           1  %b1 = ine %b, 0        at the end of b2
 *     32 %p = phi b1: %a, b2: %b     →      1  %p1 = phi b1: %a1, b2: %b1
 *                                           32 %p  = b2i32 %p1
 */
export function optPhiToBool(shader: Shader): boolean {
  requireCore(shader, "@nir/opt-phi-to-bool", "0.1.0");
  return rewriteFunctions(shader, narrowPhis);
}

function narrowPhis(fn: ShaderFunction): boolean {
  const phis = candidates(fn);
  if (!phis.length) return false;
  const formsOf = solveForms(phis);
  let last: Def | undefined;
  for (const phi of phis) {
    const forms = formsOf(phi);
    // Going on from the last value made saves passing over all of the block's phis again.
    if (forms) last = narrow(phi, forms, last?.block === phi.block ? after(last) : atStart(phi.block));
  }
  return last !== undefined;
}

function candidates(fn: ShaderFunction): PhiInstr[] {
  const phis: PhiInstr[] = [];
  for (let block: Block | undefined = fn.body.first; block; block = nextBlock(block)) {
    for (let phi = firstInstr(block); phi?.kind === "phi"; phi = nextInstr(phi)) {
      if (phi.bitSize > 1 && mayFit(phi)) phis.push(phi);
    }
  }
  return phis;
}

/** Replaces a phi with a one-bit phi and, at `afterPhis`, the wide value, which it returns. */
function narrow(phi: PhiInstr, forms: number, afterPhis: Cursor): Def {
  const { numComponents, bitSize } = phi;
  const isFloat = !(forms & (ONE | MASK));
  const b = new Builder(afterPhis);
  const bool = b.phi(numComponents, 1, phi.block);

  b.flags = phi.flags;
  const wide =
    isFloat || forms & ONE
      ? b.alu(aluFamilyOp(isFloat ? "b2f" : "b2i", bitSize)!, [bool])
      : b.bcsel(bool, b.int(-1, bitSize), b.int(0, bitSize));

  b.flags = 0;
  for (const { def, pred } of phi.srcs) {
    b.cursor = beforeJump(pred);
    if (def === phi) addPhiSrc(bool, pred, bool);
    else if (def.kind === "undef") addPhiSrc(bool, pred, b.undef(numComponents, 1));
    else addPhiSrc(bool, pred, isFloat ? b.fneu(def, 0) : b.ine(def, 0));
  }
  replaceInstr(phi, wide);
  return wide;
}

/** The pass as runners take it. */
const pass: PassDescriptor = /* @__PURE__ */ definePass({
  name: "opt-phi-to-bool",
  summary: "Make the phis that only carry wide booleans one bit wide",
  run: optPhiToBool,
});

export default pass;
