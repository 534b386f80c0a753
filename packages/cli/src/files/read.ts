import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { checkInputSize } from "@nir/compiler";
import { NirError } from "@nir/core";
import { printableName, whenReady } from "../terminal/streams.js";
import { errorCode, fileError } from "./system-error.js";
import { STANDARD_STREAM } from "./write.js";

const FIRST_CHUNK = 64 * 1024;

/** What messages call an input. */
export function displayName(path: string): string {
  return path === STANDARD_STREAM ? "<stdin>" : printableName(path) || '""';
}

function readChunk(file: number, chunk: Uint8Array): number {
  try {
    return whenReady(() => readSync(file, chunk));
  } catch (error) {
    // This is how Windows ends a pipe.
    if (errorCode(error) === "EOF") return 0;
    throw error;
  }
}

/** Reads to the end of an open file, or refuses it as soon as it is known to be too large. */
function readToEnd(file: number, name: string): Uint8Array {
  const stats = fstatSync(file);
  const { size } = stats;
  checkInputSize(size, name);
  const chunks: Uint8Array[] = [];
  let total = 0;
  let free: Uint8Array = Buffer.allocUnsafeSlow(size > 0 ? size + 1 : FIRST_CHUNK);
  for (let count = readChunk(file, free); count > 0; count = readChunk(file, free)) {
    total += count;
    checkInputSize(total, name);
    chunks.push(free.subarray(0, count));
    // There was room for more, so a plain file has ended.
    if (total === size && stats.isFile()) break;
    free = count < free.length ? free.subarray(count) : Buffer.allocUnsafeSlow(Math.max(total >> 2, FIRST_CHUNK));
  }
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}

/** The bytes of a file, or of standard input for `-`. */
export function readBytes(path: string): Uint8Array {
  const name = displayName(path);
  let opened: number | undefined;
  try {
    if (path !== STANDARD_STREAM) opened = openSync(path, "r");
    return readToEnd(opened ?? 0, name);
  } catch (error) {
    // The shells of Windows leave wildcards to the program.
    if (errorCode(error) === "ENOENT" && path.includes("*"))
      throw new NirError("input", "no such file; wildcards are left to the shell, so give the folder", { file: name });
    throw fileError(name, "cannot read", error);
  } finally {
    if (opened !== undefined) closeSync(opened);
  }
}
