import {
  type Block,
  Builder,
  before,
  canEliminate,
  type Def,
  firstInstr,
  hasUses,
  type Instr,
  lastInstr,
  nextBlock,
  nextInstr,
  nextNode,
  prevBlock,
  prevInstr,
  prevNode,
  removeInstr,
  removeWithSources,
  replaceInstr,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
} from "@nir/core";
import { applyRules } from "../algebra/rewrite.js";
import { simplifyAlu } from "../algebra/simplify.js";
import { refusals } from "../algebra/uses.js";
import { foldConstantIf } from "../control/dead.js";
import { checkShader } from "../require-core.js";
import { simplifyDeref, simplifyIntrinsic } from "./intrinsics.js";
import { Numbering } from "./numbering.js";
import { removeTrivialPhi } from "./phis.js";

/** One walk in the order of the text, so that an instruction's sources are in their final form when it is reached. */
class Sweep {
  changed = false;
  /** Something may have changed behind the walk. */
  private mustRepeat = false;
  /**
   * What is looked at after the walk: the phis of loops, whose sources come later in it, and the instructions that a
   * rule passed over because of other uses, which may have gone since.
   */
  private readonly waiting: Instr[] = [];
  private readonly b: Builder;
  private readonly numbering: Numbering;

  constructor(
    private readonly fn: ShaderFunction,
    /** The rules to simplify with. Without any, values are only numbered. */
    private readonly simplify: typeof applyRules | undefined,
  ) {
    this.b = new Builder(fn);
    this.numbering = new Numbering(fn);
  }

  /** Returns whether another walk could find more. */
  run(): boolean {
    for (let block: Block | undefined = this.fn.body.first; block; block = nextBlock(block)) {
      this.visitFrom(block, undefined);
      // Taking a known branch at once lets its values decide the next, however long the chain.
      for (let node = nextNode(block); this.simplify && node?.kind === "if"; node = nextNode(block)) {
        const last = lastInstr(block);
        if (last?.kind === "jump" || !foldConstantIf(node)) break;
        this.changed = this.mustRepeat = true;
        this.visitFrom(block, last);
      }
      this.numbering.endBlock(block);
    }
    const retry = this.changed && this.simplify;
    if (retry) this.removeUnused();
    const again =
      this.mustRepeat ||
      this.numbering.hasMoved ||
      this.waiting.some(
        (instr) =>
          !instr.removed && ((retry && this.rewrite(instr)) || (instr.kind === "phi" && this.numbering.visit(instr))),
      );
    this.changed ||= again;
    return again;
  }

  private removeUnused(): void {
    for (let block: Block | undefined = this.fn.body.last; block; block = prevBlock(block)) {
      for (let instr = lastInstr(block); instr; instr = prevInstr(instr))
        if (!hasUses(instr) && canEliminate(instr)) removeInstr(instr);
    }
  }

  /** Simplifies one instruction, which is then either removed or as simple as its sources allow. */
  private rewrite(instr: Instr): boolean {
    const { b } = this;
    let result: Def | boolean = false;
    if (!hasUses(instr) && canEliminate(instr)) result = instr as Def;
    else if (instr.kind === "alu") {
      b.cursor = before(instr);
      result = simplifyAlu(b, instr, this.simplify!);
    } else if (instr.kind === "intrinsic") result = simplifyIntrinsic(b, instr);
    else if (instr.kind === "phi") result = removeTrivialPhi(instr);
    else if (instr.op === "deref_cast") result = simplifyDeref(instr);
    if (typeof result === "boolean") return result;
    replaceInstr(instr as Def, result);
    removeWithSources(instr);
    return true;
  }

  private visitFrom(block: Block, done: Instr | undefined): void {
    for (let instr = done ? nextInstr(done) : firstInstr(block); instr; ) {
      const previous = prevInstr(instr);
      const refused = refusals.byUses;
      if (this.simplify && this.rewrite(instr)) this.changed = true;
      if (instr.removed) {
        // What was built in its place comes next.
        instr = previous ? nextInstr(previous) : firstInstr(block);
        continue;
      }
      const isCarried = instr.kind === "phi" && !prevNode(block);
      if (isCarried || refusals.byUses !== refused) this.waiting.push(instr);
      if (!isCarried && this.numbering.visit(instr)) this.changed = true;
      instr = nextInstr(instr);
    }
  }
}

export function sweepAll(fn: ShaderFunction, simplify: typeof applyRules | undefined): boolean {
  const first = new Sweep(fn, simplify);
  let again = first.run();
  while (again) again = new Sweep(fn, simplify).run();
  return first.changed;
}

/**
 * Global value numbering: computes each value once. One that both branches of an `if` compute, or a branch and the code
 * after it, is computed before it. Operations that read other lanes never move.
 */
export function optCse(shader: Shader): boolean {
  checkShader(shader);
  return rewriteFunctions(shader, (fn) => sweepAll(fn, undefined));
}

/**
 * Copy propagation, constant folding, algebra, trivial phis, undefined stores, known branches and value numbering in one walk, which is
 * much faster than repeating those passes in turn.
 */
export function optSimplify(shader: Shader): boolean {
  checkShader(shader);
  return rewriteFunctions(shader, (fn) => sweepAll(fn, applyRules));
}
