import { Access, constIndex, type Def, type DerefInstr, Flag, type Scope, setFlags } from "@nir/core";
import { MemoryAccess, Op, StorageClass } from "../../grammar/enums.js";
import { bitsFromSpirv, MEMORY_ACCESS_BITS, SCOPES } from "../../mapping/memory.js";
import { checkIndex } from "../module/constants.js";
import { checkAlike } from "../module/types.js";
import { readVariable } from "../module/variables.js";
import { type Accessed, loadValue, PLAIN, storeValue } from "./aggregates.js";
import { type Body, isDef } from "./body.js";
import { heldPlace, loadPlace, storePlace } from "./locals.js";

export function readScope(r: Body, id: number): Scope {
  return SCOPES[r.m.integer(id)] ?? r.m.expected(id, "a scope that Vulkan has");
}

/** Passes the `NonUniform` of the instruction being read, which makes nothing, on to the deref that it stands for. */
export function markNonUniform(r: Body, deref: DerefInstr): DerefInstr {
  if (r.b.flags & Flag.nonUniform && deref.op !== "deref_var") setFlags(deref, deref.flags | Flag.nonUniform);
  return deref;
}

/** The bits of `Access` that come with a deref. */
export function derefAccess(r: Body, deref: DerefInstr): number {
  const { mode } = deref;
  const varies = deref.flags & Flag.nonUniform && (mode === "ssbo" || mode === "ubo" || mode === "image");
  return r.declaredAccess(deref) | (varies ? Access.nonUniform : 0);
}

/** The offset after the memory operands that start at `from`. */
function afterOperands(r: Body, from: number): number {
  const mask = r.words[from];
  const extra = [MemoryAccess.Aligned, MemoryAccess.MakePointerAvailable, MemoryAccess.MakePointerVisible];
  return from + 1 + extra.filter((bit) => mask & bit).length;
}

/** Reads the memory operands that may start at `from`, of an access that has no use for the bit `other`. */
function readAccess(r: Body, deref: DerefInstr, from: number, other: MemoryAccess): Accessed {
  const { m } = r;
  const access = derefAccess(r, deref);
  if (from >= m.end(m.at)) return access ? { ...PLAIN, access } : PLAIN;
  const mask = r.words[from];
  if (mask >>> 6) m.unsupported("this memory operand");
  let next = from + 1;
  const alignMul = mask & MemoryAccess.Aligned ? m.operand(next++) >>> 0 : 0;
  if (alignMul & (alignMul - 1)) m.fail("an alignment must be a power of two");
  let memoryScope: Scope = "none";
  for (const bit of [MemoryAccess.MakePointerAvailable, MemoryAccess.MakePointerVisible]) {
    const scope = mask & bit ? readScope(r, m.operand(next++)) : undefined;
    if (scope && bit !== other) memoryScope = scope;
  }
  return { access: access | bitsFromSpirv(MEMORY_ACCESS_BITS, mask & ~other), alignMul, memoryScope };
}

/** Whether an access of `length` words without memory operands has none, and nothing else to note. Most do. */
function isPlain({ m }: Body, deref: DerefInstr, length: number): boolean {
  return m.words[m.at] >>> 16 === length && !deref.flags && !m.hasSharedAccess;
}

export function readLocal(r: Body, at: number): void {
  if (heldPlace(r, r.words[at + 2])) return;
  if (r.words[at + 3] !== StorageClass.Function) r.m.fail("a function's variable must be of the Function class");
  const variable = readVariable(r.m, at, r.fn.shader.stage);
  r.fn.locals.push(variable);
  const root = r.newRoot(variable);
  const [info] = r.m.type(r.words[at + 1]).parts;
  if (variable.initializer && info.hasArray) r.filled.set(root, info);
  r.m.defs[r.words[at + 2]] = root;
}

export function readLoad(r: Body, at: number): void {
  const { m, words } = r;
  const info = m.type(words[at + 1]);
  const pointer = m.typeOf(words[at + 3]);
  const place = heldPlace(r, words[at + 3]);
  if (place) {
    checkAlike(m, info, place.info);
    const value = loadPlace(r, place);
    if (isDef(value)) r.defineSlice(at, value, place.first, info.components);
    else r.defineValue(at, value);
    return;
  }
  const deref = r.pointer(words[at + 3], pointer);
  if (info !== pointer.parts[0]) checkAlike(m, info, pointer.parts[0]);
  if (info.components && isPlain(r, deref, 4)) r.define(at, r.b.intrinsic("load_deref", [deref]));
  else if (info.isOpaque) m.defs[words[at + 2]] = markNonUniform(r, deref);
  else r.defineValue(at, loadValue(r, deref, info, readAccess(r, deref, at + 4, MemoryAccess.MakePointerAvailable)));
}

