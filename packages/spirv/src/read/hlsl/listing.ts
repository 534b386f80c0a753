import { Op } from "../../grammar/enums.js";
import { HAS_RESULT, HAS_TYPE, HEADER_WORDS } from "../../grammar/lookup.js";
import { allShapes } from "../../grammar/syntax.js";

/** An instruction that can be edited. `type` and `id` are 0 where it has none. */
export interface Instruction {
  readonly op: Op;
  type: number;
  id: number;
  operands: number[];
  /** Its offset in the input, or that of the instruction that it was made for. */
  readonly at: number;
}

/** A module as a list of instructions, for what must be put right before it can be read. Nothing in it is checked yet. */
export class Listing {
  instructions: Instruction[] = [];
  /** Whether anything has been edited. */
  changed = false;
  private firstFunction: Instruction | undefined = undefined;
  private readonly header: number[];
  private readonly definitions = new Map<number, Instruction>();
  private readonly before = new Map<Instruction, Instruction[]>();
  private readonly after = new Map<Instruction, Instruction[]>();
  private readonly declared = new Map<string, number>();

  /** It takes the instructions up to the first that is malformed; see `isWhole`. */
  constructor(private readonly words: Int32Array) {
    const shapes = allShapes();
    this.header = Array.from(words.subarray(0, HEADER_WORDS));
    for (let at = HEADER_WORDS, end = at; at < words.length; at = end) {
      const op = words[at] & 0xffff;
      let next = at + 1;
      end = at + (words[at] >>> 16);
      const type = shapes[op] & HAS_TYPE ? words[next++] : 0;
      const id = shapes[op] & HAS_RESULT ? words[next++] : 0;
      if (next > end || end > words.length || this.definitions.has(id) || id >>> 0 >= this.header[3]) return;
      const instruction = { op, type, id, operands: Array.from(words.subarray(next, end)), at };
      this.instructions.push(instruction);
      if (id) this.definitions.set(id, instruction);
    }
  }

  get isWhole(): boolean {
    const at = this.instructions.at(-1)?.at;
    return at !== undefined && at + (this.words[at] >>> 16) === this.words.length;
  }

  get(id: number): Instruction | undefined {
    return this.definitions.get(id);
  }

  /** The declaration of a value's type. */
  typeOf(id: number): Instruction | undefined {
    return this.get(this.get(id)?.type ?? 0);
  }

  newId(): number {
    return this.header[3]++;
  }

  private add(side: Map<Instruction, Instruction[]>, beside: Instruction, made: Omit<Instruction, "at">): number {
    const instruction = { ...made, at: beside.at };
    if (!side.get(beside)?.push(instruction)) side.set(beside, [instruction]);
    if (made.id) this.definitions.set(made.id, instruction);
    this.changed = true;
    return made.id;
  }

  /** These two take effect at `commit`, and give the new id. */
  addBefore(beside: Instruction, op: Op, type: number, operands: number[], id: number = this.newId()): number {
    return this.add(this.before, beside, { op, type, id, operands });
  }

  addAfter(beside: Instruction, op: Op, type: number, operands: number[], id: number = this.newId()): number {
    return this.add(this.after, beside, { op, type, id, operands });
  }

  /** A type or a constant in front of an instruction, unless an earlier call has made the same. */
  declare(beside: Instruction, op: Op, type: number, operands: number[]): number {
    const key = [op, type, operands].join();
    if (!this.declared.has(key)) this.declared.set(key, this.addBefore(beside, op, type, operands));
    return this.declared.get(key)!;
  }

  /** `declare`, after all other declarations. */
  declareLast(op: Op, type: number, operands: number[]): number {
    this.firstFunction ??= this.instructions.find((it) => it.op === Op.Function)!;
    return this.declare(this.firstFunction, op, type, operands);
  }

  /** Gives an instruction another result, and leaves its old one for a new instruction to define. */
  rename(instruction: Instruction, id: number): void {
    instruction.id = id;
    this.definitions.set(id, instruction);
  }

  /** Puts the added instructions in their places, and removes those that `keeps` refuses. */
  commit(keeps: (instruction: Instruction) => boolean = () => true): void {
    const { before, after } = this;
    const all = this.instructions.flatMap((it) => [...(before.get(it) ?? []), it, ...(after.get(it) ?? [])]);
    this.instructions = all.filter(keeps);
    this.changed ||= this.instructions.length < all.length;
    before.clear();
    after.clear();
  }

  /** The module's words, and for the offset of each instruction its offset in the input. */
  encode(): [words: Int32Array, offsets: Map<number, number>] {
    const words = this.header.slice();
    const offsets = new Map<number, number>();
    const shapes = allShapes();
    for (const { op, type, id, operands, at } of this.instructions) {
      const rest = [...(shapes[op] & HAS_TYPE ? [type] : []), ...(shapes[op] & HAS_RESULT ? [id] : []), ...operands];
      offsets.set(words.length, at);
      words.push(op | ((rest.length + 1) << 16));
      for (const word of rest) words.push(word);
    }
    return [Int32Array.from(words), offsets];
  }
}

export function isAccessChain(op: Op | undefined): boolean {
  return op === Op.AccessChain || op === Op.InBoundsAccessChain;
}

/** The storage class of a pointer type, and else -1. */
export function storageOf(type: Instruction | undefined): number {
  return type?.op === Op.TypePointer ? type.operands[0] : -1;
}
