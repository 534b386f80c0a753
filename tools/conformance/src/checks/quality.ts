import { createScene } from "../scene/scene.js";
import { countInstructions } from "../spirv/module.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { compilerStatistics } from "../vulkan/statistics.js";
import type { Outcome, Sizes } from "./finding.js";
import { validOutput } from "./module.js";
import { type Subject, sharedDevice } from "./subject.js";
import { appliesTo, attempt } from "./wgsl.js";

const RADV_STATISTICS = ["Instructions", "VGPRs", "SGPRs", "Inverse Throughput"];

function contenders({ original }: Subject, ours: Uint8Array): Uint8Array[] {
  return [original, spirvTools().optimize(original), ours];
}

export function measureSize(subject: Subject, ours: Uint8Array): Outcome {
  return { status: "pass", figures: { "SPIR-V instructions": contenders(subject, ours).map(countInstructions) } };
}

/** Measures `-Os` against `-O`, in SPIR-V and wherever `-O` gives WGSL. */
export function measureSmallest(subject: Subject, optimized: Uint8Array): Outcome | undefined {
  const small = validOutput(subject, "size");
  if (!small) return undefined;
  const theirs = spirvTools().optimize(subject.original, "-Os");
  const by = (measure: (module: Uint8Array) => number): Sizes => ({
    small: measure(small),
    optimized: measure(optimized),
    theirs: measure(theirs),
  });
  const sizes: Record<string, Sizes> = {
    "SPIR-V instructions": by(countInstructions),
    "SPIR-V bytes": by(({ length }) => length),
  };
  const fast = appliesTo(subject) ? attempt(subject, true) : undefined;
  if (fast && "code" in fast) {
    const wgsl = attempt(subject, "size");
    if ("status" in wgsl) return wgsl;
    sizes["WGSL bytes"] = { small: Buffer.byteLength(wgsl.code), optimized: Buffer.byteLength(fast.code) };
  }
  return { status: "pass", sizes };
}

export function measureOnRadv(subject: Subject, ours: Uint8Array): Outcome {
  subject.announce("original");
  const scenes = subject.runnableEntries.map((entry) => createScene(subject.original, entry, { seed: 0 }));
  const statistics = contenders(subject, ours).map((module) => {
    subject.announce(module === ours ? "ours" : "original");
    return scenes.map((scene) => compilerStatistics(sharedDevice(), scene, module));
  });
  const total = (name: string, entries: readonly Map<string, number>[]): number =>
    entries.reduce((sum, entry) => {
      const value = entry.get(name);
      if (value === undefined) throw new Error(`RADV reports no "${name}"`);
      return sum + value;
    }, 0);
  const figures = RADV_STATISTICS.map((name) => [`RADV ${name}`, statistics.map((entries) => total(name, entries))]);
  return { status: "pass", figures: Object.fromEntries(figures) };
}
