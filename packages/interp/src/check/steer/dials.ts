// The single numbers in the inputs that steering may set, and how a setting is written in the format of `run`.
import type { SpecValue } from "@nir/core";
import { bufferRuns, canonicalKey } from "../../inputs/buffers.js";
import type { BufferInput, BufferPart, Inputs, NumberInput, TextureInput } from "../../inputs/format.js";
import { MAX_SKIPPED_ELEMENTS, type Scene } from "../../inputs/scene.js";
import type { Wave } from "../../machine/wave.js";
import { type Kind, kindOfType } from "../../memory/kinds.js";
import { PAYLOAD, PUSH_CONSTANTS, SHADER_RECORD } from "../../memory/resources.js";
import { SLOT_BYTES, slotKey } from "../../stages/slots.js";
import type { Component } from "../../stages/varyings.js";

type Value = number | bigint;

/** One component of an input, as a shader reads it. */
export interface Dial {
  /** The same for all that one setting changes. */
  readonly id: string;
  readonly kind: Kind;
  /** What the buffer declares there, which a lowered shader may read as plain words. */
  readonly declared?: Kind | undefined;
  /** The dials for what other lanes read of the same member of a buffer. */
  siblings?(): Dial[];
  /** The nearest value that a shader could be given, where that is not any. */
  settle?(value: number): number;
  /** Makes the shader read this value. */
  set(draft: Draft, value: Value): void;
}

/** Values for some dials, by id. */
export type Settings = ReadonlyMap<string, { readonly dial: Dial; readonly value: Value }>;

/** The most elements that a run-time array is given. */
export const MAX_ELEMENTS = 2 ** 17;
const MAX_GROWN_BYTES = 2 ** 21;

type Row = (NumberInput | null)[];

function withItem(row: readonly (NumberInput | null)[] | undefined, index: number, value: Value): Row {
  return Array.from({ length: Math.max(row?.length ?? 0, index + 1) }, (_, i) =>
    i === index ? value : (row?.[i] ?? null),
  );
}

/** Inputs that are being changed. */
class Draft {
  readonly words = new Map<string, { offset: number; kind: Kind; value: Value }[]>();

  /** Run-time arrays get at least `elements`. */
  constructor(
    public inputs: Inputs,
    public elements: number,
  ) {}

  merge<Key extends "inputs" | "systemValues" | "textures" | "spec" | "rays">(key: Key, entry: Inputs[Key]): void {
    this.inputs = { ...this.inputs, [key]: { ...this.inputs[key], ...entry } };
  }

  /** Seeded bytes lie between those that are set, and after them up to the size that the seed gives the buffer. */
  finish({ buffers }: Scene): Inputs {
    const grown = new Map(
      buffers.sizesWith(this.elements).filter(([key, size]) => !buffers.given.has(key) && size > buffers.sizeOf(key)),
    );
    for (const key of grown.keys()) this.words.set(key, this.words.get(key) ?? []);
    let { pushConstants } = this.inputs;
    const all = new Map(Object.entries(this.inputs.buffers ?? {}).map(([key, input]) => [canonicalKey(key), input]));
    for (const [key, words] of this.words) {
      const given = buffers.given.get(key);
      const parts: BufferPart[] = given instanceof Uint8Array ? [{ u8: given }] : [given ?? []].flat();
      let end = given ? buffers.givenSize(key) : 0;
      for (const { offset, kind, value } of words.sort((a, b) => a.offset - b.offset)) {
        if (offset < end) continue;
        if (offset > end) parts.push({ size: offset - end });
        parts.push({ [kind.name === "bool" ? "u32" : kind.name]: [value] });
        end = offset + kind.bytes;
      }
      const size = Math.max(buffers.sizeOf(key), Math.min(grown.get(key) ?? 0, MAX_GROWN_BYTES));
      if (end < size) parts.push({ size: size - end });
      if (key === PUSH_CONSTANTS) pushConstants = parts;
      else all.set(key, parts);
    }
    return {
      ...this.inputs,
      ...(pushConstants && { pushConstants }),
      ...(all.size && { buffers: Object.fromEntries(all) }),
    };
  }
}

