import type { ConstValue, SourceLocation } from "@nir/core";
import type { Kind } from "./kinds.js";

/** States of a byte. One that is `UNTOUCHED` has not been written, nor fetched from the memory's source. */
const UNTOUCHED = 0;
const DEFINED = 1;
const UNDEFINED = 2;
export const DEFINED_WORD = 0x01010101;

/** Supplies the untouched bytes of one component, by calling `supply`. `kind` is how they are about to be read. */
export type MemorySource = (memory: Memory, offset: number, kind: Kind) => void;

/** Bytes that are each defined or not, and that come from a source the first time they are read. */
export class Memory {
  readonly bytes: Uint8Array;
  readonly words: Uint32Array;
  readonly states: Uint8Array;
  readonly stateWords: Uint32Array;
  /** The code of the kind that was last stored, at the first byte of each component; zero where nothing was. */
  readonly stored: Uint8Array;
  /** Whether the shader has stored anything. */
  changed = false;
  /** The lane that last stored at each offset, in a run that keeps track. */
  writers: Map<number, { lane: string; origin: SourceLocation | undefined }> | undefined = undefined;

  constructor(
    /** What messages call it. */
    readonly name: string,
    readonly size: number,
    private readonly source?: MemorySource,
  ) {
    const words = Math.ceil(size / 4);
    const buffer = new ArrayBuffer(words * 12);
    this.bytes = new Uint8Array(buffer, 0, size);
    this.words = new Uint32Array(buffer, 0, words);
    this.states = new Uint8Array(buffer, words * 4, size);
    this.stateWords = new Uint32Array(buffer, words * 4, words);
    this.stored = new Uint8Array(buffer, words * 8, size);
  }

  isUntouched(offset: number): boolean {
    return this.states[offset] === UNTOUCHED;
  }

  /** One component, which must lie inside the memory. */
  read(offset: number, kind: Kind): ConstValue | undefined {
    const { states } = this;
    const end = offset + kind.bytes;
    for (let at = offset; at < end; at++) {
      if (states[at] === UNTOUCHED) this.source?.(this, offset, kind);
      if (states[at] !== DEFINED) return undefined;
    }
    const low = this.join(offset, Math.min(kind.bytes, 4));
    if (kind.bytes === 8) return (BigInt(this.join(offset + 4, 4)) << 32n) | BigInt(low);
    return kind.bitSize === 1 ? Number(low !== 0) : low;
  }

  write(offset: number, kind: Kind, bits: ConstValue | undefined): void {
    this.states.fill(UNTOUCHED, offset, offset + kind.bytes);
    this.supply(offset, kind, bits);
    this.stored[offset] = kind.code;
    this.changed = true;
  }

  /** `write` for defined bits that fill one aligned word. */
  writeWord(offset: number, kind: Kind, bits: number): void {
    this.words[offset >>> 2] = bits;
    this.stateWords[offset >>> 2] = DEFINED_WORD;
    this.stored[offset] = kind.code;
    this.changed = true;
  }

  /** Gives a component's untouched bytes their first value. */
  supply(offset: number, kind: Kind, bits: ConstValue | undefined): void {
    const { bytes, states } = this;
    const low = typeof bits === "bigint" ? Number(bits & 0xffffffffn) : (bits ?? 0);
    const high = typeof bits === "bigint" ? Number(bits >> 32n) : 0;
    for (let i = 0; i < kind.bytes; i++) {
      if (states[offset + i] !== UNTOUCHED) continue;
      bytes[offset + i] = (i < 4 ? low : high) >>> ((i & 3) * 8);
      states[offset + i] = bits === undefined ? UNDEFINED : DEFINED;
    }
  }

  /** Gives the first bytes their first value. */
  supplyBytes(bytes: Uint8Array): void {
    this.bytes.set(bytes);
    this.states.fill(DEFINED, 0, bytes.length);
  }

  /** Makes a range as if nothing had touched it. */
  forget(start: number, end: number): void {
    this.states.fill(UNTOUCHED, start, end);
    this.stored.fill(0, start, end);
  }

  /** A memory that starts out like this one, and whose changes are its own. */
  fork(): Memory {
    return new Memory(this.name, this.size, (copy, offset, kind) => copy.supply(offset, kind, this.read(offset, kind)));
  }

  private join(offset: number, count: number): number {
    let bits = 0;
    for (let i = count - 1; i >= 0; i--) bits = (bits << 8) | this.bytes[offset + i];
    return bits >>> 0;
  }
}
