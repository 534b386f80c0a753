import type { Entry } from "./findings.js";
import { type Cell, groupBy, printTable } from "./table.js";

interface Figure {
  readonly measure: string;
  readonly set: string;
  readonly name: string;
  readonly input: number;
  readonly theirs: number;
  readonly ours: number;
}

const SIZE = "SPIR-V instructions";
const NOTABLY_LONGER = 1.1;
const WORST_SHOWN = 10;
const COLUMNS = ["Input", "spirv-opt", "Ours", "Ratio"];

/** SPIR-V is held against spirv-opt; machine code against the better of that and the input. */
function baseline({ measure, input, theirs }: Figure): number {
  return measure === SIZE ? theirs : Math.min(input, theirs);
}

function cells(figure: Figure): Cell[] {
  return [figure.input, figure.theirs, figure.ours, (figure.ours / baseline(figure)).toFixed(3)];
}

function total(group: readonly Figure[]): Figure {
  const sum = (key: "input" | "theirs" | "ours"): number => group.reduce((all, figure) => all + figure[key], 0);
  return { ...group[0], input: sum("input"), theirs: sum("theirs"), ours: sum("ours") };
}

/** Prints totals for the input, spirv-opt's output and ours, then the files where ours is worst. */
export function reportQuality(entries: readonly Entry[], verbose: boolean): void {
  const figures = entries
    .flatMap(({ info: { set, name }, figures: measures = {} }) =>
      Object.entries(measures).map(([measure, [input, theirs, ours]]) => ({ measure, set, name, input, theirs, ours })),
    )
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const measures = [...groupBy(figures, ({ measure }) => measure)];
  const totals = measures.flatMap(([measure, all]) => {
    const sets = [...groupBy(all, ({ set }) => set)];
    if (sets.length > 1) sets.push(["all", all]);
    return sets.map(([set, group]) => [measure, set, group.length, ...cells(total(group))]);
  });
  const title = "Code quality with -O (the ratio is to spirv-opt; for RADV, to the better of spirv-opt and the input)";
  printTable(title, ["Measure", "Set", "Files", ...COLUMNS], totals);

  for (const [measure, all] of measures) {
    const excess = (figure: Figure): number => figure.ours - baseline(figure);
    const worse = all
      .filter((figure) => figure.ours > baseline(figure) * (measure === SIZE ? NOTABLY_LONGER : 1))
      .sort((a, b) => excess(b) - excess(a));
    const rows = worse.slice(0, verbose ? undefined : WORST_SHOWN).map((figure) => [figure.name, ...cells(figure)]);
    const how = measure === SIZE ? "more than 10% longer than spirv-opt's" : "worse";
    printTable(`${measure}: ${worse.length} files are ${how}`, ["File", ...COLUMNS], rows);
  }
}
