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
  prevInstr,
  removeWithSources,
  replaceInstr,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
} from "@nir/core";
import { untilStable } from "../algebra/passes.js";
import { simplifyAlu } from "../algebra/simplify.js";
import { foldConstantIf } from "../control/dead.js";
import { simplifyDeref, simplifyIntrinsic } from "./intrinsics.js";
import { Numbering } from "./numbering.js";
import { removeTrivialPhi } from "./phis.js";

function simplifyInstr(b: Builder, instr: Instr): Def | boolean {
  if (instr.kind === "alu" || instr.kind === "intrinsic") {
    b.cursor = before(instr);
    return instr.kind === "alu" ? simplifyAlu(b, instr) : simplifyIntrinsic(b, instr);
  }
  if (instr.kind === "phi") return removeTrivialPhi(instr);
  return instr.op === "deref_cast" && simplifyDeref(instr);
}

/** One walk in the order of the text, so that an instruction's sources are in their final form when it is reached. */
class Sweep {
  private changed = false;
  private readonly b: Builder;
  private readonly numbering: Numbering;

  constructor(
    private readonly fn: ShaderFunction,
    private readonly simplify: boolean,
  ) {
    this.b = new Builder(fn);
    this.numbering = new Numbering(fn);
  }

  run(): boolean {
    for (let block: Block | undefined = this.fn.body.first; block; block = nextBlock(block)) {
      this.visitFrom(block, undefined);
      // Taking a known branch at once lets its values decide the next, however long the chain.
      for (let node = nextNode(block); this.simplify && node?.kind === "if"; node = nextNode(block)) {
        const last = lastInstr(block);
        if (last?.kind === "jump" || !foldConstantIf(node)) break;
        this.changed = true;
        this.visitFrom(block, last);
      }
      this.numbering.endBlock(block);
    }
    return this.changed;
  }

  private visitFrom(block: Block, done: Instr | undefined): void {
    for (let instr = done ? nextInstr(done) : firstInstr(block); instr; ) {
      const previous = prevInstr(instr);
      const isDead = instr.numComponents > 0 && !hasUses(instr) && canEliminate(instr);
      const result = this.simplify && (isDead ? (instr as Def) : simplifyInstr(this.b, instr));
      if (result) this.changed = true;
      if (typeof result === "boolean") {
        if (!instr.removed && this.numbering.visit(instr)) this.changed = true;
        instr = nextInstr(instr);
        continue;
      }
      replaceInstr(instr as Def, result);
      removeWithSources(instr);
      // What was built in its place comes next.
      instr = previous ? nextInstr(previous) : firstInstr(block);
    }
  }
}

/**
 * Global value numbering: computes each value once. One that both branches of an `if` compute, or a branch and the code
 * after it, is computed before it. Operations that read other lanes never move.
 */
export function optCse(shader: Shader): boolean {
  return rewriteFunctions(shader, (fn) => untilStable(() => new Sweep(fn, false).run()));
}

/**
 * Copy propagation, constant folding, algebra, trivial phis, undefined stores, known branches and value numbering in one walk, which is
 * much faster than repeating those passes in turn.
 */
export function optSimplify(shader: Shader): boolean {
  return rewriteFunctions(shader, (fn) => untilStable(() => new Sweep(fn, true).run()));
}
