import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compile, readShaders, runPasses, writeShaders } from "@nir/compiler";
import { NirError, PassRunner } from "@nir/core";
import { spirvTools } from "@nir-tools/conformance/spirv-tools";
import { liveHeap, medianTiming, repeat, type Timing, timed } from "./clock.js";
import { load } from "./files.js";

const ROUNDS = 5;
/** V8 goes on optimising for about ten rounds over a set, and for more over a small one. */
const WARM_UP_ROUNDS = 12;
const WARM_UP_MILLISECONDS = 15_000;

function compileAll(modules: readonly Uint8Array[], using: typeof compile = compile): void {
  for (const module of modules) using(module, { optimize: true, to: "spirv" });
}

/** Several compilers take turns, because V8 discards the compiled code of one that stands idle while another warms up. */
function warmUp(modules: readonly Uint8Array[], compilers: readonly (typeof compile)[] = [compile]): void {
  const round = (): void => {
    for (const using of compilers) compileAll(modules, using);
  };
  repeat(WARM_UP_ROUNDS, WARM_UP_MILLISECONDS * compilers.length, () => timed(round));
}

function isUsable(module: Uint8Array): boolean {
  try {
    return spirvTools().validate(module) === undefined && readShaders(module).length > 0;
  } catch (error) {
    if (error instanceof NirError && error.kind === "unsupported") return false;
    throw error;
  }
}

/** Deletes the files of a scratch folder that are invalid or unsupported, and returns how many are left. */
export function prune(folder: string): number {
  for (const name of readdirSync(folder)) {
    if (!isUsable(new Uint8Array(readFileSync(join(folder, name))))) rmSync(join(folder, name));
  }
  return readdirSync(folder).length;
}

/** Median times for a whole set. */
export interface Race {
  readonly ours: Timing;
  readonly theirs: Timing;
  /** That of the other checkout, if there is one. */
  readonly other?: Timing;
}

/** Races spirv-opt and any other built checkout. Their rounds alternate, so that a change in load falls on all. */
export async function race(folder: string, checkout?: string | null): Promise<Race> {
  const modules = load(folder);
  const tools = spirvTools();
  const compilers = [compile];
  if (checkout) {
    compilers.push((await import(pathToFileURL(join(checkout, "packages/compiler/dist/index.js")).href)).compile);
  }
  warmUp(modules, compilers);
  const rounds = Array.from({ length: ROUNDS }, () => [
    timed(() => {
      for (const module of modules) tools.optimize(module);
    }),
    ...compilers.map((using) => medianTiming(repeat(1, 300, () => timed(() => compileAll(modules, using))))),
  ]);
  const [theirs, ours, other] = rounds[0].map((_, index) => medianTiming(rounds.map((round) => round[index])));
  return { ours, theirs, other };
}

export function versions(): string {
  return `Node ${process.version}, spirv-opt ${spirvTools().version}`;
}

/** A line of the breakdown, for one round over a set. */
export interface Share {
  readonly name: string;
  readonly milliseconds: number;
  readonly runs?: number;
  readonly changes?: number;
}

/** Warm time by phase and by pass, each the least of several rounds, and the process's peak memory in bytes. */
export function breakdown(folder: string): { phases: Share[]; passes: Share[]; peakBytes: number } {
  const modules = load(folder);
  warmUp(modules);
  const rounds = Array.from({ length: ROUNDS }, () => {
    const runner = new PassRunner({ time: true });
    const phases = { read: 0, optimise: 0, write: 0 };
    for (const module of modules) {
      const start = performance.now();
      const shaders = readShaders(module);
      const read = performance.now();
      runPasses(shaders, { optimize: true, runner });
      const optimized = performance.now();
      writeShaders(shaders, { to: "spirv" });
      phases.write += performance.now() - optimized;
      phases.optimise += optimized - read;
      phases.read += read - start;
    }
    return {
      phases: Object.entries(phases).map(([name, milliseconds]): Share => ({ name, milliseconds })),
      passes: [...runner.timings].map(([name, timing]): Share => ({ name, ...timing })),
    };
  });
  const least = (kind: "phases" | "passes"): Share[] =>
    rounds[0][kind].map((share, index) => ({
      ...share,
      milliseconds: Math.min(...rounds.map((round) => round[kind][index].milliseconds)),
    }));
  return { phases: least("phases"), passes: least("passes"), peakBytes: process.resourceUsage().maxRSS * 1024 };
}

/** The live heap in bytes after each of some numbers of compilations, cycling through a set. */
export function heapOverBatch(folder: string, marks: readonly number[]): number[] {
  const modules = load(folder);
  let done = 0;
  return marks.map((mark) => {
    while (done < mark) compileAll([modules[done++ % modules.length]]);
    return liveHeap();
  });
}
