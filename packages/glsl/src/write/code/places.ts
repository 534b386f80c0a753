// How variables and their parts are spelt.
import type { StructType, Swizzled, Type, VectorType } from "@nir/core";
import { constantBits, type Values } from "@nir/emit";
import { isSplit, storedMatrix } from "./std140.js";
import { ITEMS, type Types } from "./types.js";

export interface Place {
  /** Empty for a block whose members are globals. */
  readonly text: string;
  readonly type: Type;
  readonly isConstant?: boolean;
  /** It is in a uniform block, where a matrix may be stored in another form. */
  readonly inBlock?: boolean;
  /** For the block of loose uniforms, what stands for each member that is used. */
  readonly members?: ReadonlyMap<number, Place>;
}

/** A block is only read, so a matrix in one may be any expression. */
function upright(text: string, type: Type, inBlock: boolean | undefined): Place {
  return { text: inBlock && type.kind === "matrix" && type.rowMajor ? `transpose(${text})` : text, type, inBlock };
}

export function memberOf(types: Types, parent: Place, index: number): Place {
  const { text, inBlock, members, isConstant } = parent;
  if (members) return members.get(index)!;
  const struct = parent.type as StructType;
  const { type } = struct.members[index];
  const { names, columns } = types.membersOf(struct);
  const path = (name: string): string => (text ? `${text}.${name}` : name);
  if (!inBlock) return { text: path(names[index]), type, isConstant };
  const stored = isSplit(type)
    ? `${types.name(storedMatrix(type))}(${columns[index].map(path).join(", ")})`
    : path(names[index]);
  return upright(stored, type, true);
}

/** An element of an array, a column of a matrix or a component of a vector. */
export function elementOf(parent: Place, index: number | string): Place {
  const { text, type, inBlock } = parent;
  const { element } = type as VectorType;
  const isConstant = parent.isConstant && typeof index === "number";
  if (type.kind === "vector" && typeof index === "number")
    return { text: `${text}.${"xyzw"[index]}`, type: element, isConstant };
  const isNested = type.kind === "array" && type.element.kind === "array";
  return { ...upright(`${text}[${index}]${isNested ? `.${ITEMS}` : ""}`, element, inBlock), isConstant };
}

/** GLSL refuses an index that it can see to be out of range, even where it is never used. */
export function indexInto(values: Values, src: Swizzled, length: number): number | string {
  const known = constantBits(src)?.[0];
  if (known !== undefined) return Math.min(known, length - 1);
  const { text, isConstant } = values.integer(src);
  return isConstant ? `min(uint(${text}), ${length - 1}u)` : text;
}
