// Values to try: those at which opcodes change their behaviour, and seeded random ones.
import { createHash } from "node:crypto";
import { type BitSize, type ConstValue, floatToBits, intToBits } from "@nir/core";

const INTEGERS = [0, 1, -1, 2, -2, 3, 7, 8, 16, 31, 32, 33, 63, 64, 255];
const FLOATS = [0, 1, 0.5, 1.5, 2.5, 2, 3, 0.1, 127.5, 128, 256, 65536, 2 ** 31, 2 ** 32, 2 ** 63, 2 ** 64, Infinity];

export function edgeValues(size: BitSize, isFloat: boolean): ConstValue[] {
  const top = 1n << BigInt(size - 1);
  if (!isFloat) {
    const half = 1n << BigInt(size >> 1);
    return [...new Set([...INTEGERS, top, top - 1n, top + 1n, half, half - 1n].map((x) => intToBits(x, size)))];
  }
  const infinity = BigInt(floatToBits(Infinity, size));
  const leastNormal = infinity & -infinity;
  const magnitudes = [
    ...FLOATS.map((x) => BigInt(floatToBits(x, size))),
    1n,
    leastNormal,
    infinity - 1n,
    infinity + 1n,
  ];
  return [...new Set(magnitudes.flatMap((bits) => [intToBits(bits, size), intToBits(bits | top, size)]))];
}

/** A repeatable source of values. */
export class Samples {
  private bytes = Buffer.alloc(0);
  private at = 0;
  private refills = 0;
  private readonly edges = new Map<number, ConstValue[]>();

  constructor(private readonly seed: string) {}

  private take(count: number): number {
    if (this.at + count > this.bytes.length) {
      this.bytes = createHash("shake128", { outputLength: 4096 })
        .update(`${this.seed} ${this.refills++}`)
        .digest();
      this.at = 0;
    }
    this.at += count;
    return this.at - count;
  }

  below(limit: number): number {
    const at = this.take(4);
    return this.bytes.readUInt32LE(at) % limit;
  }

  private bits(): bigint {
    const at = this.take(8);
    return this.bytes.readBigUInt64LE(at);
  }

  edge(size: BitSize, isFloat: boolean): ConstValue {
    const key = isFloat ? -size : size;
    const edges = this.edges.get(key) ?? edgeValues(size, isFloat);
    this.edges.set(key, edges);
    return edges[this.below(edges.length)];
  }

  /** A float near 1, which a short formula neither overflows nor flushes. */
  moderate(size: BitSize): ConstValue {
    return floatToBits((this.below(2 ** 24) / 2 ** 23 - 1) * 8, size);
  }

  /** An edge value, any bits, or a value of everyday size. */
  next(size: BitSize, isFloat: boolean): ConstValue {
    const kind = this.below(4);
    if (kind === 0) return this.edge(size, isFloat);
    if (kind === 1) return intToBits(this.bits(), size);
    if (isFloat) return this.moderate(size);
    const shifted = BigInt.asUintN(size, this.bits()) >> BigInt(this.below(size));
    return intToBits(kind === 2 ? shifted : BigInt(this.edge(size, false)) - shifted, size);
  }
}
