import { NirError } from "../errors.js";
import type { Shader } from "../ir/shader.js";

export function print(_shader: Shader): string {
  throw new NirError("unsupported", "printing is not written yet");
}

export function parse(_text: string): Shader {
  throw new NirError("unsupported", "parsing is not written yet");
}
