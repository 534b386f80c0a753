import {
  type BitSize,
  type ConstValue,
  type Def,
  type Instr,
  InstrMap,
  type NumericType,
  type Shader,
  type ShaderFunction,
  type SourceLocation,
  type SpecValues,
  type Swizzled,
  type Variable,
  type VariableMode,
  valueTypes,
} from "@nir/core";
import { type Kind, kindOf } from "../memory/kinds.js";
import { Layout } from "../memory/layout.js";
import { Resources } from "../memory/resources.js";
import { MemoryBudget } from "./fault.js";
import { DEFAULT_MAX_MEMORY, type MachineOptions } from "./options.js";
import { type Reg, type Step, Wave } from "./wave.js";

/** A run of steps, and where the lanes go after it. Targets are positions in the routine's segments. */
export interface Segment {
  readonly steps: Step[];
  /** The instruction of each step. */
  readonly instrs: (Instr | undefined)[];
  /** The instructions that it stands for, towards the step budget. */
  cost: number;
  exit: "jump" | "branch" | "call" | "barrier";
  target: number;
  /** Where a branch sends the lanes whose condition is false. */
  otherwise: number;
  condition: Reg;
  callee: Routine | undefined;
  /** The source location of its branch, or else of what holds it. */
  origin: SourceLocation | undefined;
}

/** A function, prepared. */
export interface Routine {
  readonly fn: ShaderFunction;
  readonly params: readonly (readonly Reg[])[];
  /** They give its variables their first values, in every lane. */
  readonly prologue: Step[];
  readonly segments: Segment[];
}

/** A deref, as two registers and what is known of it beforehand. An invalid one has an undefined `offset`. */
export interface Pointer {
  /** A resource's handle plus the element of a descriptor array or the vertex; or the high word of a device address. */
  readonly handle: Reg;
  /** In bytes. */
  readonly offset: Reg;
  /** How many of the next array levels select an element of the handle, rather than bytes. */
  readonly outerLevels: number;
  /** The distance between the parts of a column or a compact array, where the type does not give it. */
  readonly step?: number;
  /** What `deref_ptr_as_array` steps by. */
  readonly stride?: number;
}

/**
 * A shader prepared for one subgroup size and one set of specialisation values: closures over register numbers.
 * Every component of every value has its own register, except that copies and constants share them.
 */
export class Program {
  readonly budget: MemoryBudget;
  readonly resources = new Resources();
  readonly routines = new Map<ShaderFunction, Routine>();
  /** The byte offset within the registers of each private variable. */
  readonly privates = new Map<Variable, number>();
  /** Never written, and wide enough for 64 bits. */
  readonly undefinedReg: Reg;
  /** Where `emit` puts steps, and for which instruction. */
  segment!: Segment;
  instr: Instr | undefined = undefined;
  private registers = 0;
  private values!: InstrMap<readonly Reg[]>;
  pointers!: InstrMap<Pointer>;
  private typeOf: ((def: Def) => NumericType) | undefined = undefined;
  private readonly constants = new Map<ConstValue, Reg>();
  private readonly known = new Map<Reg, ConstValue>();
  private readonly layouts: readonly Layout[];
  private readonly waves: Wave[] = [];

  constructor(
    readonly shader: Shader,
    readonly width: number,
    readonly spec: SpecValues,
    readonly options: MachineOptions,
  ) {
    this.budget = new MemoryBudget(options.maxMemory ?? DEFAULT_MAX_MEMORY);
    this.layouts = (["declared", "registers", "slots"] as const)
      .map((rule) => new Layout(rule, spec))
      .concat(new Layout("declared", spec, "ubo"), new Layout("declared", spec, "ssbo"));
    this.undefinedReg = this.allocate(64);
  }

