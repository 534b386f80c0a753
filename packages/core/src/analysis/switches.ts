import type { ConstValue } from "../alu/index.js";
import { phiSrc } from "../ir/edit.js";
import type { Def, Instr, PhiInstr } from "../ir/instr.js";
import { type Block, type CfList, type If, isEmptyList } from "../ir/nodes.js";
import { chaseAluSrc, chaseSrc, constValue, type Scalar, scalarsEqual } from "../ir/scalar.js";
import { blockPhis } from "../ir/walk.js";
import { blockOrder, dominatorTree } from "./dominance.js";

/** A branch of an `if`, and the values that start there. */
export interface SwitchCase {
  /** It may be empty. */
  readonly values: readonly ConstValue[];
  readonly isDefault: boolean;
  readonly body: CfList;
  /** Its end runs on into the next case, in which the phis after its `if` join the two ways in. */
  fallsThrough: boolean;
}

/** Ifs that a `switch` can stand for. A `break` in a case is still that of the loop around it. */
export interface Switch {
  readonly selector: Scalar;
  /** Exactly one is the default. The last is the last `else`; it may be empty, or have no way in. */
  readonly cases: readonly SwitchCase[];
  /** The blocks between the ifs. Apart from their phis and `tests`, they run before the switch. */
  readonly prelude: readonly Block[];
  /** What only served to choose a case, in the prelude and in the block before the switch. */
  readonly tests: readonly Instr[];
  /** What each phi of the prelude stands for inside the cases. */
  readonly aliases: ReadonlyMap<PhiInstr, Def>;
  /** The block after the switch. */
  readonly end: Block;
  /** The phis of `end`, and those after the other ifs that are used later, with what the end of each case gives them. */
  readonly results: readonly { readonly phi: PhiInstr; readonly values: readonly Def[] }[];
}

/** A condition that holds for `values` and, when there are `others`, for all that are not among those. */
interface Test {
  values: ConstValue[];
  others?: ConstValue[];
  /** It also holds whenever the condition before it does. */
  repeats?: boolean;
  selector?: Scalar;
}

function readTest(condition: Scalar, previous: Scalar | undefined, selector: Scalar | undefined): Test | undefined {
  const test: Test = { values: [], selector };
  const seen = new Set<Def>();
  const work: [Scalar, negated: boolean, into: ConstValue[]][] = [[condition, false, test.values]];
  while (work.length) {
    const [at, negated, into] = work.pop()!;
    const { op } = at.def;
    const outer = into === test.values;
    if (outer && !negated && previous && scalarsEqual(at, previous)) test.repeats = true;
    else if (op === "inot") work.push([chaseAluSrc(at, 0), !negated, into]);
    else if (op === (negated ? "iand" : "ior")) {
      // Walking shared terms again could take exponential time.
      if (seen.has(at.def)) return undefined;
      seen.add(at.def);
      work.push([chaseAluSrc(at, 1), negated, into], [chaseAluSrc(at, 0), negated, into]);
    } else if (op === (negated ? "ine" : "ieq")) {
      const sides = [chaseAluSrc(at, 0), chaseAluSrc(at, 1)];
      const [tested, fixed] = sides[1].def.op === "load_const" ? sides : sides.reverse();
      const value = constValue(fixed.def, fixed.component);
      test.selector ??= tested;
      if (value === undefined || tested.def.bitSize === 1 || !scalarsEqual(tested, test.selector)) return undefined;
      into.push(value);
    } else if (outer && !test.others && (op === "iand" || op === "ior" || op === "ieq" || op === "ine")) {
      test.others = [];
      work.push([at, !negated, test.others]);
    } else return undefined;
  }
  return test;
}

/** Whether a block, apart from its phis, is cheap and safe to run before the cases whose phis are `skipped`. */
function onlyTests(block: Block, skipped: ReadonlyMap<Def, Def>): boolean {
  for (let instr = block.first; instr; instr = instr.next) {
    if (instr.op === "phi" || instr.op === "load_const" || instr.op === "undef") continue;
    if (instr.kind !== "alu" || (instr.bitSize !== 1 && instr.op !== "mov")) return false;
    if (instr.srcs.some(({ def }) => skipped.has(def) || (def.op === "phi" && def.block === block))) return false;
  }
  return true;
}

function usedAfter(phi: PhiInstr, node: If): boolean {
  const order = blockOrder(node.fn);
  for (let use = phi.firstUse; use; use = use.nextUse) {
    const { user } = use;
    const block = (user.kind === "if" ? user.prev : user.op === "phi" ? use.tag : user.block) as Block;
    if (order.indexOf(block) > order.indexOf(node.elseList.last)) return true;
  }
  return false;
}

/** Whether a `break` or a `continue` leads out of a list to code that `block` dominates, and that can so use its phis. */
function jumpsBelow(list: CfList, block: Block): boolean {
  const order = blockOrder(block.fn);
  const end = order.indexOf(list.last);
  for (let i = order.indexOf(list.first); i <= end; i++) {
    const { last, succs } = order.blocks[i];
    const jumps = last?.op === "break" || last?.op === "continue";
    if (jumps && order.indexOf(succs[0]) > end && dominatorTree(block.fn).dominates(block, succs[0])) return true;
  }
  return false;
}

/** What a phi gets from each case. `positions` has the case before each block that joins two branches. */
function caseValues(phi: PhiInstr, count: number, positions: ReadonlyMap<Block, number>): Def[] {
  const given: Def[] = [];
  let def: Def = phi;
  while (def.op === "phi" && positions.has(def.block)) {
    const { thenList, elseList } = def.block.prev as If;
    const taken: Def = phiSrc(def, thenList.last)?.def ?? def;
    given[positions.get(def.block)!] = taken;
    const passed: Def | undefined = phiSrc(def, elseList.last)?.def;
    def = passed ?? taken;
    if (!passed) break;
  }
  return Array.from({ length: count }, (_, i) => given[i] ?? def);
}

