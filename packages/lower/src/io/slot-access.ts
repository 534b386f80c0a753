// Makes the intrinsics that read and write at most one I/O slot.
import {
  type Builder,
  type Def,
  genericIndex,
  type IntrinsicInstr,
  type IoSemantics,
  offsetSlot,
  type ScalarType,
  type SizedType,
  type Slot,
} from "@nir/core";
import type { IoUnit } from "./locations.js";

/** The built-in slots that have numbered successors. */
const DISTANCES: readonly Slot[] = [
  "VARYING_SLOT_CLIP_DIST0",
  "VARYING_SLOT_CLIP_DIST1",
  "VARYING_SLOT_CULL_DIST0",
  "VARYING_SLOT_CULL_DIST1",
];

export interface LowerIoOptions {
  /**
   * How `driverLocation`, and so the `base` of each access, is chosen. `"packed"`, the default, numbers the slots without
   * gaps. `"given"` keeps what the variables have.
   */
  readonly locations?: "packed" | "given";
  /** Whether a constant offset goes into `base` and the location, rather than stay a source. Default `true`. */
  readonly foldOffsets?: boolean;
  /**
   * Whether a fragment input is read with barycentrics. Default `true`. Without, the machine is taken to interpolate
   * beforehand: `load_input` reads it, with `smooth` or `noperspective`, and `centroid` or `sample`, among its `io.flags`.
   * `interpolateAtOffset` and its kin keep their barycentrics.
   */
  readonly barycentrics?: boolean;
}

/** A place within an input or output. */
export interface IoPlace {
  readonly options: Required<LowerIoOptions>;
  readonly unit: IoUnit;
  readonly isInput: boolean;
  /** The vertex or primitive, where the variable has one element for each. */
  readonly vertex: Def | undefined;
  /** Slots from the unit's first: a constant part, and perhaps a computed one. */
  readonly slot: number;
  readonly offset: Def | undefined;
  /** In units of 32 bits; it may run past the slot's four. */
  readonly component: number;
}

interface Address {
  readonly offset: Def;
  readonly indices: { readonly base: number; readonly component: number; readonly io: IoSemantics };
  readonly range: number;
}

/** A constant offset goes into the base and the location, as back ends expect. */
function address(b: Builder, { options, unit, slot, offset, component }: IoPlace): Address {
  const { location, qualifiers } = unit;
  const constant = slot + (component >> 2);
  const folds =
    options.foldOffsets &&
    !offset &&
    constant < unit.slots &&
    (!constant || genericIndex(location) !== undefined || DISTANCES.includes(location));
  const flags = [
    qualifiers.index === 1 && "dualsrc",
    qualifiers.precision === "mediump" && "mediump",
    qualifiers.invariant && "invariant",
  ].filter((flag) => typeof flag === "string");
  const range = folds ? 1 : unit.slots;
  const io = {
    location: folds ? offsetSlot(location, constant) : location,
    slots: range,
    ...(flags.length ? { flags } : {}),
  };
  const rest = folds ? 0 : constant;
  return {
    offset: !offset ? b.int(rest) : rest ? b.iadd(offset, rest) : offset,
    indices: { base: unit.base + constant - rest, component: component & 3, io },
    range,
  };
}

function barycentric(b: Builder, { qualifiers }: IoUnit, access: IntrinsicInstr): Def {
  const options = { interpMode: qualifiers.interpolation };
  const at = access.srcs[1]?.def;
  if (access.op === "interp_deref_at_sample") return b.loadBarycentricAtSample(at, options);
  if (access.op === "interp_deref_at_offset") return b.loadBarycentricAtOffset(at, options);
  if (access.op === "interp_deref_at_centroid") return b.loadBarycentricCentroid(options);
  if (qualifiers.sample) return b.loadBarycentricSample(options);
  return qualifiers.centroid ? b.loadBarycentricCentroid(options) : b.loadBarycentricPixel(options);
}

function sizedType({ base, bitSize }: ScalarType): SizedType {
  return `${base}${bitSize}`;
}

/** Loads components from one slot, in the way that `access`, a load or an interpolation of a deref, asks. */
export function loadSlot(
  b: Builder,
  place: IoPlace,
  type: ScalarType,
  numComponents: number,
  access: IntrinsicInstr,
): Def {
  const { offset, indices, range } = address(b, place);
  const { qualifiers } = place.unit;
  const options = { ...indices, numComponents, bitSize: type.bitSize, destType: sizedType(type) };
  const ranged = { ...options, range };
  const vertex = access.op === "interp_deref_at_vertex" ? access.srcs[1].def : place.vertex;
  if (!place.isInput) {
    if (!vertex) return b.loadOutput(offset, ranged);
    return qualifiers.perPrimitive
      ? b.loadPerPrimitiveOutput(vertex, offset, ranged)
      : b.loadPerVertexOutput(vertex, offset, ranged);
  }
  if (b.shader.stage !== "fragment")
    return vertex ? b.loadPerVertexInput(vertex, offset, ranged) : b.loadInput(offset, ranged);
  if (vertex) return b.loadInputVertex(vertex, offset, options);
  if (qualifiers.perPrimitive) return b.loadPerPrimitiveInput(offset, options);
  if (qualifiers.interpolation === "flat" || type.base !== "float" || type.bitSize === 64)
    return b.loadInput(offset, ranged);
  if (!place.options.barycentrics && access.op === "load_deref") {
    const mode = qualifiers.interpolation === "noperspective" ? "noperspective" : "smooth";
    const position = qualifiers.sample ? ["sample"] : qualifiers.centroid ? ["centroid"] : [];
    return b.loadInput(offset, {
      ...ranged,
      io: { ...indices.io, flags: [...(indices.io.flags ?? []), mode, ...position] },
    });
  }
  return b.loadInterpolatedInput(barycentric(b, place.unit, access), offset, options);
}

/** Stores the masked components of a value to one slot. */
export function storeSlot(b: Builder, place: IoPlace, type: ScalarType, value: Def, writeMask: number): void {
  const { offset, indices, range } = address(b, place);
  const options = { ...indices, range, writeMask, srcType: sizedType(type) };
  if (!place.vertex) b.storeOutput(value, offset, options);
  else if (place.unit.qualifiers.perPrimitive) b.storePerPrimitiveOutput(value, place.vertex, offset, options);
  else b.storePerVertexOutput(value, place.vertex, offset, options);
}
