// What differs between `readSpirv` and `readSpirvLean`. The rest of the reader reaches a feature only through this, so a
// bundle holds the features of the dialect that it uses, and no others.

import type { Shader, ShaderFunction, Slot, Stage, Variable } from "@nir/core";
import type { ExecutionMode, Op } from "../grammar/enums.js";
import type { Body } from "./body/body.js";
import type { DebugReader } from "./debug/reader.js";
import type { Entry } from "./entry.js";
import type { Module } from "./module/module.js";

/** A part of SPIR-V that WebGPU lacks. The common reader asks each hook about what it does not know itself. */
export interface Feature {
  /** The stages whose entry points it lets be read. */
  readonly stages?: readonly Stage[];
  /** Called when an entry point's interface and modes are known, before its code is read. */
  declare?(entry: Entry): void;
  /** Records an execution mode, and tells whether it knew it. */
  mode?(shader: Shader, mode: ExecutionMode, operand: number, m: Module): boolean;
  /** Reads an instruction, or a terminator that leads to no block, and tells whether it knew it. */
  instruction?(r: Body, op: Op, at: number): boolean;
}

/** What reads one module in the whole of the grammar. The common reader lets it go first. */
export interface FullReader {
  readonly shapes: Uint8Array;
  accepts(capability: number): boolean;
  /** Reads an instruction outside functions, and tells whether that has been done. */
  global(op: Op, at: number): boolean;
  /** Tells whether the block that has just ended has a terminator which the common reader lacks, and notes it. */
  ends(label: number): boolean;
  /** Whether an execution mode of a shader takes the place of its workgroup size. */
  isSizedByMode(shader: Shader): boolean;
  stage(model: number): Stage | undefined;
  /** The variable that an instruction declares, unless that is for the common reader. */
  variable(at: number, stage: Stage): Variable | undefined;
  builtIn(builtIn: number, isSystemValue: boolean): Slot | undefined;
  createBody(entry: Entry, fn: ShaderFunction): Body;
  /** Takes the place of `readInstruction`. */
  instruction(r: Body, op: Op, at: number): void;
}

export interface Dialect {
  full?(m: Module): FullReader;
  readonly features: readonly Feature[];
  createShader(stage: Stage, entryName: string): Shader;
  /** Called after the scan. Without it, all debug information but source lines is dropped. */
  readDebug?(m: Module): DebugReader | undefined;
  /** These two are for messages. */
  opcodeName(opcode: number): string;
  capabilityName(capability: number): string;
}
