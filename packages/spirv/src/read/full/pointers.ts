// Untyped pointers and descriptor heaps. An untyped pointer is a deref that each use casts to the type that it needs.
import { Access } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { isAtomic } from "../body/atomics.js";
import { readInstruction } from "../body/instruction.js";
import { derefAccess, markNonUniform, readAccessChain } from "../body/memory.js";
import type { TypeInfo } from "../module/types.js";
import { type FullBody, isLogicalPointer } from "./body.js";
import { isToken, isUntyped } from "./declarations.js";

/** Whether the length of a struct's member is one that the IR has. */
export function hasPlainLength(r: FullBody, at: number, struct: TypeInfo, member: number): boolean {
  const array = struct.parts[member];
  return !!array?.isUnsized && !isToken(array) && r.m.type(r.words[at + 1]).bitSize === 32;
}

/** Reads an instruction that follows an untyped pointer, or makes one, and tells whether it was such. */
export function readUntyped(r: FullBody, op: Op, at: number): boolean {
  const { m, words, b } = r;
  const [result, base] = [words[at + 2], words[at + 4]];
  const typed = <T>(action: () => T): T => r.as(base, m.type(words[at + 3]), action);
  switch (op) {
    case Op.UntypedAccessChainKHR:
    case Op.UntypedInBoundsAccessChainKHR:
      typed(() => readAccessChain(r, Op.AccessChain, at, at + 4));
      return true;
    case Op.UntypedPtrAccessChainKHR:
    case Op.UntypedInBoundsPtrAccessChainKHR:
      typed(() => readAccessChain(r, Op.PtrAccessChain, at, at + 4));
      return true;
    case Op.UntypedArrayLengthKHR: {
      if (!hasPlainLength(r, at, m.type(words[at + 3]), words[at + 5]) || !isLogicalPointer(m.typeOf(base)))
        return false;
      const block = typed(() => r.pointer(base));
      const access = derefAccess(r, block) & Access.nonUniform;
      r.define(at, b.intrinsic("deref_buffer_array_length", [b.derefStruct(block, words[at + 5])], { access }));
      return true;
    }
    case Op.UntypedImageTexelPointerEXT: {
      if (isToken(m.type(words[at + 3]))) return false;
      const image = markNonUniform(
        r,
        typed(() => r.pointer(base)),
      );
      r.others.set(result, { kind: "texel", image, coord: words[at + 5], sample: words[at + 6] });
      return true;
    }
    case Op.Bitcast: {
      const [to, from] = [m.type(words[at + 1]), words[at + 3]];
      if (!isLogicalPointer(to)) return false;
      m.defs[result] = r.as(from, to.parts[0], () => r.pointer(from));
      return true;
    }
    default:
      return false;
  }
}

/** The pointers that an instruction loads or stores through, each with the type that it does so as. */
export function accessesOf({ m, words }: FullBody, op: Op, at: number): [id: number, pointee: TypeInfo][] {
  if (op === Op.Store || op === Op.AtomicStore)
    return [[words[at + 1], m.typeOf(words[at + (op === Op.Store ? 2 : 4)])]];
  if (op === Op.Load || isAtomic(op)) return [[words[at + 3], m.type(words[at + 1])]];
  if (op !== Op.CopyMemory) return [];
  const ids = [words[at + 1], words[at + 2]];
  const typed = m.typeOf(ids.find((id) => !isUntyped(m.typeOf(id))) ?? m.fail("one of the pointers must have a type"));
  return ids.map((id) => [id, typed.parts[0] ?? m.expected(id, "a pointer")]);
}

/** Lets the common reader read an instruction, with a type for the untyped pointer that it may access. */
export function readCommon(r: FullBody, op: Op, at: number): void {
  const untyped = r.declarations.hasUntyped && accessesOf(r, op, at).find(([id]) => isUntyped(r.m.typeOf(id)));
  if (untyped) r.as(...untyped, () => readInstruction(r, op, at));
  else readInstruction(r, op, at);
}
