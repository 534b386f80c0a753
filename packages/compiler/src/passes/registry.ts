import amdLowerTex from "@nir/amd-lower-tex";
import { backendPasses } from "@nir/backend";
import { type PassDescriptor, PassRunner, type Shader } from "@nir/core";
import { lowerPasses } from "@nir/lower";
import lowerIoArrays from "@nir/lower-io-arrays";
import { optPasses } from "@nir/opt";
import optIntrinsics from "@nir/opt-intrinsics";
import optPhiToBool from "@nir/opt-phi-to-bool";
import optTexSkipHelpers from "@nir/opt-tex-skip-helpers";
import { wgslPasses } from "@nir/wgsl";
import { amdPreset, amdPresetLinked, amdPresetOptions } from "../pipelines/amd.js";
import { optimizeInterface, optimizeLinked } from "../pipelines/link.js";
import { optimize } from "../pipelines/optimize.js";
import { scalarPreset, scalarPresetOptions } from "../pipelines/scalar.js";
import { optimizeSize, optimizeSizeTogether } from "../pipelines/size.js";

/** A sequence of passes under one name. Given a runner, it runs each of them through that. */
export interface Pipeline extends PassDescriptor {
  readonly pipeline: true;
  run(shader: Shader, options: object, runner?: PassRunner): boolean;
  link(producer: Shader, consumer: Shader, options: object, runner?: PassRunner): boolean;
  /** In place of `run` on each entry point of a module, where what is best for one depends on the others. */
  together?(shaders: readonly Shader[], runner: PassRunner): void;
}

function pipelines(): Pipeline[] {
  return [
    {
      name: "optimize",
      summary: "The target-neutral pipeline, which -O runs",
      options: {},
      pipeline: true,
      run: (shader, _, runner = new PassRunner()) => optimize(shader, runner),
      link: (producer, consumer, _, runner = new PassRunner()) => optimizeLinked(producer, consumer, runner),
    },
    {
      name: "optimize-size",
      summary: "The pipeline for the smallest output, which -Os runs",
      options: {},
      pipeline: true,
      run: (shader, _, runner = new PassRunner()) => optimizeSize(shader, runner),
      link: (producer, consumer, _, runner = new PassRunner()) =>
        optimizeLinked(producer, consumer, runner, optimizeSize),
      together: optimizeSizeTogether,
    },
    {
      name: "preset-amd",
      summary: "An AMD driver's pipeline, which --preset amd runs",
      options: amdPresetOptions,
      pipeline: true,
      run: (shader, options, runner = new PassRunner()) => amdPreset(shader, options, runner),
      link: (producer, consumer, options, runner = new PassRunner()) =>
        amdPresetLinked(producer, consumer, options, runner),
    },
    {
      name: "preset-scalar",
      summary: "The lowering for a plain scalar machine, which --preset scalar runs",
      options: scalarPresetOptions,
      pipeline: true,
      run: (shader, options, runner = new PassRunner()) => scalarPreset(shader, options, runner),
      link(producer, consumer, options, runner = new PassRunner()) {
        const linked = optimizeInterface(producer, consumer, runner);
        return [producer, consumer].filter((shader) => scalarPreset(shader, options, runner)).length > 0 || linked;
      },
    },
  ];
}

let all: readonly PassDescriptor[] | undefined;

/** Every pass that can be asked for by name: the pipelines, the five single passes, then the rest. */
export function listPasses(): readonly PassDescriptor[] {
  all ??= [
    ...pipelines(),
    ...[lowerIoArrays, optPhiToBool, optIntrinsics, amdLowerTex, optTexSkipHelpers],
    ...lowerPasses,
    ...optPasses,
    ...backendPasses,
    ...wgslPasses,
  ];
  return all;
}

/** The built-in pass or pipeline with this name, if there is one. */
export function findPass(name: string): PassDescriptor | undefined {
  return listPasses().find((pass) => pass.name === name);
}
