import {
  type Block,
  type Def,
  firstUse,
  forEachBlock,
  type Instr,
  InstrMap,
  InstrSet,
  instrs,
  lastInstr,
  nextNode,
  nextUse,
  prevInstr,
  revision,
  type ShaderFunction,
  type Src,
  srcBlock,
  uses,
} from "@nir/core";
import { cachedAnalysis } from "./cache.js";
import { isRead, LiveSets, overwrittenRegister } from "./flow.js";

/**
 * Where each value may still be read by the lane that holds it. A `decl_reg` stands for what its register holds. A phi
 * reads its sources at the ends of their blocks, and an `if` its condition at the end of the block before it.
 */
export interface Liveness {
  /** What is live before a block's phis, in the order of the text. */
  liveIn(block: Block): Def[];
  /** What is live once a block has been left, in the order of the text. That includes what it hands to phis. */
  liveOut(block: Block): Def[];
  isLiveIn(def: Def, block: Block): boolean;
  isLiveOut(def: Def, block: Block): boolean;
  /** Whether a value is live just after an instruction. It takes time in proportion to the value's uses. */
  isLiveAfter(def: Def, instr: Instr): boolean;
  /** Whether a source is the last to read its value, so that the value's place is free once its user has read it. */
  isLastUse(src: Src): boolean;
  /** Whether two values, or two registers, cannot share one place, because one is written while the other is live. */
  interfere(a: Def, b: Def): boolean;
}

/** Whether a value can be live at the edge of a block. Most are not, and stay out of the sets. */
function leavesBlock(instr: Instr): boolean {
  for (let use = firstUse(instr as Def); use; use = nextUse(use))
    if (use.user.kind === "phi" || srcBlock(use) !== instr.block) return true;
  return false;
}

/** What happens to the live values as a block is walked from its end. */
export interface LiveEvents {
  /** The place just after an instruction has been reached. */
  at?(instr: Instr): void;
  /** A source is the last to read its value, which is live from here up. */
  read(src: Src): void;
  /** A value or a register is given its value here, and so is not live above. `wasLive` is false if nothing reads that. */
  written?(def: Def, wasLive: boolean): void;
}

export class LivenessAnalysis implements Liveness {
  readonly sets: LiveSets;
  private readonly positions: InstrMap<number>;
  private lastUses: Set<Src> | undefined = undefined;
  /** During `walkBack`, the values whose liveness is not what it is at the end of the block. */
  private readonly flipped: InstrSet;

  constructor(private readonly fn: ShaderFunction) {
    const all = instrs(fn);
    this.sets = new LiveSets(fn, all.filter(leavesBlock) as Def[]);
    this.positions = new InstrMap(fn);
    this.flipped = new InstrSet(fn);
    for (let i = 0; i < all.length; i++) this.positions.set(all[i], i);
  }

  /** Walks a block from its end, with every value and not only those of the sets. */
  walkBack(block: Block, events: LiveEvents): void {
    const { flipped } = this;
    const touched: Def[] = [];
    const setLive = (def: Def, live: boolean): boolean => {
      const wasLive = this.isLiveOut(def, block) !== flipped.has(def);
      if (wasLive === live) return wasLive;
      if (flipped.add(def)) touched.push(def);
      else flipped.delete(def);
      return wasLive;
    };
    const next = nextNode(block);
    if (next?.kind === "if" && !setLive(next.condition.def, true)) events.read(next.condition);
    for (let instr = lastInstr(block); instr; instr = prevInstr(instr)) {
      events.at?.(instr);
      const written = instr.numComponents ? (instr as Def) : overwrittenRegister(instr);
      const wasLive = written && setLive(written, false);
      if (written) events.written?.(written, wasLive!);
      if (instr.kind === "phi") continue;
      for (let i = instr.srcs.length - 1; i >= 0; i--) {
        const src = instr.srcs[i];
        if (isRead(src) && !setLive(src.def, true)) events.read(src);
      }
    }
    for (const def of touched) flipped.delete(def);
  }

  liveIn(block: Block): Def[] {
    const { sets } = this;
    return sets.universe.members(sets.liveIn(block)).map((number) => sets.defs[number]);
  }

  liveOut(block: Block): Def[] {
    const { sets } = this;
    return sets.universe.members(sets.liveOut(block)).map((number) => sets.defs[number]);
  }

  isLiveIn(def: Def, block: Block): boolean {
    return this.sets.has(this.sets.liveIn(block), def);
  }

  isLiveOut(def: Def, block: Block): boolean {
    return this.sets.has(this.sets.liveOut(block), def);
  }

  isLiveAfter(def: Def, instr: Instr): boolean {
    const { block } = instr;
    const here = this.positions.get(instr)!;
    // A block's phis are all written at once.
    const isBeside = def.kind === "phi" && instr.kind === "phi";
    if (def.block === block && this.positions.get(def)! > here && !isBeside) return false;
    // The next thing that happens to it decides.
    let nearest = Infinity;
    let live = this.isLiveOut(def, block);
    for (let use = firstUse(def); use; use = nextUse(use)) {
      const { user } = use;
      if (user.kind === "phi" || srcBlock(use) !== block) continue;
      const position = user.kind === "if" ? Number.MAX_VALUE : this.positions.get(user)!;
      if (position <= here || position > nearest || !(isRead(use) || overwrittenRegister(user as Instr))) continue;
      nearest = position;
      live = isRead(use);
    }
    return live;
  }

  isLastUse(src: Src): boolean {
    if (src.user.kind === "phi") return !this.isLiveIn(src.def, src.user.block);
    if (!this.lastUses) {
      const found = new Set<Src>();
      forEachBlock(this.fn, (block) => this.walkBack(block, { read: (last) => found.add(last) }));
      this.lastUses = found;
    }
    return this.lastUses.has(src);
  }

  interfere(a: Def, b: Def): boolean {
    const clobbers = (written: Def, other: Def): boolean =>
      written.op === "decl_reg"
        ? uses(written).some((use) => !isRead(use) && this.isLiveAfter(other, use.user as Instr))
        : this.isLiveAfter(other, written);
    return a !== b && (clobbers(a, b) || clobbers(b, a));
  }
}

export const livenessAnalysis: (fn: ShaderFunction) => LivenessAnalysis = /* @__PURE__ */ cachedAnalysis(
  revision,
  (fn) => new LivenessAnalysis(fn),
);

/** The liveness of a function's values and registers. It is cached, and holds until the function is edited. */
export function liveness(fn: ShaderFunction): Liveness {
  return livenessAnalysis(fn);
}
