// Turns one load, store or atomic of a deref into the intrinsics of some memory.
import {
  type Builder,
  type Def,
  type DerefInstr,
  derefPath,
  effectiveAccess,
  type Indices,
  type Instr,
  type IntrinsicInstr,
  identitySwizzle,
  NirError,
  type ResultShape,
  removeWithSources,
  replaceInstr,
  type Scalar,
} from "@nir/core";
import { withPrecisionOf } from "../alu/expansion.js";
import { forEachRun, type Place } from "./offsets.js";

type Options = Partial<Indices> & ResultShape;

/**
 * Makes the intrinsics of one kind of memory. `layout` has the alignment, and the shape or the write mask. `own` has
 * the indices of the access that is replaced: what it guarantees, and the operation of an atomic.
 */
export interface Memory {
  load(offset: Def, layout: Options, own: Options): Def;
  store?(value: Def, offset: Def, layout: Options, own: Options): void;
  atomic?(offset: Def, value: Def, own: Options): Def;
  swap?(offset: Def, expected: Def, value: Def, own: Options): Def;
  /** The bytes that its intrinsics add to their offsets. */
  readonly base?: number;
  /** The alignment of the place, where its offset does not show it. */
  readonly alignMul?: number;
}

export type Access = IntrinsicInstr<"load_deref" | "store_deref" | "deref_atomic" | "deref_atomic_swap">;

export function isAccess(instr: Instr): instr is Access {
  const { op } = instr;
  return op === "load_deref" || op === "store_deref" || op === "deref_atomic" || op === "deref_atomic_swap";
}

function alignment({ offset }: Place, { base = 0, alignMul }: Memory, bytes: number): Options {
  if (alignMul) return { alignMul, alignOffset: bytes % alignMul };
  return { alignMul: offset.alignment, alignOffset: (base + offset.constant + bytes) & (offset.alignment - 1) };
}

function lowerLoad(b: Builder, load: Access, place: Place, memory: Memory, own: Options): Def {
  const parts: Scalar[] = [];
  const isBoolean = load.bitSize === 1;
  forEachRun(place, (bytes, _, numComponents) => {
    const layout = { ...alignment(place, memory, bytes), numComponents, bitSize: isBoolean ? 32 : load.bitSize };
    const def = withPrecisionOf(load, memory.load(place.offset.build(bytes), layout, own));
    for (let component = 0; component < numComponents; component++) parts.push({ def, component });
  });
  const whole = parts[0].def.numComponents === parts.length ? parts[0].def : b.vec(parts);
  return isBoolean ? b.ine(whole, 0) : whole;
}

function lowerStore(b: Builder, whole: Def, place: Place, memory: Memory, own: Options): void {
  forEachRun(place, (bytes, first, length) => {
    const writeMask = (own.writeMask! >> first) & ((1 << length) - 1);
    if (!writeMask) return;
    const components = identitySwizzle(length).map((i) => first + i);
    const value = b.swizzle(whole, components);
    const stored = value.bitSize === 1 ? b.b2i32(value) : value;
    memory.store!(stored, place.offset.build(bytes), { ...alignment(place, memory, bytes), writeMask }, own);
  });
}

/** Replaces an access, which `memory` must be able to do, and removes the derefs that only it used. */
export function lowerAccess(b: Builder, access: Access, place: Place, memory: Memory): true {
  const opaque = derefPath(access.srcs[0].def as DerefInstr)
    .map(({ type }) => type)
    .find((type) => type.kind === "opaque");
  if (opaque)
    throw new NirError(
      "unsupported",
      `an access to an Op${opaque.name} cannot be lowered, since its layout is not known`,
    );
  // A lowered access has no declaration to be volatile or coherent by.
  const own = { ...access.indices, access: effectiveAccess(access) };
  const [, x, y] = access.srcs.map((src) => src.def);
  if (access.op === "store_deref") lowerStore(b, x, place, memory, own);
  else if (access.op === "load_deref") replaceInstr(access, lowerLoad(b, access, place, memory, own));
  else if (access.op === "deref_atomic") replaceInstr(access, memory.atomic!(place.offset.build(), x, own));
  else replaceInstr(access, memory.swap!(place.offset.build(), x, y, own));
  removeWithSources(access);
  return true;
}
