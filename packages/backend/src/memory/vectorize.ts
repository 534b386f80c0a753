import {
  type BitSize,
  type Block,
  blockInstrs,
  canReorder,
  type DerefInstr,
  definePass,
  Flag,
  forEachBlock,
  type IntrinsicInstr,
  type IntrinsicOp,
  NirError,
  type PassDescriptor,
  resolveOptions,
  type Shader,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { AddressReader, isOrdered, type MemoryAccess, mayOverlap } from "./address.js";
import { mergeLoads, mergeStores, runWidth } from "./merge.js";

/** A load or a store that several could become. */
export interface MergedAccess {
  readonly op: IntrinsicOp;
  readonly numComponents: number;
  readonly bitSize: BitSize;
  /** A power of two that divides its address. */
  readonly alignment: number;
}

export interface OptLoadStoreVectorizeOptions {
  /** The most components that an access may have, from 2 to 16. Default: 4. */
  readonly maxComponents?: number;
  /** The most bytes that an access may have. Default: 16. */
  readonly maxBytes?: number;
  /** Make only accesses whose address is a multiple of their size, rounded up to a power of two. Default: `false`. */
  readonly aligned?: boolean;
  /** Says whether the target has an access that the other options allow. By default, it has all. */
  readonly accept?: (access: MergedAccess) => boolean;
}

type Accept = (access: MergedAccess) => boolean;

/** Accesses of one form whose addresses differ by constants, in the order of the block, and which can all meet. */
interface Group {
  readonly members: MemoryAccess[];
  /** For loads, the stores since the first, which a later load would have to pass. */
  readonly passed: MemoryAccess[];
}

/** A group is closed at this size, which keeps the work on a long block linear. */
const MAX_GROUP = 64;

/** The kind of memory that an intrinsic touches. Two bindings, an address and a texel buffer may all be one buffer. */
function spaceOf({ info, srcs }: IntrinsicInstr): string | undefined {
  const memory = info.memory === "deref" ? (srcs[0].def as DerefInstr).mode : info.memory;
  return memory === "global" || memory === "image" ? "ssbo" : memory;
}

/** Whether no access may pass an intrinsic: it orders memory, decides which lanes go on, or touches what it does not name. */
function isFence(instr: IntrinsicInstr): boolean {
  const { info } = instr;
  return info.memory === undefined || info.discard !== undefined || instr.op === "copy_deref" || isOrdered(instr);
}

/** What accesses must agree on, beside their anchor, to become one. */
function formOf({ instr, value, anchor }: MemoryAccess): string {
  return `${anchor} ${value.bitSize} ${instr.indices.access} ${instr.flags & Flag.nonUniform}`;
}

/** The groups of a block's loads, which meet at the first of them, or of its stores, which meet at the last. */
function findGroups(block: Block, ofStores: boolean): Group[] {
  const reader = new AddressReader();
  const groups: Group[] = [];
  /** The groups that can still grow, by space and form. Loads that nothing can change are in no space. */
  const open = new Map<string | undefined, Map<string, Group>>();

  function join(access: MemoryAccess, space: string | undefined): void {
    if (!open.has(space)) open.set(space, new Map());
    const form = formOf(access);
    let group = open.get(space)!.get(form);
    if (!group || group.members.length >= MAX_GROUP || group.passed.some((store) => mayOverlap(store, access))) {
      group = { members: [], passed: [] };
      open.get(space)!.set(form, group);
      groups.push(group);
    }
    group.members.push(access);
  }

  /** Closes the groups that cannot pass an access. Only those of its own anchor stay open, so they are few. */
  function pass(access: MemoryAccess | undefined, space: string | undefined): void {
    for (const [form, { members, passed }] of open.get(space) ?? []) {
      const stays = ofStores
        ? access && !members.some((store) => mayOverlap(store, access))
        : access?.anchor === members[0].anchor && passed.push(access) <= MAX_GROUP;
      if (!stays) open.get(space)!.delete(form);
    }
  }

  for (const instr of blockInstrs(block)) {
    if (instr.kind === "call" || (instr.kind === "intrinsic" && isFence(instr))) open.clear();
    else if (instr.kind === "tex" && ofStores) open.delete("ssbo");
    else if (instr.kind === "intrinsic" && instr.info.memory !== "none") {
      const access = reader.read(instr);
      const space = canReorder(instr) ? undefined : spaceOf(instr);
      const writes = !instr.info.canEliminate;
      if (space && (writes || ofStores)) pass(access, space);
      if (!access || writes !== ofStores) continue;
      if (!writes || instr.indices.writeMask === (1 << access.value.numComponents) - 1) join(access, space);
    }
  }
  return groups.filter(({ members }) => members.length > 1);
}

function describe(run: readonly MemoryAccess[]): MergedAccess {
  const [{ instr, value }] = run;
  const { alignMul = 0, alignOffset = 0 } = instr.indices;
  const alignment = alignOffset & -alignOffset || alignMul || value.bitSize / 8;
  return { op: instr.op, numComponents: runWidth(run), bitSize: value.bitSize, alignment };
}

/** The longest run that starts at `sorted[from]`, leaves no gap, and is accepted. */
function longestRun(sorted: readonly MemoryAccess[], from: number, accept: Accept): MemoryAccess[] {
  const { start, value } = sorted[from];
  const size = BigInt(value.bitSize / 8);
  let { end } = sorted[from];
  let length = 1;
  for (let i = from + 1; i < sorted.length && sorted[i].start <= end && end - start <= 16n * size; i++) {
    if ((sorted[i].start - start) % size) break;
    if (sorted[i].end > end) end = sorted[i].end;
    if (accept(describe(sorted.slice(from, i + 1)))) length = i + 1 - from;
  }
  return sorted.slice(from, from + length);
}

function mergeGroup({ members }: Group, ofStores: boolean, accept: Accept): boolean {
  const sorted = members.toSorted((a, b) => Number(a.start - b.start));
  let changed = false;
  for (let from = 0; from < sorted.length; ) {
    const run = longestRun(sorted, from, accept);
    from += run.length;
    // A load that only served an address may have gone with the access that it served.
    if (run.length < 2 || run.some(({ instr }) => instr.removed)) continue;
    const inOrder = members.filter((access) => run.includes(access));
    if (ofStores) mergeStores(run, inOrder[run.length - 1]);
    else mergeLoads(run, inOrder[0]);
    changed = true;
  }
  return changed;
}

/**
 * Merges loads, and stores, of neighbouring bytes within a block. It works on accesses with explicit addresses, such as
 * `load_ssbo` and `store_shared`, of one bit size. It never touches a byte that the shader did not, and moves nothing past
 * a barrier, a discard, a call, a volatile or coherent access, or an access that may overlap.
 *
 *     32 %a = @load_ssbo (%buffer, %i)                 32x2 %v = @load_ssbo (%buffer, %i)
 *     32 %j = iadd %i, %four                      →    32   %a = mov %v.x
 *     32 %b = @load_ssbo (%buffer, %j)                 32   %b = mov %v.y
 */
export function optLoadStoreVectorize(shader: Shader, options?: OptLoadStoreVectorizeOptions): boolean {
  checkShader(shader);
  const { accept: targetHas, ...limits } = options ?? {};
  if (targetHas !== undefined && typeof targetHas !== "function")
    throw new NirError("usage", "the option accept of opt-load-store-vectorize must be a function");
  const { maxComponents, maxBytes, aligned } = resolveOptions(optLoadStoreVectorizePass, limits);
  const accept: Accept = (access) => {
    const bytes = (access.numComponents * access.bitSize) / 8;
    if (access.numComponents > maxComponents || bytes > maxBytes || (aligned && access.alignment < bytes)) return false;
    return targetHas?.(access) ?? true;
  };
  const mergeAll = (block: Block, ofStores: boolean): boolean =>
    findGroups(block, ofStores).filter((group) => mergeGroup(group, ofStores, accept)).length > 0;
  let changed = false;
  forEachBlock(shader, (block) => {
    while (mergeAll(block, false) || mergeAll(block, true)) changed = true;
  });
  return changed;
}

export const optLoadStoreVectorizePass: PassDescriptor<Omit<OptLoadStoreVectorizeOptions, "accept">> =
  /* @__PURE__ */ definePass<Omit<OptLoadStoreVectorizeOptions, "accept">>({
    name: "opt-load-store-vectorize",
    summary: "Merge loads, and stores, of neighbouring bytes",
    options: {
      maxComponents: { type: "integer", default: 4, min: 2, max: 16, summary: "The most components of an access" },
      maxBytes: { type: "integer", default: 16, min: 2, summary: "The most bytes of an access" },
      aligned: { type: "boolean", default: false, summary: "Make only accesses that are aligned to their size" },
    },
    run: optLoadStoreVectorize,
  });
