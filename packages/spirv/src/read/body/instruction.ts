import type { IntrinsicOp } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { readCast, readExtended, readIntegerDot, readTabled } from "./arithmetic.js";
import { isAtomic, readAtomic, readBarrier } from "./atomics.js";
import type { Body } from "./body.js";
import { readCall } from "./calls.js";
import { readConstruct, readCopy, readExtract, readInsert, readSelect, readShuffle } from "./composites.js";
import { readExtInst } from "./extended.js";
import { readImage, readQuery, readSample, readSampledImage, readTexelAccess, readTexelPointer } from "./images.js";
import { readDerivative, readIntrinsic, readSubgroup } from "./lanes.js";
import {
  readAccessChain,
  readArrayLength,
  readCopyMemory,
  readLoad,
  readLocal,
  readScope,
  readStore,
} from "./memory.js";

/** Intrinsics that only have an effect, and need no operands. */
const EFFECTS: Readonly<Record<number, IntrinsicOp | undefined>> = {
  [Op.BeginInvocationInterlockEXT]: "begin_invocation_interlock",
  [Op.EndInvocationInterlockEXT]: "end_invocation_interlock",
  [Op.DemoteToHelperInvocation]: "demote",
};

function readClock(r: Body, at: number): void {
  const clock = r.b.intrinsic("shader_clock", [], { memoryScope: readScope(r, r.words[at + 3]) });
  r.define(at, r.m.type(r.words[at + 1]).bitSize === 64 ? r.b.alu("pack_64_2x32", [clock]) : clock);
}

/** Reads an instruction that the common reader does not know. */
export function readFeature(r: Body, op: Op, at: number): void {
  if (!r.m.dialect.features.some((feature) => feature.instruction?.(r, op, at)))
    r.m.fail("this instruction is out of place");
}

/** Instructions that come in runs of opcodes, or from tables. */
function readOther(r: Body, op: Op, at: number): void {
  const { m } = r;
  const effect = EFFECTS[op];
  if (op >= Op.ImageSampleImplicitLod && op <= Op.ImageDrefGather) readSample(r, op, at);
  else if (op >= Op.ImageSparseSampleImplicitLod && op <= Op.ImageSparseDrefGather) readSample(r, op, at);
  else if (op >= Op.ImageQuerySizeLod && op <= Op.ImageQuerySamples) readQuery(r, op, at);
  else if (op >= Op.DPdx && op <= Op.FwidthCoarse) readDerivative(r, op, at);
  else if (op >= Op.IAddCarry && op <= Op.SMulExtended) readExtended(r, op, at);
  else if (op >= Op.SDot && op <= Op.SUDotAccSat) readIntegerDot(r, op, at);
  else if (op >= Op.PtrEqual && op <= Op.PtrDiff) m.unsupported("comparing logical pointers (VariablePointers)");
  else if (effect) {
    readIntrinsic(r, effect, at);
    r.clobber();
  } else if (isAtomic(op)) readAtomic(r, op, at);
  else if (!readSubgroup(r, op, at) && !m.isIgnored(at)) readFeature(r, op, at);
}

/** Reads an instruction that is not a phi or control flow. */
export function readInstruction(r: Body, op: Op, at: number): void {
  switch (op) {
    case Op.Load:
      readLoad(r, at);
      break;
    case Op.Store:
      readStore(r, at);
      break;
    case Op.AccessChain:
    case Op.InBoundsAccessChain:
    case Op.PtrAccessChain:
      readAccessChain(r, op, at);
      break;
    case Op.CompositeExtract:
      readExtract(r, at);
      break;
    case Op.CompositeConstruct:
    case Op.CompositeConstructReplicateEXT:
      readConstruct(r, at, op !== Op.CompositeConstruct);
      break;
    case Op.VectorShuffle:
      readShuffle(r, at);
      break;
    case Op.Variable:
      readLocal(r, at);
      break;
    case Op.ExtInst:
      readExtInst(r, at);
      break;
    case Op.Select:
      readSelect(r, at);
      break;
    case Op.CompositeInsert:
      readInsert(r, at);
      break;
    case Op.CopyObject:
    case Op.CopyLogical:
    case Op.ExpectKHR:
      readCopy(r, at);
      break;
    case Op.Bitcast:
    case Op.ConvertPtrToU:
    case Op.ConvertUToPtr:
      readCast(r, op, at);
      break;
    case Op.FunctionCall:
      readCall(r, at);
      break;
    case Op.SampledImage:
      readSampledImage(r, at);
      break;
    case Op.Image:
      readImage(r, at);
      break;
    case Op.ImageRead:
    case Op.ImageSparseRead:
    case Op.ImageWrite:
      readTexelAccess(r, op, at);
      break;
    case Op.ImageTexelPointer:
      readTexelPointer(r, at);
      break;
    case Op.CopyMemory:
      readCopyMemory(r, at);
      break;
    case Op.ArrayLength:
      readArrayLength(r, at);
      break;
    case Op.ControlBarrier:
    case Op.MemoryBarrier:
      readBarrier(r, op, at);
      break;
    case Op.ImageSparseTexelsResident:
      r.define(at, readIntrinsic(r, "is_sparse_texels_resident", at + 3));
      break;
    case Op.IsHelperInvocationEXT:
      r.define(at, readIntrinsic(r, "is_helper_invocation", at));
      break;
    case Op.ReadClockKHR:
      readClock(r, at);
      break;
    // An undefined value is made when it is used, and an assumption is only a hint.
    case Op.Undef:
    case Op.AssumeTrueKHR:
      break;
    default:
      if (!readTabled(r, op, at)) readOther(r, op, at);
  }
}
