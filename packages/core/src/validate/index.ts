import { NirError } from "../errors.js";
import type { Shader } from "../ir/shader.js";

export function validate(_shader: Shader): void {
  throw new NirError("unsupported", "validation is not written yet");
}
