// What lanes may see of each other's writes. WGSL's atomics are relaxed and its barriers reach one workgroup, so a write
// to one place cannot tell another workgroup that a second place is ready.
import {
  Access,
  type DerefInstr,
  derefVariable,
  effectiveAccess,
  hasUses,
  type IntrinsicInstr,
  instrs,
  isNumericType,
  type Loop,
  loopNesting,
  Semantics,
  type Shader,
  setIndices,
} from "@nir/core";
import { type LossOptions, lose } from "../losses.js";
import { isAtomicAccess, membersOf } from "./accesses.js";
import { findWaits } from "./waits.js";

const ORDERED = Access.atomic | Access.volatile;
const VISIBLE = ORDERED | Access.coherent | Access.nonPrivate;

/** A barrier, or an access to memory that other lanes can reach. */
interface Event {
  readonly instr: IntrinsicInstr;
  readonly index: number;
  /** The loops around it, from the innermost. */
  readonly loops: readonly Loop[];
}

interface MemoryEvent extends Event {
  readonly deref: DerefInstr;
  /** Equal for accesses that differ at most in their array indices. */
  readonly place: string;
  readonly access: number;
  readonly reads: boolean;
  readonly writes: boolean;
}

function mayPrecede(a: Event, b: Event): boolean {
  return a.index < b.index || (a.loops.length > 0 && a.loops.at(-1) === b.loops.at(-1));
}

/** The barriers, and the accesses to places that the shader writes. WebGPU lets nothing else write while it runs. */
function findEvents(shader: Shader): { barriers: Event[]; accesses: MemoryEvent[] } {
  const nesting = loopNesting(shader.entryPoint);
  const barriers: Event[] = [];
  const accesses: MemoryEvent[] = [];
  for (const [index, instr] of instrs(shader).entries()) {
    if (instr.kind !== "intrinsic") continue;
    const deref = instr.srcs[0]?.def;
    const isAccess =
      deref?.kind === "deref" &&
      (deref.mode === "ssbo" || deref.mode === "shared" || deref.mode === "image") &&
      !instr.info.canReorder;
    if (!isAccess && instr.op !== "barrier") continue;
    const loops: Loop[] = [];
    for (let loop = nesting.innermost(instr.block); loop; loop = nesting.innermost(loop.list.first)) loops.push(loop);
    if (!isAccess) barriers.push({ instr, index, loops });
    else {
      accesses.push({
        instr,
        index,
        loops,
        deref,
        place: [shader.variables.indexOf(derefVariable(deref)!), membersOf(deref)].join(),
        access: effectiveAccess(instr) | (instr.indices.atomicOp ? Access.atomic : 0),
        reads: hasUses(instr),
        writes: !instr.info.canEliminate,
      });
    }
  }
  const written = new Set(accesses.filter((it) => it.writes).map((it) => it.place));
  return { barriers, accesses: accesses.filter((it) => written.has(it.place)) };
}

/**
 * Whether workgroups could pass data by this barrier: data is written before it and a flag after it, and elsewhere the
 * flag is read and then the data.
 */
function publishes(fence: Event, visible: readonly MemoryEvent[], isFlag: (event: MemoryEvent) => boolean): boolean {
  const readsOf = (written: (event: MemoryEvent) => boolean): MemoryEvent[] => {
    const places = new Set(visible.filter((it) => it.writes && written(it)).map((it) => it.place));
    return visible.filter((it) => it.reads && places.has(it.place));
  };
  const data = readsOf((it) => fence.instr.indices.memoryModes!.includes(it.deref.mode) && mayPrecede(it, fence));
  // If any read of the data can follow the flag's, one of the last two can.
  const last = data.slice(-2);
  return readsOf((it) => mayPrecede(fence, it)).some(
    (flag) => isFlag(flag) && last.some((it) => it !== flag && mayPrecede(flag, it)),
  );
}

function isOrdering({ indices }: IntrinsicInstr): boolean {
  return (
    ((indices.memorySemantics ?? 0) & (Semantics.acquire | Semantics.release)) !== 0 &&
    indices.memoryScope !== "invocation"
  );
}

