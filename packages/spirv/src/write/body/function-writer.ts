import {
  type BaseType,
  type Def,
  Flag,
  type Instr,
  InstrMap,
  InstrSet,
  type NumericType,
  type Shader,
  type ShaderFunction,
  type Variable,
  valueTypes,
} from "@nir/core";
import { Decoration, type Glsl, Op } from "../../grammar/enums.js";
import { type Code, Section } from "../code.js";
import { type Module, Value } from "../module/module.js";
import { SMALL, type SpvType, type Types } from "../module/types.js";
import type { Globals } from "../module/variables.js";
import type { Callees } from "./calls.js";
import { Label } from "./labels.js";
import type { LoopTargets } from "./loops.js";
import { Operands } from "./operands.js";
import { PendingStores } from "./pending-stores.js";
import type { Place } from "./pointers.js";

/** What the functions of one shader share. */
export interface ShaderContext {
  readonly module: Module;
  readonly shader: Shader;
  readonly globals: Globals;
  /** It can tell which lanes run together, which a switch promises less about than ifs do. */
  readonly needsReconvergence: boolean;
}

const MIXED_SIGNS = { mixedSigns: true };

/** The flags that any value can have. */
export const VALUE_FLAGS = Flag.relaxedPrecision | Flag.nonUniform;

/** The state of one function while it is written. */
export class FunctionWriter {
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
  readonly locals = new Map<Variable, Value>();
  /** For each parameter, its value or what it points to. */
  readonly params: (Value | Place)[] = [];
  private homes: InstrMap<number> | undefined = undefined;
  private absorbed: InstrSet | undefined = undefined;
  private inferred: ((def: Def) => NumericType) | undefined = undefined;

  constructor(
    readonly context: ShaderContext,
    readonly callees: Callees,
    readonly fn: ShaderFunction,
    readonly id: number,
  ) {
    this.module = context.module;
    this.code = context.module.code;
    this.types = context.module.types;
    this.operands = new Operands(this);
    this.start(new Label());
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
    if (this.label.isLoopHeader && opcode !== Op.Branch && opcode !== Op.BranchConditional) this.split();
    const { label } = this;
    label.terminator = opcode;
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
  open(opcode: Op, type: SpvType): Code {
    if (type.holds & SMALL) this.types.requireArithmetic(type.holds);
    return this.code.value(opcode, type.id);
  }

  openGlsl(opcode: Glsl, type: SpvType): Code {
    return this.open(Op.ExtInst, type).word(this.module.glsl()).word(opcode);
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
    const { label } = this;
    return this.decorate(new Value(this.code.define(label.body), type, label.index), flags);
  }

  /** `close`, as the value of `def`. */
  closeAs(def: Def, type: SpvType): void {
    this.operands.bind(def, this.close(type, def.flags & VALUE_FLAGS));
  }

  /** Closes an instruction with no result. */
  end(): void {
    this.code.end(this.label.body);
  }

  /** `close`, unless the block has an equal instruction with the same flags. */
  closeOnce(type: SpvType, flags: number, label: Label = this.label): Value {
    const scope = (label.id(this.code) << 6) | flags;
    return this.decorate(this.module.share(label.body, scope, type, label.index), flags);
  }

  /**
   * Closes an instruction that costs a device nothing, in `home`: the block of the last of its operands. There it
   * serves wherever they can be used, so that the function needs it only once.
   */
  hoist(type: SpvType, home: number, flags: number): Value {
    const index = Math.max(home, 0);
    const scope = (this.id << 6) | (flags & Flag.nonUniform);
    return this.decorate(this.module.share(this.labels[index].body, scope, type, index), flags);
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
