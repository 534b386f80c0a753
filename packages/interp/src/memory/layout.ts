import {
  type ArrayType,
  arrayLength,
  type Constant,
  type ConstValue,
  intToBits,
  type NumericType,
  type PointerType,
  type SpecValues,
  type StructType,
  type Type,
  type VariableMode,
  withLayout,
} from "@nir/core";
import { type Kind, kindOfType } from "./kinds.js";
import { constantBits, held, heldAs } from "./tokens.js";

/**
 * `declared` follows a type's offsets and strides, and aligns what has none. `registers` gives every component a
 * word, or two. `slots` does too, and starts every vector on a location of 16 bytes.
 */
export type LayoutRule = "declared" | "registers" | "slots";

/** The component that covers some byte. */
export interface Leaf {
  readonly offset: number;
  readonly kind: Kind;
  readonly type: NumericType | PointerType;
  /** The member names that lead to it, without array indices. */
  readonly path: string;
}

interface StructLayout {
  readonly offsets: readonly number[];
  readonly size: number;
  readonly alignment: number;
}

function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

/** Where the parts of a type lie, in bytes. A run-time array counts as empty. */
export class Layout {
  private readonly structs = new Map<Type, StructLayout>();

  constructor(
    readonly rule: LayoutRule,
    private readonly spec: SpecValues,
    /** Set for a buffer: the application sees its bytes, so what it does not declare is placed as the writers do. */
    private readonly buffer?: VariableMode,
  ) {}

  private placed<T extends Type>(type: T): T {
    return this.buffer ? withLayout(type, this.buffer) : type;
  }

  length(type: ArrayType): number {
    return arrayLength(type, this.spec);
  }

  /** From one component of a vector to the next. */
  componentSize(type: NumericType | PointerType): number {
    const bitSize = type.kind === "pointer" ? 64 : type.bitSize;
    return bitSize === 1 || (bitSize < 32 && this.rule !== "declared") ? 4 : bitSize / 8;
  }

  size(type: Type): number {
    switch (type.kind) {
      case "struct":
        return this.struct(type).size;
      case "array":
        return this.length(type) * this.stride(type);
      case "matrix":
        return (this.isRowMajor(type) ? type.element.length : type.length) * this.matrixStride(type);
      case "opaque":
        return this.size(heldAs(type));
      case "image":
      case "sampler":
        return 0;
      default: {
        const size = (type.kind === "pointer" ? 1 : type.components) * this.componentSize(type);
        return this.rule === "slots" ? roundUp(size, 16) : size;
      }
    }
  }

  /** From one element of an array, or one column of a matrix, to the next. */
  stride(type: ArrayType | (Type & { kind: "matrix" })): number {
    if (type.kind === "matrix") return this.isRowMajor(type) ? this.componentSize(type) : this.matrixStride(type);
    const declared = this.rule === "declared" && (type.stride || this.placed(type).stride);
    return declared || roundUp(this.size(type.element), this.alignment(type.element));
  }

  /** From one component of a column to the next. */
  rowStride(type: Type & { kind: "matrix" }): number {
    return this.isRowMajor(type) ? this.matrixStride(type) : this.componentSize(type);
  }

  memberOffset(type: StructType, member: number): number {
    return this.struct(type).offsets[member];
  }

  /** Where each component of a value lies. `step` is the distance between those of a vector, if it is not the usual. */
  componentOffsets(type: NumericType | PointerType, step: number = this.componentSize(type)): number[] {
    if (type.kind === "pointer") return [0];
    const offsets: number[] = [];
    for (let i = 0; i < type.components; i++) {
      if (type.kind !== "matrix") offsets.push(i * step);
      else {
        const rows = type.element.length;
        offsets.push(Math.floor(i / rows) * this.stride(type) + (i % rows) * this.rowStride(type));
      }
    }
    return offsets;
  }

