// Loads, stores, copies and atomics.
import {
  Access,
  type Constant,
  componentsRead,
  type Def,
  type DerefInstr,
  derefPath,
  type Indices,
  type IntrinsicInstr,
  type Scope,
  Semantics,
  type Src,
} from "@nir/core";
import { Capability, MemoryAccess, MemorySemantics, Op, StorageClass } from "../../grammar/enums.js";
import { ATOMICS, bitsToSpirv, MEMORY_ACCESS_BITS, SCOPES, semanticsToSpirv } from "../../mapping/memory.js";
import { unsupported } from "../code.js";
import { SMALL, type SpvType } from "../module/types.js";
import type { Value } from "../module/value.js";
import { type FunctionWriter, VALUE_FLAGS } from "./function-writer.js";
import { construct, extract } from "./gather.js";
import { type Place, pointerTo, withIndex } from "./places.js";
import { accessedPlace } from "./pointers.js";

/** The constant for a scope. */
export function scopeId(f: FunctionWriter, given: Scope | undefined): number {
  const { features, constants } = f.module;
  let scope = given ?? "none";
  if (scope === "none") scope = features.vulkanMemoryModel ? "queue_family" : "device";
  else if (scope === "queue_family" && !features.vulkanMemoryModel) scope = "device";
  if (scope === "shader_call" && !features.has(Capability.RayTracingKHR))
    throw unsupported("only ray tracing has the scope shader_call");
  if (scope === "device" && features.vulkanMemoryModel) features.require(Capability.VulkanMemoryModelDeviceScope);
  return constants.uint(SCOPES.indexOf(scope)).id;
}

/** Whether other invocations can rely on an access coming after the stores before it. */
function isOrderedAccess(access: number): boolean {
  return (access & (Access.atomic | Access.volatile | Access.coherent | Access.nonPrivate)) !== 0;
}

/** A mask of semantics. Vulkan wants an order and a class of memory together or not at all. */
export function semanticsMask(f: FunctionWriter, given: number, { memoryModes = [] }: Partial<Indices>): number {
  const isVulkan = f.module.features.vulkanMemoryModel;
  const modes = isVulkan ? memoryModes : memoryModes.filter((mode) => mode !== "shader_out");
  const order = given & (Semantics.acquire | Semantics.release);
  const semantics = isVulkan ? given : order;
  const isOrdered = order && semanticsToSpirv(0, modes);
  return isOrdered ? semanticsToSpirv(semantics, modes) : semantics & Semantics.volatile && MemorySemantics.Volatile;
}

/** Adds the scope and the semantics of an atomic operation. */
function addOrder(f: FunctionWriter, indices: Partial<Indices>): void {
  const semantics = semanticsMask(f, indices.memorySemantics ?? 0, indices);
  f.code.word(scopeId(f, indices.memoryScope)).word(f.module.constants.uint(semantics).id);
}

const sharedWithOthers = (): number => Access.coherent | Access.makeAvailable | Access.makeVisible | Access.nonPrivate;

/** What an access asks for that its declaration does not give, as `coherent` and `volatile` of the GLSL450 model. */
export function undeclaredAccess(place: Place, access: number): number {
  const wanted = (access & Access.volatile) | (access & sharedWithOthers() ? Access.coherent : 0);
  return place.access & Access.volatile ? 0 : wanted & ~place.access;
}

/** An access in the terms of the Vulkan memory model, where `coherent` is said of each load and each store. */
export function vulkanAccess(access: number, isStore: boolean): number {
  const step = isStore ? Access.makeAvailable : Access.makeVisible;
  return access & (Access.coherent | step) ? access | step | Access.nonPrivate : access;
}

