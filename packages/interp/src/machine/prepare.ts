// Turns control flow into a list of segments in which every edge but a loop's back edge leads forward. Running, at each
// moment, the lanes that wait at the earliest segment then makes them reconverge after each if, iteration and loop.

import {
  type Block,
  BlockMap,
  blockPhis,
  type CallInstr,
  type CfList,
  type CfNode,
  firstInstr,
  type Instr,
  instrOrigin,
  type Loop,
  lastInstr,
  locateError,
  nextInstr,
  nextNode,
  phiSrc,
  type Shader,
  type SpecValues,
} from "@nir/core";
import { prepareAlu } from "../alu/prepare.js";
import { prepareOutputInitialisers } from "../memory/copy.js";
import { prepareDeref } from "../memory/derefs.js";
import { constantBits } from "../memory/tokens.js";
import { prepareHandBack, seedArguments } from "../opaque/events.js";
import { prepareTex } from "../texture/instruction.js";
import { observeStep } from "./hooks.js";
import { prepareIntrinsic } from "./intrinsics.js";
import type { MachineOptions } from "./options.js";
import { Program, type Routine, type Segment } from "./program.js";
import { FINISHED } from "./scheduler.js";
import { copyStep, ENDED, eachLane, type Reg } from "./wave.js";

class FunctionPreparer {
  private readonly starts: BlockMap<number>;
  /** The blocks that a prepared block leads to; the others are unreachable. */
  private readonly reached: BlockMap<true>;
  /** Each fills in a target, once every block has its place. */
  private readonly links: (() => void)[] = [];
  /** For the header of each loop that is being prepared, the segments that go back to it. */
  private readonly backEdges = new Map<Block, Segment[]>();

  constructor(
    private readonly program: Program,
    private readonly routine: Routine,
  ) {
    this.starts = new BlockMap(routine.fn);
    this.reached = new BlockMap(routine.fn);
  }

  prepare(): void {
    const { fn } = this.routine;
    this.program.beginFunction(fn);
    this.reached.set(fn.body.first, true);
    this.list(fn.body);
    for (const link of this.links) link();
  }

  private list(list: CfList): void {
    for (let node: CfNode | undefined = list.first; node; node = nextNode(node)) {
      if (node.kind === "block") this.block(node);
      else if (node.kind === "loop") this.loop(node);
      else if (this.program.options.reverse) {
        this.list(node.elseList);
        this.list(node.thenList);
      } else {
        this.list(node.thenList);
        this.list(node.elseList);
      }
    }
  }

  private loop(loop: Loop): void {
    const header = loop.body.first;
    const edges: Segment[] = [];
    this.backEdges.set(header, edges);
    this.list(loop.body);
    if (loop.continueList) this.list(loop.continueList);
    // Lanes that continue early wait here for the rest of the iteration.
    for (const edge of edges) edge.target = this.routine.segments.length;
    if (edges.length) Object.assign(this.begin(), { target: this.starts.get(header)!, origin: loop.origin });
  }

  private begin(): Segment {
    const { segments } = this.routine;
    const target = segments.length + 1;
    const segment: Segment = {
      steps: [],
      instrs: [],
      cost: 1,
      exit: "jump",
      target,
      otherwise: target,
      condition: 0,
      callee: undefined,
      origin: undefined,
    };
    segments.push(segment);
    this.program.segment = segment;
    return segment;
  }

