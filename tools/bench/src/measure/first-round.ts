// Times one round over a set. It stands apart from the other tasks so that none of the product runs before it.
import { type Timing, timed } from "./clock.js";
import { load } from "./files.js";

export type Contender = "ours" | "theirs";

export interface FirstRound extends Timing {
  /** The wall-clock time to load the library, which the round leaves out. */
  readonly loading: number;
}

async function loadOptimizer(who: Contender): Promise<(module: Uint8Array) => unknown> {
  if (who === "theirs") return (await import("@nir-tools/conformance/spirv-tools")).spirvTools().optimize;
  const { compile } = await import("@nir/compiler");
  return (module) => compile(module, { optimize: true, to: "spirv" });
}

const [who, folder] = process.argv.slice(2);
const modules = load(folder);
const start = performance.now();
const optimize = await loadOptimizer(who as Contender);
const loading = performance.now() - start;
const round = timed(() => {
  for (const module of modules) optimize(module);
});
console.log(JSON.stringify({ ...round, loading } satisfies FirstRound));
