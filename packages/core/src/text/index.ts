import { NirError } from "../errors.js";
import type { Shader } from "../ir/shader.js";

export { type PrintOptions, print, type Subject } from "./print/shader.js";

export function parse(_text: string): Shader {
  throw new NirError("unsupported", "parsing is not written yet");
}
