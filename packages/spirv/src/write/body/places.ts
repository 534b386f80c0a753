// A place in memory, as a base and the indices still to be applied, and the pointer that is written for it.

import { Access, dimInfo, Flag, type Variable, withoutArrays } from "@nir/core";
import { Capability, Op } from "../../grammar/enums.js";
import type { SpvType } from "../module/types.js";
import { Value } from "../module/value.js";
import type { FunctionWriter } from "./function-writer.js";

/** What a deref points to. */
export interface Place {
  /** A pointer. */
  base: Value;
  indices: Value[];
  type: SpvType;
  /** The earliest block in which the chain may be written. */
  home: number;
  /** Bits of `Access`: those that the variable and the members on the way are declared with, and `nonUniform`. */
  access: number;
  /** The variable, when the first index chooses a descriptor. */
  descriptors: Variable | undefined;
}

export function placeAt(base: Value, access = 0): Place {
  return { base, indices: [], type: base.type.element!, home: base.home, access, descriptors: undefined };
}

/** Another place from the same base. A spread would give it a shape of its own, and slow all that reads places. */
export function placeWithin({ base, home, access, descriptors }: Place, indices: Value[], type: SpvType): Place {
  return { base, indices, type, home, access, descriptors };
}

export function withIndex(f: FunctionWriter, place: Place, index: number): Place {
  const { type } = place;
  const indices = place.indices.slice();
  indices.push(f.module.constants.uint(index));
  return placeWithin(place, indices, type.element ?? type.members[index]);
}

/** Each kind of descriptor's capabilities to be indexed by what is not a constant, and by what is not uniform. */
function indexingCapabilities({ mode, type }: Variable): [Capability, Capability] {
  const inner = withoutArrays(type);
  if (mode === "ubo")
    return [Capability.UniformBufferArrayDynamicIndexing, Capability.UniformBufferArrayNonUniformIndexing];
  if (mode === "ssbo")
    return [Capability.StorageBufferArrayDynamicIndexing, Capability.StorageBufferArrayNonUniformIndexing];
  const dim = inner.kind === "image" ? inner.dim : "2D";
  const isStorage = inner.kind === "image" && inner.usage === "storage";
  if (dimInfo(dim).subpass)
    return [Capability.InputAttachmentArrayDynamicIndexing, Capability.InputAttachmentArrayNonUniformIndexing];
  if (dim === "Buf") {
    return isStorage
      ? [Capability.StorageTexelBufferArrayDynamicIndexing, Capability.StorageTexelBufferArrayNonUniformIndexing]
      : [Capability.UniformTexelBufferArrayDynamicIndexing, Capability.UniformTexelBufferArrayNonUniformIndexing];
  }
  return isStorage
    ? [Capability.StorageImageArrayDynamicIndexing, Capability.StorageImageArrayNonUniformIndexing]
    : [Capability.SampledImageArrayDynamicIndexing, Capability.SampledImageArrayNonUniformIndexing];
}

/** Requires what a place's way of choosing its descriptor needs. */
export function requireIndexing(
  { module: { features } }: FunctionWriter,
  { descriptors, indices, access }: Place,
): void {
  if (!descriptors || !indices.length || indices[0].home < 0) return;
  const [dynamic, nonUniform] = indexingCapabilities(descriptors);
  if (access & Access.nonUniform) features.requireAsSource(nonUniform);
  features.requireAsSource(dynamic);
}

/** The bit of `Flag` that the pointer to a place, and a handle loaded from it, are decorated with. */
export function uniformity(place: Place): number {
  return place.access & Access.nonUniform ? Flag.nonUniform : 0;
}

export function pointerTo(f: FunctionWriter, place: Place): Value {
  const { base, indices, home } = place;
  if (!indices.length) return base;
  if (base.type.isUntyped) return pointerAs(f, place, true);
  if (place.descriptors) requireIndexing(f, place);
  const type = f.types.pointer(place.type, base.type.storage);
  const code = f.code.value(Op.AccessChain, type.id, base.id, indices[0].id);
  for (let i = 1; i < indices.length; i++) code.word(indices[i].id);
  return f.hoistPinned(type, home, uniformity(place));
}

export function retyped({ id, home }: Value, type: SpvType): Value {
  return new Value(id, type, home);
}

/** The pointer to a place, as one that is or is not untyped, and that has this stride. */
export function pointerAs(f: FunctionWriter, place: Place, isUntyped: boolean, stride = 0): Value {
  const { base, indices, home } = place;
  const { storage } = base.type;
  const type = isUntyped
    ? f.module.forms.untyped(place.type, storage, stride)
    : f.types.pointer(place.type, storage, stride);
  if (!indices.length && base.type.id === type.id) return retyped(base, type);
  requireIndexing(f, place);
  const ids = [base, ...indices].map(({ id }) => id);
  if (isUntyped) f.code.value(Op.UntypedAccessChainKHR, type.id, base.type.element!.id).all(ids);
  else if (base.type.isUntyped) f.code.value(Op.Bitcast, type.id, pointerTo(f, place).id);
  else f.code.value(Op.AccessChain, type.id).all(ids);
  return retyped(f.hoistPinned(type, home, uniformity(place)), type);
}
