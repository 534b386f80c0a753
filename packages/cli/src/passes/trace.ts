// The options for finding out what the passes did.
import { listPasses, type PassOptions, resolvePass, stableNumbers } from "@nir/compiler";
import { NirError, PassRunner, type PassTiming, print, type Shader, suggestion } from "@nir/core";
import type { Arguments } from "../command-line/arguments.js";
import type { OptionTable } from "../command-line/command.js";
import { displayName } from "../files/read.js";
import { columns, grouped } from "../terminal/columns.js";
import { unifiedDiff } from "../terminal/diff.js";
import { printMessage } from "../terminal/streams.js";

export const TRACE_OPTIONS: OptionTable = {
  "print-after": {
    value: "NAME|all",
    repeats: true,
    help: "Print the shader after this pass, or after each that changes it",
  },
  diff: { help: "Print only the lines that each pass changes, or those of --print-after" },
  "time-passes": { help: "Print the time that each pass took" },
  "validate-each": { help: "Validate after each pass, and name the one at fault" },
};

/** The runs of each pass, by name. */
export type Timings = ReadonlyMap<string, PassTiming>;

/** Makes the runner for one file, which adds its dumps to a log; or nothing, if no option needs one. */
export type Tracer = (target: { log: string }, path: string) => PassRunner | undefined;

/** The passes that `--print-after` names. */
function watchedPasses(args: Arguments, { passes = [] }: PassOptions): string[] {
  const names = args.strings("print-after").flatMap((list) => list.split(","));
  const all = [...listPasses(), ...passes.map((request) => resolvePass(request)[0])];
  const known = ["all", ...all.map(({ name }) => name)];
  for (const name of names) {
    if (all.some((pass) => pass.name === name && "pipeline" in pass))
      throw new NirError("usage", `--print-after: ${name} is a pipeline; name one of the passes in it, or all`);
    if (!known.includes(name))
      throw new NirError("usage", `--print-after: there is no pass "${name}"${suggestion(name, known)}`);
  }
  return names.length === 0 && args.has("diff") ? ["all"] : names;
}

/** Reads {@link TRACE_OPTIONS}. */
export function tracer(args: Arguments, options: PassOptions): Tracer {
  if (!Object.keys(TRACE_OPTIONS).some((name) => args.has(name))) return () => undefined;
  const watched = watchedPasses(args, options);
  const diffs = args.has("diff");
  const isWatched = (name: string): boolean => watched.includes(name) || watched.includes("all");
  return (target, path) => {
    const before = new Map<Shader, string>();
    const numbered = { number: stableNumbers() };
    return new PassRunner({
      validate: args.has("validate-each"),
      time: args.has("time-passes"),
      beforePass(name, shaders) {
        if (diffs && isWatched(name)) for (const shader of shaders) before.set(shader, print(shader, numbered));
      },
      afterPass({ name, shaders, changed }) {
        if (!(changed ? isWatched(name) : watched.includes(name))) return;
        for (const shader of shaders) {
          const text = diffs ? unifiedDiff(before.get(shader)!, print(shader, numbered)) : print(shader);
          target.log += `// ${displayName(path)}: ${shader.stage} shader after ${name}${changed ? "" : " (no change)"}\n${text}\n`;
        }
      },
    });
  };
}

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
