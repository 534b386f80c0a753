import {
  type AluInstr,
  type Block,
  firstInstr,
  type Instr,
  nextBlock,
  nextInstr,
  prevInstr,
  type ShaderFunction,
} from "@nir/core";
import { multiplyByFaceSign } from "./front-face.js";
import { makeScanInclusive } from "./inclusive-scan.js";
import type { OptIntrinsicsOptions } from "./options.js";
import { formQuadVote } from "./quad-vote.js";
import { testHelperFlag } from "./sample-mask.js";
import { mergeShuffles } from "./select-of-shuffles.js";

/** One walk of a function that offers each instruction to the rewrites. */
export class Sweep {
  /** The block's cross-lane intrinsics that are known to have run with the lanes that are active now. */
  private readonly sameLanes = new Set<Instr>();
  private afterDiscard = false;
  private readonly faceSelects: AluInstr[] = [];

  constructor(
    private readonly fn: ShaderFunction,
    private readonly options: OptIntrinsicsOptions,
  ) {}

  /** Returns whether anything changed. */
  run(): boolean {
    let changed = false;
    for (let block: Block | undefined = this.fn.body.first; block; block = nextBlock(block)) {
      this.afterDiscard = false;
      this.forgetLanes();
      for (let instr = firstInstr(block); instr; ) {
        const previous = prevInstr(instr);
        if (this.visit(instr)) {
          changed = true;
          // Go on with what the rewrite made, which may match in its turn.
          instr = previous ? nextInstr(previous) : firstInstr(block);
        } else instr = nextInstr(instr);
      }
    }
    return multiplyByFaceSign(this.faceSelects) || changed;
  }

  private forgetLanes(): void {
    if (this.sameLanes.size) this.sameLanes.clear();
  }

  private visit(instr: Instr): boolean {
    if (instr.kind === "alu") return this.visitAlu(instr);
    if (instr.op === "exclusive_scan") return makeScanInclusive(instr);
    if (instr.kind === "call") this.forgetLanes();
    else if (instr.kind === "intrinsic") {
      const { discard, opaque, readsOtherLanes } = instr.info;
      if (discard) this.afterDiscard = true;
      // Like a call, an intrinsic that nothing is known of may end lanes.
      if (discard || opaque) this.forgetLanes();
      else if (readsOtherLanes && !this.afterDiscard) this.sameLanes.add(instr);
    }
    return false;
  }

  private visitAlu(alu: AluInstr): boolean {
    const { fn, options, sameLanes } = this;
    switch (alu.op) {
      case "bcsel":
        if (sameLanes.size && mergeShuffles(alu, sameLanes)) return true;
        if (options.optimizeLoadFrontFaceFsign && alu.srcs[0].def.op === "load_front_face") this.faceSelects.push(alu);
        return false;
      case "iand":
      case "ior":
        return options.optimizeQuadVoteToReduce === true && formQuadVote(alu, sameLanes);
      case "ieq":
      case "ine":
        return options.optimizeSampleMaskIn === true && fn === fn.shader.entryPoint && testHelperFlag(alu);
      default:
        return false;
    }
  }
}
