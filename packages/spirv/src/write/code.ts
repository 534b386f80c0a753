// Instructions are records in one buffer, linked into sections, so that any section can grow at any time.
import { NirError, type SourceLocation } from "@nir/core";
import { HEADER_WORDS, MAGIC, MAX_ID_BOUND } from "../grammar/lookup.js";

/** A list of instructions. */
export class Section {
  head = 0;
  tail = 0;
}

/** One instruction, which `append` takes as a section of its own. */
export interface Written extends Section {
  readonly opcode: number;
  readonly words: Int32Array;
  readonly origin: SourceLocation | undefined;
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
let spare: [records: Int32Array, slots: Int32Array, stack: number[]] | undefined;

/**
 * Builds a module's instructions. One is opened with `begin`, `declare` or `value`, given its operands, and closed
 * with `end`, `define`, `share` or `find`. Others may be written while it is open.
 *
 * Callers mostly run before the engine has optimised them, where a call for each word would be much of their time. So
 * the opening methods take the first operands, and `emit` writes a short instruction in one call.
 */
export class Code {
  /** One more than the highest id. */
  bound = 1;
  /** Whether the last `share` made a new instruction. */
  fresh = false;
  /** The source location of the instructions that are closed from here on. */
  origin: SourceLocation | undefined = undefined;
  /** By record. They are kept aside until the code is complete, so that they can change nothing in it. */
  origins: Map<number, SourceLocation> | undefined = undefined;
  private records: Int32Array;
  private size = 1;
  private words = HEADER_WORDS;
  /** Open addressing over the shared records. */
  private slots: Int32Array;
  private shared = 0;
  /** Each open instruction: where the one before it starts, the position of its result, then its words. */
  private readonly stack: number[];
  private top = 0;
  private start = 0;

  constructor() {
    this.records = spare ? spare[0] : new Int32Array(START_WORDS);
    this.slots = spare ? spare[1].fill(0) : new Int32Array(START_SLOTS);
    this.stack = spare ? spare[2] : [];
    spare = undefined;
  }

  id(): number {
    if (this.bound === MAX_ID_BOUND) throw unsupported(`the module needs more than ${MAX_ID_BOUND - 1} ids`);
    return this.bound++;
  }

  private open(opcode: number, result: number, a?: number, b?: number, c?: number, d?: number): this {
    const { stack } = this;
    let { top } = this;
    stack[top++] = this.start;
    stack[top++] = result;
    this.start = top;
    stack[top++] = opcode;
    if (a !== undefined) stack[top++] = a | 0;
    if (b !== undefined) stack[top++] = b | 0;
    if (c !== undefined) stack[top++] = c | 0;
    if (d !== undefined) stack[top++] = d | 0;
    this.top = top;
    return this;
  }

  /** Opens an instruction that has no result, or whose result is among the words that follow. */
  begin(opcode: number, a?: number, b?: number): this {
    return this.open(opcode, 0, a, b);
  }

  /** Opens an instruction that has a result but no type. */
  declare(opcode: number, a?: number, b?: number): this {
    return this.open(opcode, 1, 0, a, b);
  }

  /** Opens an instruction that has a typed result. */
  value(opcode: number, type: number, a?: number, b?: number): this {
    return this.open(opcode, 2, type, 0, a, b);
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
    let i = 0;
    for (; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (!unit || unit > 0x7f) break;
      word |= unit << shift;
      shift = (shift + 8) & 31;
      if (shift) continue;
      this.stack[this.top++] = word;
      word = 0;
    }
    for (; i < text.length; i++) {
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

  /** Adds a record of `count` words to a section, and gives the position of its first operand. */
  private add(section: Section, opcode: number, count: number): number {
    const { size, origin } = this;
    const end = size + FIRST + count;
    if (end > this.records.length) {
      const larger = new Int32Array(2 * end);
      larger.set(this.records);
      this.records = larger;
    }
    const { records } = this;
    records[size] = 0;
    records[size + FIRST] = opcode | (count << 16);
    if (section.head) records[section.tail] = size;
    else section.head = size;
    section.tail = size;
    if (origin) {
      this.origins ??= new Map();
      this.origins.set(size, origin);
    }
    this.size = end;
    this.words += count;
    return size + FIRST + 1;
  }

  /** Writes a whole instruction, whose words are those that are given. Its result, if any, is among them. */
  emit(section: Section, opcode: number, a?: number, b?: number, c?: number, d?: number): void {
    const count = d !== undefined ? 5 : c !== undefined ? 4 : b !== undefined ? 3 : a !== undefined ? 2 : 1;
    const at = this.add(section, opcode, count);
    const { records } = this;
    if (count > 1) records[at] = a!;
    if (count > 2) records[at + 1] = b!;
    if (count > 3) records[at + 2] = c!;
    if (count > 4) records[at + 3] = d!;
  }

  /** Closes the instruction, at the end of a section. */
  end(section: Section): void {
    const { stack, start, top } = this;
    if (top - start > MAX_WORDS) throw unsupported(`an instruction would be longer than ${MAX_WORDS} words`);
    let at = this.add(section, stack[start], top - start);
    const { records } = this;
    for (let i = start + 1; i < top; i++) records[at++] = stack[i];
    this.top = start - 2;
    this.start = stack[start - 2];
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
    const { stack, start } = this;
    this.top = start - 2;
    this.start = stack[start - 2];
    return record && this.records[record + FIRST + stack[start - 1]];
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

  /** The instructions of a section. Their words are valid until the module is finished. */
  list(section: Section): Written[] {
    const all: Written[] = [];
    const { records } = this;
    for (let at = section.head; at; at = records[at]) {
      const words = records.subarray(at + FIRST, at + FIRST + (records[at + FIRST] >>> 16));
      all.push({ head: at, tail: at, opcode: words[0] & 0xffff, words, origin: this.origins?.get(at) });
      if (at === section.tail) break;
    }
    return all;
  }

  /** Moves the instructions of `from` to `to` one by one, and lets `before` add others to `to` in front of each. */
  interleave(to: Section, from: Section, before: (opcode: number, origin: SourceLocation | undefined) => void): void {
    for (let at = from.head, next = 0; at; at = next) {
      next = this.records[at];
      before(this.records[at + FIRST] & 0xffff, this.origins?.get(at));
      this.append(to, { head: at, tail: at });
    }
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
    if (records.length <= 16 * START_WORDS && slots.length <= 16 * START_SLOTS) spare = [records, slots, this.stack];
    return bytes;
  }
}
