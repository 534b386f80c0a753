// A cautious model of WGSL's uniformity analysis: whatever it calls uniform, WGSL does too.
import {
  type Block,
  type CfList,
  type CfNode,
  type DerefInstr,
  derefVariable,
  firstInstr,
  type If,
  type Instr,
  type Loop,
  nextInstr,
  nextNode,
  type ShaderFunction,
  type Variable,
} from "@nir/core";
import type { Uses } from "./resources.js";

/** The ways out of a list other than its end: bits for a jump within a loop, and for a return. */
const JUMPS = 1;
const RETURNS = 2;

export class Uniformity {
  /** Values, locals, blocks, and loops' later iterations that may differ between invocations. */
  private readonly varying = new Set<Instr | Variable | Block | Loop | undefined>();
  private exits = 0;

  constructor(
    fn: ShaderFunction,
    private readonly uses: Uses,
    private readonly returnsAt: (instr: Instr) => boolean,
  ) {
    for (let size = -1; size !== this.varying.size; ) {
      size = this.varying.size;
      this.walk(fn.body, false);
    }
  }

  varies(item: Instr | Block): boolean {
    return this.varying.has(item);
  }

  private memoryVaries(deref: DerefInstr): boolean {
    const variable = derefVariable(deref);
    if (deref.mode === "system") return !/WORKGROUP/.test(variable?.location ?? "");
    if (deref.mode === "function_temp") return this.varying.has(variable);
    return deref.mode === "ssbo" || deref.mode === "image"
      ? this.uses.written.has(variable)
      : !/^(ubo|constant|uniform)$/.test(deref.mode);
  }

  private visit(instr: Instr, inVarying: boolean): void {
    let varies =
      inVarying ||
      instr.srcs.some(
        ({ def }) =>
          this.varying.has(def) || (def.kind === "deref" && instr.kind !== "deref" && this.memoryVaries(def)),
      );
    if (instr.kind === "phi") varies ||= instr.srcs.some((src) => this.varying.has(src.pred));
    else if (instr.kind === "tex") varies ||= instr.info.implicitDerivatives;
    else if (instr.kind === "intrinsic") varies ||= instr.info.readsOtherLanes;
    if (varies) this.varying.add(instr);
    if (varies && (instr.op === "store_deref" || instr.op === "copy_deref"))
      this.varying.add(derefVariable(instr.srcs[0].def as DerefInstr));
    if (this.returnsAt(instr)) this.exits |= RETURNS;
    else if (instr.kind === "jump") this.exits |= JUMPS;
  }

  /** Returns whether control flow varies at the end of what is inside the node. */
  private walkInside(node: If | Loop, inVarying: boolean): boolean {
    if (node.kind === "if") {
      const inside = inVarying || this.varying.has(node.condition.def);
      return [node.thenList, node.elseList].filter((list) => this.walk(list, inside)).length > 0;
    }
    const atEnd = this.walk(node.body, inVarying || this.varying.has(node));
    if (atEnd) this.varying.add(node);
    this.exits &= RETURNS;
    return atEnd;
  }

  private walk(list: CfList, atStart: boolean): boolean {
    let inVarying = atStart;
    for (let node: CfNode | undefined = list.first; node; node = nextNode(node)) {
      if (node.kind === "block") {
        for (let instr = firstInstr(node); instr; instr = nextInstr(instr)) {
          this.visit(instr, inVarying);
          // A conditional discard that also returns is an `if` in the output.
          inVarying ||= instr.kind !== "jump" && this.returnsAt(instr);
        }
        if (inVarying) this.varying.add(node);
        continue;
      }
      const before = this.exits;
      this.exits = 0;
      const inside = this.walkInside(node, inVarying);
      // Invocations meet again only after a statement that has no other way out.
      if (this.exits) inVarying = inside;
      this.exits |= before;
    }
    return inVarying;
  }
}
