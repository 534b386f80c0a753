import { Access, type ConstValue, type Variable } from "@nir/core";
import { bufferRuns } from "./inputs/buffers.js";
import type { ElementName } from "./inputs/format.js";
import type { Event, Execution } from "./machine/execution.js";
import { decode, type Kind, U8, U32 } from "./memory/kinds.js";
import type { Memory } from "./memory/memory.js";
import { bindingKey, PUSH_CONSTANTS } from "./memory/resources.js";
import type { StoredWord } from "./opaque/stores.js";
import type { OutputRows } from "./stages/outputs.js";
import { SLOT_BYTES, slotKey } from "./stages/slots.js";
import { type StorageImage, TEXEL_BYTES } from "./texture/storage-image.js";

/** One component: a bigint for a 64-bit integer, and `null` where it is undefined. */
export type ResultNumber = number | bigint | null;

/** A buffer as words, and also as the type that it was given in. `u8` is there when its size is not whole words. */
export type BufferResult = { readonly u32: (number | null)[] } & {
  readonly [Name in Exclude<ElementName, "u32">]?: ResultNumber[];
};

/** A storage image, in the form of a `TextureInput`. */
export interface ImageResult {
  readonly size: number[];
  readonly layers?: number;
  readonly samples?: number;
  readonly levels: ResultNumber[][];
}

/** A side effect other than a write: a vertex emitted, a launch, a print, or what a custom intrinsic recorded. */
export interface EventResult {
  readonly invocation: number;
  /** The intrinsic's. */
  readonly name: string;
  readonly stream?: number;
  /** The format string of a print. */
  readonly text?: string;
  readonly values: ResultNumber[];
  /**
   * For a trace, a call or a reported hit: the words that the lane stored to since its last one, if any. They are keyed by
   * `"0.1"` for a buffer or `"image 0.1"`, and then by byte offset.
   */
  readonly stores?: Record<string, Record<string, number | null>>;
}

/** What a run left. */
export interface RunResult {
  /** The storage buffers that were given or can be written, and whatever else was written, keyed as in the inputs. */
  readonly buffers: Record<string, BufferResult>;
  /** The storage images that were written. */
  readonly images: Record<string, ImageResult>;
  /** By location or built-in slot, the components for each vertex or primitive, or for each pixel row by row. */
  readonly outputs: Record<string, ResultNumber[][]>;
  /** For a fragment shader, whether each pixel was discarded. */
  readonly discarded?: boolean[];
  /** By invocation, and then in order. */
  readonly events: EventResult[];
}

function numberOf(kind: Kind, bits: ConstValue | undefined): ResultNumber {
  return bits === undefined ? null : decode(kind, bits);
}

/** The first `size` bytes of a memory, as numbers of one kind. */
function elementsOf(memory: Memory, kind: Kind, size = memory.size): ResultNumber[] {
  return Array.from({ length: Math.floor(size / kind.bytes) }, (_, i) =>
    numberOf(kind, memory.read(i * kind.bytes, kind)),
  );
}

function isReadOnly({ access, type }: Variable): boolean {
  const members = type.kind === "struct" ? type.members.map(({ qualifiers }) => qualifiers?.access ?? 0) : [0];
  return members.every((own) => (own | access) & Access.readonly);
}

