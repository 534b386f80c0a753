// Walks everything that two runs leave behind, and measures where the second falls short of the first.
import { type ConstValue, isArrayedIo, type Shader, type SourceLocation } from "@nir/core";
import type { Event, Execution } from "../machine/execution.js";
import { quote } from "../machine/fault.js";
import { decode, KINDS, type Kind, U32 } from "../memory/kinds.js";
import type { Memory } from "../memory/memory.js";
import { PAYLOAD } from "../memory/resources.js";
import type { StoredWord } from "../opaque/stores.js";
import { isBuiltIn, SLOT_BYTES, slotAddress, slotKey } from "../stages/slots.js";
import { TEXEL_BYTES } from "../texture/storage-image.js";
import { isOptionalOutput } from "./pipeline-state.js";
import { type Distance, distanceOf, UNLIKE } from "./tolerance.js";

/** One place where the second run does not give what the first defines. */
export interface Mismatch extends Distance {
  /** What the place is part of: one component of an output in every lane, or one member of a buffer in every element. */
  readonly channel: string;
  describe(): MismatchText;
}

export interface MismatchText {
  /** The lane, where one is known. */
  readonly where?: string;
  readonly origin?: SourceLocation | undefined;
  readonly output: string;
  readonly before: string;
  readonly after: string;
}

function show(kind: Kind, bits: ConstValue | undefined): string {
  if (bits === undefined) return "undefined";
  const value = decode(kind, bits);
  if (typeof value === "bigint" || kind.base !== "float" || kind.bitSize === 64 || !Number.isFinite(value))
    return `${value}`;
  const digits = [1, 2, 3, 4, 5, 6, 7, 8].find((n) => Math.fround(Number(value.toPrecision(n))) === value) ?? 9;
  return Object.is(value, -0) ? "-0" : `${Number(value.toPrecision(digits))}`;
}

function outputName(family: string, offset: number, { bytes }: Kind): string {
  const component = "xyzw"[(offset % SLOT_BYTES) / Math.max(bytes, 4)];
  return `output ${slotKey(family, Math.floor(offset / SLOT_BYTES))}.${component}`;
}

function rowName({ launch }: Execution, row: number): string {
  const owner = Math.floor(row / launch.rows);
  const lane = launch.cooperative
    ? `${launch.stage === "mesh" ? "workgroup" : "patch"} ${owner}`
    : launch.describe(owner);
  return launch.rows > 1 ? `${lane}, vertex ${row % launch.rows}` : lane;
}

/** A component of 16, 32 or 64 bits, from the words that hold it. */
function componentAt(
  offset: number,
  { bytes }: Kind,
  wordAt: (offset: number) => number | undefined,
): ConstValue | undefined {
  const [low, high] = [wordAt(offset & ~3), bytes === 8 ? wordAt(offset + 4) : 0];
  if (low === undefined || high === undefined) return undefined;
  if (bytes === 8) return (BigInt(high) << 32n) | BigInt(low);
  return bytes === 2 ? (low >>> (8 * (offset & 2))) & 0xffff : low;
}

type SeenWords = readonly Map<string, number | undefined>[];

type Place = () => [where: string | undefined, output: string, origin: SourceLocation | undefined];

export class Comparison {
  /** How many components the first run defines. */
  defined = 0;
  /** Whether it also writes one that is undefined. */
  writesUndefined = false;
  /** The first shader of the stage that is being compared, whose float controls count. */
  private shader!: Shader;
  readonly mismatches: Mismatch[] = [];

  /** Each side is one stage's run, or a producer's and its consumer's. */
  constructor(
    first: readonly Execution[],
    second: readonly Execution[],
    private readonly exact: boolean,
  ) {
    for (const [i, a] of first.entries()) {
      const stage = first.length > 1 ? `${a.launch.stage} ` : "";
      this.shader = a.program.shader;
      this.discards(a, second[i]);
      this.events([a, second[i]], a.events, second[i].events);
      this.events([a, second[i]], a.groupEvents, second[i].groupEvents);
      this.outputs(a, second[i], stage, i < first.length - 1 ? keptSlots(a) : undefined);
      this.newOutputs(a, second[i], stage);
    }
    this.buffers(first[0], second[0]);
    this.images(first[0], second[0]);
  }

  private differ(channel: string, place: Place, before: string, after: string): void {
    const describe = (): MismatchText => {
      const [where, output, origin] = place();
      return { where, origin, output, before, after };
    };
    this.mismatches.push({ channel, ...UNLIKE, describe });
  }

  /** For components that are known to differ, of which the first is defined. */
  private measure(channel: string, kind: Kind, a: ConstValue, b: ConstValue | undefined, place: Place): void {
    const distance = b === undefined ? UNLIKE : distanceOf(a, b, kind, this.shader, this.exact);
    const { error } = distance;
    const describe = (): MismatchText => {
      const [where, output, origin] = place();
      const [before, after] = [a, b].map((bits) => show(kind, bits) + (error ? "" : ` (0x${bits!.toString(16)})`));
      return { where, origin, output, before, after };
    };
    this.mismatches.push({ channel, ...distance, describe });
  }