export function readStore(r: Body, at: number): void {
  const { m, words } = r;
  const place = heldPlace(r, words[at + 1]);
  const pointer = m.typeOf(words[at + 1]);
  const deref = place ? undefined : r.pointer(words[at + 1], pointer);
  const info = m.typeOf(words[at + 2]);
  if (info !== pointer.parts[0]) checkAlike(m, info, pointer.parts[0]);
  if (deref) {
    const how = isPlain(r, deref, 3) ? PLAIN : readAccess(r, deref, at + 3, MemoryAccess.MakePointerVisible);
    storeValue(r, deref, r.value(words[at + 2], info), how);
  } else {
    const isPart = info.components < (place!.variable?.numComponents ?? 0);
    storePlace(r, place!, isPart ? r.source(words[at + 2]) : r.value(words[at + 2], info));
  }
}

export function readCopyMemory(r: Body, at: number): void {
  const { m, words } = r;
  const to = r.pointer(words[at + 1]);
  const from = r.pointer(words[at + 2]);
  const info = m.typeOf(words[at + 2]).parts[0];
  checkAlike(m, info, m.typeOf(words[at + 1]).parts[0]);
  if (info.isUnsized || info.isOpaque) m.fail("this type cannot be copied");
  const second = at + 3 < m.end(at) ? afterOperands(r, at + 3) : at + 3;
  const toHow = readAccess(r, to, at + 3, MemoryAccess.MakePointerVisible);
  const fromHow = readAccess(r, from, second < m.end(at) ? second : at + 3, MemoryAccess.MakePointerAvailable);
  storeValue(r, to, loadValue(r, from, info, fromHow), toHow);
}

/** `OpPtrAccessChain`'s first step. */
function stepPointer(r: Body, base: DerefInstr, stride: number, index: Def): DerefInstr {
  if (constIndex(index) === 0) return base;
  if (base.mode !== "global") return r.b.derefPtrAsArray(r.strided(base, stride), index);
  if (!stride) r.m.fail("a pointer that is indexed needs an ArrayStride");
  const isCast = base.op === "deref_cast" && base.layout.stride === stride;
  return r.b.derefPtrAsArray(isCast ? base : r.b.derefCast(base, "global", base.type, { stride }), index);
}

/** `base` is the offset of the base's id, which comes a word later in an untyped chain. */
export function readAccessChain(r: Body, op: Op, at: number, base: number = at + 3): void {
  const { m, words, b } = r;
  if (heldPlace(r, words[at + 3]) && m.places[words[at + 2]]) return;
  const result = m.type(words[at + 1]);
  const pointer = m.typeOf(words[base]);
  let deref = r.pointer(words[base], pointer);
  let info = pointer.parts[0];
  let next = base + 1;
  b.flags |= deref.flags & Flag.nonUniform;
  if (op === Op.PtrAccessChain)
    deref = stepPointer(r, deref, m.decorations[pointer.id]?.stride ?? 0, r.scalar(words[next++]));
  for (const end = m.end(at); next < end; next++) {
    if (info.op === Op.TypeStruct) {
      const member = checkIndex(m, info, m.integer(words[next]));
      deref = b.derefStruct(deref, member);
      info = info.parts[member];
    } else {
      if (!info.length) m.fail("there are more indices than the type has levels");
      const index = r.scalar(words[next]);
      const { mode } = deref;
      const isDescriptor = info.isOpaque || (deref.op === "deref_var" && (mode === "ubo" || mode === "ssbo"));
      if (isDescriptor) b.flags |= (index.flags | m.flags[words[next]]) & Flag.nonUniform;
      deref = b.derefArray(deref, index);
      info = info.parts[0];
    }
  }
  if (result.storage !== pointer.storage) m.fail("the result must be a pointer of its base's storage class");
  if (base === at + 3) checkAlike(m, result.parts[0], info);
  m.defs[words[at + 2]] = deref;
}

export function readArrayLength(r: Body, at: number): void {
  const { m, words, b } = r;
  const block = r.pointer(words[at + 3]);
  b.flags |= block.flags & Flag.nonUniform;
  const array = b.derefStruct(block, words[at + 4]);
  if (array.type.kind !== "array" || array.type.length !== 0) m.fail("the member is not a run-time array");
  r.define(
    at,
    b.intrinsic("deref_buffer_array_length", [array], { access: derefAccess(r, array) & Access.nonUniform }),
  );
}
