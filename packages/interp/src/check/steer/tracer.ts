// Follows one invocation through a run, and keeps a term for each of its values that depends on an input.
import {
  type AluInstr,
  aluInfo,
  type BitSize,
  type Block,
  type ConstValue,
  type Def,
  evaluateSpecConstant,
  type If,
  type Instr,
  type IntrinsicInstr,
  isVecOp,
  type Literal,
  readsOtherLanes,
  type Shader,
  type SpecConstant,
  texSrc,
} from "@nir/core";
import type { Execution } from "../../machine/execution.js";
import type { Follower, Instrument } from "../../machine/instrument.js";
import type { Program } from "../../machine/program.js";
import { copyStep, type Reg, type Wave } from "../../machine/wave.js";
import { decode, type Kind, kindOf, kindOfSized } from "../../memory/kinds.js";
import type { Memory } from "../../memory/memory.js";
import type { Component } from "../../stages/varyings.js";
import { EQUAL, GREATER, thresholdsOf } from "../coverage/thresholds.js";
import type { Dial, Dials } from "./dials.js";
import { apply, type Demand, type Formula, formulaOf, type Term, varies } from "./terms.js";

/** After this many operations, values are taken as they come. */
const MAX_OPERATIONS = 30_000;
/** Of the times that a loop passes one place, the first few are kept, and the latest. */
const MAX_VISITS = 6;
const MAX_SPEC_DEPTH = 8;

/** One execution of an `if`, or of an instruction that has thresholds. */
export interface Visit {
  /** The two values of each threshold, unless one is undefined. An `if` holds its condition against false. */
  readonly pairs: readonly (Omit<Demand, "orders"> | undefined)[];
  /** How many of the trace's decisions came before it. */
  readonly decisions: number;
}

/** A place where a value leaves the arithmetic: an output, a condition, an index, or an operand of something else. */
export interface Sink {
  readonly role: "output" | "branch" | "select" | "index" | "operand";
  /** What tells an output, or an operand, from the others in any version of the shader. */
  readonly name: string;
  readonly term: Term;
  readonly kind: Kind;
  /** For an index, the length of its array: 0 for a run-time array. */
  readonly length?: number;
  /** For a texel's coordinate, the size of its image. */
  readonly extent?: Dial | undefined;
  /** Whether a branch left a loop. */
  readonly isExit?: boolean;
}

export class Trace {
  readonly visits = new Map<If | AluInstr, Visit[]>();
  /** The branches on which an input had a say, as they were taken. */
  readonly decisions: Demand[] = [];
  /** What the invocation read of the inputs, by the id of the dial. */
  readonly inputs = new Map<string, Term>();
  readonly memory = new Map<Memory, Map<number, Term>>();
  /** What a producer last wrote, by family and offset. */
  readonly outputs = new Map<string, Term>();
  /** Only a `Watcher` fills these in. */
  readonly sinks: Sink[] = [];
  readonly blocks = new Set<Block>();
  operations = 0;
  /** How many invocations share memory with it, itself among them. */
  groupSize = 1;

  /** In the other stage of a link, the first invocation is followed. */
  constructor(
    readonly shader: Shader,
    readonly invocation: number,
  ) {}

  visit(site: If | AluInstr, pairs: Visit["pairs"]): void {
    const visits = this.visits.get(site) ?? [];
    this.visits.set(site, visits);
    visits[Math.min(visits.length, MAX_VISITS - 1)] = { pairs, decisions: this.decisions.length };
  }
}

/** The terms in one lane's registers. One whose bits are no longer those in its register is out of date. */
export class Shadow implements Follower {
  private readonly terms = new Map<number, Term | undefined>();

  constructor(
    private readonly wave: Wave,
    readonly lane: number,
    private readonly trace: Trace,
    private readonly dials: Dials,
  ) {}

  bits(reg: Reg, bitSize: BitSize): ConstValue | undefined {
    return this.wave.get(reg, this.lane, bitSize);
  }

  get(reg: Reg, bitSize: BitSize): Term | undefined {
    const bits = this.bits(reg, bitSize);
    const term = this.terms.get(reg + this.lane);
    return bits === undefined ? undefined : term?.bits === bits ? term : { bits };
  }

  set(reg: Reg, term: Term | undefined): void {
    this.terms.set(reg + this.lane, term);
  }

  setInput(reg: Reg, dial: Dial | undefined): void {
    const bits = dial && this.bits(reg, dial.kind.bitSize);
    const term = bits === undefined ? undefined : { bits, dial };
    if (term) this.trace.inputs.set(dial!.id, term);
    this.set(reg, term);
  }