function isWideFence(fence: IntrinsicInstr): boolean {
  const scope = fence.indices.memoryScope;
  return isOrdering(fence) && (scope === "device" || scope === "queue_family");
}

/** Whether `keepMemoryOrder` could find something to do, for which it has to see the whole shader in one function. */
export function dependsOnOrder(shader: Shader): boolean {
  const all = instrs(shader).filter((instr) => instr.kind === "intrinsic");
  const hasFence = all.some(
    (it) => it.op === "barrier" && isWideFence(it) && it.indices.memoryModes.some((mode) => mode !== "shared"),
  );
  return all.some((it) => (isAtomicAccess(it) ? hasFence || isOrdering(it) : effectiveAccess(it) & VISIBLE));
}

/**
 * Makes atomic the accesses that must not be merged or moved out of a loop: volatile ones, and coherent ones that a
 * loop may be waiting on. Refuses the orderings that WGSL lacks. Copies must be expanded,
 * and functions inlined if the shader `dependsOnOrder`.
 */
export function keepMemoryOrder(shader: Shader, options: LossOptions): boolean {
  if (shader.functions.length > 1) return false;
  const { barriers, accesses } = findEvents(shader);
  const refuse = (event: Event | undefined, feature: string, wayOut: string): void =>
    event && lose(options, "memory-order", feature, wayOut, event.instr.origin);
  /** The loops that repeat a read of what other lanes write, with no barrier to keep the reads apart. */
  const repeats = ({ access, reads, loops, deref }: MemoryEvent): Loop[] =>
    (reads && access & VISIBLE ? loops : []).filter(
      (loop) => !barriers.some((it) => it.loops.includes(loop) && it.instr.indices.memoryModes!.includes(deref.mode)),
    );
  const waitsOn = findWaits(shader);
  const waits = (event: MemoryEvent): boolean => repeats(event).some((loop) => waitsOn(loop, event.instr));

  const orders = (atomic: MemoryEvent, other: MemoryEvent): boolean =>
    other !== atomic && [atomic.deref.mode, ...atomic.instr.indices.memoryModes!].includes(other.deref.mode);
  refuse(
    accesses.find((atomic) => isOrdering(atomic.instr) && accesses.some((other) => orders(atomic, other))),
    "an acquire or a release on an atomic",
    "use a relaxed atomic, and barrier() or a second dispatch",
  );

  const visible = accesses.filter((it) => it.access & VISIBLE && it.deref.mode !== "shared");
  // Beside a control barrier, coherent accesses are how the lanes of one workgroup talk. Without one, any may be a flag.
  const gapOf = ({ index }: Event): number => visible.findIndex((it) => it.index > index);
  const pairedGaps = new Set(barriers.filter((it) => it.instr.indices.executionScope === "workgroup").map(gapOf));
  const crosses = (fence: Event): boolean => {
    if (!isWideFence(fence.instr)) return false;
    const paired = pairedGaps.has(gapOf(fence));
    return publishes(fence, visible, (flag) => !paired || (flag.access & ORDERED) !== 0 || waits(flag));
  };
  refuse(
    barriers.find(crosses),
    "memory ordering between workgroups",
    "read the data in a second dispatch, use groupMemoryBarrier() if it stays in its workgroup",
  );

  // An integer costs nothing to make atomic, so it need not be shown to be waited on.
  const isFree = ({ deref: { type } }: MemoryEvent): boolean =>
    type.kind === "scalar" && type.base !== "float" && type.bitSize === 32;
  const polled = new Set(
    accesses
      .filter((it) => !(it.access & Access.atomic))
      .filter((it) => waits(it) || (repeats(it).length > 0 && isFree(it)) || (it.access & Access.volatile && it.reads))
      .map((it) => it.place),
  );
  const marked = accesses.filter((it) => polled.has(it.place));
  const fits = ({ deref: { type } }: MemoryEvent): boolean => isNumericType(type) && type.bitSize === 32;
  const kept = marked.filter(fits);
  refuse(
    marked.find((it) => !fits(it)),
    "a volatile or awaited value that cannot be atomic",
    "keep it in a buffer, in 32 bits",
  );
  for (const { instr } of kept) setIndices(instr, { access: instr.indices.access! | Access.atomic });
  return kept.length > 0;
}
