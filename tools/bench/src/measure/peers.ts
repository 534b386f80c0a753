// Measures one route beside its peers. It is a script of its own, so that nothing else has run in the process before it.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { gzipSync } from "node:zlib";
import { medianTiming, repeat, type Timing, timed } from "./clock.js";
import type { FirstRound } from "./first-round.js";
import { type Input, type Job, type Output, ROUTES, type Route, type RouteName } from "./routes.js";

/** The bytes of an output that the judge accepts, or else who refused. */
export type Outcome = { readonly bytes: number; readonly gzipped: number } | "refused" | "invalid";

/** spirv-val judges SPIR-V, and Dawn judges WGSL. */
async function loadJudge(): Promise<(module: Output) => Promise<boolean>> {
  const { validate } = (await import("@nir-tools/conformance/spirv-tools")).spirvTools();
  const dawn = await (await import("@nir-tools/conformance/dawn")).dawnJudge();
  return async (module) => (typeof module === "string" ? await dawn(module) : validate(module)) === undefined;
}

function round(job: Job, inputs: readonly Input[]): Timing {
  return timed(() => inputs.forEach(job));
}

const measures = {
  /** Which inputs are valid. */
  async valid(_: Route, inputs: Input[]): Promise<boolean[]> {
    const accepts = await loadJudge();
    const verdicts: boolean[] = [];
    for (const { source } of inputs) verdicts.push(await accepts(source));
    return verdicts;
  },

  async outcomes(route: Route, inputs: Input[], who: string): Promise<Outcome[]> {
    const [accepts, job] = [await loadJudge(), await route.contenders[who]()];
    const outcomes: Outcome[] = [];
    for (const input of inputs) {
      let output: Output;
      try {
        output = job(input);
      } catch {
        outcomes.push("refused");
        continue;
      }
      const sizes = { bytes: Buffer.byteLength(output), gzipped: gzipSync(output, { level: 9 }).length };
      outcomes.push((await accepts(output)) ? sizes : "invalid");
    }
    return outcomes;
  },

  async first(route: Route, inputs: Input[], who: string): Promise<FirstRound> {
    const start = performance.now();
    const job = await route.contenders[who]();
    const loading = performance.now() - start;
    return { ...round(job, inputs), loading };
  },

  async warm(route: Route, inputs: Input[]): Promise<Timing[]> {
    const jobs: Job[] = [];
    for (const load of Object.values(route.contenders)) jobs.push(await load());
    for (const job of jobs) repeat(10, 1500, () => round(job, inputs));
    const rounds = Array.from({ length: 5 }, () => jobs.map((job) => round(job, inputs)));
    return jobs.map((_, who) => medianTiming(rounds.map((times) => times[who])));
  },
};

export type PeerMeasures = typeof measures;

const [name, route, file, who] = process.argv.slice(2);
const result = await measures[name as keyof PeerMeasures](
  ROUTES[route as RouteName],
  deserialize(readFileSync(file)),
  who,
);
// Dawn keeps the process alive.
process.stdout.write(JSON.stringify(result), () => process.exit());
