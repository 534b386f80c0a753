import { Access, type AtomicOp, type Scope, Semantics, type VariableMode } from "@nir/core";
import { Decoration, ImageOperands, MemoryAccess, MemorySemantics, Op, StorageClass } from "../grammar/enums.js";

/** Each `Scope`, by its value. Vulkan has no use for CrossDevice. */
export const SCOPES: readonly (Scope | undefined)[] = [
  undefined,
  "device",
  "workgroup",
  "subgroup",
  "invocation",
  "queue_family",
  "shader_call",
];

/** Each common mode's storage class. A buffer of the Uniform class is an `ssbo` when its type is a `BufferBlock`. */
export const STORAGE_CLASSES: Readonly<Partial<Record<VariableMode, StorageClass>>> = {
  function_temp: StorageClass.Function,
  shader_in: StorageClass.Input,
  shader_out: StorageClass.Output,
  ubo: StorageClass.Uniform,
  uniform: StorageClass.UniformConstant,
  ssbo: StorageClass.StorageBuffer,
  push_const: StorageClass.PushConstant,
  shader_temp: StorageClass.Private,
  shared: StorageClass.Workgroup,
  global: StorageClass.PhysicalStorageBuffer,
  task_payload: StorageClass.TaskPayloadWorkgroupEXT,
  system: StorageClass.Input,
  image: StorageClass.UniformConstant,
  constant: StorageClass.Private,
};

/** Pairs of a SPIR-V mask's bit and the IR's. */
export type BitPairs = readonly (readonly [spirv: number, ir: number])[];

export function bitsFromSpirv(pairs: BitPairs, mask: number): number {
  let bits = 0;
  for (const [spirv, ir] of pairs) if (mask & spirv) bits |= ir;
  return bits;
}

export function bitsToSpirv(pairs: BitPairs, bits: number): number {
  let mask = 0;
  for (const [spirv, ir] of pairs) if (bits & ir) mask |= spirv;
  return mask;
}

export const MEMORY_ACCESS_BITS: BitPairs = [
  [MemoryAccess.Volatile, Access.volatile],
  [MemoryAccess.Nontemporal, Access.nonTemporal],
  [MemoryAccess.MakePointerAvailable, Access.makeAvailable],
  [MemoryAccess.MakePointerVisible, Access.makeVisible],
  [MemoryAccess.NonPrivatePointer, Access.nonPrivate],
];

export const IMAGE_ACCESS_BITS: BitPairs = [
  [ImageOperands.MakeTexelAvailable, Access.makeAvailable],
  [ImageOperands.MakeTexelVisible, Access.makeVisible],
  [ImageOperands.NonPrivateTexel, Access.nonPrivate],
  [ImageOperands.VolatileTexel, Access.volatile],
  [ImageOperands.SignExtend, Access.signExtend],
  [ImageOperands.ZeroExtend, Access.zeroExtend],
  [ImageOperands.Nontemporal, Access.nonTemporal],
];

/** The bit of `Access` that a decoration of a variable or a member sets. */
export const ACCESS_DECORATIONS: Readonly<Record<number, number | undefined>> = {
  [Decoration.Restrict]: Access.restrict,
  [Decoration.Aliased]: Access.aliased,
  [Decoration.Volatile]: Access.volatile,
  [Decoration.Coherent]: Access.coherent,
  [Decoration.NonWritable]: Access.readonly,
  [Decoration.NonReadable]: Access.writeonly,
};

const SEMANTICS_BITS: BitPairs = [
  [MemorySemantics.Acquire, Semantics.acquire],
  [MemorySemantics.Release, Semantics.release],
  [MemorySemantics.MakeAvailable, Semantics.makeAvailable],
  [MemorySemantics.MakeVisible, Semantics.makeVisible],
  [MemorySemantics.Volatile, Semantics.volatile],
];

const SEMANTICS_MODES: readonly (readonly [MemorySemantics, VariableMode])[] = [
  [MemorySemantics.OutputMemory, "shader_out"],
  [MemorySemantics.ImageMemory, "image"],
  [MemorySemantics.UniformMemory, "ssbo"],
  [MemorySemantics.WorkgroupMemory, "shared"],
  [MemorySemantics.UniformMemory, "global"],
];

const BOTH_WAYS = MemorySemantics.Acquire | MemorySemantics.Release;

/** The `memorySemantics` index of a mask. Vulkan takes SequentiallyConsistent as AcquireRelease. */
export function semanticsFromSpirv(mask: number): number {
  const both = mask & (MemorySemantics.AcquireRelease | MemorySemantics.SequentiallyConsistent);
  return bitsFromSpirv(SEMANTICS_BITS, both ? mask | BOTH_WAYS : mask);
}

/** The `memoryModes` index of a mask. Vulkan ignores the other classes of memory. */
export function modesFromSpirv(mask: number): VariableMode[] {
  return SEMANTICS_MODES.filter(([bit]) => mask & bit).map(([, mode]) => mode);
}

export function semanticsToSpirv(semantics: number, modes: readonly VariableMode[]): number {
  let mask = bitsToSpirv(SEMANTICS_BITS, semantics);
  if ((mask & BOTH_WAYS) === BOTH_WAYS) mask ^= BOTH_WAYS | MemorySemantics.AcquireRelease;
  for (const [bit, mode] of SEMANTICS_MODES) if (modes.includes(mode)) mask |= bit;
  return modes.includes("task_payload") ? mask | MemorySemantics.WorkgroupMemory : mask;
}

/** Subtraction, increment and decrement are read as `iadd`. */
export const ATOMICS: Readonly<Partial<Record<AtomicOp, Op>>> = {
  xchg: Op.AtomicExchange,
  cmpxchg: Op.AtomicCompareExchange,
  iadd: Op.AtomicIAdd,
  imin: Op.AtomicSMin,
  umin: Op.AtomicUMin,
  imax: Op.AtomicSMax,
  umax: Op.AtomicUMax,
  iand: Op.AtomicAnd,
  ior: Op.AtomicOr,
  ixor: Op.AtomicXor,
  fadd: Op.AtomicFAddEXT,
  fmin: Op.AtomicFMinEXT,
  fmax: Op.AtomicFMaxEXT,
};