/** Adds the memory operands of a load or a store, leaving out what the declarations already say. */
function addAccess(f: FunctionWriter, place: Place, given: number, isStore: boolean, indices: Partial<Indices>): void {
  const own = given & ~(isStore ? Access.makeVisible : Access.makeAvailable);
  const access = f.module.features.vulkanMemoryModel ? vulkanAccess(own, isStore) : own;
  const isPhysical = place.base.type.storage === StorageClass.PhysicalStorageBuffer;
  const { code, module } = f;
  let mask = bitsToSpirv(MEMORY_ACCESS_BITS, access & ~(place.access & Access.volatile));
  if (!module.features.vulkanMemoryModel) {
    mask &= MemoryAccess.Volatile | MemoryAccess.Nontemporal;
    // Only a declaration can be coherent, but a volatile access is too.
    if (undeclaredAccess(place, access)) mask |= MemoryAccess.Volatile;
  }
  if (isPhysical) mask |= MemoryAccess.Aligned;
  if (mask) code.word(mask);
  if (isPhysical) code.word(indices.alignMul || place.type.alignment);
  if (mask & MemoryAccess.MakePointerAvailable) code.word(scopeId(f, indices.memoryScope));
  if (mask & MemoryAccess.MakePointerVisible) code.word(scopeId(f, indices.memoryScope));
}

/** Whether a load or a store certainly has no memory operands, as nearly all do. */
function isPlain(place: Place, access: number): boolean {
  return !access && place.base.type.storage !== StorageClass.PhysicalStorageBuffer;
}

function load(f: FunctionWriter, place: Place, access: number, indices: Partial<Indices>, flags: number): Value {
  if (isPlain(place, access)) return f.emit(Op.Load, place.type, flags, pointerTo(f, place).id);
  const isAtomic = access & Access.atomic;
  f.code.value(isAtomic ? Op.AtomicLoad : Op.Load, place.type.id).word(pointerTo(f, place).id);
  if (isAtomic) addOrder(f, indices);
  else addAccess(f, place, access, false, indices);
  if (isAtomic) requireAtomic(f, place.type, Op.AtomicLoad);
  return f.close(place.type, flags);
}

function store(f: FunctionWriter, place: Place, value: Value, access: number, indices: Partial<Indices>): void {
  if (isPlain(place, access)) {
    f.code.emit(f.current!.body, Op.Store, pointerTo(f, place).id, value.id);
    return;
  }
  const isAtomic = access & Access.atomic;
  f.code.begin(isAtomic ? Op.AtomicStore : Op.Store).word(pointerTo(f, place).id);
  if (isAtomic) addOrder(f, indices);
  f.code.word(value.id);
  if (isAtomic) requireAtomic(f, place.type, Op.AtomicStore);
  else addAccess(f, place, access, true, indices);
  f.end();
}

export function writeLoad(f: FunctionWriter, instr: IntrinsicInstr): void {
  const { indices } = instr;
  const access = indices.access ?? 0;
  let place = accessedPlace(f, instr.srcs[0].def, access);
  let start = 0;
  if (isOrderedAccess(access | place.access)) f.stores.flush();
  else f.stores.flushAliases(place);
  // One more index on a chain costs nothing, and saves the extract.
  if (
    instr.numComponents > 1 &&
    place.indices.length &&
    place.type.kind !== "opaque" &&
    !((access | place.access) & (Access.volatile | Access.makeVisible))
  ) {
    const mask = componentsRead(instr) || 1;
    const isPhysical = place.base.type.storage === StorageClass.PhysicalStorageBuffer;
    for (let part = place.type.element; part && !isPhysical; part = part.element) {
      const index = ((31 - Math.clz32(mask & -mask) - start) / part.components) | 0;
      if (mask >>> (start + (index + 1) * part.components)) break;
      place = withIndex(f, place, index);
      start += index * part.components;
    }
  }
  const value = load(f, place, access, indices, instr.flags & VALUE_FLAGS);
  const width = value.type.components;
  f.operands.bind(instr, width < instr.numComponents ? { values: [value], width, start } : value);
}

/** The stages in which no other invocation can reach an output. */
const OWN_OUTPUTS: readonly string[] = ["vertex", "tess_eval", "fragment"];

