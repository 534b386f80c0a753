// Compiling the bundle takes longer than optimising a small shader, so V8's bytecode is kept between runs.
// V8 compiles a function at its first call: a cache holds what earlier runs needed, and a small one loads sooner.
// So each command has a file of its own, which is written again when a run uses an option that it has not seen.
import {
  closeSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Script } from "node:vm";
import { makeFolder } from "../files/folders.js";

/** Files of other versions of the command, or of Node, are removed once there are more than this. */
const MAX_FILES = 24;

/** In a longer run V8 drops the bytecode that only the start needed, so what is left is better than nothing, no more. */
const SHORT_RUN_MICROSECONDS = 1_000_000;

const OUR_FILE = /^nir-.*\.v8(\.\d+)?$/;

function cacheFolder(): string | undefined {
  const { NIR_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  if (NIR_CACHE_DIR !== undefined) return NIR_CACHE_DIR || undefined;
  const parent = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, ".cache"));
  return parent && join(parent, "nir");
}

/** V8 refuses code that was compiled by another version of it, or under other flags. */
function engineName(): string {
  let hash = 0;
  for (const character of process.execArgv.join() + (process.env.NODE_OPTIONS ?? "")) {
    hash = (hash * 31 + character.charCodeAt(0)) >>> 0;
  }
  return `${process.version}-${process.arch}-${hash}`;
}

/** Runs `action`, and gives `undefined` if the operating system refuses it: the command works without a cache. */
function ifPossible<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}

/** V8 trusts cached code, so a file of another user's is not read. */
function readOwnFile(path: string): Buffer | undefined {
  const file = openSync(path, "r");
  try {
    const { size, uid } = fstatSync(file);
    if (uid !== (process.getuid?.() ?? uid)) return undefined;
    const bytes = Buffer.allocUnsafeSlow(size);
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

/** V8 checks the header and length of cached code but not its body, so a file gets its name only once it is on disk. */
function writeWhole(path: string, bytes: Uint8Array): void {
  // Not the process id, which containers that share the folder may have in common.
  const temporary = `${path}.${Math.floor(Math.random() * 2 ** 48)}`;
  const file = openSync(temporary, "wx", 0o600);
  try {
    try {
      writeFileSync(file, bytes);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

function removeOldest(folder: string): void {
  const files = readdirSync(folder)
    .filter((name) => OUR_FILE.test(name))
    .map((name) => ({ path: join(folder, name), time: statSync(join(folder, name)).mtimeMs }))
    .sort((a, b) => b.time - a.time);
  for (const { path } of files.slice(MAX_FILES)) rmSync(path, { force: true });
}

/** The cached bytecode for one command line. Its file is a line that lists the options seen, and then V8's data. */
export class CodeCache {
  readonly code: Uint8Array | undefined;
  private readonly path: string | undefined;
  private readonly seen: readonly string[] = [];

  constructor(
    digest: string,
    private readonly words: readonly string[],
  ) {
    const folder = cacheFolder();
    const command = /^[a-z]*/.exec(words[0] ?? "")![0];
    this.path = folder && join(folder, `nir-${digest}-${engineName()}-${command}.v8`);
    const bytes = this.path ? ifPossible(() => readOwnFile(this.path!)) : undefined;
    const start = bytes ? bytes.indexOf("\n") + 1 : 0;
    if (!bytes || start === 0 || start === bytes.length) return;
    this.seen = bytes.toString("latin1", 0, start).trim().split(" ");
    this.code = bytes.subarray(start);
  }

  /** Saves what `script` has compiled by now, unless the file should already hold that. */
  update(script: Script): void {
    const { path, seen } = this;
    const isShort = process.cpuUsage().user < SHORT_RUN_MICROSECONDS;
    const used = isShort ? this.words.flatMap((word) => /^(--[a-z-]+|-[A-Za-z])/.exec(word)?.[0] ?? []) : [];
    const accepted = script.cachedDataRejected === false;
    if (!path || (accepted && used.every((option) => seen.includes(option)))) return;
    const line = [...new Set(accepted ? [...seen, ...used] : used)].join(" ");
    // V8 copies its data unless that is aligned.
    const header = Buffer.from(`${line.padEnd(line.length | 7)}\n`);
    ifPossible(() => {
      makeFolder(dirname(path), 0o700);
      writeWhole(path, Buffer.concat([header, script.createCachedData()]));
      removeOldest(dirname(path));
    });
  }
}
