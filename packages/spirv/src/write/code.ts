// Instructions are records in one buffer, linked into sections, so that any section can grow at any time.
import { NirError } from "@nir/core";
import { HEADER_WORDS, MAGIC, MAX_ID_BOUND } from "../grammar/lookup.js";

/** A list of instructions. */
export class Section {
  head = 0;
  tail = 0;
}

export function unsupported(reason: string): NirError {
  return new NirError("unsupported", reason);
}

const MAX_WORDS = 0xffff;
/** A record is the next one's position, the scope in which it is shared, and then the instruction. */
const SCOPE = 1;
const FIRST = 2;
const START_WORDS = 1 << 14;
const START_SLOTS = 256;

/** Lent from one module to the next, since most are small and a typed array is slow to make. */
let spare: [records: Int32Array, slots: Int32Array] | undefined;

/**
 * Builds a module's instructions. One is opened with `begin`, `declare` or `value`, given its operands, and closed
 * with `end`, `define`, `share` or `find`. Others may be written while it is open.
 */
export class Code {
  /** One more than the highest id. */
  bound = 1;
  /** Whether the last `share` made a new instruction. */
  fresh = false;
  private records: Int32Array;
  private size = 1;
  private words = HEADER_WORDS;
  /** Open addressing over the shared records. */
  private slots: Int32Array;
  private shared = 0;
  /** Each open instruction: where the one before it starts, the position of its result, then its words. */
  private readonly stack: number[] = [];
  private top = 0;
  private start = 0;

  constructor() {
    this.records = spare ? spare[0] : new Int32Array(START_WORDS);
    this.slots = spare ? spare[1].fill(0) : new Int32Array(START_SLOTS);
    spare = undefined;
  }

  id(): number {
    if (this.bound === MAX_ID_BOUND) throw unsupported(`the module needs more than ${MAX_ID_BOUND - 1} ids`);
    return this.bound++;
  }

  private open(opcode: number, result: number): this {
    const { stack, top } = this;
    stack[top] = this.start;
    stack[top + 1] = result;
    stack[top + 2] = opcode;
    this.start = top + 2;
    this.top = top + 3;
    return this;
  }

  /** Opens an instruction that has no result, or whose result is among the words that follow. */
  begin(opcode: number): this {
    return this.open(opcode, 0);
  }

  /** Opens an instruction that has a result but no type. */
  declare(opcode: number): this {
    return this.open(opcode, 1).word(0);
  }

  /** Opens an instruction that has a typed result. */
  value(opcode: number, type: number): this {
    return this.open(opcode, 2).word(type).word(0);
  }

  word(word: number): this {
    this.stack[this.top++] = word | 0;
    return this;
  }

  all(words: readonly number[]): this {
    for (let i = 0; i < words.length; i++) this.word(words[i]);
    return this;
  }

  /** Adds text as UTF-8. SPIR-V ends a string at a zero, so one in the text becomes U+FFFD, as a lone surrogate does. */
  string(text: string): this {
    let word = 0;
    let shift = 0;
    for (let i = 0; i < text.length; i++) {
      let point = text.codePointAt(i)!;
      if (point > 0xffff) i++;
      else if (point === 0 || point >> 11 === 0x1b) point = 0xfffd;
      const extra = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
      for (let left = extra; left >= 0; left--) {
        const bits = point >> (6 * left);
        word |= (left < extra ? 0x80 | (bits & 63) : extra ? ((0xf80 >> extra) | bits) & 255 : bits) << shift;
        shift = (shift + 8) & 31;
        if (shift) continue;
        this.word(word);
        word = 0;
      }
    }
    return this.word(word);
  }

  private close(): void {
    this.top = this.start - 2;
    this.start = this.stack[this.top];
  }

