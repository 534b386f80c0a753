import type { PassTiming } from "@nir/core";
import { columns, grouped } from "../terminal/columns.js";
import { printMessage } from "../terminal/streams.js";

/** The runs of each pass, by name. */
export type Timings = ReadonlyMap<string, PassTiming>;

/** Adds up the timings of a batch. */
export class TimingTotals {
  private readonly totals = new Map<string, PassTiming>();

  add(timings: Timings): this {
    for (const [name, { runs, changes, milliseconds }] of timings) {
      const total = this.totals.get(name) ?? { runs: 0, changes: 0, milliseconds: 0 };
      this.totals.set(name, {
        runs: total.runs + runs,
        changes: total.changes + changes,
        milliseconds: total.milliseconds + milliseconds,
      });
    }
    return this;
  }

  /** Prints a table on standard error, with the slowest pass first. */
  print(): void {
    const passes = [...this.totals].sort(([, a], [, b]) => b.milliseconds - a.milliseconds);
    const all = passes.reduce((sum, [, { milliseconds }]) => sum + milliseconds, 0);
    const rows = passes.map(([name, { runs, changes, milliseconds }]) => [
      name,
      grouped(runs),
      grouped(changes),
      milliseconds.toFixed(2),
      `${((100 * milliseconds) / (all || 1)).toFixed(1)}%`,
    ]);
    printMessage(columns([["pass", "runs", "changed", "ms", "share"], ...rows, ["total", "", "", all.toFixed(2)]], 1));
  }
}