/** Run-time arrays that the caller does not give get at least `elements`. */
export function withSettings(
  base: Inputs,
  settings: Settings,
  sceneOf: (inputs: Inputs) => Scene,
  elements: number,
): Inputs {
  const draft = new Draft(base, elements);
  for (const { dial, value } of settings.values()) dial.set(draft, value);
  return draft.words.size || draft.elements ? draft.finish(sceneOf(draft.inputs)) : draft.inputs;
}

function between(low: number, high: number): (value: number) => number {
  return (value) => Math.min(Math.max(value, low), high);
}

/** The system values that a draw sets for all its invocations: the one to set for each, and its greatest value. */
const DRAW_VALUES: Readonly<Record<string, readonly [name: string, max: number]>> = {
  VERTEX_ID: ["FIRST_VERTEX", 2 ** 30],
  FIRST_VERTEX: ["FIRST_VERTEX", 2 ** 30],
  INSTANCE_INDEX: ["INSTANCE_ID", 2 ** 30],
  INSTANCE_ID: ["INSTANCE_ID", 2 ** 30],
  BASE_INSTANCE: ["BASE_INSTANCE", 2 ** 29],
  BASE_VERTEX: ["BASE_VERTEX", 2 ** 30],
  DRAW_ID: ["DRAW_ID", 2 ** 30],
  PRIMITIVE_ID: ["PRIMITIVE_ID", 2 ** 30],
  LAYER_ID: ["LAYER_ID", 2047],
  VIEW_INDEX: ["VIEW_INDEX", 31],
  DEVICE_INDEX: ["DEVICE_INDEX", 31],
  SAMPLE_ID: ["SAMPLE_ID", 3],
  FRAG_SHADING_RATE: ["FRAG_SHADING_RATE", 10],
  FRONT_FACE: ["FRONT_FACE", 1],
};

/** The least and the greatest value of what a ray's stages are told. */
const RAY_VALUES: Readonly<Record<string, readonly [min: number, max: number]>> = {
  RAY_WORLD_ORIGIN: [-1e9, 1e9],
  RAY_WORLD_DIRECTION: [-1e9, 1e9],
  RAY_OBJECT_ORIGIN: [-1e9, 1e9],
  RAY_OBJECT_DIRECTION: [-1e9, 1e9],
  RAY_T_MIN: [0, 1e9],
  RAY_T_MAX: [0, 1e9],
  RAY_HIT_KIND: [0, 255],
  RAY_FLAGS: [0, 1023],
  RAY_GEOMETRY_INDEX: [0, 2 ** 24 - 1],
  RAY_INSTANCE_CUSTOM_INDEX: [0, 2 ** 24 - 1],
};

const MAX_LAUNCH = 2 ** 24;
const MAX_EXTENT = 16384;
const OTHER_EXTENT = 32;
const MAX_SIBLINGS = 128;
const MAX_PIXEL = 16382;
const MAX_WORKGROUP = 65000;

/** Makes the dials for what a shader reads. There is none for what the caller gave, which every trial must keep. */
export class Dials {
  private readonly givenSizes = new Map<string, number>();
  private readonly givenTextures: ReadonlySet<string>;

  constructor(
    private readonly given: Inputs,
    private readonly specIds: ReadonlySet<number>,
    private readonly setsRays: boolean,
  ) {
    const buffers: [string, BufferInput | undefined][] = Object.entries(given.buffers ?? {});
    for (const [key, input] of [...buffers, [PUSH_CONSTANTS, given.pushConstants] as const])
      if (input)
        this.givenSizes.set(
          canonicalKey(key),
          bufferRuns(input).reduce((total, { size }) => total + size, 0),
        );
    this.givenTextures = new Set(Object.keys(given.textures ?? {}).map(canonicalKey));
  }

