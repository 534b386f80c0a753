export { SourceError } from "@nir/front";
export type { Diagnostic } from "@nir/source";
export { type CompileResult, checkCompileOptions, compile } from "./compile.js";
export { type GlslProgram, type GlslToWgslOptions, type GlslToWgslResult, glslToWgsl } from "./glsl-to-wgsl.js";
export type { ShaderInput } from "./input/bytes.js";
export { detectFormat, type InputFormat } from "./input/identify.js";
export { type SourceLanguage, stageOfName } from "./input/languages.js";
export { readShaders, readStages } from "./input/read.js";
export { checkInputSize } from "./input/size.js";
export { type LinkOptions, type LinkResult, link, pairStages } from "./link.js";
export { type OptimizeSpirvOptions, type OptimizeSpirvResult, optimizeSpirv } from "./optimize-spirv.js";
export type {
  CompileOptions,
  OutputFormat,
  PassOptions,
  PassRequest,
  Preset,
  ReadOptions,
  SpecSetting,
  WarningOptions,
  WriteOptions,
} from "./options.js";
export { UnwritableError } from "./passes/blame.js";
export { findPass, listPasses } from "./passes/registry.js";
export { type ResolvedPass, resolvePass, startsWithPipeline } from "./passes/requests.js";
export { runLinkedPasses, runPasses } from "./passes/run.js";
export { type MinifyOptions, minify, type ReflectOptions, reflect } from "./reflect.js";
export { type SpirvToWgslOptions, type SpirvToWgslResult, spirvToWgsl } from "./spirv-to-wgsl.js";
export { stableNumbers } from "./stable-numbers.js";
export { countSpirvInstructions, type ShaderStats, shaderStats } from "./stats.js";
export { type WgslToGlslOptions, type WgslToGlslResult, wgslToGlsl } from "./wgsl-to-glsl.js";
export { type ReflectionOf, type WriteResult, writeShaders } from "./write.js";
