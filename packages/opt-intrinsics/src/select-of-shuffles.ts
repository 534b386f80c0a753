import { type AluInstr, type Instr, type IntrinsicInstr, isPlain, type Src, singleUse } from "@nir/core";
import { replaceAlu } from "./replace.js";

function onlyShuffle(src: Src, sameLanes: ReadonlySet<Instr>): IntrinsicInstr<"shuffle"> | undefined {
  const { def } = src;
  return def.op === "shuffle" && isPlain(src) && singleUse(def) && sameLanes.has(def) ? def : undefined;
}

/**
 * `bcsel(c, shuffle(x, i), shuffle(x, j))` → `shuffle(x, bcsel(c, i, j))`
 *
 * `sameLanes` holds the intrinsics that ran with the lanes that are active at `select`.
 */
export function mergeShuffles(select: AluInstr, sameLanes: ReadonlySet<Instr>): boolean {
  const [condition, onTrue, onFalse] = select.srcs;
  const first = onlyShuffle(onTrue, sameLanes);
  const second = first && onlyShuffle(onFalse, sameLanes);
  if (!first || !second || !isPlain(condition) || condition.def.numComponents !== 1) return false;

  const [x, i] = first.srcs;
  const [y, j] = second.srcs;
  if (x.def !== y.def || i.def.bitSize !== j.def.bitSize) return false;
  replaceAlu(select, (b) => {
    // The flags describe the data, not the lane number.
    const { flags } = b;
    b.flags = 0;
    const lane = b.bcsel(condition, i, j);
    b.flags = flags;
    return b.shuffle(x, lane);
  });
  return true;
}
