import { realpathSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { OutputFormat } from "@nir/compiler";
import { NirError } from "@nir/core";
import { displayName } from "./read.js";
import { errorCode } from "./system-error.js";
import { STANDARD_STREAM } from "./write.js";

const EXTENSIONS: Readonly<Record<OutputFormat, string>> = { nir: ".nir", spirv: ".spv", wgsl: ".wgsl", glsl: ".glsl" };

/** The formats that `--to` takes. */
export const FORMATS = Object.keys(EXTENSIONS) as OutputFormat[];

/** The format that the extension of `path` stands for, in any letter case. */
function formatOfPath(path: string): OutputFormat | undefined {
  const extension = extname(path).toLowerCase();
  return FORMATS.find((format) => EXTENSIONS[format] === extension);
}

/** The format that `-o FILE` asks for, or `undefined` if the name leaves it to the input. Streams get text. */
export function formatOfOutput(path: string): OutputFormat | undefined {
  const isText = path === STANDARD_STREAM || /^\/dev\/(std(out|err)|tty|fd\/\d+)$|\.txt$/i.test(path);
  return isText ? "nir" : formatOfPath(path);
}

/** The name of a file once it is in `format`: the extension replaces `.spv` or `.nir`, or is appended. */
export function renamedFor(path: string, format: OutputFormat): string {
  return formatOfPath(path) === format ? path : path.replace(/\.(spv|nir)$/i, "") + EXTENSIONS[format];
}

/** The paths that one input may write. */
export interface Claim {
  readonly input: string;
  readonly outputs: readonly string[];
}

/** Makes a function that spells each file one way, whatever links to folders or letter case its path goes through. */
function canonicaliser(): (path: string) => string {
  const ignoresCase = process.platform === "win32" || process.platform === "darwin";
  const folders = new Map<string, string>();
  const realFolder = (folder: string): string => {
    let real = folders.get(folder);
    if (real !== undefined) return real;
    try {
      real = realpathSync.native(folder);
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      real = dirname(folder) === folder ? folder : join(realFolder(dirname(folder)), basename(folder));
    }
    folders.set(folder, real);
    return real;
  };
  return (path) => {
    const real = join(realFolder(resolve(dirname(path))), basename(path));
    return ignoresCase ? real.normalize().toLowerCase() : real;
  };
}

/** Throws a usage error if two outputs would be one file, or an output would replace an input other than its own. */
export function refuseCollisions(claims: readonly Claim[]): void {
  const canonical = canonicaliser();
  const readers = new Map(claims.map(({ input }) => [canonical(input), input]));
  const writers = new Map<string, string>();
  for (const { input, outputs } of claims) {
    for (const output of outputs.filter((path) => path !== STANDARD_STREAM)) {
      const file = canonical(output);
      const writer = writers.get(file);
      if (writer !== undefined) {
        const who =
          writer === input
            ? `two outputs of ${displayName(input)}`
            : `${displayName(writer)} and ${displayName(input)}`;
        throw new NirError(
          "usage",
          `${who} would both be written to the same output, ${displayName(output)}; nothing was written`,
        );
      }
      writers.set(file, input);
    }
  }
  for (const [file, writer] of writers) {
    const reader = readers.get(file);
    if (reader === undefined || canonical(writer) === file) continue;
    const reason = `the output of ${displayName(writer)} would replace the input ${displayName(reader)}; nothing was written`;
    throw new NirError("usage", reason);
  }
}