  layout(mode: VariableMode): Layout {
    if (mode === "shader_in" || mode === "shader_out") return this.layouts[2];
    if (mode === "ubo") return this.layouts[3];
    if (
      mode === "ssbo" ||
      mode === "push_const" ||
      mode === "global" ||
      mode === "task_payload" ||
      mode === "shader_record"
    )
      return this.layouts[4];
    return this.layouts[isPrivate(mode) || mode === "system" ? 1 : 0];
  }

  /** Reserves consecutive registers, and returns the first. */
  reserve(count: number): Reg {
    this.budget.charge(count * this.width * 5, "the shader's values and variables");
    const first = this.registers;
    this.registers += count * this.width;
    return first;
  }

  allocate(bitSize: BitSize = 32): Reg {
    return this.reserve(bitSize === 64 ? 2 : 1);
  }

  allocateVector(components: number, bitSize: BitSize): Reg[] {
    const regs: Reg[] = [];
    for (let i = 0; i < components; i++) regs.push(this.allocate(bitSize));
    return regs;
  }

  /** A register that holds these bits in every lane. */
  constant(bits: ConstValue): Reg {
    let reg = this.constants.get(bits);
    if (reg === undefined) {
      reg = this.allocate(typeof bits === "bigint" ? 64 : 32);
      this.constants.set(bits, reg);
      this.known.set(reg, bits);
    }
    return reg;
  }

  /** The bits of a register that `constant` gave. */
  constantIn(reg: Reg): ConstValue | undefined {
    return this.known.get(reg);
  }

  /** The routine of a function. One that is new has no segments until it is prepared. */
  routine(fn: ShaderFunction): Routine {
    let routine = this.routines.get(fn);
    if (!routine) {
      const params = fn.params.map((param) => this.allocateVector(param.numComponents, param.bitSize));
      routine = { fn, params, prologue: [], segments: [] };
      this.routines.set(fn, routine);
    }
    return routine;
  }

  beginFunction(fn: ShaderFunction): void {
    this.values = new InstrMap(fn);
    this.pointers = new InstrMap(fn);
    this.typeOf = undefined;
  }

  /** Says that a value is in registers that exist already. SSA form makes sharing them safe. */
  alias(def: Def, regs: readonly Reg[]): void {
    this.values.set(def, regs);
  }

  /** The registers of a value, which are made when it is first named. */
  regs(def: Def): readonly Reg[] {
    let regs = this.values.get(def);
    if (!regs) {
      regs = this.allocateVector(def.numComponents, def.bitSize);
      this.values.set(def, regs);
    }
    return regs;
  }

  swizzled({ def, swizzle }: Swizzled): Reg[] {
    const regs = this.regs(def);
    return swizzle.map((component) => regs[component]);
  }

  /** The registers of one source of an instruction. */
  src(instr: Instr, position: number): readonly Reg[] {
    return this.regs(instr.srcs[position].def);
  }

  /** How the instructions around a value read it, for memory that declares no type. */
  likelyKind(def: Def): Kind {
    this.typeOf ??= valueTypes(def.block.fn);
    return kindOf(this.typeOf(def).base, def.bitSize);
  }

  emit(step: Step): void {
    this.segment.steps.push(step);
    this.segment.instrs.push(this.instr);
  }

  /** The state for one of the subgroups that are under way at once. Runs reuse them. */
  wave(index: number): Wave {
    while (this.waves.length <= index) {
      if (this.waves.length) this.budget.charge(this.registers * 5, "the values and variables of a workgroup");
      const wave = new Wave(this.width, this.registers);
      for (const [bits, reg] of this.constants) for (let lane = 0; lane < this.width; lane++) wave.set(reg, lane, bits);
      this.waves.push(wave);
    }
    return this.waves[index];
  }
}

/** Whether each lane has its own copy of this memory, which then lives in registers. */
export function isPrivate(mode: VariableMode): boolean {
  return mode === "function_temp" || mode === "shader_temp" || mode === "constant" || /^(ray|callable)_/.test(mode);
}
