import {
  addPhiSrc,
  after,
  aluFamilyOp,
  atStart,
  type BitSize,
  type Block,
  Builder,
  beforeJump,
  type Def,
  definePass,
  firstInstr,
  hasUses,
  InstrMap,
  nextBlock,
  nextInstr,
  type PassDescriptor,
  type PhiInstr,
  removeInstr,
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
  return narrow(shader, false);
}

/**
 * `optPhiToBool`, but a source that is a constant or another narrowed phi gets no comparison, and a wide value is made only
 * if it is used. That spares the optimiser building and folding five instructions for each phi of a long chain.
 */
export function optPhiToBoolFolded(shader: Shader): boolean {
  return narrow(shader, true);
}

function narrow(shader: Shader, fold: boolean): boolean {
  requireCore(shader, "@nir/opt-phi-to-bool", "0.1.0");
  if (shader.info.target?.lacks?.includes("bool1")) return false;
  return rewriteFunctions(shader, (fn) => narrowPhis(fn, fold));
}

function narrowPhis(fn: ShaderFunction, fold: boolean): boolean {
  const all = candidates(fn);
  if (!all.length) return false;
  const formsOf = solveForms(all);
  const phis = all.filter(formsOf);
  const b = new Builder(fn);
  const bools = new InstrMap<Def>(fn);
  for (const phi of phis) bools.set(phi, b.phi(phi.numComponents, 1, phi.block));

  for (const phi of phis) {
    const bool = bools.get(phi) as PhiInstr;
    for (const { def, pred } of phi.srcs) {
      let source = fold || def === phi ? bools.get(def) : undefined;
      if (!source && fold && def.kind === "load_const") {
        b.cursor = after(def);
        source = b.constant(
          def.values.map((bits) => (bits ? 1 : 0)),
          1,
        );
        bools.set(def, source);
      } else if (!source) {
        b.cursor = beforeJump(pred);
        if (def.kind === "undef") source = b.undef(def.numComponents, 1);
        else source = formsOf(phi) & (ONE | MASK) ? b.ine(def, 0) : b.fneu(def, 0);
      }
      addPhiSrc(bool, pred, source);
    }
    removeInstr(phi);
  }

  let last: Def | undefined;
  for (const phi of phis) {
    if (fold && !hasUses(phi)) continue;
    // Going on from the last value made saves passing over all of the block's phis again.
    const bool = bools.get(phi)!;
    b.cursor = last?.block === bool.block ? after(last) : atStart(bool.block);
    b.flags = phi.flags;
    last = toWide(b, bool, formsOf(phi), phi.bitSize);
    replaceInstr(phi, last);
  }
  return phis.length > 0;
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

function toWide(b: Builder, bool: Def, forms: number, bitSize: BitSize): Def {
  return forms & MASK && !(forms & ONE)
    ? b.bcsel(bool, b.int(-1, bitSize), b.int(0, bitSize))
    : b.alu(aluFamilyOp(forms & ONE ? "b2i" : "b2f", bitSize)!, [bool]);
}

/** The pass as runners take it. */
const pass: PassDescriptor = /* @__PURE__ */ definePass({
  name: "opt-phi-to-bool",
  summary: "Make the phis that only carry wide booleans one bit wide",
  run: optPhiToBool,
});

export default pass;
