// The standard streams, written directly: `process.stdout` costs milliseconds to set up, and can lose text at exit.
import { fstatSync, writeSync } from "node:fs";
import { errorCode, fileError } from "../files/system-error.js";

const STANDARD_OUTPUT = 1;
const STANDARD_ERROR = 2;

/** Control characters other than tab and newline, and the marks that reorder or break a line. */
const UNPRINTABLE = /[^\t\n -~\u00a0-\u2027\u202f-\u2065\u206a-\uffff]/g;

let outputClosed = false;

/** Whether the reader of standard output has gone. That is no error, and must not change the exit status. */
export function isOutputClosed(): boolean {
  return outputClosed;
}

/** Whether a write failed only because nothing reads the other end. */
export function isClosedPipe(error: unknown): boolean {
  return ["EPIPE", "ECONNRESET", "EOF"].includes(errorCode(error) ?? "");
}

/** Text with anything that could drive a terminal spelt out as an escape. Lines stay lines. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A name that is safe on a terminal and cannot start a line of its own. */
export function printableName(name: string): string {
  return printable(name).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** Whether a standard stream is a terminal. */
export function isTerminal(stream: 0 | 1 | 2): boolean {
  if (process.platform !== "win32" && !fstatSync(stream).isCharacterDevice()) return false;
  const tty: typeof import("node:tty") = require("node:tty");
  return tty.isatty(stream);
}

/** Calls `transfer` until it stops failing with `EAGAIN`, as a stream does that another process made non-blocking. */
export function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** Writes all of `data` to an open file. */
export function writeAll(file: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(file, bytes, done));
}

/** Writes a result to standard output. On a terminal, text is made printable first. */
export function printOutput(data: string | Uint8Array): void {
  if (outputClosed) return;
  try {
    writeAll(STANDARD_OUTPUT, typeof data === "string" && isTerminal(STANDARD_OUTPUT) ? printable(data) : data);
  } catch (error) {
    if (!isClosedPipe(error)) throw fileError("standard output", "cannot write", error);
    outputClosed = true;
  }
}

/** Writes to standard error as is. With nowhere to report that failing, the work goes on. */
export function printRaw(text: string): void {
  try {
    writeAll(STANDARD_ERROR, text);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
  }
}

/** Writes a message of one or more lines to standard error. */
export function printMessage(text: string): void {
  printRaw(printable(text.endsWith("\n") ? text : `${text}\n`));
}