  copied(to: number, from: number): void {
    if (to % this.wave.width === this.lane) this.terms.set(to, this.terms.get(from));
  }

  loaded(reg: Reg, memory: Memory, offset: number, kind: Kind): void {
    const { buffers, scene } = this.wave.execution;
    const key = memory.stored[offset] ? undefined : [...buffers].find(([, it]) => it === memory)?.[0];
    if (key) this.setInput(reg, this.dials.buffer(scene, key, offset, kind));
    else this.set(reg, this.trace.memory.get(memory)?.get(offset));
  }

  stored(reg: Reg, memory: Memory, offset: number, kind: Kind): void {
    const { trace } = this;
    const term = this.get(reg, kind.bitSize);
    if (!term) return;
    trace.memory.set(memory, (trace.memory.get(memory) ?? new Map<number, Term>()).set(offset, term));
    for (const [family, rows] of this.wave.execution.outputs)
      if (rows.memory === memory) trace.outputs.set(`${family} ${offset % rows.rowSize}`, term);
  }

  loadedInput(reg: Reg, component: Component): void {
    const { resource, offset, kind } = component;
    if (!this.wave.execution.producer) {
      this.setInput(reg, this.dials.input(component));
      return;
    }
    // Settings reach every vertex, so one vertex's output stands for what is interpolated between them.
    const bits = this.bits(reg, kind.bitSize);
    const written = this.trace.outputs.get(`${resource.name} ${offset}`);
    const move = formulaOf(aluInfo("mov"), [kind.bitSize], kind.bitSize);
    const fits = written && bits !== undefined && typeof written.bits === typeof bits;
    this.set(reg, fits ? apply(move, [[written]], [bits])[0] : undefined);
  }

  loadedFromRay(reg: Reg, source: string, component: number, kind: Kind): void {
    this.setInput(reg, this.dials.ray(source, component, kind));
  }

  loadedSystemValue(reg: Reg, name: string, component: number, kind: Kind): void {
    const current = Number(decode(kind, this.bits(reg, kind.bitSize) ?? 0));
    this.setInput(reg, this.dials.systemValue(this.wave, this.lane, name, component, kind, current));
  }
}

export class Tracer implements Instrument {
  /** Where the run that is under way is recorded. */
  trace!: Trace;

  constructor(protected readonly dials: Dials) {}

  enter(program: Program, block: Block): void {
    if (block !== program.shader.entryPoint.body.first) return;
    program.emit((wave) => {
      const { trace } = this;
      const lane = (trace.shader === program.shader ? trace.invocation : 0) - wave.firstInvocation;
      const { cooperative, groupSize } = wave.execution.launch;
      if (cooperative && trace.shader === program.shader) trace.groupSize = groupSize;
      wave.follower = wave.active[lane] ? new Shadow(wave, lane, trace, this.dials) : undefined;
    });
  }

  after(program: Program, instr: Instr): void {
    if (instr.kind === "alu") this.alu(program, instr);
    else if (instr.op === "load_spec_constant") this.specConstant(program, instr);
    else if (instr.kind === "tex" && !instr.info.query) {
      const kind = kindOfSized(instr.params.destType, instr.bitSize);
      const isCompared = texSrc(instr, "comparator") !== undefined;
      const channel = isCompared ? 0 : instr.op === "tg4" ? instr.params.component : undefined;
      this.texels(program, instr, texSrc(instr, "texture_deref")?.def, kind, channel, isCompared);
    } else if (instr.op === "image_deref_load")
      this.texels(program, instr, instr.srcs[0].def, program.likelyKind(instr), undefined, false);
    else if (instr.kind === "intrinsic" && instr.srcs.length && readsOtherLanes(instr)) {
      // A setting reaches every lane, so a lane's own value may stand for another's.
      const [to, from] = [program.regs(instr), program.src(instr, 0)];
      this.emit(program, (shadow) => {
        for (const [c, reg] of to.entries()) shadow.copied(reg + shadow.lane, (from[c] ?? from[0]) + shadow.lane);
      });
    }
  }

  branch(program: Program, node: If): void {
    const [condition] = program.swizzled(node.condition);
    const kind = kindOf("bool", 1);
    this.emit(program, (shadow) => {
      const a = shadow.get(condition, 1);
      if (!a) return;
      const pair = { a, b: { bits: 0 }, kind };
      this.trace.visit(node, [pair]);
      if (varies(a)) this.trace.decisions.push({ ...pair, orders: a.bits ? GREATER : EQUAL });
    });
  }