function bufferResults(execution: Execution): RunResult["buffers"] {
  const { given } = execution.scene.buffers;
  const keys = new Set(given.keys());
  for (const variable of execution.program.shader.variables) {
    const key = bindingKey(variable);
    if (variable.mode === "ssbo" && variable.type.kind !== "array" && !isReadOnly(variable)) keys.add(key);
    if (variable.mode === "ubo") for (const other of keys) if (other.replace(/\[.*/, "") === key) keys.delete(other);
  }
  keys.delete(PUSH_CONSTANTS);
  for (const [key, memory] of execution.buffers) if (memory.changed) keys.add(key);
  const results = [...keys].sort().map((key) => {
    const memory = execution.buffer(key);
    const runs = given.has(key) ? bufferRuns(given.get(key)!) : [];
    const kinds = new Set([U32, ...runs.map((run) => run.kind), ...(memory.size % 4 ? [U8] : [])]);
    execution.budget.charge(memory.size * 2 * kinds.size, "the results");
    return [key, Object.fromEntries([...kinds].map((kind) => [kind.name, elementsOf(memory, kind)]))];
  });
  return Object.fromEntries(results);
}

function imageResult(storage: StorageImage): ImageResult {
  const { image, starts, kind } = storage;
  const [width, height, depth] = storage.extents(0);
  const levels = starts
    .slice(1)
    .map((end, level) =>
      Array.from({ length: ((end - starts[level]) / TEXEL_BYTES) * 4 }, (_, i) =>
        numberOf(kind, storage.read(starts[level] + (i >> 2) * TEXEL_BYTES, i & 3)),
      ),
    );
  const shape = image.shape.dim === "3D" ? { size: [width, height, depth] } : { size: [width, height], layers: depth };
  return { ...shape, ...(image.samples > 1 && { samples: image.samples }), levels };
}

/** The invocation of each pixel, row by row. */
function pixelInvocations({ launch }: Execution): number[] {
  return Array.from({ length: launch.width * launch.height }, (_, i) =>
    launch.invocationAt(i % launch.width, Math.floor(i / launch.width)),
  );
}

function slotValues(output: OutputRows, row: number, slot: number): ResultNumber[] {
  const values: ResultNumber[] = [];
  for (let offset = 0; offset < SLOT_BYTES; offset += 4) {
    const kind = output.kindAt(row, slot * SLOT_BYTES + offset);
    if (!kind) continue;
    while (values.length < offset / Math.max(kind.bytes, 4)) values.push(null);
    values.push(numberOf(kind, output.read(row, slot * SLOT_BYTES + offset, kind)));
  }
  return values;
}

function outputResults(execution: Execution): RunResult["outputs"] {
  const { stage, cooperative, rows: perGroup, totalRows } = execution.launch;
  const all = stage === "mesh" ? Array.from({ length: totalRows }, (_, row) => row) : execution.vertexRows();
  const rows = stage === "fragment" ? pixelInvocations(execution) : all;
  const results: [string, ResultNumber[][]][] = [];
  for (const [family, output] of execution.outputs) {
    for (let slot = 0; slot * SLOT_BYTES < output.rowSize; slot++) {
      const values = rows.map((row) => slotValues(output, row, slot));
      const components = values.reduce((most, { length }) => Math.max(most, length), 0);
      if (!components) continue;
      execution.budget.charge(rows.length * 80, "the results");
      // Every group has room for the most vertices that it may write; the list holds as many as any did.
      const used = values.reduce((most, { length }, i) => (length ? Math.max(most, (i % perGroup) + 1) : most), 0);
      const kept = cooperative ? values.filter((_, i) => i % perGroup < used) : values;
      for (const value of kept) while (value.length < components) value.push(null);
      results.push([slotKey(family, slot), kept]);
    }
  }
  return Object.fromEntries(results.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function storeResults(words: readonly StoredWord[]): EventResult["stores"] {
  const results: NonNullable<EventResult["stores"]> = {};
  for (const { space, key, offset, bits } of words) {
    const name = space === "images" ? `image ${key}` : key;
    results[name] ??= {};
    results[name][offset] = bits ?? null;
  }
  return results;
}

function eventResult(invocation: number, { cells, stores, ...rest }: Event): EventResult {
  const values = cells.map(({ kind, bits }) => numberOf(kind, bits));
  return { invocation, ...rest, values, ...(stores?.length && { stores: storeResults(stores) }) };
}

export function resultOf(execution: Execution): RunResult {
  const written = [...execution.images].filter(([, storage]) => storage.memory.changed);
  const events = [...execution.events, ...execution.groupEvents].sort(([a], [b]) => a - b);
  const isFragment = execution.launch.stage === "fragment";
  return {
    buffers: bufferResults(execution),
    images: Object.fromEntries(written.map(([key, storage]) => [key, imageResult(storage)])),
    outputs: outputResults(execution),
    ...(isFragment && { discarded: pixelInvocations(execution).map((at) => execution.discarded.has(at)) }),
    events: events.flatMap(([invocation, own]) => own.map((event) => eventResult(invocation, event))),
  };
}
