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

/** A select keeps every bit. A multiply may flush a denormal or change a NaN, which only float arithmetic forgives. */
function isOnlyReadAsFloat(select: AluInstr): boolean {
  for (let use = firstUse(select); use; use = nextUse(use)) {
    const { user } = use;
    if (user.kind !== "alu" || user.info.inputs[user.srcs.indexOf(use)].type !== "float") return false;
  }
  return true;
}

/** `bcsel(load_front_face, a, -a)` → `fmul(load_front_face_fsign, a)`, given a select on `load_front_face`. */
export function multiplyByFaceSign(select: AluInstr): boolean {
  if (select.removed || select.bitSize !== 32 || !armsAreOpposite(select) || !isOnlyReadAsFloat(select)) return false;
  replaceAlu(select, (b) => b.fmul(b.loadFrontFaceFsign(), select.srcs[1]));
  return true;
}
