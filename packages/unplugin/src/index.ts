import { resolve } from "node:path";
import { filesUnder, findImports } from "./declarations/imports.js";
import { Loader } from "./loader.js";
import type { Options } from "./options.js";
import { parseRequest } from "./query.js";
import { ShaderError } from "./shader/errors.js";

export type { GlslReflection } from "@nir/glsl";
export type { Reflection, SourceMap } from "@nir/source";
export type { Options, ShaderOptions } from "./options.js";
export { type Place, ShaderError } from "./shader/errors.js";

/**
 * Writes the type declarations of every shader that a script under `options.root` imports, with no bundler, removes those
 * that are left over, and gives the warnings. Give it the plugin's options. If shaders have faults, it declares the others and
 * throws a `ShaderError` for all.
 */
export function writeDeclarations(options: Options = {}): string[] {
  const loader = new Loader(options);
  const build = { root: process.cwd(), isProduction: false };
  const files = filesUnder(resolve(options.root ?? ""));
  const ids = findImports(files, loader.pattern).filter((id) => loader.takes(id));
  loader.declarations?.expect(
    ids.map((id) => parseRequest(id, loader.pattern)),
    files,
  );
  const results = ids.map((id) => loader.load(id, build));
  const errors = results.flatMap(({ error }) => error ?? []);
  if (errors.length === 0) return [...new Set(results.flatMap(({ warnings }) => warnings))];
  const messages = new Set(errors.map(({ message }) => message));
  throw new ShaderError([...messages].join("\n"), errors[0].loc, errors[0].lineText);
}