  buffer(scene: Scene, key: string, offset: number, kind: Kind): Dial | undefined {
    const { buffers } = scene;
    const hasKey = [PUSH_CONSTANTS, PAYLOAD, SHADER_RECORD].includes(key) || /^\d/.test(key);
    if (!hasKey || offset < (this.givenSizes.get(key) ?? 0)) return undefined;
    const leaf = buffers.leafAt(key, offset);
    if (leaf?.type.kind === "pointer") return undefined;
    return {
      id: `buffer ${key} ${offset}`,
      kind,
      declared: leaf?.kind,
      siblings: () => {
        const memory = buffers.get(key);
        const dials: Dial[] = [];
        for (let at = offset % kind.bytes; leaf && at < memory.size && dials.length < MAX_SIBLINGS; at += kind.bytes) {
          const isSibling = at !== offset && !memory.isUntouched(at) && buffers.leafAt(key, at)?.path === leaf.path;
          const dial = isSibling && this.buffer(scene, key, at, kind);
          if (dial) dials.push(dial);
        }
        return dials;
      },
      set: ({ words }, value) => words.set(key, [...(words.get(key) ?? []), { offset, kind, value }]),
    };
  }

  input({ resource, offset, kind }: Component): Dial | undefined {
    const key = slotKey(resource.name, Math.floor(offset / SLOT_BYTES));
    const position = (offset % SLOT_BYTES) / Math.max(kind.bytes, 4);
    if (Object.hasOwn(this.given.inputs ?? {}, key) || !/^(patch)?\d+$|^[A-Z][A-Z\d_]*$/.test(key)) return undefined;
    return {
      id: `input ${key} ${position}`,
      kind,
      set: (draft, value) =>
        draft.merge("inputs", { [key]: withItem(draft.inputs.inputs?.[key] as Row, position, value) }),
    };
  }

  /** With `isCompared`, the shader reads 1 where the texel is at least as deep as its reference, and else 0. */
  texel(key: string, channel: number, kind: Kind, isCompared: boolean): Dial | undefined {
    if (this.givenTextures.has(key) || !/^\d/.test(key)) return undefined;
    return {
      id: `texel ${key} ${channel}`,
      kind,
      ...(isCompared && { settle: (value: number) => Number(value > 0.5) }),
      set(draft, value) {
        const { fill } = (draft.inputs.textures?.[key] ?? {}) as { fill?: Row };
        draft.merge("textures", {
          [key]: { fill: withItem(fill, channel, isCompared ? (value ? 1e4 : -1e4) : value) },
        });
      },
    };
  }

  /** The width or the height of a 1D or 2D image. The two are never both large, since a storage image takes memory. */
  extent(key: string, axis: number, axes: number, kind: Kind): Dial | undefined {
    if (this.givenTextures.has(key) || !/^\d/.test(key)) return undefined;
    return {
      id: `extent ${key} ${axis}`,
      kind,
      settle: between(1, MAX_EXTENT),
      set(draft, value) {
        const { size: old = [] } = (draft.inputs.textures?.[key] ?? {}) as Partial<TextureInput>;
        const most = Math.floor((MAX_EXTENT * OTHER_EXTENT) / Number(value));
        const other = Math.min(old[1 - axis] ?? OTHER_EXTENT, most);
        const size = Array.from({ length: axes }, (_, i) => (i === axis ? Number(value) : other));
        draft.merge("textures", { [key]: { size } });
      },
    };
  }

  /** The length of a run-time array. They all grow together, and none gets shorter than the seed makes it. */
  length(kind: Kind): Dial {
    return {
      id: "length",
      kind,
      settle: between(1, MAX_ELEMENTS),
      set(draft, value) {
        draft.elements = Math.max(draft.elements, Number(value));
      },
    };
  }

  ray(source: string, component: number, kind: Kind): Dial | undefined {
    if (!this.setsRays || Object.hasOwn(this.given.rays ?? {}, source)) return undefined;
    return {
      id: `ray ${source} ${component}`,
      kind,
      set: (draft, value) => draft.merge("rays", { [source]: withItem(draft.inputs.rays?.[source], component, value) }),
    };
  }

  spec({ id, type }: SpecValue): Dial | undefined {
    if (id === undefined || !this.specIds.has(id)) return undefined;
    return {
      id: `spec ${id}`,
      kind: kindOfType(type),
      set: (draft, value) => draft.merge("spec", { [id]: type.base === "bool" ? Boolean(value) : value }),
    };
  }

