import { dirname, isAbsolute, join, resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import {
  compile,
  detectFormat,
  type InputFormat,
  type OutputFormat,
  type ReadOptions,
  readShaders,
} from "@nir/compiler";
import { NirError } from "@nir/core";
import type { LoadOptions } from "../command-line/shared-options.js";
import { compileGlsl } from "./glslang.js";
import { inspect } from "./inputs.js";
import { displayName, readBytes } from "./read.js";

/** One input as the compiler takes it. */
export interface Source {
  readonly path: string;
  readonly content: Uint8Array | string;
  /** The format of the file, which stays GLSL when glslang has made SPIR-V of it. */
  readonly format: InputFormat | undefined;
  /** How to read it. */
  readonly options: ReadOptions;
}

/** What the compiler is given for a file: SPIR-V as it is, and all else as text, in the encoding that its mark names. */
function contentOf(bytes: Uint8Array): Uint8Array | string {
  return detectFormat(bytes.subarray(0, 4)) === "spirv" ? bytes : legacyHookDecode(bytes);
}

export function formatOf(path: string, bytes: Uint8Array): InputFormat | undefined {
  return detectFormat(contentOf(bytes), path);
}

/** The format that an input keeps when none is asked for. */
export function keptFormat(format: InputFormat | undefined): OutputFormat | undefined {
  return format === "glsl" ? "spirv" : format;
}

/** Looks for an included file beside the one that names it, and then in the folders of `-I`. */
function includeFrom(
  path: string,
  folders: readonly string[],
  onInclude: LoadOptions["onInclude"],
): (name: string, from: string | undefined) => { file: string; source: string } | undefined {
  return (name, from) => {
    const beside = dirname(from === undefined || from === displayName(path) ? path : from);
    const candidates = isAbsolute(name) ? [name] : [beside, ...folders].map((folder) => join(folder, name));
    const file = candidates.find((candidate) => {
      onInclude?.(candidate);
      return inspect(candidate)?.isFile();
    });
    return file === undefined ? undefined : { file, source: readText(file) };
  };
}

export function loadSource(path: string, given: LoadOptions, bytes: Uint8Array = readBytes(path)): Source {
  const { includeFolders = [], onInclude, targetEnv: _, ...shared } = given;
  const content = contentOf(bytes);
  const options = { ...shared, fileName: displayName(path), include: includeFrom(path, includeFolders, onInclude) };
  return { path, content, format: detectFormat(content, path), options };
}

/**
 * Looks for every file that a shader names in an `#include`, whatever the conditions around it. As glslang does, it looks
 * beside each file of the chain that led there.
 */
function lookForIncludes(path: string, { includeFolders = [], onInclude }: LoadOptions): void {
  const seen = new Set<string>();
  const visit = (file: string, text: string, outer: readonly string[]): void => {
    if (seen.has(resolve(file))) return;
    seen.add(resolve(file));
    const find = includeFrom(file, [...outer, ...includeFolders], onInclude);
    for (const [, name] of text.matchAll(/#[ \t]*include[ \t]*["<]([^">\r\n]+)/g)) {
      const found = find(name, undefined);
      if (found) visit(found.file, found.source, [dirname(file), ...outer]);
    }
  };
  visit(path, readText(path), []);
}

/** glslang lists the included files only when it succeeds, but a build must also learn when a faulty one is mended. */
function throughGlslang(path: string, given: LoadOptions, refusal: NirError, withLines?: boolean): Uint8Array {
  try {
    return compileGlsl(path, given, refusal, withLines);
  } catch (error) {
    if (error instanceof NirError && error.kind === "input") lookForIncludes(path, given);
    throw error;
  }
}

/** What glslang makes of GLSL that needs a stage or an extension which our reader lacks. Any other input is itself. */
function withFallback(source: Source, given: LoadOptions): Source {
  const { path, content, format, options } = source;
  try {
    if (format === "glsl") readShaders(content, { ...options, onWarning: undefined });
    return source;
  } catch (error) {
    if (!(error instanceof NirError) || error.kind !== "unsupported") return source;
    return { ...source, content: throughGlslang(path, given, error) };
  }
}

/** Runs a job that starts by reading its inputs, and again with glslang's help if it turns out to need that. */
export function withSources<Result>(
  sources: readonly Source[],
  options: LoadOptions,
  job: (sources: readonly Source[]) => Result,
): Result {
  try {
    return job(sources);
  } catch (error) {
    if (!(error instanceof NirError) || error.kind !== "unsupported") throw error;
    const helped = sources.map((source) => withFallback(source, options));
    if (helped.every((source, i) => source === sources[i])) throw error;
    return job(helped);
  }
}

/** What GLSL compiles to when nothing is run on it. */
export function plainSpirv({ path, content, options }: Source, given: LoadOptions): Uint8Array {
  try {
    return compile(content, { ...options, to: "spirv", onWarning: undefined }).output;
  } catch (error) {
    if (!(error instanceof NirError) || error.kind !== "unsupported") throw error;
    return throughGlslang(path, given, error, false);
  }
}

/** Whether to leave source locations out. glslang's have been asked for only so that errors can name them. */
export function stripsLocations({ format }: Source, to: OutputFormat | undefined, asked: boolean | undefined): boolean {
  return asked ?? (format === "glsl" && to === "spirv");
}

/** The text of a file in UTF-8, or in the UTF-16 that its byte-order mark names. */
export function readText(path: string): string {
  return legacyHookDecode(readBytes(path));
}
