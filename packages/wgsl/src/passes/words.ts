// The last resort for a buffer whose layout WGSL cannot declare: an array of words, reached by offset.
import {
  arrayLength,
  arrayType,
  type Builder,
  constIndex,
  type Def,
  type DerefInstr,
  derefVariable,
  type IntrinsicInstr,
  identitySwizzle,
  isNumericType,
  type Operand,
  removeInstr,
  rewriteIntrinsics,
  type Shader,
  structType,
  type Type,
  type Variable,
  vectorType,
} from "@nir/core";
import { lowerExplicitIo } from "@nir/lower";
import { quote, unsupported } from "../unsupported.js";
import { derefsOf, removeIdleValues } from "./derefs.js";

/** The bytes up to the end of a type's last component, in its declared layout. */
function extent(type: Type): number {
  if (type.kind === "array") return type.stride * Math.max(arrayLength(type) - 1, 0) + extent(type.element);
  if (type.kind === "struct")
    return type.members.reduce((end, it) => Math.max(end, (it.offset ?? 0) + extent(it.type)), 4);
  if (type.kind === "matrix") return type.stride * (type.rowMajor ? type.element.length : type.length);
  return isNumericType(type) ? (type.components * type.bitSize) / 8 : 8;
}

function word(b: Builder, buffer: Variable, offset: Def, step: number): DerefInstr {
  const known = constIndex(offset);
  const words = b.derefStruct(b.derefVar(buffer), 0);
  if (known !== undefined) {
    const index = (known >>> 2) + step;
    return buffer.mode === "ssbo"
      ? b.derefArray(words, index)
      : b.derefArray(b.derefArray(words, index >> 2), index & 3);
  }
  const index = step ? b.iadd(b.ushr(offset, 2), step) : b.ushr(offset, 2);
  return buffer.mode === "ssbo"
    ? b.derefArray(words, index)
    : b.derefArray(b.derefArray(words, b.ushr(index, 2)), b.iand(index, 3));
}

function rewrite(b: Builder, buffer: Variable, access: IntrinsicInstr): Def | undefined {
  const [first, second, third, fourth] = access.srcs.map((src) => src.def);
  const value = access.op === "store_ssbo" ? first : access;
  if (value.bitSize !== 32)
    throw unsupported(`a ${value.bitSize}-bit type`, `the layout of ${quote(buffer.name)} is not one that WGSL has`);
  if (access.op === "get_ssbo_size") return b.imul(b.derefBufferArrayLength(b.derefStruct(b.derefVar(buffer), 0)), 4);
  if (access.op === "ssbo_atomic") return b.derefAtomic(word(b, buffer, second, 0), third, access.indices);
  if (access.op === "ssbo_atomic_swap")
    return b.derefAtomicSwap(word(b, buffer, second, 0), third, fourth, access.indices);
  const options = { access: access.indices.access };
  const each = identitySwizzle(value.numComponents);
  if (access.op !== "store_ssbo")
    return b.vec(each.map((i): Operand => b.loadDeref(word(b, buffer, second, i), options)));
  for (const i of each)
    if ((access.indices.writeMask >> i) & 1) b.storeDeref(word(b, buffer, third, i), b.channel(value, i), options);
  return undefined;
}

/** Redeclares a buffer as words, and rewrites its accesses. No other buffer may be reached by offset. */
export function lowerToWords(shader: Shader, buffer: Variable): void {
  const { type } = buffer;
  lowerExplicitIo(shader, { only: (deref) => derefVariable(deref) === buffer });
  removeIdleValues(shader);
  if (derefsOf(shader, buffer).length)
    throw unsupported("a buffer with no explicit layout", `${quote(buffer.name)} is one`);
  const words =
    buffer.mode === "ssbo"
      ? arrayType(vectorType("uint", 32, 1), 0, 4)
      : arrayType(vectorType("uint", 32, 4), Math.ceil(extent(type) / 16), 16);
  buffer.type = structType(type.kind === "struct" ? type.name : "", [{ name: "words", type: words, offset: 0 }], true);
  rewriteIntrinsics(shader, (b, access) => {
    if (access.info.memory !== "ubo" && access.info.memory !== "ssbo" && access.op !== "get_ssbo_size") return false;
    const value = rewrite(b, buffer, access);
    if (!value) removeInstr(access);
    return value ?? true;
  });
  removeIdleValues(shader);
}