/** SPIR-V's limit on the values of one switch. */
const MAX_VALUES = 16383;
/** Every result has a value for every case; this keeps their product from growing without bound. */
const MAX_RESULT_VALUES = 65536;

/**
 * Finds the switch that starts at an `if`, with at least two ifs in one of these forms:
 *
 *     if (x == 1) { A }  if (x == 2) { B }  if (x == 2 || x == 3) { C }  if (x != 1 && x != 2 && x != 3) { D }
 *     if (x == 1) { A } else { if (x == 2 || x == 3) { B } else { C } }
 *
 * It ends before the first `if` that does not fit, or, unless `fallThrough` is set, that an earlier case runs on into.
 * A result exists only from the switch's end on, so it also ends before a case that jumps to where one could be used.
 */
export function recoverSwitch(node: If, fallThrough = false): Switch | undefined {
  const isRow = isEmptyList(node.elseList);
  const after = (at: If): Block => (isRow ? (at.next as Block) : at.elseList.first);
  if (after(node).next?.kind !== "if") return undefined;
  const cases: SwitchCase[] = [];
  const prelude: Block[] = [];
  const aliases = new Map<PhiInstr, Def>();
  const positions = new Map<Block, number>();
  const dead = new Set<Instr | If>();
  /** For each value that has a case, whether it goes on to the later tests. */
  const taken = new Map<ConstValue, boolean>();
  /** The values that leave the end of the case before; `undefined` stands for the default. */
  let leaving: (ConstValue | undefined)[] = [];
  /** Once the default has a case, the values that it does not take. */
  let past: Set<ConstValue> | undefined;
  let selector: Scalar | undefined;
  let last = node;
  let kept = 0;
  /** The first block of the prelude with a phi that outlives the next case. */
  let outliving: Block | undefined;
  for (let at: Block["next"] = node; at?.kind === "if" && at.control === "none"; at = after(at).next) {
    const block = at.prev as Block;
    const join = at.next as Block;
    if (at !== node) {
      const fits = isRow ? isEmptyList(at.elseList) : !join.next && (join.last?.op ?? "phi") === "phi";
      if (!fits || !onlyTests(block, aliases) || (!isRow && block.first?.op === "phi")) break;
    }
    const test = readTest(chaseSrc(at.condition), leaving.length ? chaseSrc(last.condition) : undefined, selector);
    if (!test || (test.others && past) || taken.size + test.values.length + (test.others?.length ?? 0) > MAX_VALUES)
      break;
    const holds = new Set<ConstValue | undefined>(test.values);
    const falls = !!test.repeats || (leaving.length > 0 && leaving.every((value) => holds.has(value)));
    if (falls && !test.repeats) for (const value of leaving) holds.delete(value);
    const values = [...holds] as ConstValue[];
    if (values.some((value) => taken.get(value) || (past && !past.has(value)))) break;
    const others = test.others && new Set(test.others);
    const early = new Set(others && falls ? leaving : []);
    if (others && [...taken].some(([value, goesOn]) => goesOn && !others.has(value) && !early.has(value))) break;
    const phis = at === node ? [] : blockPhis(block);
    const later = phis.filter((phi) => usedAfter(phi, at)).length;
    kept += later;
    if (later) outliving ??= block;
    if (outliving && jumpsBelow(at.thenList, outliving)) break;
    if ((falls && (later || !fallThrough)) || kept * cases.length > MAX_RESULT_VALUES) break;

    for (const phi of phis) {
      const { def } = phiSrc(phi, last.elseList.last)!;
      aliases.set(phi, aliases.get(def as PhiInstr) ?? def);
    }
    if (at !== node) prelude.push(block);
    if (falls) cases[cases.length - 1].fallsThrough = true;
    const goesOn = isRow && at.thenList.last.last?.kind !== "jump";
    const fresh = values.filter((value) => !taken.has(value));
    if (!falls || !goesOn) leaving = [];
    for (const value of fresh) taken.set(value, goesOn);
    if (goesOn) for (const value of others ? [undefined, ...fresh] : fresh) leaving.push(value);
    positions.set(join, cases.length);
    cases.push({ values: fresh, isDefault: !!others, body: at.thenList, fallsThrough: false });
    dead.add(at);
    past ??= others;
    selector = test.selector;
    last = at;
  }
  if (cases.length < 2) return undefined;
  const values = [...(past ?? [])].filter((value) => !taken.has(value));
  cases.push({ values, isDefault: !past, body: last.elseList, fallsThrough: false });

  const tests: Instr[] = [];
  for (const block of [node.prev as Block, ...prelude].reverse()) {
    for (let instr = block.last; instr; instr = instr.prev) {
      let use = instr.firstUse;
      if (!use || instr.kind !== "alu" || instr.bitSize !== 1) continue;
      while (use && dead.has(use.user)) use = use.nextUse;
      if (use) continue;
      dead.add(instr);
      tests.push(instr);
    }
  }
  const end = (isRow ? last : node).next as Block;
  const phis = [...positions.keys()]
    .flatMap(blockPhis)
    .filter((phi) => phi.block === end || usedAfter(phi, isRow ? last : node));
  const results = phis.map((phi) => ({ phi, values: caseValues(phi, cases.length, positions) }));
  return { selector: selector!, cases, prelude, tests, aliases, end, results };
}
