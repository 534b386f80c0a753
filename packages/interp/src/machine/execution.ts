import type { ConstValue, SourceLocation } from "@nir/core";
import type { Scene } from "../inputs/scene.js";
import { type Kind, U32 } from "../memory/kinds.js";
import { Memory } from "../memory/memory.js";
import { ELEMENTS, PAYLOAD, type Resource } from "../memory/resources.js";
import { CALLING_STAGES, type StoredWord, StoreLog } from "../opaque/stores.js";
import { Launch } from "../stages/launch.js";
import { OutputRows } from "../stages/outputs.js";
import { Varyings } from "../stages/varyings.js";
import type { StorageImage } from "../texture/storage-image.js";
import { MemoryBudget, ShaderFault, Trap } from "./fault.js";
import { DEFAULT_MAX_STEPS } from "./options.js";
import type { Program } from "./program.js";
import { enter, resume } from "./scheduler.js";
import { ENDED, HELPER, LIVE, type Wave } from "./wave.js";

export interface Cell {
  readonly kind: Kind;
  readonly bits: ConstValue | undefined;
}

/** A side effect other than a write to memory. */
export interface Event {
  readonly name: string;
  readonly stream?: number;
  readonly text?: string;
  readonly cells: readonly Cell[];
  /** For one that runs other shaders, what the lane has stored since its last such event. */
  readonly stores?: readonly StoredWord[];
  /** Known in a run that tracks writers. */
  readonly origin?: SourceLocation | undefined;
}

export interface ExecutionOptions {
  /** The run of the stage before, which feeds this one and shares its buffers and images. */
  readonly producer?: Execution;
  /** Chooses the nudges of a program that has them. */
  readonly variation?: number;
  readonly maxSteps?: number;
  /** Fills in `Memory.writers`, which is slow, to say where a difference came from. */
  readonly tracksWriters?: boolean;
}

/** One run of a program on a scene, and afterwards what it left. */
export class Execution {
  readonly launch: Launch;
  readonly varyings: Varyings;
  readonly budget: MemoryBudget;
  readonly reverse: boolean;
  readonly variation: number;
  readonly tracksWriters: boolean;
  /** Whether stores must call `noteWriter`. */
  readonly notesWriters: boolean;
  /** Kept in the stages that can run other shaders. */
  readonly storeLog: StoreLog | undefined;
  readonly producer: Execution | undefined;
  /** Those that were reached, by key. A task's payload is among the buffers. */
  readonly buffers: Map<string, Memory>;
  readonly images: Map<string, StorageImage>;
  /** By family of slots. */
  readonly outputs = new Map<string, OutputRows>();
  /** By invocation; those of a whole workgroup, by its first. */
  readonly events = new Map<number, Event[]>();
  readonly groupEvents = new Map<number, Event[]>();
  /** The fragments that were live and were then discarded, each with `origin` as it was then. */
  readonly discarded = new Map<number, SourceLocation | undefined>();
  /** In a run that tracks writers, the source location of the step that is running. */
  origin: SourceLocation | undefined = undefined;
  /** The most steps that one group took. */
  peakSteps = 0;
  totalSteps = 0;
  private readonly maxSteps: number;
  private steps = 0;
  private group = 0;
  private readonly byHandle = new Map<number, Memory>();
  /** Memory that each group starts afresh. */
  private readonly transient = new Map<Resource, Memory>();
  private readonly boxIds = new Map<string, number>();
  private readonly boxes: (readonly [number, number])[] = [];

  constructor(
    readonly program: Program,
    readonly scene: Scene,
    options: ExecutionOptions = {},
  ) {
    this.launch = new Launch(program.shader, scene.inputs, program.spec, program.width);
    this.producer = options.producer;
    this.varyings = new Varyings(this.launch, this.producer ? undefined : scene.inputs.inputs, this.producer);
    this.budget = new MemoryBudget(program.budget.limit, program.budget.used);
    this.reverse = program.options.reverse ?? false;
    this.variation = options.variation ?? 0;
    this.tracksWriters = options.tracksWriters ?? false;
    this.storeLog = CALLING_STAGES.includes(program.shader.stage) ? new StoreLog(this) : undefined;
    this.notesWriters = this.tracksWriters || !!this.storeLog;
    this.maxSteps = options.maxSteps ?? program.options.maxSteps ?? DEFAULT_MAX_STEPS;
    this.buffers = this.producer?.buffers ?? new Map();
    this.images = this.producer?.images ?? new Map();
  }

