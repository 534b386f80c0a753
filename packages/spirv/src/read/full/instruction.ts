// Decides how each instruction is read: by the common reader, as an intrinsic that is known, or as an opaque one.

import { derefVariable, Flag, type FormIntrinsics, NirError, setFlags } from "@nir/core";
import { Decoration, MemoryAccess, Op } from "../../grammar/enums.js";
import { defaultFastMath, fastMathFlags, hasDefaultFastMath } from "../../mapping/fast-math.js";
import { isAtomic } from "../body/atomics.js";
import { markNonUniform } from "../body/memory.js";
import { BRIDGE } from "../hlsl/bridges.js";
import { isAggregate, partType, type TypeInfo } from "../module/types.js";
import { type FullBody, isLogicalPointer } from "./body.js";
import { isToken } from "./declarations.js";
import { isUnknownDecoration } from "./forms.js";
import { readForm } from "./opaque.js";
import { Decoded } from "./operands.js";
import { accessesOf, hasPlainLength, readCommon, readUntyped } from "./pointers.js";
import { readRay } from "./rays.js";
import { isUnknownVariable } from "./variables.js";

/** They move data or pointers about, whatever the type. */
const MOVES: readonly Op[] = [
  Op.Load,
  Op.Store,
  Op.CopyMemory,
  Op.AccessChain,
  Op.InBoundsAccessChain,
  Op.PtrAccessChain,
  Op.CopyObject,
  Op.CopyLogical,
];

/** The operations on a cooperative matrix's components, other than conversions and arithmetic. */
const ON_COMPONENTS: readonly Op[] = [
  Op.CompositeConstruct,
  Op.CompositeConstructReplicateEXT,
  Op.CompositeExtract,
  Op.CompositeInsert,
  Op.MatrixTimesScalar,
];

/** Memory operands with which an access neither waits for other lanes nor tells them anything. */
const UNORDERED = MemoryAccess.Aligned | MemoryAccess.Nontemporal;

function computes(op: Op): boolean {
  return (op >= Op.ConvertFToU && op <= Op.BitCount) || op === Op.ExtInst;
}

/** The types of the result and of the operands that are values. */
function typesOf({ m }: FullBody, { result, ids }: Decoded): TypeInfo[] {
  const types: TypeInfo[] = [];
  for (let i = -1; i < ids.length; i++) {
    const id = i < 0 ? result : ids[i];
    if (m.typeIds[id]) types.push(m.typeOf(id));
  }
  return types;
}

/** The intrinsic of an instruction on cooperative matrices or on pointers as values, if it is one that the IR knows. */
function knownForm(r: FullBody, decoded: Decoded, types: readonly TypeInfo[]): keyof FormIntrinsics | undefined {
  const op: Op = decoded.syntax.value;
  if (op === Op.CooperativeMatrixLoadKHR || op === Op.CooperativeMatrixStoreKHR) {
    const mask = decoded.operands.find((operand) => typeof operand === "number") ?? 0;
    if (op === Op.CooperativeMatrixStoreKHR) return "cmat_store";
    return mask & ~UNORDERED || r.m.hasSharedAccess ? undefined : "cmat_load";
  }
  if (op === Op.CooperativeMatrixMulAddKHR) return "cmat_muladd";
  if (op === Op.CooperativeMatrixLengthKHR) return "cmat_op";
  if ((op >= Op.PtrEqual && op <= Op.PtrDiff) || op === Op.BufferPointerEXT) return "pointer_op";
  if (op === Op.Select && isLogicalPointer(types[0])) return "pointer_op";
  const isOnMatrix =
    types.some((info) => info.op === Op.TypeCooperativeMatrixKHR) && types.every((info) => info.components);
  return isOnMatrix && ((op >= Op.ConvertFToU && op <= Op.FDiv) || ON_COMPONENTS.includes(op)) ? "cmat_op" : undefined;
}

/** Whether the indices of an extract or an insert stay outside tokens. */
function stopsAtTokens({ operands }: Decoded, whole: TypeInfo): boolean {
  let info: TypeInfo | undefined = whole;
  for (const index of operands) {
    if (typeof index !== "number" || !info) continue;
    if (isToken(info)) return false;
    info = partType(info, index);
  }
  return true;
}

