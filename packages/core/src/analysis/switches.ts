import type { ConstValue } from "../alu/index.js";
import { phiSrc } from "../ir/edit.js";
import type { Def, Instr, PhiInstr } from "../ir/instr.js";
import { type Block, type If, isEmptyList, type Loop } from "../ir/nodes.js";
import { chaseAluSrc, chaseSrc, constValue, type Scalar, scalarsEqual } from "../ir/scalar.js";
import { blockOrder } from "./dominance.js";

/** The nodes from `first` to `last`, which are in one list, and the values that start there. */
export interface SwitchCase {
  /** It may be empty. */
  readonly values: readonly ConstValue[];
  readonly isDefault: boolean;
  readonly first: Block;
  readonly last: Block;
  /** Its end runs on into the next case. */
  readonly fallsThrough: boolean;
  /** `first`, or where the case before falls into this one, the block whose phis join the two ways in. */
  readonly entry: Block;
}

/** Control flow that a `switch` can stand for. The block after the recovered node is where it ends. */
export interface Switch {
  readonly selector: Scalar;
  /** Exactly one is the default. The last is what follows the tests; it may have no way in. */
  readonly cases: readonly SwitchCase[];
  /** Blocks outside the cases. Apart from their phis and `tests`, they run before the switch. */
  readonly prelude: readonly Block[];
  /** What only served to choose a case, in the prelude and in the block before the switch. */
  readonly tests: readonly Instr[];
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
    } else if (outer && !test.others && /^i(and|or|eq|ne)$/.test(op)) {
      test.others = [];
      work.push([at, !negated, test.others]);
    } else return undefined;
  }
  return test;
}

/** Whether a block, apart from its phis, is cheap and safe to run early. */
function onlyTests(block: Block): boolean {
  for (let instr = block.first; instr; instr = instr.next) {
    const cheap = instr.kind === "alu" ? instr.bitSize === 1 || instr.op === "mov" : !instr.srcs.length;
    if (instr.op !== "phi" && (!cheap || !instr.numComponents || instr.kind === "intrinsic")) return false;
  }
  return true;
}

/** Whether the phis of the block before `node` serve only its then branch and the phis after it. */
function phisStayIn(node: If): boolean {
  const order = blockOrder(node.fn);
  for (let phi = (node.prev as Block).first; phi?.op === "phi"; phi = phi.next) {
    for (let use = phi.firstUse; use; use = use.nextUse) {
      const { user } = use;
      const at = order.indexOf((user.kind === "if" ? user.prev : user.op === "phi" ? use.tag : user.block) as Block);
      if (at < order.indexOf(node.thenList.first) || at > order.indexOf(node.elseList.last)) return false;
    }
  }
  return true;
}

/**
 * Finds the switch that a node stands for, in one of two forms:
 *
 *     loop { if (x == 1) { A; break }  if (x == 2) { B }  if (x == 2 || x == 3) { C; break }  D; break }
 *     if (x == 1) { A } else { if (x == 2 || x == 3) { B } else { C } }
 *
 * In the first, the loop must not repeat, and its `break`s are the switch's. In the second, a case leaves by its end:
 * ask `switchResult` what the phis after it get. Whatever does not fit the form is left inside the last case, as is
 * everything from the first case that falls through unless `fallThrough` is set.
 */
export function recoverSwitch(node: If | Loop, fallThrough = false): Switch | undefined {
  const isLoop = node.kind === "loop";
  if (isLoop && (node.continueList || node.body.first.preds.length > 1)) return undefined;
  const cases: SwitchCase[] = [];
  const prelude: Block[] = [];
  const dead = new Set<Instr | If>();
  const taken = new Set<ConstValue>();
  let block = isLoop ? node.body.first : (node.prev as Block);
  let selector: Scalar | undefined;
  let previous: Scalar | undefined;
  /** Once the default is placed, the values that go past it. */
  let past: Set<ConstValue> | undefined;
  /** The values that fall out of the case before; `undefined` stands for the default. */
  let falling: (ConstValue | undefined)[] = [];
  for (let at = block.next; at?.kind === "if"; at = block.next) {
    const { first, last } = at.thenList;
    const next = at.next as Block;
    const falls = isLoop && last.last?.kind !== "jump";
    if (isLoop ? !isEmptyList(at.elseList) || (falls && !fallThrough) || !phisStayIn(at) : at.control !== "none") break;
    if (cases.length && (!onlyTests(block) || (!isLoop && (next.next || (next.last && next.last.op !== "phi"))))) break;
    const joined = !!cases.at(-1)?.fallsThrough;
    if (block.first?.op === "phi" && !joined && block !== node.prev) break;
    const condition = chaseSrc(at.condition);
    const test = readTest(condition, joined ? previous : undefined, selector);
    if (!test || (test.others && (past || !isLoop))) break;
    const holds = new Set<ConstValue | undefined>(test.values);
    if (!test.repeats && !falling.every((value) => holds.has(value))) break;
    const values = ([...holds] as ConstValue[]).filter((value) => !taken.has(value) && (!past || past.has(value)));
    for (const value of values) taken.add(value);
    if (test.others) past = new Set(test.others);
    if (!falls) falling = [];
    else for (const value of test.others ? [undefined, ...values] : values) falling.push(value);
    cases.push({ values, isDefault: !!test.others, first, last, fallsThrough: falls, entry: joined ? block : first });
    prelude.push(block);
    dead.add(at);
    selector = test.selector;
    previous = condition;
    block = isLoop ? next : at.elseList.first;
  }
  if (!selector) return undefined;
  const values = [...(past ?? [])].filter((value) => !taken.has(value));
  cases.push({ values, isDefault: !past, first: block, last: block.list.last, fallsThrough: false, entry: block });

  const tests: Instr[] = [];
  for (const holder of (isLoop ? [node.prev as Block, ...prelude] : prelude).toReversed()) {
    for (let instr = holder.last; instr; instr = instr.prev) {
      let use = instr.firstUse;
      if (!use || instr.kind !== "alu" || instr.bitSize !== 1) continue;
      while (use && dead.has(use.user)) use = use.nextUse;
      if (use) continue;
      dead.add(instr);
      tests.push(instr);
    }
  }
  return { selector, cases, prelude: isLoop ? prelude : prelude.slice(1), tests };
}

/** For a switch recovered from an `if`, what a phi after it gets from the end of a case that does not jump. */
export function switchResult(phi: PhiInstr, { last }: SwitchCase): Def {
  let def: Def = phi;
  for (let join = phi.block; def.op === "phi" && def.block === join; ) {
    const { thenList, elseList } = join.prev as If;
    join = thenList.last === last ? last : elseList.last;
    def = phiSrc(def, join)!.def;
    if (join === last) break;
  }
  return def;
}
