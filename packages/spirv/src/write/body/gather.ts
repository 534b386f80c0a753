// Puts components of other values together with the fewest extracts, shuffles, inserts and constructs.
import { type BaseType, type BitSize, type ConstValue, Flag } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import type { SpvType } from "../module/types.js";
import type { Value } from "../module/value.js";
import type { FunctionWriter } from "./function-writer.js";

/** Each lane is a component of a source, or else a constant, or else undefined. Gathering changes them. */
export interface Lanes {
  readonly sources: (Value | undefined)[];
  readonly indices: Int8Array;
  readonly bits: (ConstValue | undefined)[];
}

/** The bit of `Flag` that says a value may be moved about at half precision. A constant leaves it to the others. */
function relaxed(value: Value): number {
  return value.home < 0 && !value.isSpec ? Flag.relaxedPrecision : value.flags & Flag.relaxedPrecision;
}

/** The same bits as another type. */
export function cast(f: FunctionWriter, value: Value, type: SpvType): Value {
  const from = value.type;
  if (from === type) return value;
  let opcode = Op.Bitcast;
  if (from.kind === "scalar" && type.kind === "pointer") opcode = Op.ConvertUToPtr;
  else if (from.kind === "pointer" && type.kind === "scalar") opcode = Op.ConvertPtrToU;
  else if (from.kind === "pointer" && type.base === "float") return cast(f, cast(f, value, f.types.uint(2)), type);
  f.types.requireArithmetic(from.holds);
  f.open(opcode, type, value.id);
  return f.hoist(type, value.home, 0);
}

/** The same numbers in another size. */
export function convert(f: FunctionWriter, value: Value, bitSize: BitSize): Value {
  const { base, components } = value.type;
  if (value.type.bitSize === bitSize) return value;
  const type = f.types.numeric(base, bitSize, components);
  f.code.value(base === "float" ? Op.FConvert : Op.SConvert, type.id).word(value.id);
  return f.hoist(type, value.home, 0);
}

/** A part of a composite, or with `inner` a part of that. */
export function extract(f: FunctionWriter, whole: Value, index: number, inner = -1): Value {
  const part = whole.type.element ?? whole.type.members[index];
  const type = inner < 0 ? part : part.element!;
  f.open(Op.CompositeExtract, type, whole.id, index);
  if (inner >= 0) f.code.word(inner);
  return f.hoist(type, whole.home, whole.flags & Flag.relaxedPrecision);
}

function insert(f: FunctionWriter, whole: Value, part: Value, index: number): Value {
  f.open(Op.CompositeInsert, whole.type, part.id, whole.id).word(index);
  return f.hoist(whole.type, Math.max(whole.home, part.home), whole.flags & relaxed(part));
}

export function construct(f: FunctionWriter, type: SpvType, parts: readonly Value[]): Value {
  let home = -1;
  let flags = Flag.relaxedPrecision;
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    if (part.home > home) home = part.home;
    if (flags) flags &= relaxed(part);
  }
  if (home < 0 && parts.length === (type.length || type.members.length))
    return f.module.constants.composite(type, parts);
  const code = f.open(Op.CompositeConstruct, type);
  for (let i = 0; i < parts.length; i++) code.word(parts[i].id);
  return f.hoist(type, home, home < 0 ? 0 : flags);
}

/** What `gather` gives for `count` components of one vector, which has at least as many. */
export function swizzled(
  f: FunctionWriter,
  source: Value,
  swizzle: readonly number[],
  start: number,
  count: number,
): Value {
  if (count === 1) return extract(f, source, swizzle[start]);
  const { id, home, type: from } = source;
  let same = 0;
  while (same < count && swizzle[start + same] === same) same++;
  if (same === from.length) return source;
  const type = f.types.numeric(from.base, from.bitSize, count);
  const code = f.open(Op.VectorShuffle, type, id, id);
  for (let i = 0; i < count; i++) code.word(swizzle[start + i]);
  return f.hoist(type, home, home < 0 ? 0 : source.flags & Flag.relaxedPrecision);
}

