import { type Diagnostic, nearestName } from "@nir/source";
import { Checker } from "./check/checker.js";
import { checkValue } from "./check/expressions.js";
import { checkModule } from "./check/module.js";
import { checkPipeline, type PipelineOptions } from "./check/pipeline.js";
import { extensionsOf } from "./extensions.js";
import { Reporter, STOP } from "./report.js";
import { parseModule } from "./syntax/module.js";
import type { WgslModule } from "./syntax/tree.js";

export interface WgslOptions extends PipelineOptions {
  /**
   * The only extensions that the module may use, named as in WGSL (`f16`) or as in WebGPU (`shader-f16`). For a
   * browser, that is `[...device.features, ...navigator.gpu.wgslLanguageFeatures]`. By default, all are allowed.
   */
  readonly features?: Iterable<string>;
  /** The name that diagnostics give the source. */
  readonly file?: string;
}

export interface CheckedWgsl {
  /** Undefined if any diagnostic is an error. */
  readonly module: WgslModule | undefined;
  /** In the order of the source. */
  readonly diagnostics: Diagnostic[];
}

const OPTIONS: readonly string[] = [
  "features",
  "file",
  "constants",
  "entryPoint",
  "limits",
] satisfies (keyof WgslOptions)[];

/** A misspelt option would skip its checks unseen. Others are let through, so that a pipeline's stage can serve as the options. */
function refuseMisspelt(options: WgslOptions): void {
  for (const name of Object.keys(options)) {
    const meant = !OPTIONS.includes(name) && nearestName(name, OPTIONS);
    if (meant) throw new TypeError(`there is no option "${name}"; did you mean "${meant}"?`);
  }
}

/** Validates WGSL, and gives its syntax tree with names resolved, types found and constants evaluated. */
export function checkWgsl(source: string, options: WgslOptions = {}): CheckedWgsl {
  if (typeof source !== "string") throw new TypeError("WGSL source must be a string; decode bytes with a TextDecoder");
  refuseMisspelt(options);
  const { features, file, constants, entryPoint, limits } = options;
  if (typeof features === "string") throw new TypeError('"features" must be a list of names, not one string');
  const reporter = new Reporter(source, file);
  let module: WgslModule | undefined;
  try {
    const parsed = parseModule(source, reporter);
    module = parsed && checkModule(new Checker(reporter, features && extensionsOf(features), checkValue), parsed);
    const makesPipeline = constants !== undefined || entryPoint !== undefined || limits !== undefined;
    if (module && makesPipeline && reporter.errors === 0) checkPipeline(reporter, module, options);
  } catch (thrown) {
    if (thrown !== STOP) throw thrown;
  }
  const diagnostics = reporter.diagnostics.sort((a, b) => a.offset - b.offset);
  return { module: reporter.errors === 0 ? module : undefined, diagnostics };
}

/** The errors and warnings that WGSL source has, in its order. It is valid if none is an error. */
export function validateWgsl(source: string, options?: WgslOptions): Diagnostic[] {
  return checkWgsl(source, options).diagnostics;
}
