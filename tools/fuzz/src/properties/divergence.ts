import { type Def, divergence, print, type Shader } from "@nir/core";
import { run, ShaderFault } from "@nir/interp";
import type { Case, Property } from "./property.js";

function refute(shader: Shader, def: Def, values: unknown): never {
  const marked = print(shader, { annotate: (subject) => (subject === def ? "called uniform" : undefined) });
  throw new Error(`a uniform ${def.op} has the values ${String(values)}:\n${marked}`);
}

export const uniformWhenRun: Property = {
  name: "divergence",
  summary: "What the divergence analysis calls uniform is the same in all active lanes",
  kinds: ["compute", "fragment", "primitives"],
  holds({ shaders: [shader], dice, tally }: Case): void {
    try {
      run(
        shader,
        { seed: dice.below(2 ** 30), subgroupSize: dice.pick([4, 8, 32]) },
        {
          observe({ def, values }) {
            if (def.kind === "deref" || divergence(def.block.fn).isDivergent(def)) return;
            if (def.kind === "phi") tally.count("uniform phis");
            for (let component = 0; component < def.numComponents; component++) {
              const defined = values
                .map((lane) => lane[component])
                .filter((bits) => bits !== undefined && bits !== null);
              if (defined.some((bits) => bits !== defined[0])) refute(shader, def, defined);
            }
          },
        },
      );
      tally.count("conclusive");
    } catch (error) {
      if (!(error instanceof ShaderFault)) throw error;
    }
    tally.count("compared");
  },
};
