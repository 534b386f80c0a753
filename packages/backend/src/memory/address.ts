import {
  Access,
  chaseAluSrc,
  chaseScalar,
  constValue,
  type Def,
  effectiveAccess,
  type IntrinsicInstr,
  type Scalar,
} from "@nir/core";

/** A load or a store at a byte address. */
export interface MemoryAccess {
  readonly instr: IntrinsicInstr;
  /** What it loads or stores. */
  readonly value: Def;
  /** Equal for two accesses whose addresses differ by a constant. */
  readonly anchor: string;
  /** The constant part of the offset source. */
  readonly constant: bigint;
  /** Its bytes, counted from the anchor: `constant` and the `base` index. */
  readonly start: bigint;
  readonly end: bigint;
}

const EXPLICIT = /^(?:load|store)_(?:ubo|push_constant|constant|ssbo|shared|scratch|global|task_payload)$/;

const ORDERED =
  Access.volatile | Access.coherent | Access.atomic | Access.makeAvailable | Access.makeVisible | Access.nonPrivate;

/** How many operations of an offset are looked through. */
const MAX_DEPTH = 6;

/** Whether an access takes part in communication between lanes, and so must stay where and as it is. */
export function isOrdered(instr: IntrinsicInstr): boolean {
  return (effectiveAccess(instr) & ORDERED) !== 0 || Boolean(instr.indices.memorySemantics);
}

/** Takes addresses apart, as a constant and a sum of multiples of values, so that `(i + 1) * 4` is seen to follow `i << 2`. */
export class AddressReader {
  private readonly numbers = new Map<Def, number>();

  private nameOf({ def, component }: Scalar): string {
    if (def.kind === "load_const") return `=${def.values[component]}`;
    if (!this.numbers.has(def)) this.numbers.set(def, this.numbers.size);
    return `${this.numbers.get(def)}.${component}`;
  }

  /** Adds `factor` times a value to `terms`, and gives the constant that goes with it. */
  private addTerms(terms: Map<string, bigint>, scalar: Scalar, factor: bigint, depth: number): bigint {
    const { def, component } = scalar;
    if (def.kind === "load_const") return factor * BigInt(def.values[component]);
    if (depth < MAX_DEPTH && (def.op === "iadd" || def.op === "isub" || def.op === "imul" || def.op === "ishl")) {
      const [a, b] = [chaseAluSrc(scalar, 0), chaseAluSrc(scalar, 1)];
      const [left, right] = [a, b].map((operand) => constValue(operand.def, operand.component));
      const add = (operand: Scalar, by: bigint): bigint => this.addTerms(terms, operand, factor * by, depth + 1);
      if (def.op === "iadd" || def.op === "isub") return add(a, 1n) + add(b, def.op === "iadd" ? 1n : -1n);
      if (def.op === "imul" && right !== undefined) return add(a, BigInt(right));
      if (def.op === "imul" && left !== undefined) return add(b, BigInt(left));
      if (def.op === "ishl" && right !== undefined && right < def.bitSize) return add(a, 1n << BigInt(right));
    }
    const name = this.nameOf(scalar);
    terms.set(name, (terms.get(name) ?? 0n) + factor);
    return 0n;
  }

  /** Describes an instruction, if it is a plain load or store whose last source is a byte offset or an address. */
  read(instr: IntrinsicInstr): MemoryAccess | undefined {
    const { op, info, srcs, indices } = instr;
    const value = info.storedSrc < 0 ? instr : srcs[info.storedSrc].def;
    if (!EXPLICIT.test(op) || value.bitSize === 1) return undefined;
    const offset = srcs[srcs.length - 1].def;
    const terms = new Map<string, bigint>();
    const constant = BigInt.asIntN(offset.bitSize, this.addTerms(terms, chaseScalar(offset), 1n, 0));
    const sum = [...terms].map(([name, factor]) => `${name}*${BigInt.asUintN(offset.bitSize, factor)}`).sort();
    const buffer = srcs
      .slice(info.storedSrc + 1, -1)
      .map(({ def, swizzle }) => swizzle.map((component) => this.nameOf(chaseScalar(def, component))));
    const start = constant + BigInt(indices.base ?? 0);
    const end = start + BigInt((value.numComponents * value.bitSize) / 8);
    return { instr, value, anchor: `${info.memory} ${buffer} ${offset.bitSize} ${sum}`, constant, start, end };
  }
}

/** Whether two accesses to one kind of memory may touch the same bytes. */
export function mayOverlap(a: MemoryAccess, b: MemoryAccess): boolean {
  return a.anchor !== b.anchor || (a.start < b.end && b.start < a.end);
}
