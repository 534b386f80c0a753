import type { FileStats } from "../tasks/measure.js";
import { columns, counted, grouped } from "../terminal/columns.js";
import { printableName } from "../terminal/streams.js";
import { LABELS, type Measured, sharedCounts, totals } from "./counts.js";

/** How many of the files helped and hurt most the table lists. */
const LISTED = 10;

/** How one file's size changed. */
interface Change {
  readonly file: string;
  readonly before: number;
  readonly after: number;
}

/** Two sets of shaders side by side, as `--json` prints it. The totals cover the files that are in both. */
export interface Comparison {
  readonly compared: number;
  readonly before: Partial<FileStats>;
  readonly after: Partial<FileStats>;
  /** The count by which a file is helped or hurt. */
  readonly measure: keyof FileStats;
  /** The largest relative change first. */
  readonly helped: readonly Change[];
  readonly hurt: readonly Change[];
  readonly onlyBefore: readonly string[];
  readonly onlyAfter: readonly string[];
}

/** Pairs files by name, and then those left over by name without the extension that says their format. */
function pairUp(before: readonly Measured[], after: readonly Measured[]): Map<Measured, Measured> {
  const pairs = new Map<Measured, Measured>();
  const unpaired = new Set(after);
  for (const key of [(file: string) => file, (file: string) => file.replace(/\.(spv|nir)$/i, "")]) {
    const byKey = new Map([...unpaired].map((other) => [key(other.file), other]));
    for (const one of before) {
      const other = pairs.has(one) ? undefined : byKey.get(key(one.file));
      if (other && unpaired.delete(other)) pairs.set(one, other);
    }
  }
  return pairs;
}

/** Compares the files of one name in two sets. */
export function compare(before: readonly Measured[], after: readonly Measured[]): Comparison {
  const pairs = pairUp(before, after);
  const paired = new Set(pairs.values());
  const statsBefore = [...pairs.keys()].map(({ stats }) => stats);
  const statsAfter = [...paired].map(({ stats }) => stats);
  const keys = sharedCounts([...statsBefore, ...statsAfter]);
  const measure = keys.includes("spirvInstructions") ? "spirvInstructions" : "instructions";
  const changes = [...pairs].map(([a, b]) => ({ file: a.file, before: a.stats[measure]!, after: b.stats[measure]! }));
  const byRatio = (a: Change, b: Change): number => a.after * b.before - b.after * a.before;
  return {
    compared: pairs.size,
    before: totals(statsBefore, keys),
    after: totals(statsAfter, keys),
    measure,
    helped: changes.filter((change) => change.after < change.before).sort(byRatio),
    hurt: changes.filter((change) => change.after > change.before).sort((a, b) => byRatio(b, a)),
    onlyBefore: before.filter((one) => !pairs.has(one)).map(({ file }) => file),
    onlyAfter: after.filter((other) => !paired.has(other)).map(({ file }) => file),
  };
}

function changeRow(label: string, before: number, after: number): string[] {
  const sign = after > before ? "+" : "";
  const change =
    before === 0 ? `${sign}${grouped(after)}` : `${sign}${((100 * (after - before)) / before).toFixed(1)}%`;
  return [label, grouped(before), grouped(after), before === after ? "" : change];
}

function section(heading: string, rows: readonly string[][]): string {
  if (rows.length === 0) return "";
  const rest = rows.length > LISTED ? `  and ${grouped(rows.length - LISTED)} more\n` : "";
  return `\n${heading}:\n${columns(rows.slice(0, LISTED), 1)}${rest}`;
}

/** The totals of a comparison, under the names of its two sides. */
export function totalsTable({ before, after }: Comparison, names: readonly string[]): string {
  const keys = Object.keys(before) as (keyof FileStats)[];
  return columns(
    [["", ...names, "change"], ...keys.map((key) => changeRow(LABELS[key], before[key]!, after[key]!))],
    1,
  );
}

/** The files that a comparison of two folders found helped, hurt or on one side only. */
export function filesReport(comparison: Comparison, names: readonly string[]): string {
  const { compared, measure, helped, hurt, onlyBefore, onlyAfter } = comparison;
  const changed = ({ file, before, after }: Change): string[] => changeRow(`  ${printableName(file)}`, before, after);
  const alone = (file: string): string[] => [`  ${printableName(file)}`];
  const unchanged = compared - helped.length - hurt.length;
  return [
    `\n${counted(compared, "file")} compared by ${LABELS[measure]}: `,
    `${grouped(helped.length)} helped, ${grouped(hurt.length)} hurt, ${grouped(unchanged)} unchanged\n`,
    section("Helped most", helped.map(changed)),
    section("Hurt most", hurt.map(changed)),
    section(`Only in ${names[0]}`, onlyBefore.map(alone)),
    section(`Only in ${names[1]}`, onlyAfter.map(alone)),
  ].join("");
}
