// Tells whether the untested code of two shaders is the same. Each piece is described by text in which its operands, and
// the conditions that lead to it, stand as numbers; equal texts get equal numbers.
import {
  type Block,
  blockInstrs,
  blockPhis,
  type Def,
  type Instr,
  nextNode,
  phiSrc,
  prevBlock,
  type Src,
  type Variable,
} from "@nir/core";
import { isLocal } from "./flow.js";
import type { Untested } from "./untested.js";

/** An unreached block, or a select with an arm that was never chosen. */
export type Piece = Block | Instr;

/** Fields that have no meaning, or that a writer may change without changing what a shader does. */
const IGNORED = new Set(["name", "origin", "annotations"]);

class Numbering {
  private readonly texts = new Map<string, number>();
  private readonly objects = new Map<object, number>();

  of(...parts: unknown[]): number {
    const text = parts.join(" ");
    if (!this.texts.has(text)) this.texts.set(text, this.texts.size);
    return this.texts.get(text)!;
  }

  /** Plain data, such as a type or the indices of an intrinsic. What a pointer leads to is left to the casts that follow it. */
  ofData(data: unknown): number {
    if (typeof data !== "object" || !data) return this.of(typeof data, data);
    if (!this.objects.has(data)) {
      this.objects.set(data, this.of("itself"));
      const isPointer = "kind" in data && data.kind === "pointer";
      const fields = isPointer ? [] : Object.entries(data).filter(([key, it]) => it !== undefined && !IGNORED.has(key));
      this.objects.set(data, this.of("data", ...fields.map(([key, it]) => `${key}:${this.ofData(it)}`).sort()));
    }
    return this.objects.get(data)!;
  }
}

/** Counts how often each key has been met. */
class Tally<Key> {
  private readonly counts = new Map<Key, number>();

  of(key: Key): number {
    return this.counts.get(key) ?? 0;
  }

  next(key: Key): number {
    this.counts.set(key, this.of(key) + 1);
    return this.of(key);
  }
}

class Description {
  /** For each live instruction, a number for all of it but its sources. */
  private readonly heads = new Map<Instr, number>();
  /** And one for it with its sources, and theirs in turn. */
  readonly shapes = new Map<Instr, number>();
  private readonly variables = new Map<Variable, number>();
  private readonly namesakes = new Tally<number>();

  constructor(
    private readonly untested: Untested,
    private readonly numbers: Numbering,
  ) {
    const { flow } = untested;
    const writes = new Tally<Variable | "any">();
    for (const block of flow.blocks) {
      for (const instr of blockInstrs(block).filter((it) => untested.isLive(it))) {
        // What an access means depends on the writes that come before it.
        const accessed = [...flow.read(instr), ...flow.written(instr)];
        const isOrdered = flow.hasEffect(instr) || (instr.kind === "intrinsic" && instr.info.memory !== "none");
        const moment = accessed.length ? accessed.map((it) => writes.of(it)) : isOrdered && writes.of("any");
        for (const variable of flow.written(instr)) writes.next(variable);
        if (flow.hasEffect(instr)) writes.next("any");
        const head = numbers.of(instr.op, instr.numComponents, instr.bitSize, moment, this.particulars(instr));
        this.heads.set(instr, head);
        this.shapes.set(
          instr,
          this.combine(instr, (def) => this.shapes.get(def)),
        );
      }
    }
  }

  /**
   * Numbers the untested pieces. `rest` covers what only they can see of the code that was reached. `identify` numbers a
   * value that was tested, and so need not be computed in the same way on both sides.
   */
  pieces(identify: (def: Def, shape: number) => number): { pieces: Map<Piece, number>; rest: number } {
    const { untested, numbers } = this;
    const labels = new Map<Instr, number>();
    const label = (def: Def): number | undefined =>
      labels.get(def) ?? (untested.isTested(def) ? identify(def, this.shapes.get(def)!) : undefined);
    const source = ({ def, swizzle }: Src): string => `${label(def)}.${swizzle}`;
    const rest: number[] = [];
    for (const instr of this.shapes.keys()) {
      if (untested.isTested(instr) && instr.kind !== "load_const" && instr.op !== "deref_var") continue;
      labels.set(instr, this.combine(instr, label));
      if (untested.footprint.blocks.has(instr.block) && untested.flow.written(instr).length)
        rest.push(labels.get(instr)!);
    }
    for (const instr of labels.keys()) {
      if (instr.kind === "phi") rest.push(numbers.of(labels.get(instr), ...instr.srcs.map(source).sort()));
      if (instr.op === "load_param")
        for (const { def } of untested.flow.argumentsOf(instr)) rest.push(numbers.of(labels.get(instr), label(def)));
    }
    const pieces = new Map<Piece, number>();
    for (const [select, arm] of untested.selects)
      pieces.set(
        select,
        numbers.of("select", label(select as Def), arm, source(select.srcs[0]), source(select.srcs[arm])),
      );
    for (const block of untested.blocks) {
      const { owner } = block.list;
      const way = owner?.kind === "if" && `${source(owner.condition)} ${owner.thenList === block.list}`;
      const before = prevBlock(block);
      const around = owner && owner.kind !== "function" ? pieces.get(nextNode(owner).list.first) : block.fn.name;
      const code = blockInstrs(block).flatMap((instr) => labels.get(instr) ?? []);
      const phis = block.succs.flatMap(blockPhis).filter((phi) => untested.isLive(phi));
      const handed = phis.map((phi) => source(phiSrc(phi, block)!));
      const place = [owner?.kind, way, around, before && pieces.get(before)];
      pieces.set(block, numbers.of("block", ...place, ...code, "then", ...handed));
    }
    return { pieces, rest: numbers.of(...rest.sort()) };
  }

