import { NirError, usageError } from "../errors.js";
import type { Shader } from "../ir/shader.js";
import { checkOptionRules, type OptionRules } from "../options.js";
import { print } from "../text/print/shader.js";
import { validate } from "../validate/index.js";
import { requireCore } from "../version.js";
import { type PassDescriptor, resolveOptions } from "./descriptor.js";
import { missingState, type PassContract, requireStates } from "./states.js";

/** One run of a pass. */
export interface PassEvent {
  readonly name: string;
  /** One shader, or the producer and the consumer. */
  readonly shaders: readonly Shader[];
  readonly changed: boolean;
  /** 0 unless the runner has `time`. */
  readonly milliseconds: number;
}

/** All the runs of one pass. */
export interface PassTiming {
  runs: number;
  /** The runs that changed something. */
  changes: number;
  milliseconds: number;
}

export interface PassRunnerOptions {
  /** After every pass, validate and see that it established what it declares, and blame the pass for a fault. */
  readonly validate?: boolean;
  /** Fill in `timings`. */
  readonly time?: boolean;
  /** Print the shader after the passes with these names, or with `"all"` after each that changes it. */
  readonly dump?: { readonly after: readonly string[] | "all"; write(pass: string, text: string): void };
  beforePass?(name: string, shaders: readonly Shader[]): void;
  afterPass?(event: PassEvent): void;
}

const RULES: OptionRules<PassRunnerOptions> = {
  validate: "boolean",
  time: "boolean",
  dump: "object",
  beforePass: "function",
  afterPass: "function",
};

function blame(name: string, what: string, cause: unknown): NirError {
  const detail = cause instanceof Error ? cause.message : String(cause);
  return new NirError("internal", `the pass ${name} ${what}: ${detail}`, {}, { cause });
}

function failure(name: string, error: unknown): unknown {
  // By name, since the error may come from a second copy of core and say just that.
  return (error as Error | undefined)?.name === "NirError" ? error : blame(name, "failed", error);
}

/** Whether a pass changed anything, from what it returned. An async one would go on after its shader was written. */
function progress(name: string, result: unknown): boolean {
  if (result instanceof Promise) throw usageError(`the pass ${name} is async, which a pass cannot be`);
  return Boolean(result);
}

function admit(pass: PassContract, shader: Shader): void {
  requireCore(shader, pass.name);
  requireStates(pass, shader);
}

/** Runs passes with their options and needs checked, and owns validation, timing and dumps, so that no pass or pipeline has to. */
export class PassRunner {
  /** By pass name, in the order of first runs. */
  readonly timings = new Map<string, PassTiming>();

  private readonly isWatched: boolean;

  constructor(private readonly options: PassRunnerOptions = {}) {
    checkOptionRules(options, RULES);
    this.isWatched = Boolean(
      options.validate || options.time || options.dump || options.beforePass || options.afterPass,
    );
  }

  /** Runs a pass on a shader, and returns whether it changed anything. */
  run<Options extends object>(pass: PassDescriptor<Options>, shader: Shader, options?: Options): boolean {
    if (!pass.run) throw usageError(`${pass.name} works on two stages together, so it needs a link`);
    const resolved = resolveOptions(pass, options) as Options;
    if (this.isWatched) return this.observe(pass, [shader], () => pass.run!(shader, resolved));
    admit(pass, shader);
    try {
      return progress(pass.name, pass.run(shader, resolved));
    } catch (error) {
      throw failure(pass.name, error);
    }
  }

  /** Runs a pass on two stages: together if it can, and else on each. */
  link<Options extends object>(
    pass: PassDescriptor<Options>,
    producer: Shader,
    consumer: Shader,
    options?: Options,
  ): boolean {
    if (!pass.link) return [producer, consumer].filter((shader) => this.run(pass, shader, options)).length > 0;
    const resolved = resolveOptions(pass, options) as Options;
    return this.observe(pass, [producer, consumer], () => pass.link!(producer, consumer, resolved));
  }

  private observe(pass: PassContract, shaders: readonly Shader[], body: () => boolean): boolean {
    const { options } = this;
    const { name } = pass;
    for (const shader of shaders) admit(pass, shader);
    options.beforePass?.(name, shaders);
    const start = options.time ? performance.now() : 0;
    let changed: boolean;
    try {
      changed = progress(name, body());
    } catch (error) {
      throw failure(name, error);
    }
    const milliseconds = options.time ? performance.now() - start : 0;
    if (options.time) this.record(name, changed, milliseconds);
    if (options.dump || options.validate) for (const shader of shaders) this.inspect(pass, shader, changed);
    options.afterPass?.({ name, shaders, changed, milliseconds });
    return changed;
  }

  private record(name: string, changed: boolean, milliseconds: number): void {
    const timing = this.timings.get(name) ?? { runs: 0, changes: 0, milliseconds: 0 };
    timing.runs++;
    timing.changes += Number(changed);
    timing.milliseconds += milliseconds;
    this.timings.set(name, timing);
  }

  private inspect(pass: PassContract, shader: Shader, changed: boolean): void {
    const { name, establishes = [] } = pass;
    const { dump } = this.options;
    try {
      if (this.options.validate) validate(shader);
    } catch (error) {
      throw blame(name, "left invalid IR", error);
    }
    const missing = this.options.validate && missingState(pass, establishes, shader);
    if (missing)
      throw new NirError("internal", `the pass ${name} did not leave a shader ${missing.summary}, as it declares`);
    if (dump && (dump.after === "all" ? changed : dump.after.includes(name))) dump.write(name, print(shader));
  }
}