/** Whether the common reader would look into an opaque type, or take an access for a plain one that may not be. */
function needsForm(r: FullBody, decoded: Decoded, types: readonly TypeInfo[]): boolean {
  const { m, words } = r;
  const { at, ids } = decoded;
  const op: Op = decoded.syntax.value;
  for (const [id, pointee] of accessesOf(r, op, at)) {
    if (isAtomic(op) && pointee.components > 1) return true;
    if (isAtomic(op) || pointee.isOpaque || !isLogicalPointer(m.typeOf(id))) continue;
    const deref = r.pointer(id);
    const variable = derefVariable(deref);
    if (deref.mode === "opaque" || (variable && isUnknownVariable(variable))) return true;
  }
  if (MOVES.includes(op)) return false;
  if (op === Op.ExtInst && !m.sets.has(words[at + 3])) return true;
  if (op === Op.ArrayLength) return !hasPlainLength(r, at, types[1].parts[0] ?? types[1], words[at + 4]);
  if (op === Op.ImageTexelPointer) return types[1].parts.some(isToken) || types[0].parts[0]?.components > 1;
  if (op === Op.CompositeExtract || op === Op.CompositeInsert) return !stopsAtTokens(decoded, m.typeOf(ids.at(-1)!));
  if (ON_COMPONENTS.includes(op) && isAggregate(types[0]) && !isToken(types[0])) return false;
  return types.some((info) => (isToken(info) && info.storage < 0) || r.declarations.holders.has(info));
}

/** Gives what is built next the freedoms of `FPFastMathMode` or of its default. */
function setFastMath(r: FullBody, op: Op, result: number, types: readonly TypeInfo[]): void {
  const { spirv } = r.fn.shader.info;
  const own = r.forms.literalOf(result, Decoration.FPFastMathMode);
  if (own === undefined && !hasDefaultFastMath(spirv)) return;
  const sizes = types
    .filter(({ type }) => type && "base" in type && type.base === "float")
    .map(({ bitSize }) => bitSize);
  const movesBits = op === Op.Select || op === Op.Bitcast || !sizes.length;
  const mask = own ?? (movesBits ? undefined : defaultFastMath(spirv, sizes));
  if (mask !== undefined) r.b.flags |= fastMathFlags(mask);
}

/** `NonUniform` on a token is kept on what made it, and on the descriptor's deref. */
function markToken(r: FullBody, op: Op, at: number): void {
  const id = r.words[at + 3];
  if (op === Op.Load) markNonUniform(r, r.pointer(id));
  else {
    const def = r.def(id);
    setFlags(def, def.flags | Flag.nonUniform);
    r.b.flags = 0;
  }
}

/** With `isFrozen`, an execution mode may have changed what arithmetic means. */
export function readAnyInstruction(r: FullBody, op: Op, at: number, isFrozen: boolean): void {
  const { m } = r;
  if (m.isIgnored(at) || op === BRIDGE || op === Op.Undef || op === Op.Variable) {
    if (op === Op.Variable) r.forms.annotate(r.words[at + 2]);
    readCommon(r, op, at);
    return;
  }
  const decoded = new Decoded(m, at);
  const types = typesOf(r, decoded);
  const unknown = r.forms.findDecoration(
    decoded.result,
    (it) => isUnknownDecoration(it) && (it !== Decoration.FPFastMathMode || !(computes(op) || op === Op.FunctionCall)),
  );
  if (op === Op.UntypedVariableKHR) m.unsupported("an untyped variable in a function");
  if (op === Op.FunctionCall) {
    if (unknown !== undefined) m.unsupported(`the decoration ${unknown} on a call`);
    readCommon(r, op, at);
    return;
  }
  if (unknown === undefined && (readRay(r, op, at) || readUntyped(r, op, at))) return;
  const known = isFrozen && computes(op) ? undefined : knownForm(r, decoded, types);
  const isUnknown = unknown !== undefined || !decoded.isCommon || (isFrozen && computes(op));
  if (known || isUnknown || needsForm(r, decoded, types)) {
    readForm(r, decoded, known);
    return;
  }
  if (computes(op)) setFastMath(r, op, decoded.result, types);
  const isTokenMove = (op === Op.Load || op === Op.CopyObject) && isToken(types[0]) && types[0].storage < 0;
  if (isTokenMove && r.b.flags & Flag.nonUniform) markToken(r, op, at);
  try {
    readCommon(r, op, at);
  } catch (error) {
    // It is valid, but has an operand that the IR has no place for, such as a scope that can be specialised.
    if (!(error instanceof NirError) || error.kind !== "unsupported" || MOVES.includes(op) || types[0]?.isOpaque)
      throw error;
    readForm(r, decoded);
  }
}