  /** Is given what a traced run left, if it ended. */
  finish(_runs: readonly Execution[]): void {}

  protected emit(program: Program, body: (shadow: Shadow, wave: Wave) => void): void {
    program.emit((wave) => {
      const shadow = wave.activeFollower;
      if (shadow) body(shadow as Shadow, wave);
    });
  }

  private alu(program: Program, alu: AluInstr): void {
    // These only give other names to registers.
    if (alu.op === "mov" || isVecOp(alu.op) || alu.info.family === "ftranspose") return;
    const regs = alu.srcs.map((src) => program.swizzled(src));
    const sizes = alu.srcs.map(({ def }) => def.bitSize);
    const result = program.regs(alu);
    const thresholds = thresholdsOf(alu);
    let formula: Formula | undefined;
    const record = (shadow: Shadow, srcs: (Term | undefined)[][], to: readonly Reg[]): void => {
      const values = to.map((reg) => shadow.bits(reg, alu.bitSize));
      const matters = srcs.some((terms) => terms.some((term) => term && varies(term)));
      const isKnown = matters && !values.includes(undefined) && srcs.every((terms) => !terms.includes(undefined));
      let terms: Term[] = [];
      if (isKnown && this.trace.operations < MAX_OPERATIONS) {
        this.trace.operations++;
        formula ??= formulaOf(alu.info, sizes, alu.bitSize);
        terms = apply(formula, srcs as Term[][], values as ConstValue[]);
      }
      for (const [c, reg] of to.entries()) shadow.set(reg, terms[c]);
    };
    this.emit(program, (shadow) => {
      const srcs = regs.map((own, i) => own.map((reg) => shadow.get(reg, sizes[i])));
      if (alu.info.output.components) record(shadow, srcs, result);
      else
        for (const [c, reg] of result.entries())
          record(
            shadow,
            srcs.map((terms) => [terms[c]]),
            [reg],
          );
      if (!thresholds.length) return;
      const pairs = thresholds.map(({ kind, component, src, limit }) => {
        const [a, b] = [srcs[src][component], "src" in limit ? srcs[limit.src][component] : { bits: limit.bits }];
        return a && b && { a, b, kind };
      });
      this.trace.visit(alu, pairs);
    });
  }

  private texels(
    program: Program,
    def: Def,
    image: Def | undefined,
    kind: Kind,
    channel: number | undefined,
    isCompared: boolean,
  ): void {
    const pointer = image && program.pointers.get(image);
    if (!pointer) return;
    const regs = program.regs(def).slice(0, isCompared && def.op !== "tg4" ? 1 : 4);
    this.emit(program, (shadow, wave) => {
      const key = program.resources.keyOf(wave.words[pointer.handle + shadow.lane]);
      for (const [c, reg] of regs.entries())
        shadow.setInput(reg, this.dials.texel(key, channel ?? c, kind, isCompared));
    });
  }

  /** Equal constants share a register, so a specialisation constant is first copied to one of its own. */
  private specConstant(program: Program, load: IntrinsicInstr<"load_spec_constant">): void {
    const regs = program.allocateVector(load.numComponents, load.bitSize);
    program.emit(copyStep(regs, program.regs(load), load.bitSize));
    program.alias(load, regs);
    const terms = this.specTerms(program, load.indices.specConstant, MAX_SPEC_DEPTH);
    this.emit(program, (shadow) => {
      for (const [c, reg] of regs.entries()) shadow.set(reg, terms[c]);
    });
  }

  private specTerms(program: Program, constant: SpecConstant | Literal, depth: number): Term[] {
    const values = evaluateSpecConstant(constant, program.spec);
    if (constant.kind === "spec") return [{ bits: values[0], dial: this.dials.spec(constant) }];
    if (constant.kind !== "expression" || !depth) return values.map((bits) => ({ bits }));
    const { op, operands, type } = constant;
    const srcs = operands.map(({ source, swizzle }) => {
      const terms = this.specTerms(program, source, depth - 1);
      return swizzle.map((c) => terms[c]);
    });
    const formula = formulaOf(
      aluInfo(op),
      operands.map(({ source }) => source.type.bitSize),
      type.bitSize,
    );
    if (formula.info.output.components) return apply(formula, srcs, values);
    return values.flatMap((bits, c) =>
      apply(
        formula,
        srcs.map((terms) => [terms[c]]),
        [bits],
      ),
    );
  }
}
