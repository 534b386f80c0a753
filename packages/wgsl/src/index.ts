import { NirError, type PassDescriptor, type PassRunner, type Shader } from "@nir/core";

export interface WriteWgslOptions {
  readonly minify?: boolean;
  readonly flipY?: boolean;
  readonly bindingMap?: Readonly<Record<string, unknown>>;
  readonly runner?: PassRunner;
  onWarning?(message: string): void;
}

export type Reflection = object;

export const wgslPasses: readonly PassDescriptor[] = [];

export function writeWgsl(_: readonly Shader[], __?: WriteWgslOptions): { code: string; reflection: Reflection } {
  throw new NirError("unsupported", "WGSL output is not written yet");
}
