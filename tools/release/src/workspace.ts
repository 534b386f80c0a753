import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The fields of a package.json that the tools read. */
export interface Manifest {
  name: string;
  version: string;
  license?: string;
  sideEffects?: boolean;
  files?: string[];
  keywords?: string[];
  engines?: Record<string, string>;
  scripts?: Record<string, string>;
  bin?: Record<string, string>;
  exports?: Record<string, string | { types: string; default: string }>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/** A package and the folder that holds it. */
export interface Package {
  readonly folder: string;
  readonly manifest: Manifest;
}

/** The top of this checkout. */
export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/** The package that all others build on. */
export const CORE = "@nir/core";

/** Reads the package in `folder`. */
export function readPackage(folder: string): Package {
  return { folder, manifest: JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) };
}

/** The packages directly under `parent`, by folder name; by default, those that we publish. */
export function findPackages(parent: string = join(ROOT, "packages")): Package[] {
  return readdirSync(parent)
    .sort()
    .filter((name) => existsSync(join(parent, name, "package.json")))
    .map((name) => readPackage(join(parent, name)));
}

/** Whether a package holds exactly one pass, which it declares with the keyword `nir-pass`. */
export function isPass({ manifest }: Package): boolean {
  return manifest.keywords?.includes("nir-pass") ?? false;
}

/** Whether a package works with files and processes. Only such a host may use Node and third-party libraries. */
export function isHost({ manifest }: Package): boolean {
  return manifest.bin !== undefined || (manifest.keywords?.includes("unplugin") ?? false);
}

/** The base names of a library's entry points: `index` is built from `src/index.ts` into `dist/index.js`. */
export function entryPoints({ manifest }: Package): string[] {
  return Object.entries(manifest.exports ?? {})
    .filter(([, target]) => typeof target !== "string")
    .map(([subpath]) => (subpath === "." ? "index" : subpath.slice("./".length)));
}

/** The files under `folder` whose names match, leaving out installed, built and hidden folders. */
export function filesUnder(folder: string, pattern: RegExp): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return pattern.test(entry.name) ? [path] : [];
    return /^(node_modules$|dist$|\.)/.test(entry.name) ? [] : filesUnder(path, pattern);
  });
}

function withoutComments(source: string): string {
  return source.replace(/^\s*\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, "");
}

/** The module specifiers in formatted source: static, dynamic and type-only imports, and re-exports. */
export function importsOf(source: string): string[] {
  const pattern =
    /^(?:import|export)\b[\w\s{},*$]*?\bfrom\s*["']([^"']+)|^import\s*["']([^"']+)|(?<![.\w])import\(["']([^"']+)/gm;
  return [...withoutComments(source).matchAll(pattern)].map((match) => match[1] ?? match[2] ?? match[3]);
}

/** Those of `importsOf` that are loaded before the module runs: all but `import type`, `export type` and `import()`. */
export function runTimeImportsOf(source: string): string[] {
  const pattern = /^(?:import|export)\b(?! type\b)[\w\s{},*$]*?\bfrom\s*["']([^"']+)|^import\s*["']([^"']+)/gm;
  return [...withoutComments(source).matchAll(pattern)].map((match) => match[1] ?? match[2]);
}
