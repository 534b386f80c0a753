// Which calls stay calls.
import { type Instr, instrs, loopNesting, NirError, type Shader, type ShaderFunction } from "@nir/core";
import { fitCalls, varyingDescriptors } from "@nir/emit";
import { inlineFunctions } from "@nir/lower";
import { dependsOnOrder } from "./passes/ordering.js";
import type { WarningOptions } from "./unsupported.js";

export function isSubgroupOperation(instr: Instr): boolean {
  return instr.kind === "intrinsic" && instr.info.readsOtherLanes && !instr.info.derivative;
}

/** Whether a lane that was to end, but was only demoted, could show in a function: by looping, or in a subgroup. */
export function showsDemotion(fn: ShaderFunction): boolean {
  return loopNesting(fn).loops.length > 0 || instrs(fn).some(isSubgroupOperation);
}

/** Inlines the functions that WGSL cannot express or the passes cannot see through, or else all. */
export function settleCalls(shader: Shader, keepCalls: boolean): void {
  if (shader.functions.length === 1) return;
  // An index into descriptors may be constant at each call, and then needs neither a choice nor every element bound.
  if (!keepCalls || dependsOnOrder(shader) || varyingDescriptors(shader).length) inlineFunctions(shader);
  else {
    // Only the entry point can end a lane, by returning.
    const mustEnd = shader.functions.some(showsDemotion);
    const ends = (it: Instr): boolean => mustEnd && it.kind === "intrinsic" && it.info.discard === "terminate";
    // A quad's vote looks at the lanes that the shader started with.
    fitCalls(shader, (it) => ends(it) || it.op === "quad_vote_any" || it.op === "quad_vote_all");
  }
}

/** One try at writing shaders. */
export interface Attempt {
  readonly keepCalls: boolean;
  /** The warnings so far, which are given only if this is the last try. */
  readonly warnings: (() => void)[];
}

export function deferWarnings<Options extends WarningOptions>(options: Options, { warnings }: Attempt): Options {
  return { ...options, onWarning: (message: string) => warnings.push(() => options.onWarning?.(message)) };
}

/**
 * Tries a job with calls kept, and if that is refused, with all inlined. Much that WGSL wants to be constant or uniform,
 * such as a level of 0 or the way to a barrier, may be so only at each call.
 */
export function preferCalls<Result>(shaders: readonly Shader[], job: (attempt: Attempt) => Result): Result {
  let attempt: Attempt = { keepCalls: true, warnings: [] };
  try {
    return job(attempt);
  } catch (error) {
    const isRefusal = error instanceof NirError && error.kind === "unsupported";
    if (!isRefusal || shaders.every((shader) => shader.functions.length === 1)) throw error;
    attempt = { keepCalls: false, warnings: [] };
    return job(attempt);
  } finally {
    for (const warn of attempt.warnings) warn();
  }
}
