// SPIR-V wants offsets and strides on all that is in a buffer, and on little else.
import { arrayType, matrixType, type StructType, type Type, uncheckedStruct } from "@nir/core";

/** `seen` holds the structs that have passed, since one may be a member many times over. */
function isBare(type: Type, seen?: Set<Type>): boolean {
  if (type.kind === "matrix") return !type.stride;
  if (type.kind === "array") return !type.stride && isBare(type.element, seen);
  if (type.kind !== "struct" || seen?.has(type)) return true;
  let passed = seen?.add(type);
  for (const member of type.members) {
    if (member.type.kind === "struct" || member.type.kind === "array") passed ??= new Set();
    if (member.offset !== undefined || !isBare(member.type, passed)) return false;
  }
  return !type.block;
}

/** Whether a block plainly has all its offsets and strides, as one read from SPIR-V does. It looks into no struct. */
export function isPlainlyLaidOut({ members }: StructType): boolean {
  for (let i = 0; i < members.length; i++) {
    let { type } = members[i];
    while (type.kind === "array" && type.stride) type = type.element;
    const isPlain = type.kind === "matrix" ? type.stride : type.kind === "vector" || type.kind === "scalar";
    if (!isPlain || members[i].offset === undefined) return false;
  }
  return true;
}

function strip(type: Type, done: Map<Type, Type>): Type {
  if (type.kind === "matrix") return matrixType(type.length, type.element.length, type.bitSize);
  if (type.kind === "array") return arrayType(strip(type.element, done), type.length);
  if (type.kind !== "struct") return type;
  if (!done.has(type)) {
    const members = type.members.map((member) => ({ ...member, type: strip(member.type, done), offset: undefined }));
    done.set(type, uncheckedStruct(type.name, members, false, type.annotations));
  }
  return done.get(type)!;
}

/** A type with no offsets, strides or blocks in it. */
export function withoutLayout(type: Type): Type {
  return isBare(type) ? type : strip(type, new Map());
}
