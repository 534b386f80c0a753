import {
  Builder,
  before,
  type Def,
  type Indices,
  identitySwizzle,
  removeWithSources,
  replaceUses,
  type Scalar,
} from "@nir/core";
import type { MemoryAccess } from "./address.js";

/** The components that a run of accesses covers. The first of a run has the lowest address. */
export function runWidth(run: readonly MemoryAccess[]): number {
  const [{ start, value }] = run;
  return Math.max(...run.map(({ end }) => Number(end - start))) / (value.bitSize / 8);
}

/** The indices of the first access, with a range that holds those of all. */
function mergedIndices(run: readonly MemoryAccess[]): Partial<Indices> {
  const { indices } = run[0].instr;
  if (indices.range === undefined) return indices;
  const starts = run.map(({ instr }) => instr.indices.rangeBase ?? instr.indices.base ?? 0);
  const end = Math.max(...run.map(({ instr }, i) => starts[i] + instr.indices.range!));
  const start = indices.rangeBase === undefined ? starts[0] : Math.min(...starts);
  const range = Math.min(end - start, 0xffffffff);
  return indices.rangeBase === undefined ? { ...indices, range } : { ...indices, range, rangeBase: start };
}

/** The sources that name the start of a run, from those of the access at whose place the merged one will stand. */
function addressOf(b: Builder, [lowest]: readonly MemoryAccess[], { instr, constant }: MemoryAccess): Def[] {
  const address = instr.srcs.slice(instr.info.storedSrc + 1).map(({ def }) => def);
  const offset = address.pop()!;
  const { bitSize } = offset;
  if (lowest.constant === constant) return [...address, offset];
  if (offset.kind === "load_const") return [...address, b.int(lowest.constant, bitSize)];
  return [...address, b.iadd(offset, b.int(lowest.constant - constant, bitSize))];
}

/** Replaces loads with one at the place of `first`, the earliest of them. */
export function mergeLoads(run: readonly MemoryAccess[], first: MemoryAccess): void {
  const b = new Builder(before(first.instr));
  const { bitSize, info } = first.instr;
  // The precision of the values is not that of the address.
  const address = addressOf(b, run, first);
  b.flags = run.reduce((flags, { instr }) => flags & instr.flags, first.instr.flags);
  const options = { ...mergedIndices(run), numComponents: runWidth(run), bitSize };
  const merged = b.intrinsic(info, address, options);
  for (const { instr, start } of run) {
    const shift = Number(start - run[0].start) / (bitSize / 8);
    const components = identitySwizzle(instr.numComponents).map((component) => component + shift);
    b.cursor = before(instr);
    replaceUses(instr, b.swizzle(merged, components));
  }
  for (const { instr } of run) removeWithSources(instr);
}

/** Replaces stores with one at the place of `last`, the latest of them. */
export function mergeStores(run: readonly MemoryAccess[], last: MemoryAccess): void {
  const b = new Builder(before(last.instr));
  const components = run.flatMap(({ instr: { srcs } }) =>
    srcs[0].swizzle.map((component): Scalar => ({ def: srcs[0].def, component })),
  );
  const options = { ...mergedIndices(run), writeMask: (1 << components.length) - 1 };
  b.intrinsic(last.instr.info, [b.vec(components), ...addressOf(b, run, last)], options);
  for (const { instr } of run) removeWithSources(instr);
}
