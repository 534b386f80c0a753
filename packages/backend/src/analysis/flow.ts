import {
  type Block,
  BlockMap,
  blockOrder,
  blockPhis,
  type Def,
  heldShape,
  type Instr,
  InstrMap,
  lastInstr,
  nextNode,
  prevInstr,
  type ShaderFunction,
  type Src,
} from "@nir/core";
import { type NumberSet, Universe, union } from "./sets.js";

/** The register that an instruction gives a wholly new value, if it does. */
export function overwrittenRegister(instr: Instr): Def | undefined {
  if (instr.op !== "store_reg") return undefined;
  const register = instr.srcs[1].def;
  return instr.indices.writeMask === (1 << heldShape(register).numComponents) - 1 ? register : undefined;
}

/** Whether a source needs what its value or register holds. The register of a store only says where to write. */
export function isRead(src: Src): boolean {
  const { user } = src;
  return user.kind !== "intrinsic" || user.op !== "store_reg" || src !== user.srcs[1];
}

/** Where some of a function's values and registers are live, as sets of their positions in `defs`. */
export class LiveSets {
  readonly universe: Universe;
  private readonly numbers: InstrMap<number>;
  private readonly starts: BlockMap<NumberSet>;
  private readonly ends: BlockMap<NumberSet>;
  /** What the phis of each block's successor take from it. */
  private readonly handedOn: BlockMap<Def[]>;

  /** The sets share the most when `defs` are in the order of the text. */
  constructor(
    fn: ShaderFunction,
    readonly defs: readonly Def[],
  ) {
    this.universe = new Universe(defs.length);
    this.numbers = new InstrMap(fn);
    this.starts = new BlockMap(fn);
    this.ends = new BlockMap(fn);
    this.handedOn = new BlockMap(fn);
    for (let i = 0; i < defs.length; i++) this.numbers.set(defs[i], i);
    const { blocks } = blockOrder(fn);
    for (const block of blocks) {
      for (const phi of blockPhis(block)) {
        for (const { pred, def } of phi.srcs) if (!this.handedOn.get(pred)?.push(def)) this.handedOn.set(pred, [def]);
      }
    }
    while (this.sweep(blocks));
  }

  /** Only a back edge reads a set before this sweep makes it, so another is needed only if a loop header's set grew. */
  private sweep(blocks: readonly Block[]): boolean {
    let again = false;
    for (let i = blocks.length - 1; i >= 0; i--) {
      const block = blocks[i];
      let live: NumberSet = 0;
      for (const succ of block.succs) live = union(live, this.liveIn(succ));
      live = this.withAll(live, this.handedOn.get(block) ?? []);
      this.ends.set(block, live);
      live = this.walkBack(block);
      const { owner } = block.list;
      if (owner?.kind === "loop" && owner.body.first === block)
        again ||= union(this.liveIn(block), live) !== this.liveIn(block);
      this.starts.set(block, live);
    }
    return again;
  }

  numberOf(def: Instr): number | undefined {
    return this.numbers.get(def);
  }

  /** What is live before a block's phis. Their sources are read at the ends of its predecessors. */
  liveIn(block: Block): NumberSet {
    return this.starts.get(block) ?? 0;
  }

  /** What is live after a block, and after the test of an `if` that follows it. */
  liveOut(block: Block): NumberSet {
    return this.ends.get(block) ?? 0;
  }

  has(set: NumberSet, def: Def): boolean {
    const number = this.numbers.get(def);
    return number !== undefined && this.universe.has(set, number);
  }

  with(set: NumberSet, def: Def): NumberSet {
    const number = this.numbers.get(def);
    return number === undefined ? set : this.universe.with(set, number);
  }

  withAll(set: NumberSet, defs: readonly Def[]): NumberSet {
    let all = set;
    for (let i = 0; i < defs.length; i++) all = this.with(all, defs[i]);
    return all;
  }

  /** Goes from a block's end to its start, tells `visit` what is live after each instruction, and gives what is live in. */
  walkBack(block: Block, visit?: (instr: Instr, liveAfter: NumberSet) => void): NumberSet {
    const next = nextNode(block);
    let live = this.liveOut(block);
    if (next?.kind === "if") live = this.with(live, next.condition.def);
    for (let instr = lastInstr(block); instr; instr = prevInstr(instr)) {
      visit?.(instr, live);
      const written = this.numbers.get(overwrittenRegister(instr) ?? instr);
      if (written !== undefined) live = this.universe.without(live, written);
      if (instr.kind === "phi") continue;
      for (let i = 0, { srcs } = instr; i < srcs.length; i++) if (isRead(srcs[i])) live = this.with(live, srcs[i].def);
    }
    return live;
  }
}
