import type { Def, IntrinsicInstr } from "../ir/instr.js";
import { type Block, nextBlock } from "../ir/nodes.js";
import type { ShaderFunction } from "../ir/shader.js";
import { cached, SHORTLISTS } from "./cache.js";

/** The instructions that many passes look for, in order. */
export interface Shortlists {
  readonly intrinsics: readonly IntrinsicInstr[];
  /** The values of several components. */
  readonly vectors: readonly Def[];
}

function gather(fn: ShaderFunction): Shortlists {
  const intrinsics: IntrinsicInstr[] = [];
  const vectors: Def[] = [];
  for (let block: Block | undefined = fn.body.first; block; block = nextBlock(block)) {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.kind === "intrinsic") intrinsics.push(instr);
      if (instr.numComponents > 1) vectors.push(instr as Def);
    }
  }
  return { intrinsics, vectors };
}

/** A function's shortlists, until it changes. Passes that find nothing to do then share one walk. */
export function shortlists(fn: ShaderFunction): Shortlists {
  return cached(fn, SHORTLISTS, fn.version, gather);
}