  private discards(a: Execution, b: Execution): void {
    this.defined += a.discarded.size;
    for (const invocation of new Set([...a.discarded.keys(), ...b.discarded.keys()])) {
      const [before, after] = [a, b].map(({ discarded }) => (discarded.has(invocation) ? "discarded" : "kept"));
      if (before !== after)
        this.differ(
          "discard",
          () => [
            a.launch.describe(invocation),
            "the fragment",
            a.discarded.get(invocation) ?? b.discarded.get(invocation),
          ],
          before,
          after,
        );
    }
  }

  /**
   * Compares what the shaders that an event runs could read. `seen` holds the words of each version so far, and one that
   * only the other has stored to is as it was at the start.
   */
  private stores(runs: readonly Execution[], invocation: number, pair: readonly Event[], seen: SeenWords): void {
    const [{ scene, launch }] = runs;
    const [{ name, origin }] = pair;
    const idOf = ({ space, key, offset }: StoredWord): string => `${space} ${key} ${offset}`;
    const words = new Map<string, StoredWord>();
    for (const [side, { stores = [] }] of pair.entries()) {
      for (const word of stores) {
        seen[side].set(idOf(word), word.bits);
        words.set(idOf(word), word);
      }
    }
    for (const word of words.values()) {
      const { space, key } = word;
      const image = space === "images" ? (runs[0].images.get(key) ?? runs[1].images.get(key))!.untouched() : undefined;
      const memory = image?.memory ?? scene.buffer(key);
      const leaf = image ? undefined : scene.buffers.leafAt(key, word.offset);
      // A float needs its own size to be judged with a tolerance, and anything else can be taken by words.
      const declared = (image ?? leaf)?.kind ?? U32;
      const kind = declared.base === "float" || declared.bitSize === 32 ? declared : U32;
      for (let offset = word.offset & -kind.bytes; offset < word.offset + 4; offset += kind.bytes) {
        const [mine, theirs] = seen.map((own) =>
          componentAt(offset, kind, (at) => {
            const id = idOf({ ...word, offset: at });
            return own.has(id) ? own.get(id) : (memory.read(at, U32) as number | undefined);
          }),
        );
        if (mine === undefined || mine === theirs) continue;
        this.measure(`${name} ${memory.name}${leaf?.path ?? ""}`, kind, mine, theirs, () => [
          launch.describe(invocation),
          `at ${name}, byte ${offset} of ${memory.name}`,
          origin,
        ]);
      }
    }
  }

  private events(runs: readonly Execution[], first: Map<number, Event[]>, second: Map<number, Event[]>): void {
    const [{ launch }] = runs;
    const title = (event: Event | undefined): string =>
      !event
        ? "nothing"
        : event.name +
          (event.text === undefined ? "" : ` ${quote(event.text)}`) +
          (event.stream ? ` on stream ${event.stream}` : "");
    for (const invocation of new Set([...first.keys(), ...second.keys()])) {
      const [mine, theirs] = [first.get(invocation) ?? [], second.get(invocation) ?? []];
      const seen: SeenWords = [new Map(), new Map()];
      for (let i = 0; i < Math.max(mine.length, theirs.length); i++) {
        const [a, b]: (Event | undefined)[] = [mine[i], theirs[i]];
        this.defined += a ? 1 : 0;
        if (!a || !b || title(a) !== title(b) || a.text !== b.text) {
          this.differ(
            "events",
            () => [launch.describe(invocation), `side effect ${i}`, (a ?? b)?.origin],
            title(a),
            title(b),
          );
          break;
        }
        if (a.stores) this.stores(runs, invocation, [a, b], seen);
        for (const [c, { kind, bits }] of a.cells.entries()) {
          const other = b.cells[c]?.kind.bitSize === kind.bitSize ? b.cells[c].bits : undefined;
          if (bits === undefined || bits === other) continue;
          this.measure(`${title(a)} ${c}`, kind, bits, other, () => [
            launch.describe(invocation),
            `value ${c} of ${title(a)}`,
            a.origin,
          ]);
        }
      }
    }
  }

  private outputs(
    a: Execution,
    b: Execution,
    stage: string,
    kept: ((family: string, offset: number) => boolean) | undefined,
  ): void {
    const { launch } = a;
    for (const [family, mine] of a.outputs) {
      const theirs = b.outputs.get(family);
      for (let row = 0; row < mine.rows; row++) {
        for (let offset = 0; offset < mine.rowSize; offset += 4) {
          const kind = mine.kindAt(row, offset);
          const bits = kind && mine.read(row, offset, kind);
          if (kind && bits === undefined) this.writesUndefined = true;
          if (bits === undefined || (kept && !kept(family, offset))) continue;
          const owner = Math.floor(row / launch.rows);
          const element = row % launch.rows;
          const other =
            element < b.launch.rows ? theirs?.read(owner * b.launch.rows + element, offset, kind!) : undefined;
          this.defined++;
          if (bits === other) continue;
          const output = stage + outputName(family, offset, kind!);
          this.measure(output, kind!, bits, other, () => [rowName(a, row), output, mine.originAt(row, offset)]);
        }
      }
    }
  }

