export { type CheckOptions, check, type Subject } from "./check/check.js";
export { checkPasses, type PassCheckOptions, type Transform } from "./check/passes.js";
export type { CheckResult, Coverage, Difference, UnreachedCode } from "./check/result.js";
export type { Doubt } from "./check/trial.js";
export type {
  BufferInput,
  BufferPart,
  FilledTextureInput,
  Inputs,
  NumberInput,
  PlaneInput,
  SamplerInput,
  TextureInput,
  VaryingInput,
} from "./inputs/format.js";
export { formatJson, parseInputs } from "./inputs/json.js";
export { ShaderFault } from "./machine/fault.js";
export type {
  Hardware,
  IntrinsicBehaviour,
  IntrinsicCall,
  LaneValue,
  Observation,
  RunOptions,
} from "./machine/options.js";
export type { BufferResult, EventResult, ImageResult, ResultNumber, RunResult } from "./results.js";
export { type Picture, render, run, runLinked } from "./run.js";
