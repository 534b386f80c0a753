import type { Sizes } from "../checks/finding.js";
import type { Entry } from "./findings.js";
import { type Cell, groupBy, printTable } from "./table.js";

interface Figure extends Sizes {
  readonly measure: string;
  readonly set: string;
  readonly name: string;
}

const WORST_SHOWN = 10;
const COLUMNS = ["-Os", "-O", "Ratio", "spirv-opt -Os", "Ratio"];

function cells(group: readonly Figure[]): Cell[] {
  const sum = (key: keyof Sizes): number => group.reduce((all, figure) => all + (figure[key] ?? 0), 0);
  const against = (other: number): Cell[] => (other ? [other, (sum("small") / other).toFixed(3)] : ["", ""]);
  return [sum("small"), ...against(sum("optimized")), ...against(sum("theirs"))];
}

/** Prints the totals of `-Os` beside those of `-O` and of `spirv-opt -Os`, then the files that it makes larger than `-O`. */
export function reportSizes(entries: readonly Entry[], verbose: boolean): void {
  const figures = entries.flatMap(({ info: { set, name }, sizes = {} }) =>
    Object.entries(sizes).map(([measure, figure]): Figure => ({ ...figure, measure, set, name })),
  );
  const excess = ({ small, optimized }: Figure): number => small - optimized;
  const measures = [...groupBy(figures, ({ measure }) => measure)];
  const totals = measures.flatMap(([measure, all]) => {
    const sets = [...groupBy(all, ({ set }) => set)];
    if (sets.length > 1) sets.push(["all", all]);
    return sets.map(([set, group]) => [measure, set, group.length, group.filter(excess).length, ...cells(group)]);
  });
  printTable("Size with -Os", ["Measure", "Set", "Files", "Unlike -O", ...COLUMNS], totals);
  for (const [measure, all] of measures) {
    const larger = all.filter((figure) => excess(figure) > 0).sort((a, b) => excess(b) - excess(a));
    const rows = larger.slice(0, verbose ? undefined : WORST_SHOWN).map((figure) => [figure.name, ...cells([figure])]);
    printTable(`${measure}: ${larger.length} files are larger with -Os than with -O`, ["File", ...COLUMNS], rows);
  }
}
