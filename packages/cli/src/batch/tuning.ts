// The V8 of Node 20 has one optimising compiler, and that is slow: left alone, it spends more time on a batch of a
// thousand shaders than the batch takes, and most code is done with before it is compiled. With less inlining, code is
// ready sooner. Later versions were not measured, and name their flags differently, so they are left alone.

/** Each flag with its value for a batch, and its default. */
const FLAGS = [
  ["--max-inlined-bytecode-size-cumulative=0", "--max-inlined-bytecode-size-cumulative=920"],
  ["--no-turbo-inline-array-builtins", "--turbo-inline-array-builtins"],
  ["--interrupt-budget=140000", "--interrupt-budget=67584"],
];

/** With fewer files for each thread, little is compiled anyway; with more, the better code pays for itself. */
const MIN_FILES = 20;
const MAX_FILES = 15_000;

/**
 * Tunes V8 for so many files on each thread, and returns a function that undoes it.
 * Meanwhile V8 accepts no cached bytecode, and makes none that a later run would accept.
 */
export function tuneEngine(filesPerThread: number): () => void {
  if (!process.versions.v8.startsWith("11.3.") || filesPerThread < MIN_FILES || filesPerThread > MAX_FILES) {
    return () => {};
  }
  const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
  const set = (column: number): void => setFlagsFromString(FLAGS.map((flag) => flag[column]).join(" "));
  set(0);
  return () => set(1);
}