  private block(block: Block): void {
    if (!this.reached.get(block)) return;
    const { program } = this;
    this.starts.set(block, this.routine.segments.length);
    this.begin().origin = block.list.owner?.origin;
    const { instrument } = program.options;
    instrument?.enter(program, block);
    if (block === program.shader.entryPoint.body.first) prepareOutputInitialisers(program);
    for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) {
      program.instr = instr;
      program.segment.cost++;
      try {
        this.instruction(instr);
      } catch (error) {
        throw locateError(error, instrOrigin(instr));
      }
      instrument?.after(program, instr);
      if (program.options.observe && instr.numComponents && instr.kind !== "deref")
        program.emit(observeStep(program, instr));
    }
    program.instr = undefined;
    this.leave(block);
  }

  private instruction(instr: Instr): void {
    const { program } = this;
    if (instr.kind === "alu") prepareAlu(program, instr);
    else if (instr.kind === "deref") prepareDeref(program, instr);
    else if (instr.kind === "tex") prepareTex(program, instr);
    else if (instr.kind === "call") this.call(instr);
    else if (instr.kind === "undef") program.alias(instr, new Array(instr.numComponents).fill(program.undefinedReg));
    else if (instr.kind === "load_const" || instr.op === "load_spec_constant") {
      const values =
        instr.kind === "load_const" ? instr.values : constantBits(instr.indices.specConstant, program.spec);
      program.alias(
        instr,
        values.map((bits) => program.constant(bits)),
      );
    } else if (instr.op === "load_param") program.alias(instr, this.routine.params[instr.indices.paramIdx]);
    else if (instr.op === "barrier") this.barrier(instr.indices.executionScope);
    else if (instr.kind === "intrinsic") prepareIntrinsic(program, instr);
    else if (instr.kind === "phi" && instr.srcs.length === 1) program.alias(instr, program.src(instr, 0));
  }

  private barrier(scope: string): void {
    if (scope === "none" || scope === "invocation" || scope === "subgroup") return;
    this.program.segment.exit = "barrier";
    this.begin();
  }

  private call(call: CallInstr): void {
    const { program } = this;
    const callee = program.routine(call.callee);
    for (const [i, { def }] of call.srcs.entries())
      program.emit(copyStep(callee.params[i], program.regs(def), def.bitSize));
    if (call.callee.control === "callback") seedArguments(program, call);
    program.segment.exit = "call";
    program.segment.callee = callee;
    this.begin();
  }

  private leave(block: Block): void {
    const { program, starts } = this;
    const { segment } = program;
    const [first, second] = block.succs;
    for (const succ of block.succs) this.reached.set(succ, true);
    const node = nextNode(block);
    if (second && node?.kind === "if") {
      program.options.instrument?.branch?.(program, node);
      segment.exit = "branch";
      segment.origin = node.origin;
      segment.condition = program.swizzled(node.condition)[0];
      this.links.push(() => {
        segment.target = starts.get(node.thenList.first)!;
        segment.otherwise = starts.get(node.elseList.first)!;
      });
    } else if (first === block.fn.endBlock) {
      segment.target = FINISHED;
      if (block.fn === program.shader.entryPoint || lastInstr(block)?.op === "halt") prepareHandBack(program);
      if (lastInstr(block)?.op === "halt")
        program.emit(eachLane((wave, lane) => wave.status.fill(ENDED, lane, lane + 1)));
    } else {
      this.copyPhis(block, first);
      if (starts.get(first) !== undefined) this.backEdges.get(first)!.push(segment);
      else
        this.links.push(() => {
          segment.target = starts.get(first)!;
        });
    }
  }

  /** Gives the phis of `to` their values, all at once, as lanes leave `from`. */
  private copyPhis(from: Block, to: Block): void {
    const { program } = this;
    if (to.preds.length < 2) return;
    const phis = blockPhis(to);
    const written = new Set<Reg>(phis.flatMap((phi) => program.regs(phi)));
    const sources = phis.map((phi) => {
      const regs = program.regs(phiSrc(phi, from)!.def);
      if (!regs.some((reg) => written.has(reg))) return regs;
      const saved = program.allocateVector(regs.length, phi.bitSize);
      program.emit(copyStep(saved, regs, phi.bitSize));
      return saved;
    });
    for (const [i, phi] of phis.entries()) program.emit(copyStep(program.regs(phi), sources[i], phi.bitSize));
  }
}

/** Prepares the entry point and every function that it calls. The shader must be valid. */
export function prepare(shader: Shader, subgroupSize: number, spec: SpecValues, options: MachineOptions): Program {
  const program = new Program(shader, subgroupSize, spec, options);
  program.routine(shader.entryPoint);
  // Iterating a map also visits the callees that are added on the way.
  for (const routine of program.routines.values()) new FunctionPreparer(program, routine).prepare();
  return program;
}
