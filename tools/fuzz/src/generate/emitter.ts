import {
  type BitSize,
  type Block,
  Builder,
  type Def,
  type DerefInstr,
  type Operand,
  type ScalarType,
  type ShaderFunction,
  type Stage,
  type Variable,
  type VectorType,
} from "@nir/core";
import type { Dice } from "./dice.js";
import type { Statement } from "./program.js";
import { type Resources, UINT } from "./resources.js";

/** Integers are `uint`, whichever way an opcode reads them. */
export type ValueType = ScalarType | VectorType;

/** A value that is defined in every lane. A float is never read as an integer, so its last bits do not matter. */
export interface Value {
  readonly def: Def;
  readonly type: ValueType;
}

/** How a wide number holds a boolean. */
export type Form = "one" | "mask" | "float";

/** Something that statements assign to. It is kept in SSA form, so control flow gives it phis. */
export interface Register {
  readonly type: ValueType;
  readonly form?: Form;
}

/** A way into a block, with what the registers hold on it and what dominates it. */
export interface Edge {
  readonly from: Block;
  readonly held: readonly Def[];
  readonly pool: readonly Value[];
  readonly pointers: readonly DerefInstr[];
}

export interface LoopEdges {
  readonly breaks: Edge[];
  /** `undefined` where there may be no `continue`. */
  readonly continues: Edge[] | undefined;
}

/** What all the functions of one shader share. */
export interface ShaderState {
  readonly resources: Resources;
  readonly intSizes: readonly BitSize[];
  readonly floatSizes: readonly BitSize[];
  /** What the stage before gives. The first is a `vec4`, or one for each vertex. */
  readonly inputs: readonly Variable[];
  /** What each lane gives to the next stage. */
  readonly outputs: readonly Variable[];
  readonly patchOutputs: readonly Variable[];
  /** Whether a fragment shader's outputs are arrays. */
  readonly arrayOutputs: boolean;
  readonly systemVariables: boolean;
  /** Leaves out most of what WGSL has no form for. */
  readonly portable: boolean;
  readonly leftOut: readonly Statement["kind"][];
  /** The finished functions, and whether each may terminate a lane. */
  readonly callees: { readonly fn: ShaderFunction; readonly terminates: boolean }[];
  /** How many integers and floats have been given as results. */
  readonly results: { uint: number; float: number };
  emit(e: Emitter, statements: readonly Statement[] | undefined): void;
}

/** The state of one function while it is built. */
export class Emitter {
  readonly b: Builder;
  readonly stage: Stage;
  readonly resources: Resources;
  /** Values that dominate the cursor. */
  pool: Value[] = [];
  /** Derefs of scalars and vectors in `places` that dominate the cursor. */
  pointers: DerefInstr[] = [];
  readonly registers: Register[] = [];
  /** What each register holds at the cursor. */
  held: Def[] = [];
  /** Ways to reach the memory that the lane has to itself, all of it initialised. */
  readonly places: (() => DerefInstr)[] = [];
  /** The loop that jumps go to. */
  loop: LoopEdges | undefined;
  /** Control flow around the cursor may part the lanes. */
  apart: boolean;
  /** Some lanes may have returned or been terminated. */
  lanesLost = false;
  /** No lane may leave what is being built, because it may hold a barrier. */
  sealed = false;

  constructor(
    readonly shared: ShaderState,
    readonly fn: ShaderFunction,
    public dice: Dice,
  ) {
    this.b = new Builder(fn);
    this.stage = fn.shader.stage;
    this.resources = shared.resources;
    this.apart = fn !== fn.shader.entryPoint;
  }

  /** Whether the stage comes before the rasteriser, and so has only its varyings as results. */
  get feedsNext(): boolean {
    return this.stage !== "compute" && this.stage !== "fragment";
  }

  /** Every lane is active here. */
  get converged(): boolean {
    return !this.apart && !this.lanesLost;
  }

  /** Lets later statements use a value. */
  keep(def: Def, type: ValueType): Def {
    this.pool.push({ def, type });
    return def;
  }

  /** A deref of a variable, then of a member or an element for each step. */
  path(variable: Variable, ...steps: Operand[]): DerefInstr {
    const { b } = this;
    return steps.reduce<DerefInstr>(
      (parent, step) =>
        parent.type.kind === "struct" ? b.derefStruct(parent, step as number) : b.derefArray(parent, step),
      b.derefVar(variable),
    );
  }

  /** The lane's number in its workgroup, from an intrinsic or, as SPIR-V has it, from a variable. */
  laneIndex(): Def {
    if (!this.shared.systemVariables) return this.b.loadLocalInvocationIndex();
    const location = "SYSTEM_VALUE_LOCAL_INVOCATION_INDEX";
    return this.b.loadVar(this.resources.declare("lane", "system", UINT, { location }));
  }

  /** The place of a lane's `index`th word, where each lane has `count`. */
  laneWord(count: number, index: Operand): Def {
    return this.b.iadd(this.b.imul(this.laneIndex(), count), index);
  }
}
