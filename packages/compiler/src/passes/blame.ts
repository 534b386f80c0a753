// Says which pass is at fault when the passes leave a shader that the chosen format cannot hold.
import { NirError, type Shader } from "@nir/core";
import type { CompileOptions } from "../options.js";
import { findPass } from "./registry.js";
import { requestedPasses } from "./requests.js";
import { runPasses } from "./run.js";

/** The refusal of a shader that could be written until one of the passes ran. */
export class UnwritableError extends NirError {
  constructor(
    private readonly refusal: NirError,
    /** The name of the pass or the pipeline. */
    readonly pass: string,
    /** Its place, from 0, among all that ran: `optimize`, the presets, and then `passes`. */
    readonly index: number,
    private readonly isLast: boolean,
  ) {
    const wayOut = `leave ${isLast ? "it" : "it and those after it"} out, or write NIR text`;
    const reason = `${refusal.reason}; the pass ${pass} made it so: ${wayOut}`;
    super(refusal.kind, reason, refusal.location, { cause: refusal });
  }

  override inFile(file: string): UnwritableError {
    return new UnwritableError(this.refusal.inFile(file), this.pass, this.index, this.isLast);
  }
}

function succeeds(job: () => unknown): boolean {
  try {
    job();
    return true;
  } catch (error) {
    if (error instanceof NirError) return false;
    throw error;
  }
}

/**
 * Makes a writer's refusal name the pass after which the shaders could never again be written, if there is one. It reads
 * and runs all once more, so that a shader which is not refused pays nothing.
 */
export function blamePass<Read extends { readonly shaders: readonly Shader[] }>(
  error: unknown,
  options: CompileOptions,
  read: (options: CompileOptions) => Read,
  write: (read: Read, options: CompileOptions) => unknown,
): unknown {
  if (!(error instanceof NirError) || error.kind !== "unsupported") return error;
  const passes = requestedPasses(options);
  // An outside pass may have effects of its own, so it is not run twice.
  if (!passes.length || passes.some(([pass]) => findPass(pass.name) !== pass)) return error;
  const quiet = { ...options, onWarning: undefined, onLine: undefined, runner: undefined };
  const again = read(quiet);
  runPasses(again.shaders, { ...quiet, optimize: false, preset: [], passes: [], removeUnused: false });
  let guilty = -1;
  for (const index of passes.keys()) {
    if (index > 0) runPasses(again.shaders, { passes: [passes[index - 1]] });
    if (succeeds(() => write(again, quiet))) guilty = index;
  }
  return guilty < 0 ? error : new UnwritableError(error, passes[guilty][0].name, guilty, guilty === passes.length - 1);
}
