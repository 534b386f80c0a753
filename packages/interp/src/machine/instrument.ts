// How the checker looks into a run. A plain run has neither of these, and pays nothing for them.
import type { Block, If, Instr } from "@nir/core";
import type { Kind } from "../memory/kinds.js";
import type { Memory } from "../memory/memory.js";
import type { Component } from "../stages/varyings.js";
import type { Program } from "./program.js";
import type { Reg } from "./wave.js";

/** Adds steps of its own to a program while that is prepared. */
export interface Instrument {
  enter(program: Program, block: Block): void;
  after(program: Program, instr: Instr): void;
  branch?(program: Program, node: If): void;
}

/** Is told where the values in one lane's registers come from, once they are there. */
export interface Follower {
  readonly lane: number;
  /** The positions are each a register plus any lane. */
  copied(to: number, from: number): void;
  loaded(reg: Reg, memory: Memory, offset: number, kind: Kind): void;
  stored(reg: Reg, memory: Memory, offset: number, kind: Kind): void;
  loadedInput(reg: Reg, component: Component): void;
  loadedSystemValue(reg: Reg, name: string, component: number, kind: Kind): void;
  /** `source` is a key of the `rays` input. */
  loadedFromRay(reg: Reg, source: string, component: number, kind: Kind): void;
}
