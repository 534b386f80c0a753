import {
  type AluInstr,
  type Block,
  before,
  blockInstrs,
  type Def,
  type DerefInstr,
  enclosingLoop,
  forEachBlock,
  type Instr,
  InstrMap,
  moveInstr,
  rewriteFunctions,
  type Shader,
  singleUse,
} from "@nir/core";
import { isKnown } from "../algebra/values.js";
import { checkShader } from "../require-core.js";

/** Whether a value takes no lane's register, or takes one throughout the loop anyway. */
function isFree(def: Def, block: Block): boolean {
  if (isKnown(def) || enclosingLoop(def.block) !== enclosingLoop(block)) return true;
  const mode = def.op === "load_deref" && (def.srcs[0].def as DerefInstr).mode;
  return mode === "ubo" || mode === "push_const";
}

function mayMove(instr: Instr, block: Block): instr is AluInstr {
  return instr.kind === "alu" && instr.numComponents > 1 && instr.block === block && singleUse(instr) !== undefined;
}

/** A value, after any of its sources that can go with it for nothing, if they keep less alive than it does. */
function delayable(alu: AluInstr): AluInstr[] | undefined {
  const { block } = alu;
  const group: AluInstr[] = [];
  let kept = 0;
  for (const { def } of alu.srcs) {
    if (isFree(def, block)) continue;
    if (!group.length && mayMove(def, block) && def.srcs.every((src) => isFree(src.def, block))) group.push(def);
    else kept += def.numComponents;
  }
  return kept < alu.numComponents ? [...group, alu] : undefined;
}

/** A position counts only the instructions that never move, so every move is forwards and a second run finds none. */
function delayIn(block: Block, positions: InstrMap<number>): boolean {
  const all = blockInstrs(block);
  let position = 0;
  for (const instr of all) positions.set(instr, mayMove(instr, block) ? position : position++);
  let changed = false;
  for (const user of all.reverse()) {
    if (user.kind !== "alu") continue;
    position = positions.get(user)!;
    for (const { def } of user.srcs) {
      if (!mayMove(def, block) || positions.get(def) === position) continue;
      for (const alu of delayable(def) ?? []) {
        moveInstr(alu, before(user));
        positions.set(alu, position);
        changed = true;
      }
    }
  }
  return changed;
}

/**
 * In loops, computes a vector just before its only use where that holds fewer registers, as when it is a uniform colour
 * scaled by a scalar. Drivers keep the order that they are given, and pick their register budget from its peak.
 *
 *     %a = fmul %colour, %x.xxx             %y = fpow …
 *     %y = fpow …                     →     %a = fmul %colour, %x.xxx
 *     ffma %b, %y.xxx, %a                   ffma %b, %y.xxx, %a
 */
export function optDelayVectors(shader: Shader): boolean {
  checkShader(shader);
  return rewriteFunctions(shader, (fn) => {
    let positions: InstrMap<number> | undefined;
    let changed = false;
    forEachBlock(fn, (block) => {
      if (!enclosingLoop(block)) return;
      positions ??= new InstrMap(fn);
      if (delayIn(block, positions)) changed = true;
    });
    return changed;
  });
}