/** Whether the lanes are those of `source`, in order, apart from undefined ones. */
export function isWhole({ sources, indices, bits }: Lanes, at: number, count: number, source: Value): boolean {
  if (source.type.components !== count) return false;
  for (let i = 0; i < count; i++) {
    const own = sources[at + i];
    if (own ? own !== source || indices[at + i] !== i : bits[at + i] !== undefined) return false;
  }
  return true;
}

function scalarAt(f: FunctionWriter, { sources, indices, bits }: Lanes, lane: number, type: SpvType): Value {
  const source = sources[lane];
  if (source) return source.type.element ? extract(f, source, indices[lane]) : source;
  return f.module.constants.scalar(type, bits[lane] ?? (type.bitSize === 64 ? 0n : 0));
}

/** How many lanes from `lane` on one operand of a construct can give. */
function runLength(lanes: Lanes, lane: number, end: number): number {
  const source = lanes.sources[lane];
  if (!source?.type.element) return 1;
  const { components } = source.type;
  if (lane + components <= end && isWhole(lanes, lane, components, source)) return components;
  let last = lane + 1;
  while (last < end && lanes.sources[last] === source) last++;
  return last - lane;
}

function openSwizzle(f: FunctionWriter, { sources, indices }: Lanes, lane: number, count: number): SpvType {
  const { id, type: from } = sources[lane]!;
  const type = f.types.numeric(from.base, from.bitSize, count);
  const code = f.open(count > 1 ? Op.VectorShuffle : Op.CompositeExtract, type).word(id);
  if (count > 1) code.word(id);
  for (let i = 0; i < count; i++) code.word(indices[lane + i]);
  return type;
}

function hasSwizzle(f: FunctionWriter, lanes: Lanes, lane: number, count: number): boolean {
  openSwizzle(f, lanes, lane, count);
  return f.isHoisted();
}

function hasExtracts(f: FunctionWriter, lanes: Lanes, lane: number, count: number): boolean {
  for (let i = 0; i < count; i++) if (!hasSwizzle(f, lanes, lane + i, 1)) return false;
  return true;
}

/** The instructions that a construct takes; with `reuse`, not counting the swizzles that the function already has. */
function constructCost(f: FunctionWriter, lanes: Lanes, at: number, end: number, reuse: boolean): number {
  let cost = 1;
  for (let lane = at, run = 0; lane < end; lane += run) {
    const source = lanes.sources[lane];
    run = runLength(lanes, lane, end);
    if (!source?.type.element || isWhole(lanes, lane, run, source)) continue;
    if (!reuse || !(hasSwizzle(f, lanes, lane, run) || hasExtracts(f, lanes, lane, run))) cost++;
  }
  return cost;
}

function byConstruct(f: FunctionWriter, lanes: Lanes, at: number, type: SpvType): Value {
  const parts: Value[] = [];
  for (let lane = at, end = at + type.length, run = 0; lane < end; lane += run) {
    const source = lanes.sources[lane]!;
    run = runLength(lanes, lane, end);
    if (run > 1 && isWhole(lanes, lane, run, source)) parts.push(source);
    else if (run > 1 && !hasExtracts(f, lanes, lane, run)) {
      parts.push(f.hoist(openSwizzle(f, lanes, lane, run), source.home, source.flags & Flag.relaxedPrecision));
    } else for (let i = 0; i < run; i++) parts.push(scalarAt(f, lanes, lane + i, type.element!));
  }
  return construct(f, type, parts);
}

/** Shuffles the lanes of two vectors into place, and makes the result their source. */
function shuffle(f: FunctionWriter, { sources, indices }: Lanes, at: number, type: SpvType, a: Value, b: Value): Value {
  const code = f.open(Op.VectorShuffle, type, a.id, b.id);
  for (let lane = at; lane < at + type.length; lane++) {
    code.word(sources[lane] === a ? indices[lane] : sources[lane] === b ? a.type.length + indices[lane] : 0);
  }
  const home = Math.max(a.home, b.home);
  const result = f.hoist(type, home, home < 0 ? 0 : relaxed(a) & relaxed(b));
  for (let lane = at; lane < at + type.length; lane++) {
    if (sources[lane] !== a && sources[lane] !== b) continue;
    sources[lane] = result;
    indices[lane] = lane - at;
  }
  return result;
}

