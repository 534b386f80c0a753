import {
  atEnd,
  Builder,
  before,
  blockInstrs,
  blockJump,
  blockPhis,
  type CfList,
  constValue,
  type Def,
  extractList,
  firstInstr,
  firstUse,
  type If,
  inlineBranch,
  insertCf,
  insertPhi,
  isEmptyList,
  lastInstr,
  listNodes,
  moveInstr,
  nextNode,
  nextUse,
  type PhiInstr,
  phiSrc,
  prevInstr,
  removeCfNode,
  replaceInstr,
  replaceUses,
  type Shader,
  type Src,
  setFlags,
  setPhiSrc,
  setSrc,
  singleUse,
  srcBlock,
} from "@nir/core";
import { fitsTarget, isKnown } from "../algebra/values.js";
import { checkShader } from "../require-core.js";
import { speculativeWork } from "./select.js";
import { encloses, rewriteNodes } from "./tree.js";

/** The most work between an `if` and one nested in it that may be done early, to join their conditions. */
const MAX_EARLY_WORK = 4;
/** A value with more uses than this is not searched for those inside a branch, which keeps the pass linear. */
const MAX_USES = 32;

/** Within a branch, the condition is known. */
function propagateCondition(node: If): boolean {
  const { def } = node.condition;
  if (singleUse(def) || def.kind === "load_const" || !fitsTarget(def)) return false;
  const known: [Src, boolean][] = [];
  let count = 0;
  for (let use = firstUse(def); use; use = nextUse(use)) {
    if (++count > MAX_USES) return false;
    // A use that is not inside the `if` is most often beside it, where the climb ends at once.
    let { list } = srcBlock(use);
    while (list !== node.list && list.owner && list.owner !== node && list.owner.kind !== "function")
      list = list.owner.list;
    if (list.owner === node) known.push([use, list === node.thenList]);
  }
  for (const [use, value] of known) setSrc(use, new Builder(before(node)).bool(value));
  return known.length > 0;
}

/** Whether `phi`, after `node`, is its condition (`true`), the opposite (`false`), or neither. */
function mirrorsCondition(phi: PhiInstr, node: If): boolean | undefined {
  if (phi.bitSize !== 1 || phi.numComponents !== 1 || phi.srcs.length !== 2) return undefined;
  const onTrue = constValue(phiSrc(phi, node.thenList.last)!.def);
  const onFalse = constValue(phiSrc(phi, node.elseList.last)!.def);
  return onTrue === undefined || onFalse === undefined || onTrue === onFalse ? undefined : Boolean(onTrue);
}

function foldBooleanPhis(node: If): boolean {
  let changed = false;
  for (const phi of blockPhis(nextNode(node))) {
    const same = mirrorsCondition(phi, node);
    if (same === undefined || !(same || fitsTarget(phi, "inot"))) continue;
    const { def } = node.condition;
    replaceInstr(phi, same ? def : new Builder(before(node)).inot(def));
    changed = true;
  }
  return changed;
}

/** Whether `def` is `other` (`true`), its negation (`false`), or neither. */
function relation(def: Def, other: Def): boolean | undefined {
  if (def === other) return true;
  const negates = (a: Def, b: Def): boolean => a.op === "inot" && a.srcs[0].def === b && b.numComponents === 1;
  return negates(def, other) || negates(other, def) ? false : undefined;
}

function leavesIteration(list: CfList): boolean {
  return listNodes(list).some((node) => {
    if (node.kind !== "block")
      return node.kind === "if" && (leavesIteration(node.thenList) || leavesIteration(node.elseList));
    const op = blockJump(node)?.op;
    return op === "break" || op === "continue";
  });
}

/** `if c { a } else { b }; if c { x } else { y }` becomes `if c { a; x } else { b; y }`. */
function mergeWithNext(node: If): boolean {
  const between = nextNode(node);
  const second = nextNode(between);
  const same = second?.kind === "if" ? relation(second.condition.def, node.condition.def) : undefined;
  if (second?.kind !== "if" || same === undefined || between.preds.length !== 2 || blockJump(between)) return false;
  let last = lastInstr(between);
  while (last && (last === second.condition.def || isKnown(last))) last = prevInstr(last);
  if (last && last.kind !== "phi") return false;
  // Merged, a jump out of the second if would pass by the phis, whose values may be needed where it leads.
  if (last && (leavesIteration(second.thenList) || leavesIteration(second.elseList))) return false;
  for (const instr of blockInstrs(between)) if (instr.kind !== "phi") moveInstr(instr, before(node));
  const sides = [
    [node.thenList, same ? second.thenList : second.elseList],
    [node.elseList, same ? second.elseList : second.thenList],
  ];
  for (const phi of blockPhis(between)) {
    for (const [first, later] of sides)
      replaceUses(phi, phiSrc(phi, first.last)!.def, (use) => encloses(later, srcBlock(use).list));
  }
  const phis = blockPhis(nextNode(second));
  const results = sides.map(([, later]) => phis.map((phi) => phiSrc(phi, later.last)?.def));
  for (const [first, later] of sides) insertCf(atEnd(first.last), extractList(later));
  phis.forEach((phi, i) => {
    const moved = insertPhi(between, phi.numComponents, phi.bitSize);
    setFlags(moved, phi.flags);
    for (const side of [0, 1]) if (results[side][i]) setPhiSrc(moved, sides[side][0].last, results[side][i]);
    replaceInstr(phi, moved);
  });
  if (second.control !== "none") node.control = second.control;
  removeCfNode(second);
  return true;
}

/** `if a { if b { x } }` becomes `if a && b { x }`, when little stands between the two. */
function joinConditions(node: If): boolean {
  const { thenList, elseList } = node;
  const inner = nextNode(thenList.first);
  if (
    inner?.kind !== "if" ||
    nextNode(inner) !== thenList.last ||
    !fitsTarget(node.condition.def, "iand") ||
    !isEmptyList(elseList) ||
    !isEmptyList(inner.elseList)
  )
    return false;
  const tail = lastInstr(thenList.last);
  if ((tail && tail.kind !== "phi") || node.control !== "none" || inner.control !== "none") return false;
  if (speculativeWork(firstInstr(thenList.first), undefined, MAX_EARLY_WORK) > MAX_EARLY_WORK) return false;
  // Both ways of skipping `x` must give the same values.
  const skipped = (phi: PhiInstr): Def | undefined => {
    const { def } = phiSrc(phi, thenList.last)!;
    return def.kind === "phi" && def.block === thenList.last ? phiSrc(def, inner.elseList.last)!.def : def;
  };
  if (blockPhis(nextNode(node)).some((phi) => skipped(phi) !== phiSrc(phi, elseList.last)!.def)) return false;
  const b = new Builder(before(node));
  for (const instr of blockInstrs(thenList.first)) moveInstr(instr, b.cursor);
  setSrc(node.condition, b.iand(node.condition, inner.condition));
  inlineBranch(inner, inner.thenList);
  return true;
}

/**
 * Uses what an `if` says about its condition inside its branches and in the phis after it, merges neighbouring ifs that
 * test one condition, and joins the conditions of nested ones. The same lanes run each branch as before.
 */
export function optIf(shader: Shader): boolean {
  checkShader(shader);
  return rewriteNodes(
    shader,
    (node) => node.kind === "if" && (foldBooleanPhis(node) || joinConditions(node)),
    // A late change walks all that the `if` holds again, so whatever can be folded on the way in is.
    (node) => node.kind === "if" && (foldBooleanPhis(node) || mergeWithNext(node) || propagateCondition(node)),
  );
}
