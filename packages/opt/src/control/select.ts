import {
  Builder,
  before,
  blockInstrs,
  blockPhis,
  type CfList,
  type Def,
  definePass,
  firstInstr,
  type If,
  type Instr,
  type IntrinsicInstr,
  isNative,
  lastInstr,
  moveInstr,
  nextInstr,
  nextNode,
  type PassDescriptor,
  type PhiInstr,
  phiSrc,
  removeCfNode,
  replaceInstr,
  resolveOptions,
  type Shader,
} from "@nir/core";
import { fitsTarget } from "../algebra/values.js";
import { checkShader } from "../require-core.js";
import { canSpeculate, workOf } from "../values/speculation.js";
import { rewriteNodes } from "./tree.js";
import { comesFromUniforms } from "./uniform.js";

export const DEFAULT_LIMIT = 12;

export interface PeepholeSelectOptions {
  /** The most work, in simple scalar operations, that the two branches may hold together. Default 12. */
  readonly limit?: number;
}

function finalDiscard(list: CfList): IntrinsicInstr | undefined {
  const last = lastInstr(list.last);
  return last?.kind === "intrinsic" && last.info.discard && last.srcs.length < 2 ? last : undefined;
}

/** The work of running a run of instructions in every lane; infinite if that may not be done. */
export function speculativeWork(first: Instr | undefined, end: Instr | undefined, limit: number): number {
  let work = 0;
  for (let instr = first; instr && instr !== end && work <= limit; instr = nextInstr(instr)) {
    work += canSpeculate(instr) ? workOf(instr) : Infinity;
  }
  return work;
}

function branchWork(list: CfList, limit: number): number {
  return list.first === list.last ? speculativeWork(firstInstr(list.first), finalDiscard(list), limit) : Infinity;
}

/** Matrices, pointers and types that may only be stored cannot be selected in SPIR-V. */
function isSelectable(phi: PhiInstr): boolean {
  const isWanted = isNative(phi.block.fn.shader.info.target, "bcsel", 1, phi.bitSize);
  return isWanted && phi.numComponents <= 4 && phi.srcs.every(({ def }) => def.kind !== "deref");
}

/**
 * Whether a short `if` is cheaper as a branch. All lanes go one way on a uniform condition, so the branch needs no selects
 * and skips half of the work on average. Flattening may add half of `limit` to that average.
 */
function paysAsBranch(node: If, limit: number): boolean {
  const { thenList, elseList, control } = node;
  if (control !== "none" || firstInstr(nextNode(node))?.kind !== "phi") return false;
  const work = branchWork(thenList, limit) + branchWork(elseList, limit);
  // This only spares `flatten` from finding the same.
  if (work > limit) return true;
  let selects = 0;
  for (const phi of blockPhis(nextNode(node))) if (phi.bitSize > 1) selects += phi.numComponents;
  return work + 2 * selects > limit && comesFromUniforms(node.condition.def);
}

export function flatten(node: If, limit: number): boolean {
  const { thenList, elseList, control } = node;
  const budget = control === "flatten" ? 1000 : limit;
  if (control === "dont_flatten" || branchWork(thenList, budget) + branchWork(elseList, budget) > budget) return false;
  const phis = blockPhis(nextNode(node));
  if (!phis.every(isSelectable) || !nextNode(node).preds.length) return false;
  const condition = node.condition.def;
  // These discards take logic on the condition.
  if ((finalDiscard(elseList) || finalDiscard(thenList)?.srcs.length) && !fitsTarget(condition, "inot")) return false;
  const b = new Builder(before(node));
  for (const list of [thenList, elseList]) {
    const discard = finalDiscard(list);
    for (const instr of blockInstrs(list.first)) if (instr !== discard) moveInstr(instr, b.cursor);
    if (!discard) continue;
    const taken: Def = list === thenList ? condition : b.inot(condition);
    b.intrinsic(`${discard.info.discard!}_if`, [discard.srcs.length ? b.iand(taken, discard.srcs[0]) : taken]);
  }
  for (const phi of phis) {
    b.flags = phi.flags;
    replaceInstr(phi, b.bcsel(condition, phiSrc(phi, thenList.last)!.def, phiSrc(phi, elseList.last)!.def));
  }
  removeCfNode(node);
  return true;
}

/**
 * Runs both branches of a short `if` and selects between their values. A discard that ends a branch becomes conditional.
 * An `if` on uniforms runs only one branch, so there each component of a select counts too, as two operations.
 * The source's `flatten` and `dont_flatten` hints are followed.
 *
 *     if %c { %a = fneg %x }  %r = phi %a, %x        →        %a = fneg %x;  %r = bcsel %c, %a, %x
 */
export function optPeepholeSelect(shader: Shader, options?: PeepholeSelectOptions): boolean {
  checkShader(shader);
  const { limit } = resolveOptions(optPeepholeSelectPass, options);
  return rewriteNodes(shader, (node) => node.kind === "if" && !paysAsBranch(node, limit) && flatten(node, limit));
}

export const optPeepholeSelectPass: PassDescriptor<PeepholeSelectOptions> =
  /* @__PURE__ */ definePass<PeepholeSelectOptions>({
    name: "opt-peephole-select",
    summary: "Turn short ifs into selects and conditional discards",
    options: {
      limit: {
        type: "integer",
        default: DEFAULT_LIMIT,
        min: 0,
        summary: "The most scalar operations in both branches together",
      },
    },
    run: optPeepholeSelect,
  });
