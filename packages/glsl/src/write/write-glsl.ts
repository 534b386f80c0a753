import { clone, NirError, requireSlots, type Shader } from "@nir/core";
import { type LineOptions, traceLines, withoutLines } from "@nir/emit";
import { assignBufferLayouts, inlineFunctions } from "@nir/lower";
import { checkRequest, type Settings, type WriteGlslOptions } from "./options.js";
import { lowerForeign, refuseForeign } from "./passes/foreign.js";
import { fitInstructions, flatten, refuseStage } from "./prepare.js";
import { numberings } from "./reflection.js";
import { type GlslResult, type Prepared, writeStage } from "./stage.js";

/** One try at writing. Its warnings are given only if it is the last. */
export interface Attempt {
  readonly keepsCalls: boolean;
  readonly warnings: (() => void)[];
}

/** Tries a job with calls kept and, if that is refused, with all inlined: an offset or a level may be constant only at each call. */
export function preferCalls<Result>(shaders: readonly Shader[], job: (attempt: Attempt) => Result): Result {
  const run = (keepsCalls: boolean): Result => {
    const warnings: Attempt["warnings"] = [];
    const result = job({ keepsCalls, warnings });
    for (const warn of warnings) warn();
    return result;
  };
  try {
    return run(true);
  } catch (error) {
    const mayHelp =
      error instanceof NirError &&
      error.kind === "unsupported" &&
      shaders.some(({ functions }) => functions.length > 1);
    if (!mayHelp) throw error;
    return run(false);
  }
}

/** A copy of a shader that the writer can spell. */
export function prepareCopy(original: Shader, given: Settings, { keepsCalls, warnings }: Attempt): Prepared {
  const settings = { ...given, onWarning: (message: string) => void warnings.push(() => given.onWarning?.(message)) };
  requireSlots(original);
  refuseStage(original);
  refuseForeign(original, settings);
  const shader = clone(original);
  assignBufferLayouts(shader);
  if (!keepsCalls) inlineFunctions(shader);
  flatten(shader);
  lowerForeign(shader, settings);
  return { shader, settings, originalTypes: fitInstructions(shader) };
}

/**
 * Writes a vertex or a fragment shader as GLSL ES 3.00 for WebGL2, and leaves it as it was.
 * Throws an `unsupported` error, which starts with the feature, for what WebGL2 cannot do.
 */
export function writeGlsl(shader: Shader, options: WriteGlslOptions & LineOptions = {}): GlslResult {
  checkRequest(shader, withoutLines(options));
  const settings = { ...options, varyingsByName: !!options.keepInterface };
  return preferCalls([shader], (attempt) =>
    traceLines(options, (trace) =>
      writeStage(prepareCopy(shader, settings, attempt), numberings(shader.stage === "vertex"), trace),
    ),
  );
}
