import type { BitSize, ConstValue } from "@nir/core";
import type { Memory } from "../memory/memory.js";
import type { Execution } from "./execution.js";
import { Trap } from "./fault.js";
import type { Follower } from "./instrument.js";
import type { Routine } from "./program.js";

/** Where one component of a value starts in a wave's registers; add a lane. A 64-bit one's high words follow its low. */
export type Reg = number;

/** Does one instruction's work, or part of it, in the active lanes. */
export type Step = (wave: Wave) => void;

/** What a lane is. */
export const LIVE = 0;
export const HELPER = 1;
export const ENDED = 2;

/** The mark, in place of 1, of an undefined pointer whose index was out of bounds. */
export const OUT_OF_BOUNDS = 2;

/** One call of a function. */
export interface Frame {
  readonly routine: Routine;
  /** The segment that each lane runs next. */
  readonly next: Int32Array;
}

/** The state of one subgroup. */
export class Wave {
  readonly words: Uint32Array;
  readonly ints: Int32Array;
  readonly floats: Float32Array;
  /** Not zero where a register is undefined. */
  readonly undef: Uint8Array;
  /** The first `count` are the active lanes, in order. */
  readonly lanes: Uint8Array;
  count = 0;
  /** 1 for each active lane. */
  readonly active: Uint8Array;
  readonly status: Uint8Array;
  /** The row of the outputs that each lane writes. */
  readonly rows: Int32Array;
  /** Where each lane's current memory access goes. */
  readonly memories: Memory[] = [];
  readonly offsets: Float64Array;
  readonly frames: Frame[] = [];
  execution!: Execution;
  follower: Follower | undefined = undefined;
  /** The number of its workgroup, and of lane 0 within that and within the run. */
  group = 0;
  firstLocal = 0;
  firstInvocation = 0;

  constructor(
    readonly width: number,
    registers: number,
  ) {
    this.words = new Uint32Array(registers);
    this.ints = new Int32Array(this.words.buffer);
    this.floats = new Float32Array(this.words.buffer);
    this.undef = new Uint8Array(registers).fill(1);
    this.lanes = new Uint8Array(width);
    this.active = new Uint8Array(width);
    this.status = new Uint8Array(width);
    this.rows = new Int32Array(width);
    this.offsets = new Float64Array(width);
  }

  get(reg: Reg, lane: number, bitSize: BitSize): ConstValue | undefined {
    const at = reg + lane;
    if (this.undef[at]) return undefined;
    return bitSize === 64 ? (BigInt(this.words[at + this.width]) << 32n) | BigInt(this.words[at]) : this.words[at];
  }

  set(reg: Reg, lane: number, bits: ConstValue | undefined): void {
    const at = reg + lane;
    this.undef[at] = bits === undefined ? 1 : 0;
    if (typeof bits === "number") this.words[at] = bits;
    else if (bits !== undefined) {
      this.words[at] = Number(bits & 0xffffffffn);
      this.words[at + this.width] = Number(bits >> 32n);
    }
  }

  /** Copies one component between positions, each a register plus a lane. */
  move(to: number, from: number, bitSize: BitSize): void {
    this.words[to] = this.words[from];
    this.undef[to] = this.undef[from];
    if (bitSize === 64) this.words[to + this.width] = this.words[from + this.width];
    this.follower?.copied(to, from);
  }

  /** The follower, while its lane is active. */
  get activeFollower(): Follower | undefined {
    return this.follower && this.active[this.follower.lane] ? this.follower : undefined;
  }

  /** The low word of a value that steers the lane or forms an address, and so must be defined. */
  need(reg: Reg, lane: number, what: string): number {
    const mark = this.undef[reg + lane];
    if (!mark) return this.words[reg + lane];
    if (mark === OUT_OF_BOUNDS) throw new Trap("out-of-bounds", lane, "an index is out of bounds");
    throw new Trap("undefined", lane, `${what} is undefined`);
  }

  /** Makes the lanes that have ended inactive. */
  dropEnded(): void {
    let kept = 0;
    for (let i = 0; i < this.count; i++) {
      const lane = this.lanes[i];
      if (this.status[lane] === ENDED) this.active[lane] = 0;
      else this.lanes[kept++] = lane;
    }
    this.count = kept;
  }
}

/** Copies registers in the active lanes, in the order given. */
export function copyStep(to: readonly Reg[], from: readonly Reg[], bitSize: BitSize): Step {
  return ({ words, undef, lanes, count, width, activeFollower: follower }) => {
    for (let c = 0; c < to.length; c++) {
      const d = to[c];
      const s = from[c];
      follower?.copied(d + follower.lane, s + follower.lane);
      for (let i = 0; i < count; i++) {
        const lane = lanes[i];
        words[d + lane] = words[s + lane];
        undef[d + lane] = undef[s + lane];
      }
      if (bitSize === 64) for (let i = 0; i < count; i++) words[d + width + lanes[i]] = words[s + width + lanes[i]];
    }
  };
}

/** A step that does the same for each active lane in turn. */
export function eachLane(body: (wave: Wave, lane: number) => void): Step {
  return (wave) => {
    for (let i = 0; i < wave.count; i++) body(wave, wave.lanes[i]);
  };
}
