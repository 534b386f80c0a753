import {
  addPhiSrc,
  atStart,
  type Block,
  blockJump,
  blockPhis,
  type Cursor,
  cloneCf,
  type Def,
  definePass,
  foldContinueList,
  forEachBlock,
  forEachInstr,
  type If,
  type Instr,
  inlineBranch,
  insertCf,
  insertPhi,
  type Loop,
  nextNode,
  type PassDescriptor,
  phiSrc,
  prevNode,
  removeInstr,
  replaceInstr,
  resolveOptions,
  type Shader,
  type Src,
  setPhiSrc,
  setSrc,
  srcBlock,
  uses,
} from "@nir/core";
import { fitsTarget } from "../algebra/values.js";
import { checkShader } from "../require-core.js";
import { rewriteNodes } from "./tree.js";
import { type TripCount, tripCount } from "./trip-count.js";

export interface LoopUnrollOptions {
  /** The instructions that unrolling one loop may add. Default 0: only loops that come out no longer are unrolled. */
  readonly maxGrowth?: number;
  /** The same, for a loop that the source marked `unroll`. Default 4096. */
  readonly maxHintedGrowth?: number;
  /**
   * Unroll only the marked loops that count by a constant step to a constant bound, have no other exit, and hold no loop
   * that stays. The copies of any other keep most of their control flow, so it is left to the driver. Default `false`.
   */
  readonly onlyPlain?: boolean;
}

const MAX_TRIPS = 32;
const MAX_HINTED_TRIPS = 256;
const HINTED_GROWTH = 4096;
/** The labels, branches and merges that a loop and an `if` take in SPIR-V. */
const LOOP_OVERHEAD = 9;
const IF_OVERHEAD = 5;

/** The most trips that unroll within `maxGrowth` instructions, given that the counters, and what they alone decide, fold away. */
function affordableTrips(loop: Loop, maxGrowth: number): number {
  const known = new Set<Instr>();
  // The test for the exit is part of the loop's own overhead, and is counted again among the ifs below.
  let rolled = LOOP_OVERHEAD - IF_OVERHEAD;
  let each = 0;
  const isKnown = (def: Def): boolean => def.kind === "load_const" || known.has(def);
  const header = loop.body.first;
  const counts = (def: Def, phi: Def, depth: number): boolean =>
    def === phi ||
    def.kind === "load_const" ||
    (depth < 3 && def.kind === "alu" && def.srcs.every((src) => counts(src.def, phi, depth + 1)));
  forEachInstr(loop.body, (instr) => {
    if (instr.kind === "load_const" || instr.kind === "undef" || instr.kind === "jump") return;
    const first = instr.srcs[0]?.def;
    const isCarried = instr.kind === "phi" && instr.block === header;
    // A local array that only constants index leaves memory.
    const isLocal =
      instr.kind === "deref" && instr.mode === "function_temp" && instr.srcs.every((src, i) => !i || isKnown(src.def));
    if (isLocal || (isCarried && instr.srcs.every((src) => counts(src.def, instr, 0)))) known.add(instr);
    else if (
      instr.kind === "alu"
        ? instr.srcs.every((src) => isKnown(src.def))
        : instr.kind === "intrinsic" && first?.kind === "deref" && known.has(first)
    ) {
      if (instr.kind === "alu") known.add(instr);
    } else if (!isCarried) each++;
    rolled++;
  });
  forEachBlock(loop.body, (block) => {
    const node = nextNode(block);
    if (!node) return;
    rolled += IF_OVERHEAD;
    if (node.kind === "loop" || !isKnown(node.condition.def)) each += IF_OVERHEAD;
  });
  return each ? Math.floor((maxGrowth + rolled) / each) : Infinity;
}

/** Whether a loop is `for (i = a; i < b; i += c)`, with no other way out and no loop in it that repeats. */
function isPlain(loop: Loop, { condition }: If): boolean {
  const { last } = loop.body;
  const test = condition.def.op === "inot" ? condition.def.srcs[0].def : condition.def;
  const varying = (def: Def): Def | undefined => def.srcs.find((src) => src.def.kind !== "load_const")?.def;
  const counter = varying(test);
  const next = counter?.kind === "phi" && phiSrc(counter, last)!.def;
  let plain = next && (next.op === "iadd" || next.op === "isub") && varying(next) === counter;
  forEachBlock(loop.body, (block) => {
    const node = nextNode(block);
    if (blockJump(block)?.op === "return" || (node?.kind === "loop" && node.body.first.preds.length > 1)) plain = false;
  });
  return plain && test.op !== "ieq" && test.op !== "ine" && nextNode(loop).preds.length === 1;
}

/** The loop's values that are used after it, each with those uses. */
function survivors(loop: Loop): [Def, Src[]][] {
  const inside = new Set<Block>();
  const found: [Def, Src[]][] = [];
  forEachBlock(loop.body, (block) => inside.add(block));
  forEachInstr(loop.body, (instr) => {
    const outside = uses(instr as Def).filter((use) => !inside.has(srcBlock(use)));
    if (outside.length) found.push([instr as Def, outside]);
  });
  return found;
}

