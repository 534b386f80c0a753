import {
  type BaseType,
  type Block,
  type Def,
  Flag,
  type FunctionResult,
  type Instr,
  InstrMap,
  InstrSet,
  type NumericType,
  type ShaderFunction,
  type Variable,
  valueTypes,
} from "@nir/core";
import { Decoration, type Glsl, Op } from "../../grammar/enums.js";
import { type Code, Section } from "../code.js";
import type { Module } from "../module/module.js";
import { SMALL, type SpvType, type Types } from "../module/types.js";
import { Value } from "../module/value.js";
import type { Contents } from "./aggregates.js";
import type { Question, ShaderContext } from "./context.js";
import type { Instance, Instances } from "./instances.js";
import { Label } from "./labels.js";
import type { LoopTargets } from "./loops.js";
import { Operands } from "./operands.js";
import { PendingStores } from "./pending-stores.js";
import type { Place } from "./places.js";
import type { Aggregate } from "./signatures.js";

const MIXED_SIGNS = { mixedSigns: true };

/** The flags that any value can have. */
export const VALUE_FLAGS = Flag.relaxedPrecision | Flag.nonUniform;

/** The state of one function while it is written. */
export class FunctionWriter {
  readonly fn: ShaderFunction;
  readonly id: number;
  readonly result: FunctionResult | undefined;
  readonly module: Module;
  readonly code: Code;
  readonly types: Types;
  readonly operands: Operands;
  readonly stores = new PendingStores(this);
  readonly labels: Label[] = [];
  /** The block being written; `undefined` where no path leads. */
  current: Label | undefined = undefined;
  loop: LoopTargets | undefined = undefined;
  /** For messages. */
  instr: Instr | undefined = undefined;
  readonly variables = new Section();
  locals: Map<Variable, Value> | undefined = undefined;
  /** For each parameter, its value or what it points to; nothing for a result that needs no memory. */
  readonly params: (Value | Place | undefined)[] = [];
  private contents: Map<Aggregate | number | Block, Contents> | undefined = undefined;
  private homes: InstrMap<number> | undefined = undefined;
  private absorbed: InstrSet | undefined = undefined;
  private inferred: ((def: Def) => NumericType) | undefined = undefined;

  constructor(
    readonly context: ShaderContext,
    readonly instances: Instances,
    readonly instance: Instance,
  ) {
    this.fn = instance.fn;
    this.id = instance.id;
    this.result = context.signatures?.results.functions.get(instance.fn);
    this.module = context.module;
    this.code = context.module.code;
    this.types = context.module.types;
    this.operands = new Operands(this);
    this.start(new Label());
  }

  /** Asks about the shader. Another can share the function only if it would give the same answers. */
  ask<Answer>(question: Question<Answer>): Answer {
    const answer = question(this.context);
    this.instance.reach?.answers.set(question, answer);
    return answer;
  }

  /** The pointer to a variable that is declared outside functions. */
  use(variable: Variable): Value {
    const { globals } = this.context;
    const value = globals.pointerOf(variable);
    globals.used?.add(value);
    this.instance.reach?.variables.add(value);
    return value;
  }

  /** What is in the aggregates that need no memory: by local, by parameter, and by the block that returns one. */
  get held(): Map<Aggregate | number | Block, Contents> {
    this.contents ??= new Map();
    return this.contents;
  }

  get label(): Label {
    return this.current!;
  }

  /** Makes a block the next of the function, and goes on in it. */
  start(label: Label): void {
    label.index = this.labels.push(label) - 1;
    this.current = label;
  }

  /** Ends the block. A loop's header can end only in a branch. */
  terminate(opcode: Op, operands?: readonly number[], first?: Label, second?: Label): void {
    if (this.current!.isLoopHeader && opcode !== Op.Branch && opcode !== Op.BranchConditional) this.split();
    const label = this.current!;
    label.terminator = opcode;
    label.origin = this.code.origin;
    label.operands = operands;
    label.first = first;
    label.second = second;
    this.current = undefined;
  }

  /** Goes on in a new block. */
  split(): void {
    const next = new Label();
    this.terminate(Op.Branch, undefined, next);
    this.start(next);
  }

  typeOf(def: Def): NumericType {
    this.inferred ??= valueTypes(this.fn, MIXED_SIGNS);
    return this.inferred(def);
  }

  /** The scalar or vector type of a result. */
  resultType(def: Def, base: BaseType = this.typeOf(def).base): SpvType {
    return this.types.numeric(base, def.bitSize, def.numComponents);
  }

