// The last resort for a buffer whose layout a language cannot declare: an array of words, reached by offset.
import {
  type ArrayType,
  arrayLength,
  arrayType,
  type Builder,
  constIndex,
  type Def,
  type DerefInstr,
  derefPath,
  type IntrinsicInstr,
  isNumericType,
  type Shader,
  type StructType,
  setSrc,
  type Type,
  uncheckedStruct,
  type Variable,
  vectorType,
} from "@nir/core";
import { oncePerStruct } from "../layouts.js";
import { quoteVariable, type Target, unsupportedIn } from "../target.js";
import { byComponent, retype } from "./retype.js";

const structExtent = /* @__PURE__ */ oncePerStruct(({ members }) =>
  members.reduce((end, it) => Math.max(end, (it.offset ?? 0) + extent(it.type)), 4),
);

/** The bytes up to the end of a type's last component, in its declared layout. */
function extent(type: Type): number {
  if (type.kind === "array") return type.stride * Math.max(arrayLength(type) - 1, 0) + extent(type.element);
  if (type.kind === "struct") return structExtent(type);
  if (type.kind === "matrix") return type.stride * (type.rowMajor ? type.element.length : type.length);
  return isNumericType(type) ? (type.components * type.bitSize) / 8 : 8;
}

function noLayout(buffer: Variable, target: Target): never {
  throw unsupportedIn(target, "a buffer with no explicit layout", `${quoteVariable(buffer)} is one`);
}

/** Where a deref points: a constant number of bytes, and perhaps a computed number of words. */
interface Offset {
  bytes: number;
  words?: Def;
  /** The bytes from one row of a matrix, or one component of a vector, to the next; and from one column to the next. */
  rowStride: number;
  columnStride: number;
}

function offsetOf(b: Builder, buffer: Variable, deref: DerefInstr, target: Target): Offset {
  const offset: Offset = { bytes: 0, rowStride: 4, columnStride: 4 };
  for (const step of derefPath(deref).slice(1)) {
    const { type } = step.srcs[0].def as DerefInstr;
    if (step.op === "deref_struct")
      offset.bytes += (type as StructType).members[step.member].offset ?? noLayout(buffer, target);
    else {
      const inner = type.kind === "matrix" ? offset.columnStride : offset.rowStride;
      const stride = type.kind === "array" ? type.stride || noLayout(buffer, target) : inner;
      const { def } = step.srcs[1];
      const known = constIndex(def);
      if (known !== undefined) offset.bytes += known * stride;
      else {
        const words = stride > 4 ? b.imul(def, stride >> 2) : def;
        offset.words = offset.words ? b.iadd(offset.words, words) : words;
      }
    }
    if (step.type.kind === "matrix")
      offset[step.type.rowMajor ? "rowStride" : "columnStride"] = step.type.stride || noLayout(buffer, target);
  }
  return offset;
}

function rewrite(b: Builder, buffer: Variable, access: IntrinsicInstr, deref: DerefInstr, target: Target): Def | true {
  const { op, srcs } = access;
  const { type } = deref;
  const { bytes, words, rowStride, columnStride } = offsetOf(b, buffer, deref, target);
  const all = b.derefStruct(b.derefVar(buffer), 0);
  if (op === "deref_buffer_array_length")
    return b.udiv(b.usubSat(b.imul(b.derefBufferArrayLength(all), 4), bytes), (type as ArrayType).stride);
  if (!isNumericType(type)) throw unsupportedIn(target, "a buffer device address");
  if (type.bitSize !== 32)
    throw unsupportedIn(
      target,
      `a ${type.bitSize}-bit type`,
      `the layout of ${quoteVariable(buffer)} is not one that ${target.language} has; use std140 or std430, or 32-bit types`,
    );
  const rows = type.kind === "matrix" ? type.element.length : type.components;
  const word = (component: number): DerefInstr => {
    const known = (bytes + (component % rows) * rowStride + Math.floor(component / rows) * columnStride) >>> 2;
    const index = words && known ? b.iadd(words, known) : (words ?? b.int(known));
    if (buffer.mode === "ssbo") return b.derefArray(all, index);
    return b.derefArray(b.derefArray(all, words ? b.ushr(index, 2) : known >> 2), words ? b.iand(index, 3) : known & 3);
  };
  if (op === "load_deref" || op === "store_deref") return byComponent(b, access, word);
  setSrc(srcs[0], word(0));
  return true;
}

/** Redeclares a buffer as words, and rewrites its accesses. */
export function lowerToWords(shader: Shader, buffer: Variable, target: Target): void {
  const { type } = buffer;
  const words =
    buffer.mode === "ssbo"
      ? arrayType(vectorType("uint", 32, 1), 0, 4)
      : arrayType(vectorType("uint", 32, 4), Math.ceil(extent(type) / 16), 16);
  const block = uncheckedStruct(
    type.kind === "struct" ? type.name : "",
    [{ name: "words", type: words, offset: 0 }],
    true,
  );
  retype(shader, buffer, block, target, (b, access, deref) => rewrite(b, buffer, access, deref, target));
}
