/** Lays rows out in columns two spaces apart. Columns from `firstNumeric` on are aligned to the right. */
export function columns(rows: readonly (readonly string[])[], firstNumeric: number = Number.POSITIVE_INFINITY): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  }
  const pad = (cell: string, index: number): string =>
    index < firstNumeric ? cell.padEnd(widths[index]) : cell.padStart(widths[index]);
  return rows.map((row) => `${row.map(pad).join("  ").trimEnd()}\n`).join("");
}

/** A whole number with commas between thousands. `toLocaleString` would load the locale data, which is slow. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A count with its noun: "1 file", "2,000 files". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}
