// The shaders that a trace or a call runs may read any buffer or image, so what a lane has stored by then is part of the event.
import type { Stage } from "@nir/core";
import type { Execution } from "../machine/execution.js";
import { U32 } from "../memory/kinds.js";
import type { Memory } from "../memory/memory.js";

export const CALLING_STAGES: readonly Stage[] = ["raygen", "closest_hit", "miss", "intersection", "callable"];

/** A word of a buffer or of a storage image, and what it held at the time. */
export interface StoredWord {
  readonly space: "buffers" | "images";
  readonly key: string;
  readonly offset: number;
  readonly bits: number | undefined;
}

/** The words that each invocation has stored to since it last ran other shaders. */
export class StoreLog {
  private readonly pending = new Map<number, Map<Memory, Set<number>>>();

  constructor(private readonly execution: Execution) {}

  note(invocation: number, memory: Memory, offset: number, bytes: number): void {
    const own = this.pending.get(invocation) ?? new Map<Memory, Set<number>>();
    const offsets = own.get(memory) ?? new Set<number>();
    for (let at = offset & ~3; at < offset + bytes && at + 4 <= memory.size; at += 4) offsets.add(at);
    this.pending.set(invocation, own.set(memory, offsets));
  }

  take(invocation: number): StoredWord[] {
    const own = this.pending.get(invocation);
    if (!own) return [];
    this.pending.delete(invocation);
    const { buffers, images, budget } = this.execution;
    const wordsOf = (space: StoredWord["space"], key: string, memory: Memory): StoredWord[] =>
      [...(own.get(memory) ?? [])]
        .sort((a, b) => a - b)
        .map((offset) => ({ space, key, offset, bits: memory.read(offset, U32) as number | undefined }));
    const words = [
      ...[...buffers].flatMap(([key, memory]) => wordsOf("buffers", key, memory)),
      ...[...images].flatMap(([key, { memory }]) => wordsOf("images", key, memory)),
    ];
    budget.charge(64 * words.length, "what the shader stores before it traces");
    return words;
  }
}
