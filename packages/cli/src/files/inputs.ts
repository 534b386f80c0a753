import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, normalize, resolve, sep } from "node:path";
import { NirError } from "@nir/core";
import { displayName } from "./read.js";
import { errorCode, fileError } from "./system-error.js";
import { STANDARD_STREAM } from "./write.js";

const STAGE_EXTENSION = /\.(vert|tesc|tese|geom|frag|comp|task|mesh|rgen|rint|rahit|rchit|rmiss|rcall)(\.glsl)?$/i;

/** The stage that a GLSL file's extension stands for, as glslang spells it. */
export function glslStage(path: string): string | undefined {
  return STAGE_EXTENSION.exec(path)?.[1].toLowerCase();
}

/** A file to work on. */
export interface Input {
  readonly path: string;
  /** Its path within an output folder. */
  readonly relative: string;
  /** It was found in a folder, rather than named. */
  readonly isFound?: boolean;
}

/** What the inputs on a command line stand for. */
export interface Inputs {
  readonly files: readonly Input[];
  /** Whether there are several inputs or a folder, however few files that comes to. */
  readonly batch: boolean;
  /** The folders that could not be read or hold no shader. They fail without stopping the rest. */
  readonly errors: readonly unknown[];
}

/** What is at `path`, if that can be found out. If not, reading or writing it will say why. */
export function inspect(path: string): Stats | undefined {
  try {
    return path === STANDARD_STREAM ? undefined : statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}

/** Whether `path` is a folder, or a link to one. */
export function isFolder(path: string): boolean {
  return inspect(path)?.isDirectory() ?? false;
}

/** Whether a file is named as WGSL. */
export function isWgslName(path: string): boolean {
  return /\.wgsl$/i.test(path);
}

function isSourceName(path: string): boolean {
  return glslStage(path) !== undefined || isWgslName(path);
}

/**
 * The shaders among the files of one folder. Source text gives way to the SPIR-V that was compiled from it, and an
 * `a.wgsl` beside `a`, `a.spv` or `a.nir` is taken for what was written from that.
 */
function shaderNames(names: readonly string[]): string[] {
  const compiled = new Set(names.filter((name) => /\.spv$/i.test(name)).map((name) => name.slice(0, -".spv".length)));
  const stems = new Set(names.map((name) => name.replace(/\.(spv|nir)$/i, "")));
  const isOutput = (name: string): boolean => isWgslName(name) && stems.has(name.slice(0, -".wgsl".length));
  return names.filter(
    (name) => /\.(spv|nir)$/i.test(name) || (isSourceName(name) && !compiled.has(name) && !isOutput(name)),
  );
}

/** Which files of a folder are inputs. */
export interface Search {
  /** What a message calls them. */
  readonly wanted: string;
  pick(names: readonly string[]): string[];
}

const ALL_SHADERS: Search = { wanted: "shaders (.spv, .nir, .wgsl or GLSL)", pick: shaderNames };

/** The source text beside a SPIR-V file, if that has changed since the file was written. */
function newerSource(path: string): string | undefined {
  const source = path.replace(/\.spv$/i, "");
  if (source === path || !isSourceName(source)) return undefined;
  const stats = inspect(source);
  return stats?.isFile() && stats.mtimeMs > (inspect(path)?.mtimeMs ?? Infinity) ? source : undefined;
}

/** Throws an input error for a SPIR-V file that was found in a folder and is older than the source that it stands for. */
export function refuseStale({ path, isFound }: Pick<Input, "path" | "isFound">): void {
  const source = isFound ? newerSource(path) : undefined;
  if (source === undefined) return;
  const reason = `stale: its source ${displayName(source)} is newer; compile that again, delete this file, or name the one to use`;
  throw new NirError("input", reason, { file: displayName(path) });
}

/** Finds the shaders under `root` in a fixed order, leaving out hidden folders and the folder `excluded`. */
function findShaders(
  root: string,
  search: Search,
  excluded: string | undefined,
  files: Input[],
  errors: unknown[],
): void {
  const visit = (relative: string, ancestors: readonly string[]): void => {
    const folder = join(root, relative);
    let entries: Dirent[];
    let real: string;
    try {
      real = realpathSync.native(folder);
      entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      errors.push(fileError(displayName(folder), "cannot read", error));
      return;
    }
    if (ancestors.includes(real) || (relative !== "" && real === excluded)) return;
    const leadsToFolder = (entry: Dirent): boolean =>
      entry.isSymbolicLink() ? isFolder(join(folder, entry.name)) : entry.isDirectory();
    for (const name of search.pick(entries.filter((entry) => !leadsToFolder(entry)).map((entry) => entry.name))) {
      files.push({ path: join(folder, name), relative: join(relative, name), isFound: true });
    }
    for (const { name } of entries.filter(leadsToFolder)) {
      if (!name.startsWith(".")) visit(join(relative, name), [...ancestors, real]);
    }
  };
  visit("", []);
}

/** Whether a path as it was typed leads down from the current folder. */
function leadsDown(path: string): boolean {
  return path !== STANDARD_STREAM && !isAbsolute(path) && !normalize(path).startsWith(`..${sep}`);
}

/** How many leading folders all of `paths` have in common. */
function sharedDepth(paths: readonly string[]): number {
  const folders = paths.map((path) => (dirname(normalize(path)) === "." ? [] : dirname(normalize(path)).split(sep)));
  let depth = 0;
  while (folders.length > 0 && folders.every((parts) => depth < parts.length && parts[depth] === folders[0][depth])) {
    depth++;
  }
  return depth;
}

/** The name of a file on its own. */
export function ownName(path: string): string {
  return path === STANDARD_STREAM ? "stdin" : basename(path);
}

/** Refuses a command line that names standard input more than once. */
export function checkStandardInput(paths: readonly string[]): void {
  if (paths.indexOf(STANDARD_STREAM) !== paths.lastIndexOf(STANDARD_STREAM)) {
    throw new NirError("usage", "standard input can be read only once");
  }
}

/**
 * Finds the files that the inputs on a command line stand for. A file under a folder keeps its path from that folder.
 * Files given by relative paths keep those, below the folder that they all share; any other keeps only its name.
 * `outputFolder` is not searched, so that a second run does not take in what the first wrote.
 */
export function expandInputs(paths: readonly string[], outputFolder?: string, search: Search = ALL_SHADERS): Inputs {
  if (paths.length === 0) throw new NirError("usage", "no input; give a file, a folder, or - for standard input");
  checkStandardInput(paths);
  const folders = new Set(paths.filter(isFolder));
  const depth = sharedDepth(paths.filter((path) => !folders.has(path) && leadsDown(path)));
  const excluded = outputFolder && isFolder(outputFolder) ? realpathSync.native(resolve(outputFolder)) : undefined;
  const files: Input[] = [];
  const errors: unknown[] = [];
  for (const path of paths) {
    if (!folders.has(path)) {
      const relative = leadsDown(path) ? normalize(path).split(sep).slice(depth).join(sep) : ownName(path);
      files.push({ path, relative });
      continue;
    }
    const before = files.length + errors.length;
    findShaders(path, search, excluded, files, errors);
    if (files.length + errors.length === before) {
      errors.push(new NirError("input", `no ${search.wanted} in this folder`, { file: displayName(path) }));
    }
  }
  return { files, batch: paths.length > 1 || folders.size > 0, errors };
}
