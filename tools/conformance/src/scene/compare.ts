import { type Memory, readSlot, type Slot, unitOf, type Value, viewOf } from "./memory.js";
import type { Results } from "./scene.js";

/** How close two runs must be. Integers must always be equal. */
export interface Tolerance {
  /** Of the larger of 1 and the expected value, for 32- and 64-bit floats. */
  readonly relative: number;
  /** Whether an expected NaN or infinity must be met. Vulkan lets an optimiser assume that there are none. */
  readonly nonFinite: boolean;
}

export interface Mismatch {
  readonly memory: Memory;
  readonly slot: Slot;
  readonly expected: Value;
  readonly actual: Value;
}

export interface Comparison {
  readonly mismatches: Mismatch[];
  /** The slots that both runs define and the first changed. With none, agreement shows nothing. */
  readonly written: Slot[];
}

/** Half floats have 13 bits fewer, and a driver may keep more precision between steps or not. */
const HALF_FACTOR = 2 ** 13;
const LOOSEST_HALF = 2 ** -5;

function close(expected: Value, actual: Value, { type }: Slot, { relative }: Tolerance): boolean {
  if (expected === actual || Object.is(expected, actual)) return true;
  if (typeof expected === "bigint" || typeof actual === "bigint" || !Number.isFinite(expected)) return false;
  const distance = Math.abs(expected - actual);
  if (type.kind === "unorm" || type.kind === "snorm") return distance <= Math.max(1.5 / unitOf(type), relative);
  const allowed = type.bits === 16 ? Math.min(relative * HALF_FACTOR, LOOSEST_HALF) : relative;
  return type.kind === "float" && distance <= allowed * Math.max(1, Math.abs(expected));
}

/** Compares two runs of one scene, leaving out what either knows to be undefined. */
export function compareResults(first: Results, second: Results, tolerance: Tolerance): Comparison {
  const mismatches: Mismatch[] = [];
  const written: Slot[] = [];
  for (const [memory, contents] of first) {
    const other = second.get(memory);
    if (!other) throw new Error(`a run did not return ${memory.name}`);
    const [initial, before, after] = [memory, contents, other].map(({ bytes }) => viewOf(bytes));
    for (const slot of memory.slots) {
      if (contents.undefinedBytes?.[slot.offset] || other.undefinedBytes?.[slot.offset]) continue;
      const expected = readSlot(before, slot);
      if (!tolerance.nonFinite && !Number.isFinite(Number(expected))) continue;
      if (expected !== readSlot(initial, slot)) written.push(slot);
      const actual = readSlot(after, slot);
      if (!close(expected, actual, slot, tolerance)) mismatches.push({ memory, slot, expected, actual });
    }
  }
  return { mismatches, written };
}

/** A slot's path without indices, positions and components: the same for all that one statement writes. */
export function columnOf({ path }: Slot): string {
  return path.replace(/\[\d+\]|\(.*\)|\.[xyzwrgba]$/g, "");
}

/** The count of mismatches, with the first in each of a few columns. */
export function describeMismatches(mismatches: readonly Mismatch[]): string {
  const firsts = new Map<string, Mismatch>();
  for (const mismatch of mismatches.toReversed()) firsts.set(mismatch.memory.name + columnOf(mismatch.slot), mismatch);
  const lines = [...firsts.values()]
    .slice(0, 24)
    .map(({ memory, slot, expected, actual }) => `${memory.name}${slot.path} is ${actual}, not ${expected}`);
  return [`${mismatches.length} values differ`, ...lines].join("\n");
}