/** Whether the lanes that come from `source` are where they are in it, and it is as long as the result. */
function isInPlace({ sources, indices }: Lanes, at: number, count: number, source: Value): boolean {
  for (let i = 0; i < count; i++) if (sources[at + i] === source && indices[at + i] !== i) return false;
  return source.type.length === count;
}

/** `loose` has the lanes that are scalars or constants. One is inserted last; several are made one more vector. */
function byShuffle(
  f: FunctionWriter,
  lanes: Lanes,
  at: number,
  type: SpvType,
  vectors: Value[],
  loose: number[],
): Value {
  const { sources, indices } = lanes;
  const scalar = type.element!;
  const isAlone = loose.length === 1;
  const inserts =
    isAlone && (!!sources[loose[0]] || (vectors.length === 1 && isInPlace(lanes, at, type.length, vectors[0])));
  if (loose.length && !inserts) {
    const parts = loose.map((lane) => scalarAt(f, lanes, lane, scalar));
    if (isAlone) parts.push(parts[0]);
    const group = construct(f, f.types.numeric(type.base, type.bitSize, parts.length), parts);
    loose.forEach((lane, i) => {
      sources[lane] = group;
      indices[lane] = i;
    });
    vectors.push(group);
  }
  let result = vectors[0];
  if (vectors.length === 1 && !isInPlace(lanes, at, type.length, result))
    result = shuffle(f, lanes, at, type, result, result);
  for (let i = 1; i < vectors.length; i++) result = shuffle(f, lanes, at, type, result, vectors[i]);
  return inserts ? insert(f, result, scalarAt(f, lanes, loose[0], scalar), loose[0] - at) : result;
}

/** The sources are scalars and vectors of the base of `type`. */
function combine(f: FunctionWriter, lanes: Lanes, at: number, type: SpvType, first: Value): Value {
  const count = type.components;
  if (isWhole(lanes, at, count, first)) return first;
  if (count === 1) return extract(f, first, lanes.indices[at]);
  if (constructCost(f, lanes, at, at + count, false) === 1) return byConstruct(f, lanes, at, type);
  const vectors: Value[] = [];
  const loose: number[] = [];
  let scalars = 0;
  for (let lane = at; lane < at + count; lane++) {
    const source = lanes.sources[lane];
    if (source?.type.element) {
      if (!vectors.includes(source)) vectors.push(source);
    } else if (source || lanes.bits[lane] !== undefined) {
      loose.push(lane);
      if (source) scalars++;
    }
  }
  let cost = Math.max(1, vectors.length - (loose.length ? 0 : 1));
  if (scalars && loose.length > 1) cost++;
  else if (scalars && vectors.length === 1 && !isInPlace(lanes, at, count, vectors[0])) cost++;
  // On a tie, the extracts of a construct may serve again.
  const constructs = cost > 1 && constructCost(f, lanes, at, at + count, true) <= cost;
  return constructs ? byConstruct(f, lanes, at, type) : byShuffle(f, lanes, at, type, vectors, loose);
}

/** Replaces a lane of a matrix with one of its column, or with the scalar if no other lane needs that column. */
function leaveMatrix(f: FunctionWriter, { sources, indices }: Lanes, lane: number, end: number): void {
  const matrix = sources[lane]!;
  const rows = matrix.type.element!.length;
  const column = (indices[lane] / rows) | 0;
  let source: Value | undefined;
  for (let other = lane + 1; other < end; other++) {
    if (sources[other] !== matrix || Math.floor(indices[other] / rows) !== column) continue;
    source ??= extract(f, matrix, column);
    sources[other] = source;
    indices[other] %= rows;
  }
  sources[lane] = source ?? extract(f, matrix, column, indices[lane] % rows);
  indices[lane] = source ? indices[lane] % rows : 0;
}

function constant(f: FunctionWriter, { bits }: Lanes, at: number, type: SpvType): Value {
  let defined = false;
  for (let lane = at; lane < at + type.components; lane++) {
    if (bits[lane] === undefined) bits[lane] = type.bitSize === 64 ? 0n : 0;
    else defined = true;
  }
  return defined ? f.module.constants.numeric(type, bits as ConstValue[], at) : f.module.constants.undef(type);
}

