import {
  type AluInstr,
  bitsToFloat,
  chaseAluSrc,
  chaseSrc,
  firstUse,
  nextUse,
  type Scalar,
  scalarsEqual,
} from "@nir/core";
import { replaceAlu } from "./replace.js";

function isFnegOf(a: Scalar, b: Scalar): boolean {
  return a.def.op === "fneg" && scalarsEqual(chaseAluSrc(a, 0), b);
}

function floatValue({ def, component }: Scalar): number {
  return def.kind === "load_const" ? bitsToFloat(def.values[component], 32) : Number.NaN;
}

function armsAreOpposite({ srcs, numComponents }: AluInstr): boolean {
  for (let i = 0; i < numComponents; i++) {
    const a = chaseSrc(srcs[1], i);
    const b = chaseSrc(srcs[2], i);
    if (!isFnegOf(a, b) && !isFnegOf(b, a) && floatValue(a) !== -floatValue(b)) return false;
  }
  return true;
}

function onlyMoves({ op, info }: AluInstr): boolean {
  return op === "mov" || op === "bcsel" || info.family === "vec";
}

/**
 * A select keeps every bit. A multiply may flush a denormal or change a NaN, which only float arithmetic forgives.
 * `known` has the answers so far, so that many selects in front of one long chain of moves take linear time.
 */
function isOnlyReadAsFloat(select: AluInstr, known: Map<AluInstr, boolean>): boolean {
  const path = [{ value: select, use: firstUse(select) }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const { value, use } = top;
    if (!use) {
      known.set(value, true);
      path.pop();
      continue;
    }
    top.use = nextUse(use);
    const { user } = use;
    if (user.kind === "alu") {
      if (known.get(user) || user.info.inputs[user.srcs.indexOf(use)].type === "float") continue;
      if (onlyMoves(user) && !known.has(user)) {
        path.push({ value: user, use: firstUse(user) });
        continue;
      }
    }
    for (const step of path) known.set(step.value, false);
    return false;
  }
  return true;
}

/** `bcsel(load_front_face, a, -a)` → `fmul(load_front_face_fsign, a)`, given the selects on `load_front_face`. */
export function multiplyByFaceSign(selects: readonly AluInstr[]): boolean {
  const known = new Map<AluInstr, boolean>();
  let changed = false;
  // Last first: a select that has become a multiply ends the search from those that feed it.
  for (const select of selects.toReversed()) {
    if (select.removed || select.bitSize !== 32 || !armsAreOpposite(select) || !isOnlyReadAsFloat(select, known))
      continue;
    replaceAlu(select, (b) => b.fmul(b.loadFrontFaceFsign(), select.srcs[1]));
    changed = true;
  }
  return changed;
}