/** Stores the components of `src` from `start` on that `mask` has, whose lowest bit is for the first of them. */
function storeMasked(f: FunctionWriter, instr: IntrinsicInstr, place: Place, start: number, mask: number): void {
  const { indices } = instr;
  const src: Src = instr.srcs[1];
  const { type } = place;
  const access = indices.access ?? 0;
  const all = (1 << type.components) - 1;
  const part = type.element!;
  const { storage } = place.base.type;
  const isOwn =
    storage === StorageClass.Function ||
    storage === StorageClass.Private ||
    (storage === StorageClass.Output && !(type.holds & SMALL) && OWN_OUTPUTS.includes(instr.block.fn.shader.stage));
  if (mask === all) {
    const value = f.operands.typed(src, type, start);
    if (place.indices.length && f.stores.add(place, value, access)) return;
    f.stores.flushAliases(place);
    store(f, place, value, access, type.components < src.swizzle.length ? { ...indices, alignMul: 0 } : indices);
  } else if (isOwn && type.kind === "vector" && mask & (mask - 1) && !access) {
    // No other invocation can see the components that are written back unchanged.
    f.stores.flushAliases(place);
    const old = load(f, place, 0, indices, 0);
    for (let i = 0; i < type.length; i++) {
      if (mask & (1 << i)) f.operands.add(src.def, start + i, type.base);
      else f.operands.addFrom(old, i);
    }
    store(f, place, f.operands.take(type.base, type.bitSize, false), 0, indices);
  } else {
    for (let i = 0; i < type.length; i++) {
      const own = (mask >> (i * part.components)) & ((1 << part.components) - 1);
      if (own) storeMasked(f, instr, withIndex(f, place, i), start + i * part.components, own);
    }
  }
}

export function writeStore(f: FunctionWriter, instr: IntrinsicInstr<"store_deref">): void {
  const place = accessedPlace(f, instr.srcs[0].def, instr.indices.access);
  const mask = instr.indices.writeMask & ((1 << place.type.components) - 1);
  if (isOrderedAccess(instr.indices.access | place.access)) f.stores.flush();
  if (mask) storeMasked(f, instr, place, 0, mask);
}

/** The part of a constant variable's initialiser that a deref points to, if it is a whole element or member. */
function constantAt(f: FunctionWriter, deref: DerefInstr): Constant | undefined {
  const [root, ...steps] = derefPath(deref);
  let constant = root.op === "deref_var" ? root.variable.initializer : undefined;
  for (const step of steps) {
    if (constant?.kind !== "composite") return undefined;
    constant =
      constant.elements[step.op === "deref_struct" ? step.member : Number(f.operands.constant(step.srcs[1].def))];
  }
  return constant;
}

/** A composite as a type that differs from its own only in layout and names. */
export function relayout(f: FunctionWriter, value: Value, type: SpvType, room = { parts: 0xfff0 }): Value {
  if (value.type === type) return value;
  if (type.kind === "pointer") {
    f.open(Op.Bitcast, type).word(value.id);
    return f.close(type);
  }
  if (f.module.features.version > 3) {
    f.open(Op.CopyLogical, type).word(value.id);
    return f.close(type);
  }
  const count = type.length || type.members.length;
  if (type.kind === "array" && !count)
    f.module.features.since(4, "copying between layouts of an array of unknown length");
  room.parts -= count;
  if (room.parts < 0) f.module.features.since(4, "copying between layouts of so large a value");
  const parts = Array.from({ length: count }, (_, i) =>
    relayout(f, extract(f, value, i), type.element ?? type.members[i], room),
  );
  return construct(f, type, parts);
}

/** All that a deref points to, as `type`, which may differ from its own in layout and names. */
export function loadWhole(
  f: FunctionWriter,
  from: DerefInstr,
  type: SpvType,
  access: number,
  indices: Partial<Indices>,
): Value {
  const constant = from.mode === "constant" ? constantAt(f, from) : undefined;
  if (constant) return f.module.constants.of(constant, type);
  return relayout(f, load(f, accessedPlace(f, from, access), access, indices, 0), type);
}

/** Stores all that a deref points to, from a value whose type may differ in layout and names. */
export function storeWhole(f: FunctionWriter, to: Def, value: Value, access: number, indices: Partial<Indices>): void {
  const place = accessedPlace(f, to, access);
  store(f, place, relayout(f, value, place.type), access, indices);
}

/**
 * A copy of at most this many scalars is a load and a store. Mesa expands `OpCopyMemory` into a load and a store for each
 * member in turn, and each load then waits for the store before it.
 */
const MAX_LOADED_SCALARS = 64;

/** What is left of `room` once the scalars of a type are counted. Counting stops when it is negative. */
function roomAfter(type: SpvType, room: number): number {
  if (type.kind === "array") return type.length ? room - type.length * (room - roomAfter(type.element!, room)) : -1;
  return type.members.reduce(
    (left, member) => (left < 0 ? left : roomAfter(member, left)),
    type.members.length ? room : room - type.components,
  );
}

