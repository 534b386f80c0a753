import { PassRunner, type Shader } from "@nir/core";
import { freezeSpecConstants, setSpecDefaults } from "@nir/lower";
import { removeUnused } from "@nir/opt";
import { checkOptionTypes, type PassOptions } from "../options.js";
import { keepTarget } from "../pipelines/scalar.js";
import { checkShader } from "../require-core.js";
import type { Pipeline } from "./registry.js";
import { type ResolvedPass, requestedPasses } from "./requests.js";
import { specialise } from "./specialise.js";

function runAll(
  shaders: readonly Shader[],
  options: PassOptions,
  run: (pass: ResolvedPass, runner: PassRunner) => void,
): void {
  checkOptionTypes(options);
  const passes = requestedPasses(options);
  for (const shader of shaders) checkShader(shader);
  specialise(shaders, { spec: options.specDefaults, onWarning: options.onWarning }, setSpecDefaults);
  specialise(shaders, options);
  if (options.freezeSpec) for (const shader of shaders) freezeSpecConstants(shader);
  const runner = options.runner ?? new PassRunner();
  for (const pass of passes) {
    run(pass, runner);
    // The scalar preset ends in that way itself, before it leaves SSA.
    if ("pipeline" in pass[0] && pass[0].name !== "preset-scalar")
      for (const shader of shaders) keepTarget(shader, runner);
  }
  if (options.removeUnused) for (const shader of shaders) removeUnused(shader);
}

/** The middle of `compile`: runs what `options` ask for on one shader or on each of several, in place. */
export function runPasses(target: Shader | readonly Shader[], options: PassOptions): void {
  const shaders: readonly Shader[] = Array.isArray(target) ? target : [target];
  runAll(shaders, options, ([pass, passOptions], runner) => {
    const together = "pipeline" in pass && (pass as Pipeline).together;
    if (together) return together(shaders, runner);
    for (const shader of shaders) {
      if ("pipeline" in pass) (pass as Pipeline).run(shader, passOptions, runner);
      else runner.run(pass, shader, passOptions);
    }
  });
}

/** The middle of `link`: as `runPasses`, but each pass that can works on the two stages together. */
export function runLinkedPasses(producer: Shader, consumer: Shader, options: PassOptions): void {
  runAll([producer, consumer], options, ([pass, passOptions], runner) => {
    if ("pipeline" in pass) (pass as Pipeline).link(producer, consumer, passOptions, runner);
    else runner.link(pass, producer, consumer, passOptions);
  });
}
