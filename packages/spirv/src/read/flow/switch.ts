// A switch becomes a row of ifs, one for each case:
//
//     if (x == 1 || x == 2) { A }  if (x == 3) { B }  if (x == 3 || !(x == 1 || x == 2 || x == 3)) { default }
//
// where B falls through into the default.
import type { ConstValue, Def } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { literalBits } from "../module/constants.js";
import { append } from "../module/module.js";
import { type Label, Role, takeEdge } from "./labels.js";
import type { Structurer, Task } from "./structure.js";

/** The words that each of a switch's values takes. */
function valueWords(s: Structurer, at: number): number {
  return s.r.m.typeOf(s.r.words[at + 1]).bitSize === 64 ? 2 : 1;
}

/** The ids of the labels that a block branches to. */
function successors(s: Structurer, { terminator: at }: Label): number[] {
  const { m, words } = s.r;
  const op = words[at] & 0xffff;
  m.at = at;
  if (op === Op.Branch) return [words[at + 1]];
  if (op === Op.BranchConditional) return [words[at + 2], words[at + 3]];
  if (op !== Op.Switch) return [];
  const ids = [words[at + 2]];
  const size = valueWords(s, at);
  for (let next = at + 3 + size; next < m.end(at); next += size + 1) ids.push(words[next]);
  return ids;
}

/** The case that one falls through into, if any. Every case must be `Forward`. */
function fallsInto(s: Structurer, start: Label, cases: ReadonlySet<Label>): Label | undefined {
  const seen = new Set([start]);
  for (const label of seen) {
    for (const id of successors(s, label)) {
      const next = s.label(id);
      if (next.role === Role.Fresh) seen.add(next);
      else if (next !== start && cases.has(next)) return next;
    }
  }
  return undefined;
}

/** The cases in an order in which each comes just before the one that it falls into. */
function orderCases(s: Structurer, cases: ReadonlySet<Label>, falls: ReadonlyMap<Label, Label | undefined>): Label[] {
  const followers = new Set(falls.values());
  const order = new Set<Label>();
  for (const first of cases) {
    for (let next = followers.has(first) ? undefined : first; next; next = falls.get(next)) {
      if (order.has(next)) s.unstructured(next);
      order.add(next);
    }
  }
  for (const label of cases) if (!order.has(label)) s.unstructured(label);
  return [...order];
}

function anyOf(s: Structurer, conditions: readonly Def[]): Def {
  return conditions.reduce((either, condition) => s.r.b.alu("ior", [either, condition]));
}

/** The condition of each target but the default. */
function readTests(s: Structurer, at: number, fallback: Label): Map<Label, Def> {
  const { m, words, b } = s.r;
  const selector = s.r.scalar(words[at + 1]);
  const { bitSize } = selector;
  const size = valueWords(s, at);
  const seen = new Set<ConstValue>();
  const tests = new Map<Label, Def[]>();
  for (let next = at + 3; next < m.end(at); next += size + 1) {
    const value = literalBits(m, next, bitSize);
    const target = s.label(m.operand(next + size));
    if (seen.has(value)) m.fail(`the switch has two cases for ${value}`);
    seen.add(value);
    if (target !== fallback) append(tests, target, b.alu("ieq", [selector, b.constant([value], bitSize)]));
  }
  m.spend(seen.size * 3);
  return new Map([...tests].map(([target, conditions]) => [target, anyOf(s, conditions)]));
}

/** Places the cases that have code of their own, in order. */
function* readCases(s: Structurer, header: Label, order: readonly Label[], tests: ReadonlyMap<Label, Def>): Task {
  const { r } = s;
  /** Whether the case before has run and fallen through. */
  let fallen: Def | undefined;
  if (order.length) takeEdge(r, header, order[0]);
  for (const [i, label] of order.entries()) {
    const next: Label | undefined = order[i + 1];
    // Only the case just before one may branch to it.
    if (next?.ends.length) s.unstructured(next);
    r.locate(header.terminator);
    if (next) takeEdge(r, header, next);
    const condition = anyOf(s, fallen ? [fallen, tests.get(label)!] : [tests.get(label)!]);
    const before = r.block;
    const node = s.pushIf(condition, header);
    s.close(label);
    const { pending } = s;
    yield s.sequence(label);
    r.b.pop(node);
    const ends = next?.ends ?? [];
    fallen = !ends.length ? undefined : s.pending - pending === ends.length ? condition : s.flag(ends, before);
  }
}

/** Reads a switch, whose `merge` label is `Forward`. It has none of its own if it ends where an outer construct does. */
export function* readSwitch(s: Structurer, header: Label, merge: Label | undefined): Task {
  const { r } = s;
  const fallback = s.label(r.words[header.terminator + 2]);
  const tests = readTests(s, header.terminator, fallback);
  if (!tests.size) {
    yield s.branch(header, fallback);
    return;
  }
  const targets = [...tests.keys(), fallback];
  const cases = new Set(targets.filter((label) => label.role === Role.Fresh));
  for (const label of cases) s.open(label, Role.Forward);
  const falls = new Map([...cases].map((label) => [label, cases.size > 1 ? fallsInto(s, label, cases) : undefined]));
  r.m.at = header.terminator;
  if (targets.length === 2 && !falls.get(targets[0]) && !falls.get(fallback)) {
    for (const label of cases) s.close(label);
    yield s.twoWay(header, tests.get(targets[0])!, targets[0], fallback);
    return;
  }
  const { pending } = s;
  const order = orderCases(s, cases, falls);
  if (fallback !== merge) tests.set(fallback, r.b.alu("inot", [anyOf(s, [...tests.values()])]));
  // The values that lead straight to the merge block need no `if`: they pass them all.
  if (merge && targets.includes(merge)) s.branch(header, merge);
  for (const label of targets) {
    if (label === merge || cases.has(label)) continue;
    const node = s.pushIf(tests.get(label)!, header);
    s.branch(header, label);
    r.b.pop(node);
  }
  yield readCases(s, header, order, tests);
  r.m.at = header.terminator;
  if (merge && s.pending - pending !== merge.ends.length) r.m.fail("a branch out of this switch is not structured");
}
