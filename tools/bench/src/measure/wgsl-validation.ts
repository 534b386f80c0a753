// Times the validation and the translation of WGSL. It is a script of its own, so that nothing else has run in the process before it.
import { readFileSync } from "node:fs";
import { liveHeap, medianTiming, repeat, type Timing, timed } from "./clock.js";
import type { Contender, FirstRound } from "./first-round.js";

/** Each says whether it accepts a module. */
async function loadValidator(who: Contender): Promise<(source: string) => boolean> {
  if (who === "ours") {
    const { validateWgsl } = await import("@nir/wgsl-source");
    return (source) => !validateWgsl(source).some(({ severity }) => severity === "error");
  }
  const naga = await import("naga-wasm");
  return (source) => {
    try {
      const module = naga.parseWgsl(source);
      naga.validate(module).free();
      module.free();
      return true;
    } catch {
      return false;
    }
  };
}

/** From WGSL to WGSL, which only ours optimises. */
async function loadTranslator(who: Contender): Promise<(source: string) => boolean> {
  if (who === "ours") {
    const { compile } = await import("@nir/compiler");
    return (source) => compile(source, { from: "wgsl", optimize: true, to: "wgsl" }).output !== "";
  }
  const { translate } = await import("naga-wasm");
  return (source) => translate({ from: "wgsl", to: "wgsl", source }) !== "";
}

function round(validate: (source: string) => boolean, sources: readonly string[]): Timing {
  return timed(() => {
    if (!sources.every(validate)) throw new Error("a module was refused");
  });
}

/** Ours, then naga's. */
async function race(load: typeof loadValidator, sources: readonly string[]): Promise<Timing[]> {
  const both = [await load("ours"), await load("theirs")];
  for (const job of both) repeat(5, 1500, () => round(job, sources));
  const rounds = Array.from({ length: 9 }, () => both.map((job) => round(job, sources)));
  return [0, 1].map((who) => medianTiming(rounds.map((pair) => pair[who])));
}

const measures = {
  /** Which modules both accept. */
  async accepted(sources: string[]): Promise<boolean[]> {
    const both = [await loadValidator("ours"), await loadValidator("theirs")];
    return sources.map((source) => both.every((validate) => validate(source)));
  },

  async first(sources: string[], who: Contender): Promise<FirstRound> {
    const start = performance.now();
    const validate = await loadValidator(who);
    const loading = performance.now() - start;
    return { ...round(validate, sources), loading };
  },

  warm: (sources: string[]) => race(loadValidator, sources),

  roundTrip: (sources: string[]) => race(loadTranslator, sources),

  /** For each module, its warm time and the bytes of its checked tree. */
  async scaling(sources: string[]): Promise<{ time: Timing; bytes: number }[]> {
    const { checkWgsl } = await import("@nir/wgsl-source");
    const validate = await loadValidator("ours");
    repeat(3, 300, () => round(validate, sources));
    return sources.map((source) => {
      const time = medianTiming(repeat(5, 100, () => round(validate, [source])));
      const before = liveHeap();
      const trees = [0, 1, 2, 3].map(() => checkWgsl(source));
      return { time, bytes: (liveHeap() - before) / trees.length };
    });
  },
};

export type WgslMeasures = typeof measures;

const [name, file, who] = process.argv.slice(2);
const sources: string[] = JSON.parse(readFileSync(file, "utf8"));
console.log(JSON.stringify(await measures[name as keyof WgslMeasures](sources, who as Contender)));