  private combine(instr: Instr, numberOf: (def: Def) => number | undefined): number {
    // A phi's sources may come later, so they are described apart from it.
    const srcs = instr.kind === "phi" ? [] : instr.srcs.map(({ def, swizzle }) => `${numberOf(def)}.${swizzle}`);
    return this.numbers.of(this.heads.get(instr), ...srcs);
  }

  private particulars(instr: Instr): unknown {
    const { numbers } = this;
    if (instr.kind === "load_const") return instr.values;
    if (instr.kind === "call") return instr.callee.name;
    if (instr.kind === "phi") return this.namesakes.next(numbers.of("phi", instr.numComponents, instr.bitSize));
    if (instr.kind === "tex") return [numbers.ofData(instr.params), ...instr.srcs.map(({ kind }) => kind)];
    if (instr.kind === "intrinsic")
      return [numbers.ofData(instr.indices), instr.op === "load_param" && instr.block.fn.name];
    if (instr.op === "deref_cast") return [instr.mode, numbers.ofData(instr.type), numbers.ofData(instr.layout)];
    if (instr.op === "deref_struct") return instr.member;
    return instr.op === "deref_var" && this.variable(instr.variable);
  }

  private variable(variable: Variable): number {
    if (!this.variables.has(variable)) {
      const { numbers } = this;
      const declared = numbers.ofData(variable);
      const isOwn = isLocal(variable.mode) || variable.mode === "shared";
      const named = numbers.of(declared, isOwn && variable.name);
      this.variables.set(variable, numbers.of(named, isOwn && this.namesakes.next(named)));
    }
    return this.variables.get(variable)!;
  }
}

/** The pieces on each side that have no twin on the other. */
function withoutTwins(sides: readonly ReturnType<Description["pieces"]>[]): Set<Piece> {
  const lonely = new Set<Piece>();
  for (const [side, { pieces, rest }] of sides.entries()) {
    const other = sides[1 - side];
    const [offered, taken] = [new Tally<number>(), new Tally<number>()];
    for (const number of other.pieces.values()) offered.next(number);
    for (const [piece, number] of pieces) {
      // Lowerings guard their edge cases with selects, which the first shader has no need to match.
      if (side === 1 && piece.kind !== "block") continue;
      if (rest !== other.rest || taken.next(number) > offered.of(number)) lonely.add(piece);
    }
  }
  return lonely;
}

/**
 * The untested pieces of two versions of one stage that are not alike in both. Where they use a tested value that the two
 * compute in different ways, `historyOf` is asked for a hash of what that value was in some trials.
 */
export function differingPieces(
  first: Untested,
  second: Untested,
  historyOf: (def: Def) => number | undefined,
): Set<Piece> {
  const numbers = new Numbering();
  const sides = [first, second].map((untested) => new Description(untested, numbers));
  const shapes = sides.map((side) => new Set(side.shapes.values()));
  let usesRewritten = false;
  const compare = (rewritten: (def: Def, side: number) => number): Set<Piece> =>
    withoutTwins(
      sides.map((it, side) => it.pieces((def, shape) => (shapes[1 - side].has(shape) ? shape : rewritten(def, side)))),
    );
  const certain = compare(() => {
    usesRewritten = true;
    return numbers.of("rewritten");
  });
  if (certain.size || !usesRewritten) return certain;
  return compare((def, side) => numbers.of("history", historyOf(def) ?? `none on side ${side}`));
}
