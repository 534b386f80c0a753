import { type AluInstr, constValue, type Def, type Instr, isPlain } from "@nir/core";
import { replaceAlu } from "./replace.js";

/** The lane that lane `j` of a quad reads, if `def` is a quad read of a known lane. */
function laneRead(def: Def, j: number): number | undefined {
  switch (def.op) {
    case "quad_broadcast": {
      const index = constValue(def.srcs[1].def);
      return index === undefined ? undefined : Number(BigInt(index) & 3n);
    }
    case "quad_swap_horizontal":
      return j ^ 1;
    case "quad_swap_vertical":
      return j ^ 2;
    case "quad_swap_diagonal":
      return 3 - j;
    case "quad_swizzle_amd":
      return (def.indices.swizzleMask >> (2 * j)) & 3;
    default:
      return undefined;
  }
}

/** The four values that a tree of three of `root`'s operator joins. Any such tree is balanced or a chain. */
function fourOperands(root: AluInstr): Def[] | undefined {
  const operands: Def[] = [root];
  for (let joins = 0; joins < 3; joins++) {
    const at = operands.findIndex((def) => def.op === root.op);
    if (at < 0 || !operands[at].srcs.every(isPlain)) return undefined;
    const [a, b] = operands[at].srcs;
    operands.splice(at, 1, a.def, b.def);
  }
  return operands;
}

function everyLaneReadsAll(reads: readonly Def[]): boolean {
  for (let j = 0; j < 4; j++) {
    let seen = 0;
    for (const read of reads) {
      const lane = laneRead(read, j);
      if (lane !== undefined) seen |= 1 << lane;
    }
    if (seen !== 0b1111) return false;
  }
  return true;
}

/**
 * An `iand` or `ior` of one boolean as each lane of the quad has it → `quad_vote_all` or `quad_vote_any`.
 *
 * `sameLanes` holds the intrinsics that ran with the lanes that are active at `root`.
 */
export function formQuadVote(root: AluInstr, sameLanes: ReadonlySet<Instr>): boolean {
  if (root.bitSize !== 1 || root.numComponents !== 1 || sameLanes.size < 4) return false;
  const reads = fourOperands(root);
  if (!reads || !everyLaneReadsAll(reads)) return false;
  const value = reads[0].srcs[0].def;
  if (!reads.every((read) => read.srcs[0].def === value && sameLanes.has(read))) return false;
  replaceAlu(root, (b) => (root.op === "iand" ? b.quadVoteAll(value) : b.quadVoteAny(value)));
  return true;
}
