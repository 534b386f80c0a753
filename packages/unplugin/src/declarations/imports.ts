// Finds a project's imports of shaders without a bundler, which also finds those that are only of types.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { splitId } from "../query.js";
import { withSlashes } from "../shader/files.js";

const SCRIPT = /(?<!\.d)\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/;
const COMMENT = /^[ \t]*(?:\/\/.*|\/\*[\s\S]*?\*\/)/gm;
const IMPORT = /\b(?:from|import|require)\s*(?:\(\s*)?(["'`])((?:(?!\1|\$\{).)+)\1/g;

/** The files of a project, without those that are installed or hidden. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isFile()) return [path];
    return entry.isDirectory() && !/^(?:\.|node_modules$)/.test(entry.name) ? filesUnder(path) : [];
  });
}

/** The ids of the shaders that the scripts among `files` import. `pattern` matches a shader's path. */
export function findImports(files: readonly string[], pattern: RegExp): string[] {
  const shaders = files.filter((file) => pattern.test(file));
  const candidates = (path: string, importer: string): string[] => {
    if (path.startsWith(".")) return [resolve(dirname(importer), path)].filter((file) => existsSync(file));
    // Only the bundler knows what an alias such as "@/" stands for, so the rest of the path must tell.
    const end = path.replace(/^[^/]*/, "");
    return end ? shaders.filter((file) => withSlashes(file).endsWith(end)) : [];
  };
  const ids = files
    .filter((file) => SCRIPT.test(file))
    .flatMap((script) =>
      [...readFileSync(script, "utf8").replace(COMMENT, "").matchAll(IMPORT)]
        .filter(([, , specifier]) => pattern.test(specifier))
        .flatMap(([, , specifier]) => {
          const [path] = splitId(specifier, pattern);
          return candidates(path, script).map((file) => file + specifier.slice(path.length));
        }),
    );
  return [...new Set(ids)].sort();
}
