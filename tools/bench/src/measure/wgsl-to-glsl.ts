// Times the translation of WGSL to GLSL ES. It is a script of its own, so that nothing else has run in the process before it.
import { readFileSync } from "node:fs";
import { reflect, wgslToGlsl } from "@nir/compiler";
import { translate } from "naga-wasm";
import { medianTiming, repeat, type Timing, timed } from "./clock.js";

export interface GlslRace {
  readonly entryPoints: number;
  /** Ours, then naga's. */
  readonly translated: readonly number[];
  /** The entry points that both translate, on which the times are taken. */
  readonly shared: number;
  readonly times: readonly Timing[];
}

interface Job {
  readonly source: string;
  readonly entry: string;
  readonly stage: "vertex" | "fragment" | "compute";
}

const contenders = [
  ({ source, entry }: Job): unknown => wgslToGlsl(source, { entry }),
  ({ source, entry, stage }: Job): unknown =>
    translate({ from: "wgsl", to: "glsl", source, options: { version: "300 es", stage, entryPoint: entry } }),
];

function unlessRefused<Result>(job: () => Result): Result | undefined {
  try {
    return job();
  } catch {
    return undefined;
  }
}

const sources: string[] = JSON.parse(readFileSync(process.argv[2], "utf8"));
const jobs = sources.flatMap((source) =>
  (unlessRefused(() => reflect(source, { from: "wgsl" }).entryPoints) ?? []).map(
    ({ name, stage }) => ({ source, entry: name, stage }) as Job,
  ),
);
const translated = contenders.map((run) => jobs.filter((job) => unlessRefused(() => run(job))));
const shared = translated[0].filter((job) => translated[1].includes(job));
const round = (run: (job: Job) => unknown): Timing => timed(() => shared.forEach(run));
for (const run of contenders) repeat(40, 1500, () => round(run));
const rounds = Array.from({ length: 9 }, () => contenders.map(round));
const race: GlslRace = {
  entryPoints: jobs.length,
  translated: translated.map(({ length }) => length),
  shared: shared.length,
  times: [0, 1].map((who) => medianTiming(rounds.map((pair) => pair[who]))),
};
console.log(JSON.stringify(race));
