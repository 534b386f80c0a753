export type { GlslStage } from "./language/dialect.js";
export { glslLimits } from "./limits.js";
export { GlslError } from "./preprocess/report.js";
export { withGlslNames } from "./read/interface/names.js";
export {
  type GlslModule,
  type GlslReader,
  type GlslSource,
  leanGlslReader,
  type ReadGlslOptions,
  readGlsl,
  readGlslProgram,
} from "./read/read-glsl.js";
export type { RenderTarget } from "./render-target.js";
export { type LinkedGlsl, type LinkGlslOptions, linkGlsl } from "./write/link.js";
export type { WriteGlslOptions } from "./write/options.js";
export type {
  GlslBlock,
  GlslLocated,
  GlslReflection,
  GlslResource,
  GlslTexture,
  GlslUniform,
} from "./write/reflection.js";
export type { GlslResult } from "./write/stage.js";
export { writeGlsl } from "./write/write-glsl.js";
export { writeGlslLean } from "./write/write-lean.js";
