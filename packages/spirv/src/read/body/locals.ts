// Locals that are only loaded and stored, at constant indices, are held as values and never become variables.
import { Flag, type SsaVariable } from "@nir/core";
import { Glsl, Op, StorageClass } from "../../grammar/enums.js";
import type { FunctionInfo, Module } from "../module/module.js";
import { partType, type TypeInfo } from "../module/types.js";
import { type Aggregate, partOf } from "./aggregates.js";
import type { Body, Source, Value } from "./body.js";

/** A local with more values than this stays in memory, where a copy of it is one instruction. */
const MAX_LEAVES = 64;

/** A local, or a part of one at constant indices. */
export interface Place {
  readonly info: TypeInfo;
  /** Something that needs the address of the local pins it, and then it stays in memory. */
  readonly local: { readonly id: number; isPinned: boolean };

  /** What holds it, unless it is a struct or an array. A column or a component shares that of the whole. */
  readonly variable: SsaVariable | undefined;
  /** Its first component in `variable`. */
  readonly first: number;
  readonly parts: (Place | undefined)[];
}

function newPlace(r: Body, info: TypeInfo, local: Place["local"], name: string, whole?: SsaVariable, first = 0): Place {
  const { components: numComponents, bitSize } = info;
  const flags = r.m.flags[local.id] & Flag.relaxedPrecision;
  const variable = whole ?? (numComponents ? r.ssa.declare({ numComponents, bitSize }, name, flags) : undefined);
  return { info, local, variable, first, parts: [] };
}

export function partAt(r: Body, { info, local, variable, first, parts }: Place, index: number): Place {
  if (!parts[index]) {
    const part = partType(info, index);
    const name = info.type?.kind === "struct" ? info.type.members[index].name : variable ? "" : r.m.name(local.id);
    parts[index] = newPlace(r, part, local, name, variable, variable && first + index * part.components);
  }
  return parts[index];
}

function pin(m: Module, id: number): void {
  const place = m.places[id];
  if (place) place.local.isPinned = true;
}

/** Calls, copies and atomics. Any other use of a local's address is refused whether or not it is in memory. */
function mayTakePointer(op: Op): boolean {
  if (op <= Op.CopyObject) return op === Op.CopyObject || (op >= Op.FunctionCall && op <= Op.ArrayLength);
  return (op >= Op.AtomicLoad && op <= Op.AtomicXor) || op >= Op.AtomicFMinEXT;
}

/** Where an access chain leads, unless its indices are not constant or its types are wrong. */
function follow(r: Body, base: Place, at: number, end: number): Place | undefined {
  const { m, words } = r;
  let place = base;
  for (let next = at + 4; next < end; next++) {
    const index = m.constants[words[next]];
    if (index?.kind !== "literal" || m.typeOf(words[next]).op !== Op.TypeInt || index.values[0] >= place.info.length)
      return undefined;
    place = partAt(r, place, Number(index.values[0]));
  }
  const result = m.types[words[at + 1]];
  return result?.storage === StorageClass.Function && result.parts[0] === place.info ? place : undefined;
}

/** Finds the places of a function's pointers. All that is unusual or wrong is pinned, and so read as it is written. */
export function findPlaces(r: Body, source: FunctionInfo): void {
  const { m, words } = r;
  const { places } = m;
  for (let at = source.at, end = at; at < source.end; at = end) {
    const op = words[at] & 0xffff;
    end += words[at] >>> 16;
    if (op === Op.Load) {
      if (end > at + 4 || m.flags[words[at + 2]] & Flag.nonUniform) pin(m, words[at + 3]);
    } else if (op === Op.Store) {
      if (end > at + 3) pin(m, words[at + 1]);
    } else if (op === Op.AccessChain || op === Op.InBoundsAccessChain) {
      const base = places[words[at + 3]];
      places[words[at + 2]] = base && follow(r, base, at, end);
      if (!places[words[at + 2]]) pin(m, words[at + 3]);
    } else if (op === Op.Variable) {
      const id = words[at + 2];
      const pointer = m.types[words[at + 1]];
      const isLocal = pointer?.storage === StorageClass.Function && words[at + 3] === StorageClass.Function;
      const info = isLocal && end === at + 4 && !m.decorations[id] ? pointer.parts[0] : undefined;
      if (info?.type && !info.isOpaque && info.leaves <= MAX_LEAVES && (info.components || !m.hasSharedAccess))
        places[id] = newPlace(r, info, { id, isPinned: false }, m.name(id));
    } else if (op === Op.ExtInst) {
      if ((words[at + 4] === Glsl.Modf || words[at + 4] === Glsl.Frexp) && !m.isIgnored(at)) pin(m, words[at + 6]);
    } else if (mayTakePointer(op)) {
      for (let next = at + 1; next < end; next++) pin(m, words[next]);
    }
  }
}

/** The place of a pointer that the instruction being read uses or defines, if that is held as values. */
export function heldPlace({ m, dominators }: Body, id: number): Place | undefined {
  const place = m.places[id];
  if (!place || place.local.isPinned || m.offsets[id] > m.at) return undefined;
  dominators.check(id);
  return place;
}

/** The whole value of a place's variable, or the parts of a struct or an array. */
export function loadPlace(r: Body, place: Place): Value {
  const { info, variable } = place;
  if (variable) return r.ssa.load(variable);
  const parts: Value[] = [];
  r.m.spend(info.length);
  for (let i = 0; i < info.length; i++) parts.push(loadPlace(r, partAt(r, place, i)));
  return { kind: "parts", info, parts };
}

export function storePlace(r: Body, place: Place, value: Value | Source): void {
  if (place.variable) r.ssa.store(place.variable, value as Source, place.first);
  else {
    r.m.spend(place.info.length);
    for (let i = 0; i < place.info.length; i++) storePlace(r, partAt(r, place, i), partOf(r, value as Aggregate, i));
  }
}
