// Where the parts of a type that has a layout lie, in bytes.
import {
  type Builder,
  bitsToInt,
  constValue,
  type Def,
  type DerefInstr,
  isNumericType,
  type MatrixType,
  type StructType,
  type Type,
} from "@nir/core";

/** A sum of a constant and of scaled indices, as it is being built. */
export class Sum {
  /** A power of two that divides the computed part. */
  alignment = 1 << 30;

  constructor(
    private readonly b: Builder,
    public constant = 0,
    private computed: Def | undefined = undefined,
    private readonly bitSize: 32 | 64 = 32,
  ) {}

  /** The index is signed, as it is in a deref. */
  add(index: Def, scale: number): void {
    const { b, bitSize } = this;
    const bits = constValue(index);
    if (bits !== undefined) {
      const known = Number(bitsToInt(bits, index.bitSize));
      this.constant = bitSize === 32 ? (this.constant + Math.imul(known, scale)) >>> 0 : this.constant + known * scale;
      return;
    }
    const sized = index.bitSize === bitSize ? index : b.alu(`i2i${bitSize}`, [index]);
    const scaled = scale === 1 ? sized : b.imul(sized, scale);
    this.computed = this.computed ? b.iadd(this.computed, scaled) : scaled;
    if (scale) this.alignment = Math.min(this.alignment, (scale & -scale) >>> 0);
  }

  /** Whether nothing has been added that is known only at run time. */
  get isConstant(): boolean {
    return !this.computed;
  }

  build(extra = 0): Def {
    const constant = this.constant + extra;
    if (this.computed && !constant) return this.computed;
    const known = this.b.int(constant, this.bitSize);
    return this.computed ? this.b.iadd(this.computed, known) : known;
  }
}

/** What a deref points to. */
export interface Place {
  readonly offset: Sum;
  readonly type: Type;
  /** The matrix that the place is, or is in. */
  readonly matrix: MatrixType | undefined;
}

/** A boolean takes a word. */
export function componentBytes(type: Type): number {
  return isNumericType(type) ? type.bitSize >> 3 || 4 : 8;
}

const structExtents = /* @__PURE__ */ new WeakMap<StructType, number>();

/** The bytes from the start of a type to the end of its last component; infinite if that is open, or it is no data. */
export function extentOf(type: Type): number {
  switch (type.kind) {
    case "image":
    case "sampler":
    case "opaque":
      return Infinity;
    case "array":
      if (typeof type.length !== "number" || !type.length) return Infinity;
      return (type.length - 1) * type.stride + extentOf(type.element);
    case "matrix": {
      const [lines, along] = type.rowMajor ? [type.element.length, type.length] : [type.length, type.element.length];
      return (lines - 1) * type.stride + along * componentBytes(type);
    }
    case "struct": {
      const extent =
        structExtents.get(type) ?? type.members.reduce((end, it) => Math.max(end, it.offset! + extentOf(it.type)), 0);
      structExtents.set(type, extent);
      return extent;
    }
    default:
      return (type.kind === "pointer" ? 1 : type.components) * componentBytes(type);
  }
}

/** The bytes from one element, column or component of `parent` to the next. */
export function strideWithin(parent: Type, matrix: MatrixType | undefined): number {
  if (parent.kind === "array") return parent.stride;
  return (parent.kind === "matrix") !== (matrix?.rowMajor ?? false) ? matrix!.stride : componentBytes(parent);
}

/**
 * Follows the steps of a deref from `root`, adding them to `offset`. The layout is that of `root`, which the derefs' own
 * types need not have. `rootStride` is what `deref_ptr_as_array` steps the root by.
 */
export function follow(offset: Sum, root: Type, steps: readonly DerefInstr[], rootStride = 0): Place {
  let type = root;
  let stride = rootStride;
  let matrix = root.kind === "matrix" ? root : undefined;
  for (const step of steps) {
    if (step.op === "deref_struct") {
      const member = (type as StructType).members[step.member];
      offset.constant += member.offset!;
      type = member.type;
    } else {
      if (step.op === "deref_array") {
        stride = strideWithin(type, matrix);
        type = (type as MatrixType).element;
      }
      offset.add(step.srcs[1].def, stride);
    }
    if (type.kind === "matrix") matrix = type;
  }
  return { offset, type, matrix };
}

/** Cuts the value at a place into runs of components that lie side by side, and gives each one's bytes from the place. */
export function forEachRun(
  { type, matrix }: Place,
  visit: (bytes: number, first: number, length: number) => void,
): void {
  const count = isNumericType(type) ? type.components : 1;
  const rows = type.kind === "matrix" ? type.element.length : count;
  const length = matrix?.rowMajor ? 1 : rows;
  for (let first = 0; first < count; first += length) {
    const column = Math.floor(first / rows);
    const bytes = matrix?.rowMajor
      ? (first % rows) * matrix.stride + column * componentBytes(type)
      : column * (matrix?.stride ?? 0);
    visit(bytes, first, length);
  }
}
