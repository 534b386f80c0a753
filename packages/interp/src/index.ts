export { type CheckOptions, type CheckResult, check, type Difference, type Subject } from "./check/check.js";
export { checkPasses, type PassCheckOptions, type Transform } from "./check/passes.js";
export type { Doubt } from "./check/trial.js";
export type {
  BufferInput,
  BufferPart,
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