  /** Visits every component of a type in order, with its bits if there is an initialiser. */
  forEachComponent(
    type: Type,
    start: number,
    visit: (offset: number, kind: Kind, bits: ConstValue) => void,
    value?: Constant,
  ): void {
    const part = (index: number): Constant | undefined =>
      value?.kind === "composite" ? value.elements[index] : undefined;
    if (type.kind === "struct") {
      for (const [i, member] of type.members.entries())
        this.forEachComponent(member.type, start + this.memberOffset(type, i), visit, part(i));
    } else if (type.kind === "array") {
      const stride = this.stride(type);
      for (let i = 0, n = stride && this.length(type); i < n; i++)
        this.forEachComponent(type.element, start + i * stride, visit, part(i));
    } else if (type.kind !== "image" && type.kind !== "sampler") {
      const leaf = held(type);
      const kind = kindOfType(leaf);
      const known = value && value.kind !== "zero" && value.kind !== "composite";
      const bits = known ? constantBits(value, this.spec) : [];
      for (const [i, offset] of this.componentOffsets(leaf).entries())
        visit(start + offset, kind, bits[i] ?? intToBits(0, kind.bitSize));
    }
  }

  /** The component that covers a byte; `undefined` for padding. */
  leafAt(root: Type, byte: number): Leaf | undefined {
    let type = root;
    let start = 0;
    let path = "";
    while (type.kind === "struct" || type.kind === "array") {
      if (type.kind === "array") {
        const stride = this.stride(type);
        const index = Math.floor((byte - start) / stride);
        if (!stride || (type.length !== 0 && index >= this.length(type))) return undefined;
        start += index * stride;
        type = type.element;
        continue;
      }
      const { offsets } = this.struct(type);
      let member = -1;
      for (let i = 0; i < offsets.length; i++)
        if (offsets[i] <= byte - start && (member < 0 || offsets[i] > offsets[member])) member = i;
      if (member < 0) return undefined;
      start += offsets[member];
      path += `.${member}`;
      type = type.members[member].type;
    }
    if (type.kind === "image" || type.kind === "sampler") return undefined;
    const leaf = held(type);
    const kind = kindOfType(leaf);
    const offset = this.componentOffsets(leaf).find((at) => byte >= start + at && byte < start + at + kind.bytes);
    return offset === undefined ? undefined : { offset: start + offset, kind, type: leaf, path };
  }

  /** The bytes that a block takes when the run-time array at its end, if it has one, holds `elements`. */
  sizeWith(type: Type, elements: number): number {
    if (type.kind === "array" && type.length === 0) return elements * this.stride(type);
    if (type.kind !== "struct") return this.size(type);
    const { offsets, size } = this.struct(type);
    const last = offsets.reduce((best, offset, i) => (offset >= offsets[best] ? i : best), 0);
    return offsets.length ? Math.max(size, offsets[last] + this.sizeWith(type.members[last].type, elements)) : 0;
  }

  private isRowMajor(type: Type & { kind: "matrix" }): boolean {
    return type.rowMajor && this.rule === "declared";
  }

  private matrixStride(type: Type & { kind: "matrix" }): number {
    if (this.rule !== "declared") return this.size(type.element);
    const count = type.rowMajor ? type.length : type.element.length;
    return this.placed(type).stride || (count === 3 ? 4 : count) * this.componentSize(type);
  }

  private alignment(type: Type): number {
    if (this.rule !== "declared" || type.kind === "image" || type.kind === "sampler") return 1;
    if (type.kind === "struct") return this.struct(type).alignment;
    if (type.kind === "array" || type.kind === "matrix") return this.alignment(type.element);
    return type.kind === "vector" && type.length === 3 ? 4 * this.componentSize(type) : this.size(type);
  }

  private struct(type: StructType): StructLayout {
    let layout = this.structs.get(type);
    if (!layout) {
      let size = 0;
      let alignment = 1;
      const offsets = this.placed(type).members.map((member) => {
        const own = this.alignment(member.type);
        const offset = (this.rule === "declared" ? member.offset : undefined) ?? roundUp(size, own);
        size = Math.max(size, offset + this.size(member.type));
        alignment = Math.max(alignment, own);
        return offset;
      });
      layout = { offsets, size, alignment };
      this.structs.set(type, layout);
    }
    return layout;
  }
}