  /** Runs every invocation. Throws a `ShaderFault` if one cannot go on. */
  run(): this {
    const { groups } = this.launch;
    for (let i = 0; i < groups; i++) this.runGroup(this.reverse ? groups - 1 - i : i);
    for (const rows of this.outputs.values()) for (const invocation of this.discarded.keys()) rows.clear(invocation);
    return this;
  }

  /** Subgroups take turns, each running until its next barrier. */
  private runGroup(group: number): void {
    const { program, launch } = this;
    const count = Math.ceil(launch.groupSize / program.width);
    this.group = group;
    this.steps = 0;
    for (const [resource, memory] of this.transient) this.reset(resource, memory);
    if (launch.stage === "task") this.byHandle.clear();
    let waiting: Wave[] = [];
    for (let i = 0; i < count; i++) {
      const wave = program.wave(waiting.length);
      this.start(wave, (this.reverse ? count - 1 - i : i) * program.width);
      if (!this.advance(wave)) waiting.push(wave);
    }
    while (waiting.length) waiting = waiting.filter((wave) => !this.advance(wave));
    this.peakSteps = Math.max(this.peakSteps, this.steps);
    this.totalSteps += this.steps;
  }

  private start(wave: Wave, firstLocal: number): void {
    const { launch, group } = this;
    wave.execution = this;
    wave.group = group;
    wave.firstLocal = firstLocal;
    wave.firstInvocation = group * launch.groupSize + firstLocal;
    wave.count = Math.min(wave.width, launch.groupSize - firstLocal, launch.invocations - wave.firstInvocation);
    for (let lane = 0; lane < wave.width; lane++) {
      const invocation = wave.firstInvocation + lane;
      const isHelper = launch.stage === "fragment" && !launch.isCovered(invocation);
      wave.lanes[lane] = lane;
      wave.status[lane] = lane >= wave.count ? ENDED : isHelper ? HELPER : LIVE;
      wave.rows[lane] = (launch.cooperative ? group : invocation) * launch.rows;
    }
    wave.frames.length = 0;
    enter(wave, this.program.routine(this.program.shader.entryPoint));
  }