  /** Finds where only the second run writes an output that means something when it is left unwritten. */
  private newOutputs(a: Execution, b: Execution, stage: string): void {
    const { rows } = b.launch;
    for (const [family, theirs] of b.outputs) {
      const mine = a.outputs.get(family);
      for (let row = 0; isOptionalOutput(family) && row < theirs.rows; row++) {
        const ownRow = Math.floor(row / rows) * a.launch.rows + (row % rows);
        for (let offset = 0; offset < theirs.rowSize; offset += 4) {
          const kind = theirs.kindAt(row, offset);
          if (!kind || (row % rows < a.launch.rows && mine?.kindAt(ownRow, offset))) continue;
          const output = stage + outputName(family, offset, kind);
          this.differ(
            output,
            () => [rowName(b, row), output, theirs.originAt(row, offset)],
            "unwritten",
            show(kind, theirs.read(row, offset, kind)),
          );
        }
      }
    }
  }

  /** Compares wherever either run stored. `partAt` gives the channel of a byte, and the component there if it is declared. */
  private memory(
    a: Memory,
    b: Memory,
    partAt: (offset: number) => { channel: string; kind?: Kind; offset?: number },
    name: (offset: number) => string,
  ): void {
    if (!a.changed && !b.changed) return;
    for (let start = 0; start < a.size; start++) {
      if (!(a.stored[start] || b.stored[start])) continue;
      const [mine, theirs]: (Kind | undefined)[] = [KINDS[a.stored[start] - 1], KINDS[b.stored[start] - 1]];
      const stored = mine && (!theirs || mine.bytes >= theirs.bytes) ? mine : theirs!;
      const read = (memory: Memory, at: number, kind: Kind): ConstValue | undefined =>
        at + kind.bytes <= memory.size ? memory.read(at, kind) : undefined;
      const whole = read(a, start, stored);
      if (whole !== undefined && mine) this.defined++;
      else if (mine) this.writesUndefined = true;
      if (whole === undefined || whole === read(b, start, stored)) continue;
      // A store may be wider than the components that are declared there.
      for (let at = start; at < start + stored.bytes; ) {
        const part = partAt(at);
        const kind = part.kind ?? stored;
        const offset = part.offset ?? at;
        const [bits, other] = [read(a, offset, kind), read(b, offset, kind)];
        const writer = a.writers?.get(offset) ?? b.writers?.get(offset);
        if (bits !== undefined && bits !== other)
          this.measure(part.channel, kind, bits, other, () => [writer?.lane, name(offset), writer?.origin]);
        at = offset + kind.bytes;
      }
    }
  }

  private buffers(a: Execution, b: Execution): void {
    for (const key of new Set([...a.buffers.keys(), ...b.buffers.keys()])) {
      const [mine, theirs] = [a.buffers.get(key), b.buffers.get(key)];
      if (!mine?.changed && !theirs?.changed) continue;
      const isPayload = key.startsWith(`${PAYLOAD}[`);
      if (isPayload && !mine) continue;
      const partAt = (offset: number): { channel: string; kind?: Kind; offset?: number } => {
        const leaf = a.scene.buffers.leafAt(key, offset);
        return { ...leaf, channel: `buffer ${key}${leaf?.path ?? ""}` };
      };
      const memory = a.buffer(key);
      this.memory(memory, b.buffer(key), partAt, (offset) => `byte ${offset} of ${memory.name}`);
    }
  }

  private images(a: Execution, b: Execution): void {
    for (const key of new Set([...a.images.keys(), ...b.images.keys()])) {
      const [mine, theirs] = [a.images.get(key), b.images.get(key)];
      const storage = (mine ?? theirs)!;
      const channelAt = (offset: number): string => "rgba"[(offset % TEXEL_BYTES) >> 2];
      const name = (offset: number): string => {
        const { x, y, z } = storage.addressOf(offset);
        return `channel ${channelAt(offset)} of texel (${x}, ${y}, ${z}) of image ${key}`;
      };
      const partAt = (offset: number): { channel: string; kind: Kind } => ({
        channel: `image ${key}${channelAt(offset)}`,
        kind: storage.kind,
      });
      this.memory((mine ?? storage.untouched()).memory, (theirs ?? storage.untouched()).memory, partAt, name);
    }
  }
}

/** The outputs of a producer that matter though its consumer may not read them: built-ins and transform feedback. */
function keptSlots({ program }: Execution): (family: string, offset: number) => boolean {
  const { variables, stage } = program.shader;
  const ranges = variables.flatMap((variable) => {
    const { mode, location, type, alwaysActive, xfbBuffer, component } = variable;
    if (mode !== "shader_out" || !location || !(alwaysActive || xfbBuffer !== undefined)) return [];
    const own = type.kind === "array" && isArrayedIo(variable, stage) ? type.element : type;
    const { family, offset } = slotAddress(location, component);
    const offsets = new Set<number>();
    program.layout(mode).forEachComponent(own, offset, (at) => offsets.add(at));
    return [{ family, offsets }];
  });
  return (family, offset) =>
    isBuiltIn(family) || ranges.some((range) => range.family === family && range.offsets.has(offset));
}
