import {
  addPhiSrc,
  atStart,
  blockOrder,
  canReorder,
  cloneInstr,
  type Def,
  definePass,
  dominance,
  enclosingLoop,
  Flag,
  forEachInstr,
  hasUses,
  InstrMap,
  insertPhi,
  type Loop,
  lastInstr,
  loopNesting,
  nextNode,
  type PassDescriptor,
  prevInstr,
  resolveOptions,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
  setFlags,
  setSrc,
  srcBlock,
  uses,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { isSymbolic } from "../values.js";

export interface ConvertToLcssaOptions {
  /** Leave alone the values that are the same in every iteration. Default: `false`. */
  readonly skipInvariants?: boolean;
}

/** A value as it is after a loop. A constant or a deref must stay one, so it is made again there. */
function afterLoop(def: Def, loop: Loop): Def {
  const exit = nextNode(loop);
  if (isSymbolic(def)) return cloneInstr(def, atStart(exit));
  const phi = insertPhi(exit, def.numComponents, def.bitSize);
  phi.name = def.name;
  setFlags(phi, def.flags & (Flag.relaxedPrecision | Flag.nonUniform));
  for (const pred of exit.preds) addPhiSrc(phi, pred, def);
  return phi;
}

/** Gives each value a phi after each loop that it leaves, where `wanted` asks for one. Returns whether it changed anything. */
export function closeLoops(fn: ShaderFunction, wanted: (def: Def, loop: Loop) => boolean): boolean {
  const nesting = loopNesting(fn);
  if (!nesting.loops.length) return false;
  const tree = dominance(fn);
  let changed = false;

  function close(def: Def, innermost: Loop): void {
    let outside = uses(def).filter((use) => tree.isReachable(srcBlock(use)));
    let value = def;
    for (let loop: Loop | undefined = innermost; loop && outside.length; loop = enclosingLoop(loop)) {
      outside = outside.filter((use) => !nesting.contains(loop!, srcBlock(use)));
      if (!outside.length || !wanted(def, loop)) continue;
      value = afterLoop(value, loop);
      for (const use of outside) setSrc(use, value);
      changed = true;
    }
  }

  // Backwards, because a deref that is made again takes its sources out of the loop.
  for (const block of blockOrder(fn).blocks.toReversed()) {
    const loop = nesting.innermost(block);
    for (let instr = loop && lastInstr(block); instr; instr = prevInstr(instr)) {
      if (hasUses(instr) && instr.op !== "decl_reg") close(instr as Def, loop!);
    }
  }
  return changed;
}

/** Tells whether a value of a loop may differ from one of its iterations to the next. */
function variance(fn: ShaderFunction): (def: Def, loop: Loop) => boolean {
  const nesting = loopNesting(fn);
  /** The depth of the innermost loop in which each value changes. */
  const depths = new InstrMap<number>(fn);
  forEachInstr(fn, (instr) => {
    const own = nesting.depth(instr.block);
    let depth = canReorder(instr) ? 0 : own;
    for (const { def } of instr.srcs) depth = Math.max(depth, depths.get(def) ?? 0);
    depths.set(instr, Math.min(depth, own));
  });
  return (def, loop) => depths.get(def)! >= nesting.depth(loop.body.first);
}

/**
 * Puts a shader into loop-closed SSA form, in which a value leaves a loop only through a phi that follows the loop.
 * Constants and derefs are made again after the loop instead.
 *
 *     loop {                            loop {
 *         %x = …                            %x = …
 *         if %c { break }        →          if %c { break }
 *     }                                 }
 *     fneg %x                           %y = phi %x
 *                                       fneg %y
 */
export function convertToLcssa(shader: Shader, options?: ConvertToLcssaOptions): boolean {
  checkShader(shader);
  const { skipInvariants } = resolveOptions(convertToLcssaPass, options);
  return rewriteFunctions(shader, (fn) => {
    if (!skipInvariants) return closeLoops(fn, () => true);
    let changed = false;
    // What is computed from a new phi is no longer known to be invariant in the loops around it.
    while (closeLoops(fn, variance(fn))) changed = true;
    return changed;
  });
}

export const convertToLcssaPass: PassDescriptor<ConvertToLcssaOptions> =
  /* @__PURE__ */ definePass<ConvertToLcssaOptions>({
    name: "convert-to-lcssa",
    summary: "Let values leave loops only through phis",
    options: {
      skipInvariants: { type: "boolean", default: false, summary: "Leave alone what is the same in every iteration" },
    },
    run: convertToLcssa,
  });