  /** Returns whether the wave has ended, and then drops what it wrote that never leaves the shader. */
  private advance(wave: Wave): boolean {
    if (!resume(wave)) return false;
    const { stage, invocations } = this.launch;
    if (stage !== "geometry" && stage !== "fragment") return true;
    for (let lane = 0; lane < wave.width && wave.firstInvocation + lane < invocations; lane++) {
      if (stage === "fragment" && this.launch.isCovered(wave.firstInvocation + lane)) continue;
      for (const rows of this.outputs.values()) rows.clear(wave.rows[lane]);
    }
    return true;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps <= this.maxSteps) return;
    throw new ShaderFault("steps", `the shader did not finish within the budget of ${this.maxSteps} steps`);
  }

  noteWriter(memory: Memory, offset: number, { bytes }: Kind, wave: Wave, lane: number): void {
    this.storeLog?.note(wave.firstInvocation + lane, memory, offset, bytes);
    if (!this.tracksWriters) return;
    memory.writers ??= new Map();
    memory.writers.set(offset, { lane: this.launch.describe(wave.firstInvocation + lane), origin: this.origin });
  }

  record(invocation: number, given: Event): void {
    const event = this.origin ? { ...given, origin: this.origin } : given;
    this.budget.charge(64 + 32 * event.cells.length, "what the shader prints and emits");
    const events = this.events.get(invocation);
    if (events) events.push(event);
    else this.events.set(invocation, [event]);
  }

  /** A number that stands for a pointer, where a value has room for only one. */
  box(handle: number, offset: number): number {
    const key = `${handle} ${offset}`;
    if (!this.boxIds.has(key)) this.boxIds.set(key, this.boxes.push([handle, offset]) - 1);
    return this.boxIds.get(key)!;
  }

  unbox(id: number): readonly [handle: number, offset: number] | undefined {
    return this.boxes[id];
  }

  /** This run's copy of a buffer. */
  buffer(key: string): Memory {
    let memory = this.buffers.get(key);
    if (!memory) {
      const original = this.scene.buffer(key);
      this.charge(original.size, original.name);
      memory = original.fork();
      this.buffers.set(key, memory);
    }
    return memory;
  }

  atAddress(high: number, low: number): [Memory, number] {
    const [key, offset] = this.scene.locate(high, low);
    return [this.buffer(key), offset];
  }

  memory(handle: number): Memory {
    let memory = this.byHandle.get(handle);
    if (!memory) {
      const resource = this.program.resources.of(handle);
      const isBuffer = !resource || resource.space === "binding";
      memory = isBuffer ? this.buffer(this.program.resources.keyOf(handle)) : this.open(resource);
      this.byHandle.set(handle, memory);
    }
    return memory;
  }

  /** Where an access lands in memory that has a row for each lane, vertex or primitive. */
  rowOffset(wave: Wave, lane: number, handle: number, offset: number, extent: number): number {
    const { space, size } = this.program.resources.of(handle)!;
    const element = handle % ELEMENTS;
    if (offset + extent > size || element >= this.launch.rows)
      throw new Trap("out-of-bounds", lane, "an index is out of bounds");
    return (space === "scratch" ? wave.firstLocal + lane : wave.rows[lane] + element) * size + offset;
  }

  /** The rows of the outputs that hold vertices for the next stage. */
  vertexRows(): number[] {
    const { stage, rows, totalRows, groupSize } = this.launch;
    const counts = new Map<number, number>();
    if (stage === "geometry")
      for (const [owner, events] of this.events)
        counts.set(owner, events.filter((e) => e.name === "emit_vertex").length);
    for (const [owner, [{ cells }]] of this.groupEvents) counts.set(owner / groupSize, Number(cells[0].bits ?? 0));
    const all = Array.from({ length: totalRows }, (_, row) => row);
    if (stage !== "geometry" && stage !== "mesh") return all;
    return all.filter((row) => row % rows < (counts.get(Math.floor(row / rows)) ?? 0));
  }

  /** A memory takes three bytes for each of its own. */
  charge(size: number, what: string): void {
    this.budget.charge(size * 3, what);
  }

  private open(resource: Resource): Memory {
    const { space, name, size } = resource;
    const { launch } = this;
    if (space === "payload" && launch.stage !== "task")
      return this.buffers.get(`${PAYLOAD}[0]`) ?? this.buffer(PAYLOAD);
    if (space === "constant") return this.constantData();
    const existing = space === "output" ? this.outputs.get(name)?.memory : this.transient.get(resource);
    if (existing) return existing;
    const rows = space === "output" ? launch.totalRows : space === "scratch" ? launch.groupSize : 1;
    this.charge(rows * size, `the ${space} memory`);
    if (space === "output") return this.outputs.set(name, new OutputRows(rows, size)).get(name)!.memory;
    const memory = new Memory(`the ${space} memory`, rows * size);
    if (space === "payload") this.buffers.set(`${PAYLOAD}[${this.group}]`, memory);
    else this.transient.set(resource, memory);
    this.reset(resource, memory);
    return memory;
  }

  private constantData(): Memory {
    const { constantData = [] } = this.program.shader.info;
    this.charge(4 * constantData.length, "the constant data");
    const memory = new Memory("the constant data", 4 * constantData.length);
    for (const [i, word] of constantData.entries()) memory.writeWord(4 * i, U32, word);
    return memory;
  }

  private reset(resource: Resource, memory: Memory): void {
    memory.forget(0, memory.size);
    for (const { mode, type, initializer } of resource.initialised)
      this.program
        .layout(mode)
        .forEachComponent(type, 0, (at, kind, bits) => memory.write(at, kind, bits), initializer);
  }
}
