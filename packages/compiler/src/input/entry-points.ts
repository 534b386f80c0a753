import { NirError, type Shader, suggestion } from "@nir/core";

/** The entry points of some shaders, for a message. */
export function describeEntryPoints(shaders: readonly Shader[]): string {
  return shaders.map(({ entryPoint, stage }) => `${JSON.stringify(entryPoint.name)} (${stage})`).join(", ");
}

/** The shaders whose entry point has the name `entry`, which several stages may share; or all, with no name. */
export function selectEntry(shaders: readonly Shader[], entry: string | undefined): Shader[] {
  const chosen = shaders.filter(({ entryPoint }) => entry === undefined || entryPoint.name === entry);
  if (chosen.length > 0 || entry === undefined) return chosen;
  const names = shaders.map(({ entryPoint }) => entryPoint.name);
  const hint = suggestion(entry, names) || `; it has ${describeEntryPoints(shaders)}`;
  throw new NirError("usage", `the input has no entry point ${JSON.stringify(entry)}${hint}`);
}

/** Source text with no entry point is valid, but gives no shader. */
export function requireEntryPoint(shaders: readonly Shader[]): void {
  if (!shaders.length) throw new NirError("input", "the module has no entry point, so there is nothing to compile");
}

/** The shader to write in a language that has one entry point to a file. */
export function onlyEntryPoint(shaders: readonly Shader[]): Shader {
  if (shaders.length === 1) return shaders[0];
  const reason = `GLSL has one entry point to a file, so name one with the option entry: the input has ${describeEntryPoints(shaders)}`;
  throw new NirError("usage", reason);
}
