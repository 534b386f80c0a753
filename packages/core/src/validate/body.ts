import { DominatorTree } from "../analysis/dominance.js";
import type { CallInstr, Instr, PhiInstr, Src } from "../ir/instr.js";
import type { Block, If } from "../ir/nodes.js";
import type { ShaderFunction } from "../ir/shader.js";
import { checkAlu } from "./alu.js";
import { type Context, holdsBits, isBitSize, isWidth } from "./context.js";
import { checkDeref } from "./derefs.js";
import { checkIntrinsic } from "./intrinsics.js";
import { type Contents, checkStructure } from "./structure.js";
import { checkTex } from "./textures.js";

const AT_END = 0x4000_0000;

/** Checks the values of a function whose links are sound. */
class BodyChecker {
  readonly calls: CallInstr[] = [];
  private readonly useCounts: Int32Array;
  /** For each block, one more than the id of the last phi that had a source for it. */
  private readonly phiMarks: Int32Array;

  constructor(
    private readonly c: Context,
    private readonly contents: Contents,
    /** Absent when the edges are wrong. */
    private readonly tree: DominatorTree | undefined,
  ) {
    this.useCounts = new Int32Array(contents.instrs.length);
    this.phiMarks = new Int32Array(contents.blocks.length);
  }

  run(): void {
    const { c } = this;
    for (const block of this.contents.order) {
      for (let instr = block.first; instr; instr = instr.next) this.instr(instr);
      if (block.next?.kind !== "if") continue;
      c.subject = block.next;
      this.src(block.next.condition, block.next, block, AT_END);
      c.shape("the condition", block.next.condition.def, 1, 1);
    }
    for (const instr of this.contents.instrs) if (instr) this.useList(instr);
  }

  private useList(instr: Instr): void {
    let left = this.useCounts[instr.id];
    let prev: Src | undefined;
    let use = instr.firstUse;
    for (; use && left && use.def === instr && use.prevUse === prev; prev = use, use = use.nextUse) left--;
    this.c.subject = instr;
    if (use || left) this.c.usesAreSound = this.c.fault("the use list does not hold exactly the value's uses");
    if (instr.kind === "deref" && instr.mode !== "global") this.c.pointers.push(instr);
  }

  /** Checks a source that is read in `block`, before the instruction at `position`. */
  private src(src: Src, user: Instr | If, block: Block | undefined, position: number): void {
    const { c } = this;
    const { def, prevUse, swizzle } = src;
    if (this.contents.instrs[def.id] !== def) {
      c.fault(def.removed ? "a source has been removed" : "a source is not in this function");
      return;
    }
    this.useCounts[def.id]++;
    if (src.user !== user || (prevUse ? prevUse.nextUse : def.firstUse) !== src) {
      c.fault("a source is not on its value's use list");
    }
    if (!def.numComponents) c.fault("a source has no value");
    else if (user.kind !== "alu" && (swizzle.length !== def.numComponents || swizzle.some((at, i) => at !== i))) {
      c.fault("only an ALU source may have a swizzle");
    }
    // Order holds even in unreachable code, so that following sources always comes to an end.
    const late = user.kind !== "phi" && this.contents.positions[def.id] >= position;
    if (late || (block && def.block !== block && this.tree?.dominates(def.block, block) === false)) {
      c.fault("a source's definition does not dominate its use");
    }
  }

  private phi(phi: PhiInstr): void {
    const { c, phiMarks } = this;
    const { block, srcs } = phi;
    let sound = srcs.length === block.preds.length;
    if (phi.prev && phi.prev.kind !== "phi") c.fault("a phi must come before the block's other instructions");
    if (block === block.fn.body.first) c.fault("a function's first block cannot have phis");
    for (let i = 0; i < srcs.length; i++) {
      const { pred, def } = srcs[i];
      const isPred = this.contents.blocks[pred?.id] === pred && pred?.succs.includes(block);
      sound &&= isPred && phiMarks[pred.id] !== phi.id + 1;
      if (isPred) phiMarks[pred.id] = phi.id + 1;
      this.src(srcs[i], phi, isPred ? pred : undefined, AT_END);
      c.shape(i, def, phi.numComponents, phi.bitSize);
    }
    if (!sound) c.fault("a phi must have one source for each predecessor of its block");
  }

  private call(call: CallInstr): void {
    const { c } = this;
    const { srcs, callee } = call;
    const { params } = callee;
    if (c.functions.has(callee)) this.calls.push(call);
    else c.fault("the callee is not one of the shader's functions");
    if (srcs.length !== params.length) c.fault(`the callee takes ${params.length} arguments, not ${srcs.length}`);
    else for (let i = 0; i < srcs.length; i++) c.shape(i, srcs[i].def, params[i].numComponents, params[i].bitSize);
  }

  private instr(instr: Instr): void {
    const { c } = this;
    const { kind, srcs, numComponents, bitSize } = instr;
    const hasResult = instr.kind === "intrinsic" ? instr.info.result : kind !== "call" && kind !== "jump";
    c.subject = instr;
    if (kind !== "phi") {
      for (let i = 0; i < srcs.length; i++) this.src(srcs[i], instr, instr.block, this.contents.positions[instr.id]);
    }
    if (!hasResult && numComponents) c.fault(`${instr.op} has no result`);
    else if (hasResult && !numComponents) c.fault(`${instr.op} must have a result`);
    else if (hasResult && !(isWidth(numComponents) && isBitSize(bitSize))) {
      c.fault(`a value cannot be ${bitSize}x${numComponents}`);
    }
    if (instr.kind === "alu") checkAlu(c, instr.info, instr, srcs);
    else if (instr.kind === "deref") checkDeref(c, instr);
    else if (instr.kind === "intrinsic") checkIntrinsic(c, instr);
    else if (instr.kind === "tex") checkTex(c, instr);
    else if (instr.kind === "phi") this.phi(instr);
    else if (instr.kind === "call") this.call(instr);
    else if (instr.kind === "jump" && instr.next) c.fault("a jump must end its block");
    else if (instr.kind === "load_const" && !holdsBits(instr, instr.values))
      c.fault("the constant does not fit its size");
  }
}

/** Checks a function's body, and returns its calls. */
export function checkBody(c: Context, fn: ShaderFunction): CallInstr[] {
  const before = c.faults.length;
  const contents = checkStructure(c, fn);
  if (!contents) return [];
  const checker = new BodyChecker(c, contents, c.faults.length === before ? new DominatorTree(fn) : undefined);
  checker.run();
  return checker.calls;
}
