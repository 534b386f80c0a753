import { NirError, type Shader } from "@nir/core";
import { checkRequest, type WriteGlslOptions } from "./options.js";
import { fitInstructions, flatten, refuseStage } from "./prepare.js";
import { numberings } from "./reflection.js";
import { type GlslResult, writeStage } from "./stage.js";

/** `writeGlsl` for a smaller bundle, and for a shader that comes from `readWgsl` and is not needed afterwards. It edits the shader. */
export function writeGlslLean(shader: Shader, options: WriteGlslOptions = {}): GlslResult {
  checkRequest(shader, options);
  if (!shader.info.fromWgsl) throw new NirError("usage", "a shader that is not from readWgsl needs writeGlsl");
  refuseStage(shader);
  flatten(shader);
  const settings = { varyingsByName: !!options.keepInterface, ...options };
  return writeStage(
    { shader, settings, originalTypes: fitInstructions(shader) },
    numberings(shader.stage === "vertex"),
  );
}
