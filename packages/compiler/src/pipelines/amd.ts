import amdLowerTex, { type AmdLowerTexOptions } from "@nir/amd-lower-tex";
import {
  lowerRobustAccess,
  type OptionDescriptor,
  type PassDescriptor,
  type PassRunner,
  resolveOptions,
  type Shader,
} from "@nir/core";
import {
  lowerAlu,
  lowerContinueConstructs,
  lowerExplicitIo,
  lowerIo,
  lowerIoToColumns,
  lowerReturns,
  lowerSystemValues,
  lowerVarCopies,
} from "@nir/lower";
import lowerIoArrays from "@nir/lower-io-arrays";
import { optDce, optLoopUnroll, optSimplify } from "@nir/opt";
import optIntrinsics from "@nir/opt-intrinsics";
import optTexSkipHelpers from "@nir/opt-tex-skip-helpers";
import { optimizeInterface } from "./link.js";
import { generalForms, prepare, settle } from "./optimize.js";
import { Schedule, step } from "./schedule.js";

function presetDefault(name: string, option: OptionDescriptor): OptionDescriptor {
  if (option.type === "boolean") return { ...option, default: true };
  return name === "gfxLevel" ? { ...option, default: 10.3 } : option;
}

/** The options of the three passes that the preset configures, with every flag on and `gfxLevel` 10.3. */
export const amdPresetOptions: Readonly<Record<string, OptionDescriptor>> = /* @__PURE__ */ (() => {
  const all = Object.entries({ ...optIntrinsics.options, ...amdLowerTex.options, ...optTexSkipHelpers.options });
  return Object.fromEntries(all.map(([name, option]) => [name, presetDefault(name, option)]));
})();

/** An AMD driver's order: prepare, split I/O arrays, lower, optimise, lower textures, clean up, and skip helpers. */
export function amdPreset(shader: Shader, options: object, runner: PassRunner): boolean {
  const all = resolveOptions({ name: "the amd preset", options: amdPresetOptions }, options as Record<string, unknown>);
  const optionsOf = (pass: Pick<PassDescriptor, "options">): object =>
    Object.fromEntries(Object.keys(pass.options).map((name) => [name, all[name]]));
  const schedule = new Schedule(shader, runner);
  const simplify = step("opt-simplify", optSimplify);
  prepare(schedule);
  // No driver comes after this one, so it unrolls every marked loop that it can.
  const forms = { ...generalForms, unroll: step("opt-loop-unroll", optLoopUnroll) };
  // Indices that unrolling and folding make constant let more arrays be split.
  settle(schedule, forms);
  if (shader.info.robustAccess) schedule.run(step("lower-robust-access", lowerRobustAccess));
  schedule.run(step("lower-var-copies", lowerVarCopies));
  schedule.run(step("lower-io-to-columns", lowerIoToColumns));
  if (!shader.info.ioLowered) schedule.run(lowerIoArrays);
  schedule.run(step("lower-system-values", lowerSystemValues));
  schedule.run(step("lower-io", lowerIo));
  schedule.run(step("lower-explicit-io", lowerExplicitIo));
  schedule.run(step("lower-alu", lowerAlu));
  schedule.run(step("lower-returns", lowerReturns));
  schedule.run(step("lower-continue-constructs", lowerContinueConstructs));
  schedule.forget();
  settle(schedule, forms, optionsOf(optIntrinsics));
  schedule.run(amdLowerTex, optionsOf(amdLowerTex) as AmdLowerTexOptions);
  schedule.run(simplify);
  schedule.run(step("opt-dce", optDce));
  schedule.run(optTexSkipHelpers, optionsOf(optTexSkipHelpers));
  return schedule.changed;
}

/** The preset on two stages, after the interface between them has been optimised. */
export function amdPresetLinked(producer: Shader, consumer: Shader, options: object, runner: PassRunner): boolean {
  const linked = optimizeInterface(producer, consumer, runner);
  return [producer, consumer].filter((shader) => amdPreset(shader, options, runner)).length > 0 || linked;
}
