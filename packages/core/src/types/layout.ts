// The one layout that every writer, the interpreter and the lowering give to a buffer that states none.
import type { VariableMode } from "../ir/variable.js";
import { arrayLength } from "./query.js";
import {
  arrayType,
  type MatrixType,
  matrixType,
  type StructMember,
  type StructType,
  structType,
  type Type,
} from "./types.js";

/** A type with its size and alignment in bytes. */
type Placed = readonly [type: Type, size: number, alignment: number];

/** Each struct is placed once by each rule, since one may be a member many times over. */
const std140 = /* @__PURE__ */ new WeakMap<StructType, Placed>();
const std430 = /* @__PURE__ */ new WeakMap<StructType, Placed>();

const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

function placeMatrix(type: MatrixType, least: number): Placed {
  const { length: columns, rowMajor, bitSize } = type;
  const rows = type.element.length;
  const alignment = Math.max(((rowMajor ? columns : rows) > 2 ? 4 : 2) * (bitSize / 8), least);
  const stride = type.stride || alignment;
  const placed = type.stride ? type : matrixType(columns, rows, bitSize, stride, rowMajor);
  return [placed, stride * (rowMajor ? rows : columns), alignment];
}

function placeStruct(type: StructType, least: number): Placed {
  let end = 0;
  let widest = least;
  const members = type.members.map((member): StructMember => {
    const [placed, size, alignment] = place(member.type, least);
    const offset = member.offset ?? roundUp(end, alignment);
    end = Math.max(end, offset + size);
    widest = Math.max(widest, alignment);
    return placed === member.type && offset === member.offset ? member : { ...member, type: placed, offset };
  });
  const stays = members.every((member, i) => member === type.members[i]);
  return [stays ? type : structType(type.name, members, type.block, type.annotations), roundUp(end, widest), widest];
}

function place(type: Type, least: number): Placed {
  if (type.kind === "matrix") return placeMatrix(type, least);
  if (type.kind === "struct") {
    const done = least > 1 ? std140 : std430;
    if (!done.has(type)) done.set(type, placeStruct(type, least));
    return done.get(type)!;
  }
  if (type.kind === "array") {
    const [element, size, own] = place(type.element, least);
    const alignment = Math.max(own, least);
    const stride = type.stride || roundUp(size, alignment);
    const stays = element === type.element && stride === type.stride;
    return [stays ? type : arrayType(element, type.length, stride), stride * arrayLength(type), alignment];
  }
  if (type.kind !== "scalar" && type.kind !== "vector") return [type, 8, 8];
  const bytes = type.bitSize === 1 ? 4 : type.bitSize / 8;
  return [type, bytes * type.components, bytes * (type.components === 3 ? 4 : type.components)];
}

/**
 * A type in a buffer with the offsets and strides that it lacks filled in: by the rules of std140 in a `ubo`, and else of
 * std430. One that lacks none is given back as it is. An array of descriptors has no layout, so give its block.
 */
export function withLayout<T extends Type>(type: T, mode: VariableMode): T {
  return place(type, mode === "ubo" ? 16 : 1)[0] as T;
}
