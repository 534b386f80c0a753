export type { GlslStage } from "./language/dialect.js";
export { glslLimits } from "./limits.js";
export { GlslError } from "./preprocess/report.js";
export { withGlslNames } from "./read/interface/names.js";
export type { RenderTarget } from "./read/module.js";
export {
  type GlslModule,
  type GlslReader,
  type GlslSource,
  leanGlslReader,
  type ReadGlslOptions,
  readGlsl,
  readGlslProgram,
} from "./read/read-glsl.js";
