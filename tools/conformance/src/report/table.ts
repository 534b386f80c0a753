export type Cell = string | number;

/** Prints a Markdown table whose columns line up, with whole numbers grouped in thousands. */
export function printTable(title: string, header: readonly string[], rows: readonly (readonly Cell[])[]): void {
  if (rows.length === 0) return;
  const texts = rows.map((row) => row.map((cell) => (typeof cell === "number" ? cell.toLocaleString("en-US") : cell)));
  const widths = header.map((name, column) => Math.max(name.length, ...texts.map((row) => row[column].length)));
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, column) => cell[/^\d/.test(cell) ? "padStart" : "padEnd"](widths[column])).join(" | ")} |`;
  const rule = widths.map((width) => "-".repeat(width));
  console.log(["", `## ${title}`, "", line(header), line(rule), ...texts.map(line)].join("\n"));
}

export function percent(part: number, whole: number): string {
  return whole === 0 ? "" : `${((100 * part) / whole).toFixed(1)}%`;
}

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.get(key)?.push(item) === undefined) groups.set(key, [item]);
  }
  return groups;
}