/** A scalar or a vector of the lanes from `at` on. With `anySign`, integers of either signedness will do. */
export function gather(
  f: FunctionWriter,
  lanes: Lanes,
  at: number,
  count: number,
  base: BaseType,
  bitSize: BitSize,
  anySign: boolean,
): Value {
  const { sources } = lanes;
  let first = -1;
  let mixed = false;
  let hasConstants = false;
  for (let lane = at; lane < at + count; lane++) {
    if (!sources[lane]) hasConstants ||= lanes.bits[lane] !== undefined;
    else {
      if (sources[lane]!.type.kind === "matrix") leaveMatrix(f, lanes, lane, at + count);
      if (first < 0) first = lane;
      else mixed ||= sources[lane]!.type.base !== sources[first]!.type.base;
    }
  }
  if (first < 0) return constant(f, lanes, at, f.types.numeric(base, bitSize, count));
  let own = sources[first]!.type.base;
  // An integer constant is no float that a device would leave alone.
  if (mixed || (hasConstants && own === "float" && base !== own)) {
    own = base;
    for (let lane = first; lane < at + count; lane++) {
      const source = sources[lane];
      if (source) sources[lane] = cast(f, source, f.types.numeric(base, bitSize, source.type.components));
    }
  }
  const value = combine(f, lanes, at, f.types.numeric(own, bitSize, count), sources[first]!);
  if (own === base || (anySign && own !== "float" && base !== "float")) return value;
  return cast(f, value, f.types.numeric(base, bitSize, count));
}

/** How often, along `count` lines of `length` lanes, a lane is not in the same vector as the one before it. */
function breaks({ sources, indices }: Lanes, count: number, length: number, across: number, along: number): number {
  let total = 0;
  for (let line = 0; line < count; line++) {
    for (let i = 1, lane = line * across + along; i < length; i++, lane += along) {
      const source = sources[lane];
      if (source !== sources[lane - along]) total++;
      else if (source?.type.kind === "matrix") {
        const rows = source.type.element!.length;
        if (((indices[lane] / rows) | 0) !== ((indices[lane - along] / rows) | 0)) total++;
      }
    }
  }
  return total;
}

function transpose({ sources, indices, bits }: Lanes, columns: number, rows: number): void {
  const old = { sources: sources.slice(), indices: indices.slice(), bits: bits.slice() };
  for (let lane = 0; lane < columns * rows; lane++) {
    const from = (lane % columns) * rows + ((lane / columns) | 0);
    sources[lane] = old.sources[from];
    indices[lane] = old.indices[from];
    bits[lane] = old.bits[from];
  }
}

/** A matrix of the first lanes: built from its columns or its rows, or from another by replacing some columns. */
export function gatherMatrix(f: FunctionWriter, lanes: Lanes, type: SpvType): Value {
  const { sources, indices } = lanes;
  const rows = type.element!.length;
  const columns = type.length;
  if (breaks(lanes, rows, columns, 1, rows) === 0 && breaks(lanes, columns, rows, rows, 1) > 1) {
    transpose(lanes, columns, rows);
    const turned = gatherMatrix(f, lanes, f.types.matrix(rows, columns, type.bitSize));
    f.open(Op.Transpose, type).word(turned.id);
    return f.hoist(type, turned.home, turned.flags & Flag.relaxedPrecision);
  }
  let other: Value | undefined;
  for (let lane = 0; lane < type.components; lane++) {
    if (sources[lane]?.type === type && indices[lane] === lane) other ??= sources[lane];
  }
  const changed: number[] = [];
  for (let column = 0; other && column < columns; column++) {
    let kept = true;
    for (let lane = column * rows; lane < (column + 1) * rows; lane++)
      kept &&= sources[lane] === other && indices[lane] === lane;
    if (!kept) changed.push(column);
  }
  if (other && 2 * changed.length <= columns + 1) {
    for (const column of changed)
      other = insert(f, other, gather(f, lanes, column * rows, rows, "float", type.bitSize, false), column);
    return other;
  }
  const parts: Value[] = [];
  for (let column = 0; column < columns; column++)
    parts.push(gather(f, lanes, column * rows, rows, "float", type.bitSize, false));
  return construct(f, type, parts);
}
