// Tables indexed by the numbers that a function gives its instructions and blocks: much faster than Map and Set.
// Each serves one function, and grows as the function does.
import type { Instr } from "./instr.js";
import type { Block } from "./nodes.js";
import type { ShaderFunction } from "./shader.js";

/** Growing by steps keeps the array dense; one far write would turn it into a hash table. */
function put<T>(items: (T | undefined)[], id: number, value: T | undefined): void {
  while (items.length < id) items.push(undefined);
  items[id] = value;
}

/** A value for each instruction of one function. */
export class InstrMap<T> {
  /** @internal */
  declare private readonly items: (T | undefined)[];

  constructor(fn: ShaderFunction) {
    this.items = new Array(fn.numInstrIds);
  }

  get(instr: Instr): T | undefined {
    return instr.id < this.items.length ? this.items[instr.id] : undefined;
  }

  set(instr: Instr, value: T | undefined): void {
    put(this.items, instr.id, value);
  }
}

/** A value for each block of one function. */
export class BlockMap<T> {
  /** @internal */
  declare private readonly items: (T | undefined)[];

  constructor(fn: ShaderFunction) {
    this.items = new Array(fn.numBlockIds);
  }

  get(block: Block): T | undefined {
    return block.id < this.items.length ? this.items[block.id] : undefined;
  }

  set(block: Block, value: T | undefined): void {
    put(this.items, block.id, value);
  }
}

/** A set of instructions of one function. */
export class InstrSet {
  /** @internal */
  declare private readonly words: number[];

  constructor(fn: ShaderFunction) {
    this.words = new Array((fn.numInstrIds >> 4) + 1).fill(0);
  }

  has(instr: Instr): boolean {
    const { id } = instr;
    return id >> 4 < this.words.length && (this.words[id >> 4] & (1 << (id & 15))) !== 0;
  }

  /** Returns whether the instruction is new to the set. */
  add(instr: Instr): boolean {
    const { id } = instr;
    const { words } = this;
    while (words.length <= id >> 4) words.push(0);
    const old = words[id >> 4];
    words[id >> 4] = old | (1 << (id & 15));
    return words[id >> 4] !== old;
  }

  delete(instr: Instr): void {
    if (this.has(instr)) this.words[instr.id >> 4] ^= 1 << (instr.id & 15);
  }
}
