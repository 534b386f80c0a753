// What debug information needs to know of a function whose code is complete: where each value can be named, and which
// ids hold which components.
import { Op } from "../../grammar/enums.js";
import { HAS_RESULT, HAS_TYPE, opcodeShapes } from "../../grammar/lookup.js";
import type { Written } from "../code.js";

/** For each component of a value, what made it: `ID.COMPONENT`, or `=BITS` for a constant. */
export type Makers = readonly string[];

/** A scalar, vector or matrix type: how many components it has, how many each of its elements, and their size. */
interface Width {
  readonly count: number;
  readonly step: number;
  readonly bits: number;
}

/** The widths and the makers of a module's values, as far as its instructions have been noted. */
export class Components {
  private readonly types = new Map<number, Width>();
  private readonly typeIds = new Map<number, number>();
  private readonly gathered = new Map<number, Makers>();

  makers(id: number): Makers {
    const count = this.typeOf(id)?.count ?? 1;
    return this.gathered.get(id) ?? Array.from({ length: count }, (_, component) => `${id}.${component}`);
  }

  private typeOf(id: number): Width | undefined {
    return this.types.get(this.typeIds.get(id)!);
  }

  private offset(whole: number, [first, second = 0]: Int32Array): number {
    return first * this.typeOf(whole)!.step + second;
  }

  private gather(opcode: Op, id: number, operands: Int32Array): Makers | undefined {
    const [a, b] = operands;
    const { count, bits } = this.typeOf(id)!;
    switch (opcode) {
      case Op.Constant:
        return bits === 32 ? [`=${a >>> 0}`] : undefined;
      case Op.ConstantComposite:
      case Op.CompositeConstruct:
        return Array.from(operands).flatMap((part) => this.makers(part));
      case Op.Bitcast:
        return this.typeOf(a)?.count === count ? this.makers(a) : undefined;
      case Op.VectorShuffle: {
        const both = [...this.makers(a), ...this.makers(b)];
        return Array.from(operands.subarray(2), (index) => both[index] ?? "?");
      }
      case Op.CompositeExtract: {
        const first = this.typeOf(a) && this.offset(a, operands.subarray(1));
        return first === undefined ? undefined : this.makers(a).slice(first, first + count);
      }
      case Op.CompositeInsert: {
        const [whole, part] = [[...this.makers(b)], this.makers(a)];
        whole.splice(this.offset(b, operands.subarray(2)), part.length, ...part);
        return whole;
      }
      default:
        return undefined;
    }
  }

  /** Takes note of an instruction, and gives the id of its value, or 0. */
  note({ opcode, words }: Written): number {
    if (opcode >= Op.TypeBool && opcode <= Op.TypeFloat)
      this.types.set(words[1], { count: 1, step: 1, bits: words[2] });
    else if (opcode === Op.TypeVector || opcode === Op.TypeMatrix) {
      const element = this.types.get(words[2]);
      if (element)
        this.types.set(words[1], { count: element.count * words[3], step: element.count, bits: element.bits });
    }
    if (~opcodeShapes()[opcode] & (HAS_TYPE | HAS_RESULT)) return 0;
    const id = words[2];
    this.typeIds.set(id, words[1]);
    const makers = this.types.has(words[1]) ? this.gather(opcode, id, words.subarray(3)) : undefined;
    if (makers) this.gathered.set(id, makers);
    return id;
  }
}

interface BasicBlock {
  /** The position of its first instruction that is not a label, a phi or a variable. */
  start: number;
  /** Its immediate dominator; itself for the first block, and none if it cannot be reached. */
  dominator: BasicBlock | undefined;
  /** The blocks that it dominates have the `size` numbers from `number` on. */
  number: number;
  size: number;
}

/** A position is the index of an instruction, and as a place to insert at means in front of that. */
export class FinishedFunction {
  private readonly blocks: BasicBlock[] = [];
  /** By position. */
  private readonly homes: (BasicBlock | undefined)[] = [];
  private readonly positions = new Map<number, number>();
  private readonly records = new Map<number, number>();
  private readonly byMakers = new Map<string, number[]>();