export function writeCopy(f: FunctionWriter, { srcs, indices }: IntrinsicInstr<"copy_deref">): void {
  const { dstAccess, srcAccess } = indices;
  const from = srcs[1].def as DerefInstr;
  const target = accessedPlace(f, srcs[0].def, dstAccess);
  const { type } = target;
  if (type.holds & SMALL && (type.kind === "struct" || type.kind === "array")) f.types.requireArithmetic(type.holds);
  const constant = from.mode === "constant" ? constantAt(f, from) : undefined;
  if (constant) {
    store(f, target, f.module.constants.of(constant, type), dstAccess, indices);
    return;
  }
  const source = accessedPlace(f, from, srcAccess);
  const isDirect =
    !((dstAccess | srcAccess) & ~Access.canReorder) &&
    !source.base.type.isUntyped &&
    from.mode !== "global" &&
    (srcs[0].def as DerefInstr).mode !== "global";
  if (isDirect && source.type === type && !(type.holds & SMALL) && roomAfter(type, MAX_LOADED_SCALARS) < 0) {
    f.code.begin(Op.CopyMemory).word(pointerTo(f, target).id).word(pointerTo(f, source).id);
    f.end();
  } else store(f, target, relayout(f, load(f, source, srcAccess, indices, 0), type), dstAccess, indices);
}

const FLOAT_ADDS = [Capability.AtomicFloat16AddEXT, Capability.AtomicFloat32AddEXT, Capability.AtomicFloat64AddEXT];
const FLOAT_BOUNDS = [
  Capability.AtomicFloat16MinMaxEXT,
  Capability.AtomicFloat32MinMaxEXT,
  Capability.AtomicFloat64MinMaxEXT,
];

function requireAtomic({ module: { features } }: FunctionWriter, { base, bitSize }: SpvType, opcode: Op): void {
  const isFloatOp = opcode === Op.AtomicFAddEXT || opcode === Op.AtomicFMinEXT || opcode === Op.AtomicFMaxEXT;
  const movesBits = opcode === Op.AtomicLoad || opcode === Op.AtomicStore || opcode === Op.AtomicExchange;
  if (!movesBits && isFloatOp !== (base === "float"))
    throw unsupported(`this atomic operation is not for memory of type ${base}`);
  if (isFloatOp) features.require((opcode === Op.AtomicFAddEXT ? FLOAT_ADDS : FLOAT_BOUNDS)[bitSize >> 5]);
  else if (bitSize === 64 && base !== "float") features.require(Capability.Int64Atomics);
  if (opcode === Op.AtomicFAddEXT) features.extension("SPV_EXT_shader_atomic_float_add");
}

/** Writes an atomic operation whose last source is its value, and whose last but one is what a swap compares. */
export function writeAtomic(f: FunctionWriter, instr: IntrinsicInstr, pointer: Value): void {
  const { indices, srcs } = instr;
  const type = pointer.type.element!;
  const opcode = ATOMICS[indices.atomicOp!];
  if (!opcode) throw unsupported(`there is no atomic ${indices.atomicOp}`);
  requireAtomic(f, type, opcode);
  const isSwap = opcode === Op.AtomicCompareExchange;
  const code = f.open(opcode, type).word(pointer.id);
  addOrder(f, indices);
  if (isSwap) code.word(f.module.constants.uint(semanticsMask(f, indices.unequalSemantics ?? 0, indices)).id);
  code.word(f.operands.typed(srcs[srcs.length - 1], type).id);
  if (isSwap) code.word(f.operands.typed(srcs[srcs.length - 2], type).id);
  f.closeAs(instr, type);
}

export function writeArrayLength(f: FunctionWriter, instr: IntrinsicInstr): void {
  const deref = instr.srcs[0].def as DerefInstr;
  if (deref.mode === "global" || deref.op !== "deref_struct") {
    throw unsupported("only the last member of a storage buffer has a length");
  }
  const block = pointerTo(f, accessedPlace(f, deref.srcs[0].def, instr.indices.access ?? 0));
  const type = f.types.uint();
  if (block.type.isUntyped) f.open(Op.UntypedArrayLengthKHR, type, block.type.element!.id);
  else f.open(Op.ArrayLength, type);
  f.code.word(block.id).word(deref.member);
  f.closeAs(instr, type);
}
