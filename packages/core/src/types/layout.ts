// The standard layouts, and among them the one that every writer, the interpreter and the lowering give to a buffer that states none.
import { usageError } from "../errors.js";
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
  vectorType,
} from "./types.js";

/** A type with its size and alignment in bytes. */
type Placed = readonly [type: Type, size: number, alignment: number];

/** GLSL's layouts. With `scalar`, that of `GL_EXT_scalar_block_layout`, everything is aligned as its components are. */
export type LayoutRules = "std140" | "std430" | "scalar";

/** A type with all its offsets and strides, and the bytes that it takes. A run-time array counts as empty. */
export interface Layout<T extends Type = Type> {
  readonly type: T;
  readonly size: number;
  readonly alignment: number;
}

/** Each struct is placed once by each rule, since one may be a member many times over. */
const structs: { [Rules in LayoutRules]?: WeakMap<StructType, Placed> } = {};

/** The least alignment of an array, a matrix or a struct. */
const leastAlignment = (rules: LayoutRules): number => (rules === "std140" ? 16 : 1);

const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

function placeMatrix(type: MatrixType, rules: LayoutRules): Placed {
  const { length: columns, rowMajor, bitSize } = type;
  const rows = type.element.length;
  const [, size, own] = place(vectorType("float", bitSize, rowMajor ? columns : rows), rules);
  const alignment = Math.max(own, leastAlignment(rules));
  const stride = type.stride || roundUp(size, alignment);
  const placed = type.stride ? type : matrixType(columns, rows, bitSize, stride, rowMajor);
  return [placed, stride * (rowMajor ? rows : columns), alignment];
}

function placeStruct(type: StructType, rules: LayoutRules): Placed {
  let end = 0;
  let widest = leastAlignment(rules);
  const members = type.members.map((member): StructMember => {
    const [placed, size, alignment] = place(member.type, rules);
    const offset = member.offset ?? roundUp(end, alignment);
    end = Math.max(end, offset + size);
    widest = Math.max(widest, alignment);
    return placed === member.type && offset === member.offset ? member : { ...member, type: placed, offset };
  });
  const stays = members.every((member, i) => member === type.members[i]);
  const size = rules === "scalar" ? end : roundUp(end, widest);
  return [stays ? type : structType(type.name, members, type.block, type.annotations), size, widest];
}

function place(type: Type, rules: LayoutRules): Placed {
  if (type.kind === "matrix") return placeMatrix(type, rules);
  if (type.kind === "struct") {
    structs[rules] ??= new WeakMap();
    const done = structs[rules];
    if (!done.has(type)) done.set(type, placeStruct(type, rules));
    return done.get(type)!;
  }
  if (type.kind === "array") {
    const [element, size, own] = place(type.element, rules);
    const alignment = Math.max(own, leastAlignment(rules));
    const stride = type.stride || roundUp(size, alignment);
    const stays = element === type.element && stride === type.stride;
    const whole = stride * arrayLength(type);
    // The scalar layout does not pad the last element.
    const used = whole && rules === "scalar" ? whole - stride + size : whole;
    return [stays ? type : arrayType(element, type.length, stride), used, alignment];
  }
  if (type.kind !== "scalar" && type.kind !== "vector") return [type, 8, 8];
  const bytes = type.bitSize === 1 ? 4 : type.bitSize / 8;
  return [
    type,
    bytes * type.components,
    bytes * (rules === "scalar" ? 1 : type.components === 3 ? 4 : type.components),
  ];
}

/**
 * A type in a buffer with the offsets and strides that it lacks filled in: by the rules of std140 in a `ubo`, and else of
 * std430. One that lacks none is given back as it is. An array of descriptors has no layout, so give its block.
 */
export function withLayout<T extends Type>(type: T, mode: VariableMode): T {
  return place(type, mode === "ubo" ? "std140" : "std430")[0] as T;
}

/**
 * Lays out a struct, or any other type, by a set of rules. Offsets and strides that it already has are kept.
 */
export function layOut<T extends Type>(type: T, rules: LayoutRules): Layout<T> {
  if (!["std140", "std430", "scalar"].includes(rules))
    throw usageError(`a layout is "std140", "std430" or "scalar", not ${JSON.stringify(rules)}`);
  const [placed, size, alignment] = place(type, rules);
  return { type: placed as T, size, alignment };
}
