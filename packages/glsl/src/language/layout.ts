import type { Type } from "./types.js";

export type Packing = "std140" | "std430" | "scalar";

/** How a type lies in memory, in bytes. */
export interface Placement {
  readonly size: number;
  readonly alignment: number;
  /** Between an array's elements, or between a matrix's columns, or its rows if it is row-major. */
  readonly stride: number;
  /** Of a struct's members. */
  readonly offsets: readonly number[];
}

export function roundUp(size: number, alignment: number): number {
  return Math.ceil(size / alignment) * alignment;
}

function placeVector(bitSize: number, length: number, packing: Packing): Placement {
  const bytes = bitSize === 1 ? 4 : bitSize / 8;
  const alignment = packing === "scalar" ? bytes : bytes * (length === 3 ? 4 : length);
  return { size: bytes * length, alignment, stride: 0, offsets: [] };
}

function placeRepeated(element: Placement, length: number, packing: Packing): Placement {
  const alignment = Math.max(element.alignment, packing === "std140" ? 16 : 1);
  const stride = roundUp(element.size, alignment);
  const size = stride * (length - 1) + (packing === "scalar" ? element.size : stride);
  return { size, alignment, stride, offsets: [] };
}

function placeStruct(type: Type, packing: Packing, rowMajor: boolean): Placement {
  let end = 0;
  let alignment = packing === "std140" ? 16 : 1;
  let size = 0;
  const offsets = type.members.map(({ type: memberType, layout }) => {
    const member = layOut(memberType, packing, layout.matrix ? layout.matrix === "row_major" : rowMajor);
    const offset = roundUp(layout.offset ?? end, Math.max(member.alignment, layout.align ?? 1));
    end = offset + member.size;
    size = Math.max(size, end);
    alignment = Math.max(alignment, member.alignment);
    return offset;
  });
  return {
    size: packing === "scalar" || type.isBlock ? size : roundUp(size, alignment),
    alignment,
    stride: 0,
    offsets,
  };
}

/**
 * Places a type by the rules of a packing. `rowMajor` holds for every matrix inside, except under a member that has a
 * `layout.matrix` of its own. A boolean takes four bytes, and a run-time array counts as one element.
 */
export function layOut(type: Type, packing: Packing, rowMajor = false): Placement {
  const { kind, bitSize, element, length } = type;
  if (kind === "array") return placeRepeated(layOut(element, packing, rowMajor), length || 1, packing);
  if (kind === "matrix") {
    const [count, each] = rowMajor ? [element.length, length] : [length, element.length];
    return placeRepeated(placeVector(bitSize, each, packing), count, packing);
  }
  if (kind !== "struct") return placeVector(kind === "reference" ? 64 : bitSize, length, packing);
  // A struct may be a member many times over, so it is placed once.
  const key = packing + rowMajor;
  type.placements ??= new Map();
  if (!type.placements.has(key)) type.placements.set(key, placeStruct(type, packing, rowMajor));
  return type.placements.get(key)!;
}
