import { checkOptionRules, NirError, type Shader } from "@nir/core";
import { RENDER_TARGET_RULE, type RenderTarget } from "../render-target.js";
import { checkCore } from "../require-core.js";

export interface WriteGlslOptions {
  /**
   * Adjusts coordinates so that WebGL draws what WebGPU would, on a `"canvas"`, which is the default, or into a `"texture"`.
   * `"none"` is for a shader that already follows OpenGL's conventions.
   */
  readonly renderTarget?: RenderTarget | undefined;
  /** Negate the Y of a vertex shader's position, since Vulkan's points down. Default `false`. */
  readonly flipY?: boolean | undefined;
  /**
   * For a shader that was written for WebGL: attributes, varyings, blocks and samplers keep their names and types, so that
   * stages link by name and the application that drew the source can draw the output. Default `false`.
   */
  readonly keepInterface?: boolean | undefined;
  /** Short names, but for those that the reflection has, and no spare white space. Default `false`. */
  readonly minify?: boolean | undefined;
  /** With `"float-controls"`, a shader that has some is written with a warning, rather than refused. */
  readonly acceptLoss?: readonly string[] | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
}

/** The options of one stage, with what linking decides for it. */
export interface Settings extends WriteGlslOptions {
  /** The varyings keep their names, rather than being named by location. */
  readonly varyingsByName: boolean;
}

export function checkRequest(shader: Shader, options: WriteGlslOptions): void {
  if (Array.isArray(shader)) throw new NirError("usage", "GLSL has one entry point to a file, so give one shader");
  checkCore(shader);
  checkOptionRules(options, {
    renderTarget: RENDER_TARGET_RULE,
    flipY: "boolean",
    keepInterface: "boolean",
    minify: "boolean",
    acceptLoss: ["an array", Array.isArray],
    onWarning: "function",
  });
}
