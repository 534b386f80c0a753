import { type AluOp, aluInfo, type BitSize, type ConstValue } from "@nir/core";

/** One scalar of a program, by its index. */
export type Slot = number;

export interface Input {
  readonly slot: Slot;
  readonly name: string;
  /** It stands for any value of a shader, which may be an undefined one. */
  readonly mayBeUndefined: boolean;
}

export interface Step {
  readonly op: AluOp;
  /** The size of the unsized operands. */
  readonly size: BitSize;
  readonly operands: readonly (readonly Slot[])[];
  readonly results: readonly Slot[];
}

/** Straight-line arithmetic on scalars: the one form that both the solver and the folder are given. */
export class Program {
  readonly sizes: BitSize[] = [];
  readonly inputs: Input[] = [];
  readonly constants = new Map<Slot, ConstValue>();
  readonly steps: Step[] = [];
  private readonly made = new Map<string, readonly Slot[]>();

  private slot(size: BitSize): Slot {
    return this.sizes.push(size) - 1;
  }

  private once(key: string, make: () => readonly Slot[]): readonly Slot[] {
    const slots = this.made.get(key) ?? make();
    this.made.set(key, slots);
    return slots;
  }

  input(name: string, size: BitSize, mayBeUndefined = false): Slot {
    return this.once(`input ${name}`, () => {
      const slot = this.slot(size);
      this.inputs.push({ slot, name, mayBeUndefined });
      return [slot];
    })[0];
  }

  constant(bits: ConstValue, size: BitSize): Slot {
    return this.once(`constant ${bits} ${size}`, () => {
      const slot = this.slot(size);
      this.constants.set(slot, bits);
      return [slot];
    })[0];
  }

  /** Applies an opcode. One that works on each component takes one slot for each operand. */
  apply(op: AluOp, operands: readonly (readonly Slot[])[]): readonly Slot[] {
    return this.once(`${op} ${operands.join(" ")}`, () => {
      const { inputs, output } = aluInfo(op);
      const unsized = inputs.findIndex((input) => !input.bitSize);
      const size = this.sizes[operands[Math.max(unsized, 0)][0]];
      const results = Array.from({ length: output.components || 1 }, () => this.slot(output.bitSize || size));
      this.steps.push({ op, size, operands, results });
      return results;
    });
  }

  scalar(op: AluOp, ...operands: Slot[]): Slot {
    return this.apply(
      op,
      operands.map((slot) => [slot]),
    )[0];
  }

  /** Whether some step reads or writes a slot as a float. */
  isFloat(slot: Slot): boolean {
    return this.steps.some(({ op, operands, results }) => {
      const { inputs, output } = aluInfo(op);
      return results.includes(slot)
        ? output.type === "float"
        : operands.some((slots, i) => inputs[i].type === "float" && slots.includes(slot));
    });
  }
}

/**
 * How alike two results must be:
 * - `bits`: the same bits, except that one NaN is as good as another;
 * - `zeroSign`: also, one zero is as good as the other;
 * - `reals`: the same number, when floats are taken for real numbers.
 */
export type Grade = "bits" | "zeroSign" | "reals";

/** For all inputs that meet the conditions, wherever a slot of `before` is defined, that of `after` is defined and alike. */
export interface Claim {
  /** The sizes and widths that set it apart from the other claims of its theorem. */
  readonly variant: string;
  readonly grade: Grade;
  readonly program: Program;
  readonly before: readonly Slot[];
  readonly after: readonly Slot[];
  /** Booleans that are defined and true. */
  readonly conditions?: readonly Slot[];
  /** Values that are defined. */
  readonly given?: readonly Slot[];
}

/** A rule or an identity, as one claim for each size and width at which it applies. */
export interface Theorem {
  readonly name: string;
  readonly claims: () => Claim[];
}
