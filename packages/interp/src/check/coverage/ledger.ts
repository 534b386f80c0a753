// Keeps what the trials of a check have reached, and says what is left.
import { type Block, blockInstrs, type Def, type Shader, type SourceLocation, type SpecValues } from "@nir/core";
import type { Inputs } from "../../inputs/format.js";
import type { Coverage, UnreachedCode } from "../result.js";
import type { Contest, Trial } from "../trial.js";
import { differingPieces, type Piece } from "./alike.js";
import { Feasibility } from "./feasible.js";
import { branchOf, Flow } from "./flow.js";
import { Footprint } from "./meter.js";
import { EQUAL, GREATER, isSelect } from "./thresholds.js";
import { Untested } from "./untested.js";

/** How many trials are run again to tell which rewritten values are the same on both sides. */
const HISTORY_TRIALS = 4;

/** One stage of one of the two versions. */
export class Territory {
  readonly flow: Flow;
  private known: Feasibility | undefined = undefined;

  constructor(
    shader: Shader,
    /** 0 for the first version, and 1 for the second. */
    readonly side: number,
    private readonly spec: SpecValues,
    private readonly open: ReadonlySet<number>,
  ) {
    this.flow = new Flow(shader);
  }

  get feasibility(): Feasibility {
    this.known ??= new Feasibility(this.flow, this.spec, (id) => this.open.has(id));
    return this.known;
  }
}

function linesOf(piece: Piece): SourceLocation[] {
  const isBlock = piece.kind === "block";
  const own = (isBlock ? blockInstrs(piece) : [piece]).flatMap(({ origin }) => origin ?? []);
  const guard = isBlock ? branchOf(piece)?.origin : undefined;
  const origins = own.length || !guard ? own : [guard];
  return [...new Map(origins.map((origin) => [`${origin.line} ${origin.file}`, origin])).values()];
}

export class Ledger {
  /** What conclusive trials reached, in both versions. */
  readonly reached = new Footprint();
  readonly territories: readonly Territory[];
  private readonly witnesses: Inputs[] = [];

  /** `open` holds the specialisation ids that trials may change. */
  constructor(
    private readonly contest: Contest,
    spec: SpecValues,
    open: ReadonlySet<number>,
  ) {
    this.territories = contest.sides.flatMap((shaders, side) =>
      shaders.map((it) => new Territory(it, side, spec, open)),
    );
  }

  /** Returns whether the trial counts and reached a block that none before it did. */
  record({ outcome, inputs, footprints }: Trial): boolean {
    if (outcome.kind === "inconclusive" && !outcome.isSilent) return false;
    const isNew = footprints.reduce((count, footprint) => count + this.reached.add(footprint), 0) > 0;
    if (isNew) this.witnesses.unshift(inputs);
    else if (this.witnesses.length < HISTORY_TRIALS) this.witnesses.push(inputs);
    return isNew;
  }

  report(): { before: Coverage; after: Coverage } {
    const stages = this.territories.length / 2;
    const differing = new Set<Piece>();
    let history: Map<Def, number> | undefined;
    const historyOf = (def: Def): number | undefined => {
      history ??= this.contest.historyOf(this.witnesses.slice(0, HISTORY_TRIALS));
      return history.get(def);
    };
    for (let stage = 0; stage < stages; stage++) {
      const pair = [this.territories[stage], this.territories[stages + stage]];
      if (pair.every((it) => !this.missing(it).length) && !this.hasOneSidedSelect(pair[0])) continue;
      const [first, second] = pair.map(({ flow, feasibility }) => new Untested(flow, this.reached, feasibility));
      for (const piece of differingPieces(first, second, historyOf)) differing.add(piece);
    }
    const [before, after] = [0, 1].map((side) => this.coverageOf(side, differing));
    return { before, after };
  }

  /** The blocks that were not reached, and are not shown to be unreachable. */
  missing(territory: Territory): Block[] {
    return territory.flow.blocks.filter(
      (block) => !this.reached.blocks.has(block) && territory.feasibility.mayRun(block),
    );
  }

  private hasOneSidedSelect({ flow }: Territory): boolean {
    return [...this.reached.orders.keys()].some(
      (alu) =>
        isSelect(alu) && alu.block.fn.shader === flow.shader && this.reached.ordersAt(alu, 0) !== (EQUAL | GREATER),
    );
  }

  private coverageOf(side: number, differing: ReadonlySet<Piece>): Coverage {
    const territories = this.territories.filter((it) => it.side === side);
    const all = territories.flatMap(({ flow }) => flow.blocks);
    const reached = all.filter((block) => this.reached.blocks.has(block));
    const missing = territories.flatMap((it) => this.missing(it));
    const count = (counts: (block: Block) => unknown): Coverage["blocks"] => {
      const { length } = reached.filter(counts);
      return { reached: length, total: length + missing.filter(counts).length };
    };
    const numbers = new Map<Block, number>();
    for (const [i, block] of all.entries())
      numbers.set(block, all[i - 1]?.fn === block.fn ? numbers.get(all[i - 1])! + 1 : 0);
    const selects = [...differing].filter((piece) => piece.kind !== "block" && numbers.has(piece.block));
    const unreached = [...missing, ...selects].map((piece): UnreachedCode => {
      const block = piece.kind === "block" ? piece : piece.block;
      const stage = territories.length > 1 ? `the ${block.fn.shader.stage} shader's ` : "";
      const what = `${piece === block ? "" : "an arm of a select in "}block b${numbers.get(block)} of ${stage}${block.fn.name}`;
      return { what, lines: linesOf(piece), differs: differing.has(piece) };
    });
    const unreachableBlocks = all.length - reached.length - missing.length;
    return { blocks: count(() => true), branches: count(branchOf), unreachableBlocks, unreached };
  }
}
