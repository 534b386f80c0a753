import { createScene } from "../scene/scene.js";
import { countInstructions } from "../spirv/module.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { compilerStatistics } from "../vulkan/statistics.js";
import type { Outcome } from "./finding.js";
import { type Subject, sharedDevice } from "./subject.js";

const RADV_STATISTICS = ["Instructions", "VGPRs", "SGPRs", "Inverse Throughput"];

function contenders({ original }: Subject, ours: Uint8Array): Uint8Array[] {
  return [original, spirvTools().optimize(original), ours];
}

export function measureSize(subject: Subject, ours: Uint8Array): Outcome {
  return { status: "pass", figures: { "SPIR-V instructions": contenders(subject, ours).map(countInstructions) } };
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