  /** Closes the instruction, at the end of a section. */
  end(section: Section): void {
    const { stack, start, size } = this;
    const count = this.top - start;
    if (count > MAX_WORDS) throw unsupported(`an instruction would be longer than ${MAX_WORDS} words`);
    if (size + FIRST + count > this.records.length) {
      const larger = new Int32Array(2 * (size + FIRST + count));
      larger.set(this.records);
      this.records = larger;
    }
    const { records } = this;
    records[size] = 0;
    records[size + FIRST] = stack[start] | (count << 16);
    for (let i = 1; i < count; i++) records[size + FIRST + i] = stack[start + i];
    if (section.head) records[section.tail] = size;
    else section.head = size;
    section.tail = size;
    this.size = size + FIRST + count;
    this.words += count;
    this.close();
  }

  /** `end`, giving the instruction a result, which it returns. */
  define(section: Section, id: number = this.id()): number {
    this.stack[this.start + this.stack[this.start - 1]] = id;
    this.end(section);
    return id;
  }

  /** The slot that holds a record equal to the open instruction, or else the free one where it belongs. */
  private probe(scope: number): number {
    const { stack, start, records, slots } = this;
    const count = this.top - start;
    const result = stack[start - 1];
    let hash = scope;
    for (let i = 0; i < count; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ stack[start + i], 0x2c1b3c6d);
    hash ^= hash >>> 16;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const at = slots[slot];
      if (!at) {
        slots[slot + 1] = hash;
        return slot;
      }
      if (slots[slot + 1] !== hash || records[at + SCOPE] !== scope) continue;
      if (records[at + FIRST] !== (stack[start] | (count << 16))) continue;
      let i = 1;
      while (i < count && (i === result || records[at + FIRST + i] === stack[start + i])) i++;
      if (i === count) return slot;
    }
  }

  private resultOf(record: number): number {
    const id = record && this.records[record + FIRST + this.stack[this.start - 1]];
    this.close();
    return id;
  }

  /** Drops the instruction, and returns the result of an equal one shared in the same scope, or 0. */
  find(scope: number): number {
    return this.resultOf(this.slots[this.probe(scope)]);
  }

  /** `define`, unless an equal instruction has been shared in the same scope, which is any number. */
  share(section: Section, scope: number): number {
    const slot = this.probe(scope);
    this.fresh = !this.slots[slot];
    if (!this.fresh) return this.resultOf(this.slots[slot]);
    const record = this.size;
    const id = this.define(section);
    this.records[record + SCOPE] = scope;
    this.slots[slot] = record;
    if (++this.shared * 4 > this.slots.length) this.growSlots();
    return id;
  }

  private growSlots(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 4);
    const mask = slots.length - 2;
    for (let i = 0; i < old.length; i += 2) {
      if (!old[i]) continue;
      let slot = old[i + 1] & mask;
      while (slots[slot]) slot = (slot + 2) & mask;
      slots[slot] = old[i];
      slots[slot + 1] = old[i + 1];
    }
    this.slots = slots;
  }

  /** Adds the instructions of `from`, which may not grow afterwards, to `to`. */
  append(to: Section, from: Section): void {
    if (!from.head) return;
    if (to.head) this.records[to.tail] = from.head;
    else to.head = from.head;
    to.tail = from.tail;
  }

  /** The module, in little-endian order. Every instruction written must be in `section`. */
  finish(minorVersion: number, section: Section): Uint8Array {
    const { records, slots } = this;
    const bytes = new Uint8Array(this.words * 4);
    const view = new DataView(bytes.buffer);
    view.setInt32(0, MAGIC, true);
    view.setInt32(4, 0x10000 | (minorVersion << 8), true);
    view.setInt32(12, this.bound, true);
    let offset = HEADER_WORDS * 4;
    for (let at = section.head; at; at = records[at]) {
      const end = at + FIRST + (records[at + FIRST] >>> 16);
      for (let i = at + FIRST; i < end; i++, offset += 4) view.setInt32(offset, records[i], true);
    }
    if (records.length <= 16 * START_WORDS && slots.length <= 16 * START_SLOTS) spare = [records, slots];
    return bytes;
  }
}
