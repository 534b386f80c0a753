import { compile } from "@nir/compiler";
import type { Tolerance } from "../scene/compare.js";
import { createScene, otherSpecialization, type Results, type Scene, type Trial } from "../scene/scene.js";
import { NotRunnable } from "../scene/textures.js";
import type { Case } from "../sets/case.js";
import { includeFile } from "../sets/glsl.js";
import { type Reflection, reflect } from "../spirv/reflect.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { Device, Scope } from "../vulkan/device.js";
import { createPipeline, type Pipeline } from "../vulkan/pipeline.js";
import { runPipeline } from "../vulkan/run.js";
import { type Translation, translate } from "../webgpu/translation.js";
import type { Step } from "./finding.js";
import type { Level } from "./parts.js";

/** A trial of one entry point, with its inputs made. */
export interface Run {
  readonly trial: Trial;
  readonly scene: Scene;
}

/** Half a step of an 8-bit picture. */
const DEFAULT_TOLERANCE: Tolerance = { relative: 1 / 512, nonFinite: false };

let device: Device | undefined;

/** The device of this process: RADV without bounds checks, or lavapipe with them. */
export function sharedDevice(): Device {
  device ??= new Device(process.env.RADV_FORCE_FAMILY === undefined);
  return device;
}

function cached<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

/** A case, with what its checks share: our output, the scenes, and the pipelines compiled so far. */
export class Subject {
  readonly original: Uint8Array;
  /** What spirv-val has against the original. */
  readonly complaint: string | undefined;
  readonly tolerance: Tolerance;
  private reflected: Reflection | undefined;
  private planned: Run[] | undefined;
  private scope: Scope | undefined;
  private readonly outputs = new Map<Level, Uint8Array>();
  private readonly translations = new Map<Level, Translation>();
  private readonly pipelines = new Map<Uint8Array, Map<string, Pipeline>>();
  private readonly references = new Map<Scene, Results>();

  constructor(
    readonly info: Case,
    readonly announce: (step: Step) => void,
    private readonly unrunnable?: string,
  ) {
    const tools = spirvTools();
    this.original = info.preoptimized ? tools.optimize(info.module) : new Uint8Array(info.module);
    this.complaint = tools.validate(this.original);
    this.tolerance = info.tolerance ?? DEFAULT_TOLERANCE;
  }

  get reflection(): Reflection {
    this.reflected ??= reflect(this.original);
    return this.reflected;
  }

  /** The indices of the compute and fragment entry points. */
  get runnableEntries(): number[] {
    return this.reflection.entryPoints.flatMap(({ model }, i) =>
      model === "GLCompute" || model === "Fragment" ? [i] : [],
    );
  }

  /** Every trial of every entry point that can run. */
  get runs(): readonly Run[] {
    this.planned ??= this.runnableEntries.flatMap((entry) =>
      this.trials().map((trial) => ({ trial, scene: createScene(this.original, entry, trial) })),
    );
    return this.planned;
  }

  /** Our SPIR-V, after a plain round trip, `-O` or `-Os`. */
  ours(optimize: Level): Uint8Array {
    this.announce("ours");
    const { source } = this.info;
    const reading = source && { fileName: source.fileName, include: includeFile };
    return cached(
      this.outputs,
      optimize,
      () => compile(source?.glsl ?? this.original, { ...reading, optimize, to: "spirv" }).output,
    );
  }

  /** Our WGSL, likewise. */
  wgsl(optimize: Level): Translation {
    return cached(this.translations, optimize, () => translate(this.original, optimize, false, this.info.wgsl));
  }

  /** What the original gives on lavapipe. */
  reference(scene: Scene): Results {
    return cached(this.references, scene, () => this.runOnDriver(this.original, scene, "original"));
  }

  runOnDriver(module: Uint8Array, scene: Scene, step: Step): Results {
    if (this.unrunnable) throw new NotRunnable(this.unrunnable);
    this.announce(step);
    this.scope ??= new Scope(sharedDevice());
    const { scope } = this;
    const key = `${scene.entryPoint.model} ${scene.entryPoint.name} ${scene.frame} ${[...scene.specialization]}`;
    const pipelines = cached(this.pipelines, module, () => new Map<string, Pipeline>());
    const pipeline = cached(pipelines, key, () => createPipeline(scope, scene, module));
    const results = runPipeline(scope.device, pipeline, scene);
    this.announce("ours");
    return results;
  }

  close(): void {
    this.scope?.close();
  }

  private trials(): readonly Trial[] {
    if (this.info.trials) return this.info.trials;
    const trials: Trial[] = [{ seed: 0 }, { seed: 1 }, { seed: 2, mipmaps: true }, { seed: 3, mipmaps: true }];
    const specialization = otherSpecialization(this.reflection);
    return specialization.size > 0 ? [...trials, { seed: 4, specialization }] : trials;
  }
}
