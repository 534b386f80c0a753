import {
  closeSync,
  fchmodSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  utimesSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isClosedPipe, printableName, printOutput, writeAll } from "../terminal/streams.js";
import { makeFolder } from "./folders.js";
import { deferringInterrupts } from "./interrupts.js";
import { errorCode, fileError } from "./system-error.js";

/** The path that stands for standard input or standard output. */
export const STANDARD_STREAM = "-";

/** A file to write. */
export interface Output {
  readonly path: string;
  readonly data: string | Uint8Array;
}

/** An output that is complete under a temporary name beside its place. */
interface Staged {
  readonly path: string;
  readonly temporary: string;
  readonly target: string;
}

/** Whether `path` is standard output, a device or a pipe: something that is written to, not replaced. */
function isStream(path: string): boolean {
  // A file that the shell has opened for us must not be replaced behind its back.
  if (path === STANDARD_STREAM || /^\/dev\/(stderr$|fd\/)/.test(path)) return true;
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && !stats.isFile() && !stats.isDirectory();
}

function writeAndClose(file: number, data: string | Uint8Array, mode?: number): void {
  try {
    if (mode !== undefined) fchmodSync(file, mode);
    writeAll(file, data);
  } finally {
    closeSync(file);
  }
}

function create(path: string): number {
  try {
    return openSync(path, "wx");
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
    makeFolder(dirname(path));
    return openSync(path, "wx");
  }
}

/** Writes an output under a temporary name, which is added to `staged` as soon as it exists. */
function stage({ path, data }: Output, staged: Staged[]): void {
  let target = path;
  let old = lstatSync(target, { throwIfNoEntry: false });
  while (old?.isSymbolicLink()) {
    target = resolve(realpathSync(dirname(target)), readlinkSync(target));
    old = lstatSync(target, { throwIfNoEntry: false });
  }
  if (old?.isDirectory()) throw Object.assign(new Error(path), { code: "EISDIR" });
  const temporary = join(dirname(target), `.nir-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  const file = create(temporary);
  staged.push({ path, temporary, target });
  writeAndClose(file, data, old && old.mode & 0o777);
}

function writing<T>(path: string, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (isClosedPipe(error)) return undefined;
    throw fileError(printableName(path), "cannot write", error);
  }
}

/** What is at a path, if that can be found out. If not, writing it will say why. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function isUnchanged({ path, data }: Output): boolean {
  const stats = statsOf(path);
  if (!stats?.isFile() || stats.size !== Buffer.byteLength(data)) return false;
  try {
    return readFileSync(path).equals(typeof data === "string" ? Buffer.from(data) : data);
  } catch {
    return false;
  }
}

/** A build would take a file that is older than its inputs for out of date, however often it was made. */
function freshen(path: string, inputs: readonly string[]): void {
  const { atime, mtimeMs } = statSync(path);
  const isOlder = inputs.some((input) => input !== STANDARD_STREAM && (statsOf(input)?.mtimeMs ?? 0) > mtimeMs);
  if (isOlder) utimesSync(path, atime, new Date());
}

function replaceFiles(outputs: readonly Output[], inputs: readonly string[]): void {
  const unchanged = outputs.filter(isUnchanged);
  const staged: Staged[] = [];
  let renamed = 0;
  try {
    for (const output of outputs) if (!unchanged.includes(output)) writing(output.path, () => stage(output, staged));
    for (const { path, temporary, target } of staged) {
      writing(path, () => renameSync(temporary, target));
      renamed++;
    }
    for (const { path } of unchanged) writing(path, () => freshen(path, inputs));
  } finally {
    for (const { temporary } of staged.slice(renamed)) rmSync(temporary, { force: true });
  }
}

/**
 * Writes outputs that belong together. No file is replaced until all are complete, and neither a failure nor Ctrl-C
 * leaves a part of one behind. A replaced file keeps its permissions, a symbolic link is written through, and missing
 * folders are made. A file that already has the right content is left as it is, unless it is older than one of `inputs`,
 * and then only its time moves.
 */
export async function writeOutputs(outputs: readonly Output[], inputs: readonly string[] = []): Promise<void> {
  const streams = outputs.filter(({ path }) => writing(path, () => isStream(path)));
  const files = outputs.filter((output) => !streams.includes(output));
  if (files.length > 0) await deferringInterrupts(() => replaceFiles(files, inputs));
  for (const { path, data } of streams) {
    if (path === STANDARD_STREAM) printOutput(data);
    else writing(path, () => writeAndClose(openSync(path, "a"), data));
  }
}