  /**
   * The flags of a result that has the bits of its sources or wraps them. At relaxed precision its type says how it is
   * extended, and the IR does not record that; so it stays relaxed only if its sources have the type that its uses chose.
   */
  flagsAs(def: Def, { base }: SpvType): number {
    const { flags, srcs } = def;
    if (!(flags & Flag.relaxedPrecision) || base === "float" || base === "bool") return flags;
    const shifts = def.op === "ishl" || def.op === "ishr" || def.op === "ushr";
    const agrees = srcs.every((src, i) => {
      const own = this.operands.originType(src.def, src.swizzle[0])?.base ?? base;
      return own === base || own === "bool" || own === "float" || (shifts && i > 0);
    });
    return agrees ? flags : flags & ~Flag.relaxedPrecision;
  }

  /** Says that what stands for an instruction is written along with another, or that nothing is. */
  absorb(instr: Instr): void {
    this.absorbed ??= new InstrSet(this.fn);
    this.absorbed.add(instr);
  }

  isAbsorbed(instr: Instr): boolean {
    return this.absorbed?.has(instr) === true;
  }

  /** Says that an instruction, which is written only when used, may not rise above the current block. */
  pin(instr: Instr): void {
    this.homes ??= new InstrMap(this.fn);
    this.homes.set(instr, this.label.index);
    this.label.from = undefined;
  }

  pinnedAt(instr: Instr): number {
    return this.homes?.get(instr) ?? this.label.index;
  }

  /** Opens an instruction that computes with its result's type. */
  open(opcode: Op, type: SpvType, a?: number, b?: number): Code {
    if (type.holds & SMALL) this.types.requireArithmetic(type.holds);
    return this.code.value(opcode, type.id, a, b);
  }

  openGlsl(opcode: Glsl, type: SpvType): Code {
    return this.open(Op.ExtInst, type, this.module.glsl(), opcode);
  }

  decorate(value: Value, flags: number): Value {
    if (!flags) return value;
    const fresh = flags & ~value.flags;
    const { module } = this;
    if (fresh & Flag.relaxedPrecision) module.decorate(value.id, -1, Decoration.RelaxedPrecision);
    if (fresh & Flag.nonUniform) module.decorate(value.id, -1, Decoration.NonUniform);
    if (fresh & Flag.noContraction) module.decorate(value.id, -1, Decoration.NoContraction);
    if (fresh & Flag.noSignedWrap) module.decorate(value.id, -1, Decoration.NoSignedWrap);
    if (fresh & Flag.noUnsignedWrap) module.decorate(value.id, -1, Decoration.NoUnsignedWrap);
    value.flags |= flags;
    return value;
  }

  /** Closes the open instruction in the current block. */
  close(type: SpvType, flags = 0): Value {
    const label = this.current!;
    const value = new Value(this.code.define(label.body), type, label.index);
    return flags ? this.decorate(value, flags) : value;
  }

  /** Writes an instruction of one or two operands in the current block, in one step. */
  emit(opcode: Op, type: SpvType, flags: number, a: number, b?: number): Value {
    const { code } = this;
    const label = this.current!;
    const value = new Value(code.id(), type, label.index);
    code.emit(label.body, opcode, type.id, value.id, a, b);
    return flags ? this.decorate(value, flags) : value;
  }

  /** `close`, as the value of `def`. */
  closeAs(def: Def, type: SpvType): void {
    this.operands.bind(def, this.close(type, def.flags & VALUE_FLAGS));
  }

  /** Closes an instruction with no result. */
  end(): void {
    this.code.end(this.current!.body);
  }

  /** `close`, unless the block has an equal instruction with the same flags. */
  closeOnce(type: SpvType, flags: number, label: Label = this.current!): Value {
    const scope = (label.id(this.code) << 6) | flags;
    const value = this.module.share(label.body, scope, type, label.index);
    return flags ? this.decorate(value, flags) : value;
  }

  /**
   * Closes an instruction that costs a device nothing, in `home`: the block of the last of its operands. There it
   * serves wherever they can be used, so that the function needs it only once.
   */
  hoist(type: SpvType, home: number, flags: number): Value {
    const index = Math.max(home, 0);
    const scope = (this.id << 6) | (flags & Flag.nonUniform);
    const value = this.module.share(this.labels[index].body, scope, type, index);
    return flags ? this.decorate(value, flags) : value;
  }

  /** `hoist`, where `home` may be later than the operands' blocks, so that only what has the same one is shared. */
  hoistPinned(type: SpvType, home: number, flags: number): Value {
    return this.closeOnce(type, flags, this.labels[Math.max(home, 0)]);
  }

  /** Drops the open instruction, and says whether an equal one has been hoisted. */
  isHoisted(): boolean {
    return this.code.find(this.id << 6) !== 0;
  }
}