  constructor(
    readonly instructions: readonly Written[],
    components: Components,
  ) {
    instructions.forEach((instruction, position) => {
      const { opcode, words, head } = instruction;
      const id = opcode === Op.Label ? words[1] : components.note(instruction);
      if (opcode === Op.Label) this.blocks.push({ start: 0, dominator: undefined, number: 0, size: 1 });
      const block = this.blocks.at(-1);
      if (opcode === Op.Label || opcode === Op.Phi || opcode === Op.Variable) block!.start = position + 1;
      this.homes.push(block);
      this.records.set(head, position);
      if (!id) return;
      this.positions.set(id, position);
      const key = components.makers(id).join();
      if (!this.byMakers.get(key)?.push(id)) this.byMakers.set(key, [id]);
    });
    this.findDominators();
  }

  /** A block comes after all that branch to it, but for the back edge of a loop, which changes no dominator. */
  private findDominators(): void {
    const { blocks, homes } = this;
    blocks[0].dominator = blocks[0];
    this.instructions.forEach(({ opcode, words }, position) => {
      const from = homes[position];
      if (opcode < Op.Branch || opcode > Op.Switch || !from?.dominator) return;
      // A case's number that happens to be a label only makes a block seem to dominate less.
      for (const target of words.subarray(opcode === Op.Branch ? 1 : 2)) {
        const at = this.positions.get(target) ?? 0;
        if (at < position || this.instructions[at].opcode !== Op.Label) continue;
        const to = homes[at]!;
        let [a, b] = [from, to.dominator ?? from];
        while (a !== b) [a, b] = a.start > b.start ? [a.dominator!, b] : [a, b.dominator!];
        to.dominator = a;
      }
    });
    const others = blocks.slice(1).filter(({ dominator }) => dominator);
    for (const block of [...others].reverse()) block.dominator!.size += block.size;
    const taken = new Map<BasicBlock, number>();
    for (const block of others) {
      const before = taken.get(block.dominator!) ?? 1;
      block.number = block.dominator!.number + before;
      taken.set(block.dominator!, before + block.size);
    }
  }

  get start(): number {
    return this.blocks[0].start;
  }

  /** Whether a position is one where a non-semantic instruction can stand. */
  isInBody(position: number): boolean {
    const previous = this.instructions[position - 1]?.opcode;
    const isLast = position === this.instructions.length - 1;
    const followsMerge = previous === Op.LoopMerge || previous === Op.SelectionMerge;
    return position >= (this.homes[position]?.start ?? Infinity) && !isLast && !followsMerge;
  }

  /** The place after a record, or without one the start of a label's block. There is none in a block that was dropped. */
  placeAfter(record: number, label: number): number | undefined {
    const position = record ? this.records.get(record) : this.positions.get(label);
    const block = this.homes[position ?? -1];
    return block?.dominator ? Math.max(position! + 1, block.start) : undefined;
  }

  /** Whether an id is a variable or a parameter of the function. */
  isVariable(id: number): boolean {
    const opcode = this.instructions[this.positions.get(id) ?? -1]?.opcode;
    return opcode === Op.Variable || opcode === Op.FunctionParameter;
  }

  blockOf(position: number): object | undefined {
    return this.homes[position];
  }

  /** The first place, from `place` on in its block, that another place dominates. */
  firstPlaceAfter(other: number, place: number): number | undefined {
    const [home, block] = [this.homes[other], this.homes[place]!];
    if (home === block) return Math.max(place, other);
    const dominates =
      !home || (home.dominator && block.number >= home.number && block.number < home.number + home.size);
    return dominates ? place : undefined;
  }

  /** An id that has these components and can be named at a place, or later in its block, and from where. */
  find(makers: Makers, place: number): [id: number, place: number] | undefined {
    let best: [number, number] | undefined;
    for (const id of this.byMakers.get(makers.join()) ?? []) {
      const first = this.firstPlaceAfter(this.positions.get(id)! + 1, place);
      if (first !== undefined && first < (best?.[1] ?? Infinity)) best = [id, first];
    }
    return best;
  }
}
