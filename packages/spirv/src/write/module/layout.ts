// SPIR-V wants offsets and strides on all that is in a buffer, and on little else.
import {
  arrayLength,
  arrayType,
  type MatrixType,
  matrixType,
  type StructMember,
  type StructType,
  structType,
  type Type,
} from "@nir/core";

/** A type with its size and alignment in bytes. */
type Placed = readonly [type: Type, size: number, alignment: number];

const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

/** `seen` holds the structs that have passed, since one may be a member many times over. */
function everyPart(type: Type, laidOut: boolean, seen?: Set<Type>): boolean {
  if (type.kind === "matrix") return !!type.stride === laidOut;
  if (type.kind === "array") return !!type.stride === laidOut && everyPart(type.element, laidOut, seen);
  if (type.kind !== "struct" || seen?.has(type)) return true;
  let passed = seen?.add(type);
  for (const member of type.members) {
    if (member.type.kind === "struct" || member.type.kind === "array") passed ??= new Set();
    if ((member.offset !== undefined) !== laidOut || !everyPart(member.type, laidOut, passed)) return false;
  }
  return laidOut || !type.block;
}

function placeMatrix(type: MatrixType, least: number): Placed {
  const { length: columns, rowMajor, bitSize } = type;
  const rows = type.element.length;
  const alignment = Math.max(((rowMajor ? columns : rows) > 2 ? 4 : 2) * (bitSize / 8), least);
  const stride = type.stride || alignment;
  return [matrixType(columns, rows, bitSize, stride, rowMajor), stride * (rowMajor ? rows : columns), alignment];
}

function placeStruct(type: StructType, least: number, done: Map<Type, Placed>): Placed {
  let end = 0;
  let widest = least;
  const members = type.members.map((member): StructMember => {
    const [placed, size, alignment] = place(member.type, least, done);
    const offset = member.offset ?? roundUp(end, alignment);
    end = Math.max(end, offset + size);
    widest = Math.max(widest, alignment);
    return { ...member, type: placed, offset };
  });
  return [structType(type.name, members, type.block, type.annotations), roundUp(end, widest), widest];
}

function place(type: Type, least: number, done: Map<Type, Placed>): Placed {
  if (type.kind === "matrix") return placeMatrix(type, least);
  if (type.kind === "struct") {
    if (!done.has(type)) done.set(type, placeStruct(type, least, done));
    return done.get(type)!;
  }
  if (type.kind === "array") {
    const [element, size, own] = place(type.element, least, done);
    const alignment = Math.max(own, least);
    const stride = type.stride || roundUp(size, alignment);
    return [arrayType(element, type.length, stride), stride * arrayLength(type), alignment];
  }
  if (type.kind !== "scalar" && type.kind !== "vector") return [type, 8, 8];
  const bytes = type.bitSize === 1 ? 4 : type.bitSize / 8;
  return [type, bytes * type.components, bytes * (type.components === 3 ? 4 : type.components)];
}

/** A type with the offsets and strides that it lacks filled in, by the rules of std140 or else std430. */
export function withLayout(type: Type, std140: boolean): Type {
  return everyPart(type, true) ? type : place(type, std140 ? 16 : 1, new Map())[0];
}

function strip(type: Type, done: Map<Type, Type>): Type {
  if (type.kind === "matrix") return matrixType(type.length, type.element.length, type.bitSize);
  if (type.kind === "array") return arrayType(strip(type.element, done), type.length);
  if (type.kind !== "struct") return type;
  if (!done.has(type)) {
    const members = type.members.map((member) => ({ ...member, type: strip(member.type, done), offset: undefined }));
    done.set(type, structType(type.name, members, false, type.annotations));
  }
  return done.get(type)!;
}

/** A type with no offsets, strides or blocks in it. */
export function withoutLayout(type: Type): Type {
  return everyPart(type, false) ? type : strip(type, new Map());
}