/**
 * Makes every value that outlives the loop pass through a phi at its exit, where each copy can then add its own.
 * Returns `false`, and does nothing, if one is a pointer, or would keep a phi that the target lacks.
 */
function closeOver(loop: Loop): boolean {
  const exit = nextNode(loop);
  const all = survivors(loop);
  if (all.some(([def]) => def.kind === "deref" || (exit.preds.length > 1 && !fitsTarget(def)))) return false;
  for (const [def, outside] of all) {
    const phi = insertPhi(exit, def.numComponents, def.bitSize);
    for (const use of outside) setSrc(use, phi);
    for (const pred of exit.preds) addPhiSrc(phi, pred, def);
  }
  return true;
}

/** Peels every full iteration into the loop's own body, which then ends at the exit and so runs once. */
function unroll(loop: Loop, { count, exit }: TripCount): void {
  const { body, fn } = loop;
  // A `continue` that ends the body says nothing, but its copies would start the loop again.
  const last = blockJump(body.last);
  if (last) removeInstr(last);
  const after = nextNode(loop);
  const phis = blockPhis(body.first);
  const results = blockPhis(after);
  const breaks = after.preds.map((from) => ({ from, values: results.map((phi) => phiSrc(phi, from)!.def) }));
  const leaving = blockJump(exit.thenList.last)?.op === "break" ? "thenList" : "elseList";
  const staying = leaving === "thenList" ? "elseList" : "thenList";
  let carried = phis.map((phi) => phiSrc(phi, prevNode(loop))!.def);
  const copies = [];
  for (let i = 0; i < count; i++) {
    const values = new Map<Def, Def>(phis.map((phi, j) => [phi, carried[j]]));
    const blocks = new Map<Block, Block>();
    copies.push({ fragment: cloneCf(body, fn, { values, blocks }), values, blocks });
    carried = phis.map((phi) => phiSrc(phi, body.last)!.def).map((def) => values.get(def) ?? def);
  }
  let cursor: Cursor = atStart(body.first);
  for (const { fragment, values, blocks } of copies) {
    cursor = insertCf(cursor, fragment);
    for (const edge of breaks) {
      for (const [j, def] of edge.values.entries())
        setPhiSrc(results[j], blocks.get(edge.from)!, values.get(def) ?? def);
    }
  }
  for (let j = 0; j < phis.length; j++) replaceInstr(phis[j], carried[j]);
  const passed = copies.map(({ blocks }) => blocks.get(exit.thenList.first)!.list.owner as If);
  inlineBranch(exit, exit[leaving]);
  // A copy may follow a jump, if the branch that stays in the loop ends in one.
  for (const copy of passed.reverse()) inlineBranch(copy, copy[staying]);
}

/**
 * Unrolls the loops whose number of iterations constants decide, within a budget. One that the source marked
 * `dont_unroll` stays. It leaves a loop that runs once, which `optLoops` removes, and copies that `optSimplify` folds.
 */
export function optLoopUnroll(shader: Shader, options?: LoopUnrollOptions): boolean {
  checkShader(shader);
  const { maxGrowth, maxHintedGrowth, onlyPlain } = resolveOptions(optLoopUnrollPass, options);
  return unrollLoops(shader, maxGrowth, maxHintedGrowth, onlyPlain);
}

export function unrollLoops(
  shader: Shader,
  maxGrowth = 0,
  maxHintedGrowth = HINTED_GROWTH,
  onlyPlain = false,
): boolean {
  return rewriteNodes(shader, (loop) => {
    if (loop.kind !== "loop" || loop.control === "dont_unroll") return false;
    const hinted = loop.control === "unroll";
    if (onlyPlain && !hinted) return false;
    // A `continue` keeps the list, and so the loop, in place.
    if (onlyPlain && foldContinueList(loop)) return true;
    const trips = tripCount(loop, hinted ? MAX_HINTED_TRIPS : MAX_TRIPS);
    if (!trips || (onlyPlain && !isPlain(loop, trips.exit))) return false;
    if (trips.count > affordableTrips(loop, hinted ? maxHintedGrowth : maxGrowth) || !closeOver(loop)) return false;
    unroll(loop, trips);
    loop.control = "none";
    return true;
  });
}

export const optLoopUnrollPass: PassDescriptor<LoopUnrollOptions> = /* @__PURE__ */ definePass<LoopUnrollOptions>({
  name: "opt-loop-unroll",
  summary: "Unroll loops with a constant number of iterations",
  options: {
    maxGrowth: { type: "integer", default: 0, min: 0, summary: "The instructions that unrolling a loop may add" },
    maxHintedGrowth: { type: "integer", default: HINTED_GROWTH, min: 0, summary: "The same, for a loop marked unroll" },
    onlyPlain: { type: "boolean", default: false, summary: "Only plain counted loops marked unroll" },
  },
  run: optLoopUnroll,
});