  /** An id is moved with all its neighbours, so that a run still has what a real draw or dispatch would. */
  systemValue(wave: Wave, lane: number, name: string, c: number, kind: Kind, current: number): Dial | undefined {
    const { launch } = wave.execution;
    const { given } = this;
    const id = `system ${name} ${c}`;
    const isGiven = (key: string): boolean => Object.hasOwn(given.systemValues ?? {}, key);
    const setOwn = (draft: Draft, key: string, value: Value): void =>
      draft.merge("systemValues", { [key]: withItem(draft.inputs.systemValues?.[key] as Row, c, value) });
    if (isGiven(name)) return undefined;
    if (this.setsRays && Object.hasOwn(RAY_VALUES, name))
      return { id, kind, settle: between(...RAY_VALUES[name]), set: (draft, value) => setOwn(draft, name, value) };
    if (this.setsRays && /^RAY_LAUNCH_/.test(name)) {
      if (given.vertices || isGiven("RAY_LAUNCH_ID") || isGiven("RAY_LAUNCH_SIZE")) return undefined;
      return {
        id,
        kind,
        settle: between(Number(name === "RAY_LAUNCH_SIZE"), MAX_LAUNCH),
        // Every invocation would get this id, so only one runs. The launch is made large enough to hold it.
        set(draft, value) {
          const read = (key: string): number => Number((draft.inputs.systemValues?.[key] as Row | undefined)?.[c] ?? 0);
          draft.inputs = { ...draft.inputs, vertices: 1 };
          setOwn(draft, name, value);
          setOwn(draft, "RAY_LAUNCH_SIZE", Math.max(read("RAY_LAUNCH_SIZE"), read("RAY_LAUNCH_ID") + 1));
          const sizes = (draft.inputs.systemValues!.RAY_LAUNCH_SIZE as Row).map((size) => Number(size ?? 1));
          const launched = sizes.reduce((total, size) => total * size);
          draft.elements = Math.max(draft.elements, Math.min(launched, MAX_SKIPPED_ELEMENTS));
        },
      };
    }
    if (name === "POINT_COORD" || (name === "FRAG_COORD" && c > 1))
      return {
        id,
        kind,
        settle: between(c === 3 ? 2 ** -10 : 0, 1),
        set: (draft, value) => setOwn(draft, name, value),
      };
    if (name === "FRAG_COORD" && !given.origin && !given.size) {
      const invocation = wave.firstInvocation + lane;
      const quad = (c ? launch.pixelY(invocation) : launch.pixelX(invocation)) & ~1;
      return {
        id,
        kind,
        settle: (value) => between(0, MAX_PIXEL)(Math.round(value - (current % 1))) + (current % 1),
        set(draft, value) {
          const origin = (draft.inputs.origin ?? launch.origin).with(c, Math.max((Number(value) & ~1) - quad, 0));
          draft.inputs = { ...draft.inputs, origin };
        },
      };
    }
    if (
      /^(GLOBAL_INVOCATION_ID|WORKGROUP_ID|NUM_WORKGROUPS)$/.test(name) &&
      !given.workgroups &&
      !given.firstWorkgroup
    ) {
      const size = name === "GLOBAL_INVOCATION_ID" ? launch.workgroupSize[c] : 1;
      const own = Math.floor(current / size) - launch.firstWorkgroup[c];
      return {
        id,
        kind,
        settle: between(name === "NUM_WORKGROUPS" ? own : 0, MAX_WORKGROUP * size),
        set(draft, value) {
          const first = Math.max(Math.floor(Number(value) / size) - own, 0);
          draft.inputs = { ...draft.inputs, firstWorkgroup: (draft.inputs.firstWorkgroup ?? [0, 0, 0]).with(c, first) };
        },
      };
    }
    if (!Object.hasOwn(DRAW_VALUES, name) || isGiven(DRAW_VALUES[name][0])) return undefined;
    const [base, max] = DRAW_VALUES[name];
    const rest = name === "VERTEX_ID" ? wave.firstInvocation + lane : 0;
    return {
      id,
      kind,
      settle: between(0, max),
      set(draft, value) {
        setOwn(draft, base, Math.max(Number(value) - rest, 0));
        if (name === "INSTANCE_INDEX" && !isGiven("BASE_INSTANCE")) setOwn(draft, "BASE_INSTANCE", 0);
      },
    };
  }
}
