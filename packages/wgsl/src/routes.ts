// The steps that depend on where a shader can come from. A bundle holds only those of the routes that it takes.
import type { Shader } from "@nir/core";
import { expandGlslAlu, expandSpirvAlu, markDepthTextures, refuseOpaque } from "@nir/emit";
import { checkModes, type LossOptions } from "./losses.js";
import { lowerAluWith, lowerMissingAlu } from "./passes/alu.js";
import type { Assumptions } from "./passes/assumptions.js";
import { lowerOperations } from "./passes/operations.js";
import { lowerMissingOperations } from "./passes/rare.js";
import { inferDepthTextures } from "./passes/shared.js";
import { WGSL } from "./unsupported.js";

export type Step = (shader: Shader, options: LossOptions & Assumptions) => boolean;

export interface Route {
  readonly check?: typeof checkModes;
  readonly depthTextures: Step;
  readonly operations: Step;
  readonly alu: (shader: Shader) => boolean;
}

export const FROM_ANYWHERE: Route = {
  check(shader, options) {
    checkModes(shader, options);
    refuseOpaque(shader, WGSL);
  },
  depthTextures: inferDepthTextures,
  operations: lowerMissingOperations,
  alu: lowerMissingAlu,
};

export const FROM_SPIRV: Route = {
  check: checkModes,
  depthTextures: inferDepthTextures,
  operations: lowerOperations,
  alu: (shader) => lowerAluWith(shader, expandSpirvAlu),
};

/** The GLSL that is read has no float controls or reconvergence modes, and declares each texture once. */
export const FROM_GLSL: Route = {
  depthTextures: markDepthTextures,
  operations: lowerOperations,
  alu: (shader) => lowerAluWith(shader, expandGlslAlu),
};
