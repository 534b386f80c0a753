import type { FileStats } from "../tasks/measure.js";
import { columns, counted, grouped } from "../terminal/columns.js";
import { printableName } from "../terminal/streams.js";

/** A file and its counts. */
export interface Measured {
  readonly file: string;
  readonly stats: FileStats;
}

/** What the tables call each count, in their order. */
export const LABELS: Readonly<Record<keyof FileStats, string>> = {
  instructions: "instructions",
  alu: "alu",
  tex: "tex",
  intrinsics: "intrinsics",
  phis: "phis",
  ifs: "ifs",
  loops: "loops",
  functions: "functions",
  variables: "variables",
  pressure: "pressure",
  spirvInstructions: "SPIR-V instructions",
  spirvBytes: "SPIR-V bytes",
};

/** The counts that all of `files` have. */
export function sharedCounts(files: readonly FileStats[]): (keyof FileStats)[] {
  return (Object.keys(LABELS) as (keyof FileStats)[]).filter((key) => files.every((stats) => stats[key] !== undefined));
}

/** The sums of the counts `keys`. */
export function totals(files: readonly FileStats[], keys: readonly (keyof FileStats)[]): Partial<FileStats> {
  return Object.fromEntries(keys.map((key) => [key, files.reduce((sum, stats) => sum + stats[key]!, 0)]));
}

/** The counts of each file and their totals, as `--json` prints them. */
export function listing(files: readonly Measured[]): object {
  const all = files.map(({ stats }) => stats);
  return { files: files.map(({ file, stats }) => ({ file, ...stats })), total: totals(all, sharedCounts(all)) };
}

/** A table with a row for each file, and totals if there are several. */
export function listingTable(files: readonly Measured[]): string {
  const all = files.map(({ stats }) => stats);
  const keys = (Object.keys(LABELS) as (keyof FileStats)[]).filter((key) => all.some((stats) => key in stats));
  const row = (name: string, stats: Partial<FileStats>): string[] => [
    name,
    ...keys.map((key) => (stats[key] === undefined ? "-" : grouped(stats[key]))),
  ];
  const rows = [
    ["file", ...keys.map((key) => LABELS[key])],
    ...files.map(({ file, stats }) => row(printableName(file), stats)),
  ];
  if (files.length > 1) rows.push(row(`total of ${counted(files.length, "file")}`, totals(all, sharedCounts(all))));
  return columns(rows, 1);
}
