// WebGL lays every block out as std140. Many other layouts can still be declared in it: gaps get padding members, a row-major
// matrix is declared as its transpose, and a matrix with another stride as one member for each column.
import { arrayLength, type MatrixType, matrixType, type StructType, type Type, typesEqual } from "@nir/core";
import { oncePerStruct, roundUp } from "@nir/emit";

/** How deep WebGL lets structs nest. A block counts as one, and so does an array in an array, which needs a struct around it. */
export const MAX_NESTING = 4;

/** What is declared for a member, or for a column of one. */
export interface Field {
  readonly type: Type;
  readonly offset: number;
  readonly member: number;
  /** Its place among the fields of a matrix that is split. */
  readonly column?: number;
  /** Where the gap before it starts, if it needs padding. */
  readonly gap?: number;
}

const structNesting = /* @__PURE__ */ oncePerStruct(
  ({ members }) => 1 + members.reduce((most, it) => Math.max(most, nesting(it.type)), 0),
);

export function nesting(type: Type): number {
  if (type.kind === "array") return nesting(type.element) + Number(type.element.kind === "array");
  return type.kind === "struct" ? structNesting(type) : 0;
}

/** The matrix whose columns lie as the columns or the rows of this one do. */
export function storedMatrix(type: MatrixType): MatrixType {
  return type.rowMajor ? matrixType(type.element.length, type.length, type.bitSize, type.stride) : type;
}

export function isSplit(type: Type): type is MatrixType {
  return type.kind === "matrix" && type.stride !== 16;
}

function alignment(type: Type): number {
  return type.kind === "scalar" ? 4 : type.kind === "vector" && type.length === 2 ? 8 : 16;
}

/** Where the last member of a struct ends. */
export const endOf: (type: StructType) => number = /* @__PURE__ */ oncePerStruct(({ members }) => {
  const last = members.at(-1);
  return last ? (last.offset ?? 0) + sizeOf(last.type) : 4;
});

/** The bytes that std140 gives a type that `fits`. */
export function sizeOf(type: Type): number {
  if (type.kind === "struct") return roundUp(endOf(type), 16);
  if (type.kind === "array") return type.stride * arrayLength(type);
  if (type.kind === "matrix") return type.stride * storedMatrix(type).length;
  return type.kind === "vector" ? 4 * type.length : 4;
}

export function fieldsOf({ members }: StructType): Field[] {
  const fields = members.flatMap(({ type, offset = -1 }, member): Field[] => {
    if (!isSplit(type)) return [{ type, offset, member }];
    const { length, element, stride } = storedMatrix(type);
    return Array.from({ length }, (_, column) => ({ type: element, offset: offset + column * stride, member, column }));
  });
  let end = 0;
  return fields.map((field) => {
    const gap = end;
    end = field.offset + sizeOf(field.type);
    return roundUp(gap, alignment(field.type)) === field.offset ? field : { ...field, gap };
  });
}

const structFits = /* @__PURE__ */ oncePerStruct((type) =>
  Number(
    fieldsOf(type).every(({ type, offset, gap = 0 }) => offset >= gap && offset % alignment(type) === 0 && fits(type)),
  ),
);

/** Whether a type can be declared so that std140 puts everything where its own layout does. */
export function fits(type: Type): boolean {
  if (type.kind === "struct") return nesting(type) <= MAX_NESTING && structFits(type) > 0;
  if (type.kind !== "array")
    return "base" in type && !isSplit(type) && type.bitSize === (type.base === "bool" ? 1 : 32);
  const { element, stride } = type;
  const least = roundUp(sizeOf(element), 16);
  // Only a struct can be padded at its end.
  const steps = element.kind === "struct" ? stride >= least && stride % 16 === 0 : stride === least;
  return steps && arrayLength(type) > 0 && fits(element);
}

/** Whether a type that `fits` is declared in a block just as it is elsewhere. */
export function isPlain(type: Type): boolean {
  if (type.kind === "array") return isPlain(type.element) && type.stride === roundUp(sizeOf(type.element), 16);
  if (type.kind === "matrix") return !type.rowMajor && !isSplit(type);
  if (type.kind !== "struct") return true;
  return type.members.every((it) => isPlain(it.type)) && fieldsOf(type).every(({ gap }) => gap === undefined);
}

/** Whether two types of one structure are declared alike outside blocks. */
export function haveSameNames(a: Type, b: Type): boolean {
  if (a.kind === "array" && b.kind === "array") return haveSameNames(a.element, b.element);
  if (a === b || a.kind === "matrix") return true;
  if (a.kind !== "struct" || b.kind !== "struct") return typesEqual(a, b);
  const agree = ({ name, type }: StructType["members"][number], i: number): boolean =>
    name === b.members[i].name && haveSameNames(type, b.members[i].type);
  return a.name === b.name && nesting(a) <= MAX_NESTING && a.members.every(agree);
}
