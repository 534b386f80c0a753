import {
  after,
  atStart,
  type Block,
  Builder,
  before,
  beforeJump,
  blockJump,
  blockOrder,
  blockPhis,
  type Def,
  definePass,
  divergence,
  dominance,
  hasUses,
  type If,
  type Instr,
  InstrMap,
  instrs,
  instrsOfKind,
  loopNesting,
  type PassDescriptor,
  type PhiInstr,
  removeInstr,
  replaceInstr,
  replaceUses,
  resolveOptions,
  resolvePhis,
  revision,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
  setSrc,
  srcBlock,
  uses,
} from "@nir/core";
import { declReg, loadReg, type Register, storeReg } from "../registers.js";
import { checkShader } from "../require-core.js";
import { isImmediate, isSymbolic } from "../values.js";
import { coalesce } from "./coalesce.js";
import { closeLoops } from "./lcssa.js";
import { parallelCopy } from "./parallel-copy.js";
import { continuesApart } from "./waiting.js";

export interface ConvertFromSsaOptions {
  /** Give registers only to phis and the values that share theirs. With `false`, every value gets one. Default: `true`. */
  readonly phiWebsOnly?: boolean;
  /** Keep uniform and divergent values in separate registers. With `false`, every register is divergent. Default: `true`. */
  readonly considerDivergence?: boolean;
}

/**
 * A value that is uniform in a divergent loop differs, after it, between lanes that left at different times. Each lane
 * takes its own copy as it leaves.
 */
function closeDivergentLoops(fn: ShaderFunction): boolean {
  const known = divergence(fn);
  return closeLoops(fn, (def, loop) => !isImmediate(def) && !known.isDivergent(def) && known.isNodeDivergent(loop));
}

/** Lanes that continue early write the header's phis while others still read them, so the body reads copies of uniform ones. */
function copyHeaderPhis(fn: ShaderFunction): Def[] {
  const copies: Def[] = [];
  const known = divergence(fn);
  for (const loop of loopNesting(fn).loops) {
    if (loop.continueList || !continuesApart(loop, known)) continue;
    const b = new Builder(atStart(loop.body.first));
    for (const phi of blockPhis(loop.body.first)) {
      if (known.isDivergent(phi)) continue;
      b.flags = phi.flags;
      const copy = b.mov(phi);
      replaceUses(phi, copy, (use) => use.user !== copy);
      copies.push(copy);
    }
  }
  return copies;
}

/** Makes each user of a value load its register instead, and the value's own instruction store it. */
function moveToRegister(b: Builder, def: Def, register: Register): void {
  const loads = new Map<Instr | If, Def>();
  b.flags = def.flags;
  for (const use of uses(def)) {
    const { user } = use;
    if (user.kind === "phi") continue;
    // An `if` that nothing reaches may follow a jump.
    b.cursor = user.kind === "if" && blockJump(srcBlock(use)) ? beforeJump(srcBlock(use)) : before(user);
    if (!loads.has(user)) loads.set(user, loadReg(b, register));
    setSrc(use, loads.get(user)!);
  }
  if (def.kind === "phi") return;
  b.cursor = after(def);
  storeReg(b, def, register);
}

/** Copies, at the end of each predecessor, the phi sources that are not in their phis' registers already. */
function copyPhiSources(b: Builder, phis: readonly PhiInstr[], registers: InstrMap<Register>): void {
  const tree = dominance(b.fn);
  const copies = new Map<Block, Map<Register, Def>>();
  for (const phi of phis) {
    const to = registers.get(phi)!;
    for (const { def, pred } of phi.srcs) {
      const source = registers.get(def) ?? def;
      if (source === to || def.kind === "undef" || !tree.isReachable(pred)) continue;
      if (!copies.get(pred)?.set(to, source)) copies.set(pred, new Map([[to, source]]));
    }
  }
  b.flags = 0;
  for (const [pred, own] of copies) {
    b.cursor = beforeJump(pred);
    parallelCopy(b, own);
  }
}

/** The values outside `groups` that are not in a register yet, and can be. */
function otherValues(fn: ShaderFunction, groups: readonly Def[][]): Def[] {
  const taken = new Set(groups.flat());
  return (instrs(fn) as Def[]).filter((def) => {
    if (taken.has(def) || isSymbolic(def) || def.op === "decl_reg" || def.op === "load_reg") return false;
    return uses(def).some(({ user }) => user.kind !== "intrinsic" || user.op !== "store_reg");
  });
}

function convert(fn: ShaderFunction, { phiWebsOnly, considerDivergence }: Required<ConvertFromSsaOptions>): boolean {
  const start = revision(fn);
  // In unreachable code, a loop may be its header's only predecessor.
  for (const block of blockOrder(fn).blocks)
    if (block.preds.length === 1 && dominance(fn).isReachable(block)) resolvePhis(block);
  // What is computed from a new phi may diverge, and then so may another loop.
  while (considerDivergence && closeDivergentLoops(fn));
  const headerCopies = considerDivergence ? copyHeaderPhis(fn) : [];
  const known = considerDivergence ? divergence(fn) : undefined;
  const phis = instrsOfKind(fn, "phi");
  const groups = coalesce(fn, phis, known);
  if (!phiWebsOnly) for (const def of otherValues(fn, groups)) groups.push([def]);

  const b = new Builder(atStart(fn.body.first));
  const registers = new InstrMap<Register>(fn);
  for (const group of groups) {
    const register = declReg(b, group[0], known?.isDivergent(group[0]));
    register.name = group.find((def) => def.name)?.name;
    for (const def of group) registers.set(def, register);
  }
  for (const group of groups) for (const def of group) moveToRegister(b, def, registers.get(def)!);
  copyPhiSources(b, phis, registers);
  // Each now reads a load, which is copy enough.
  for (const copy of headerCopies) replaceInstr(copy, copy.srcs[0].def);
  for (const phi of phis) removeInstr(phi);
  for (const phi of phis) for (const { def } of phi.srcs) if (def.kind === "undef" && !hasUses(def)) removeInstr(def);
  return revision(fn) !== start;
}

/**
 * Leaves SSA: phis, and the values that can share their registers, become `decl_reg`, `load_reg` and `store_reg`. A store
 * follows the instruction whose value it takes, and a load stands just before its user. Other phi sources are copied at
 * the ends of their blocks. Constants, derefs and parameters still reach their users directly.
 *
 *                                              %r = @decl_reg
 *     loop {                                   @store_reg (%zero, %r)
 *         %i = phi %zero, %next                loop {
 *         %next = iadd %i, %one       →            %i = @load_reg (%r)
 *     }                                            %next = iadd %i, %one
 *                                                  @store_reg (%next, %r)
 *                                              }
 */
export function convertFromSsa(shader: Shader, options?: ConvertFromSsaOptions): boolean {
  checkShader(shader);
  const resolved = resolveOptions(convertFromSsaPass, options);
  return rewriteFunctions(shader, (fn) => convert(fn, resolved));
}

export const convertFromSsaPass: PassDescriptor<ConvertFromSsaOptions> =
  /* @__PURE__ */ definePass<ConvertFromSsaOptions>({
    name: "convert-from-ssa",
    summary: "Replace phis with registers",
    options: {
      phiWebsOnly: { type: "boolean", default: true, summary: "Leave the values that no phi touches in SSA form" },
      considerDivergence: { type: "boolean", default: true, summary: "Keep uniform and divergent values apart" },
    },
    establishes: ["no-phis"],
    run: convertFromSsa,
  });
