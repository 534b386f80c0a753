import { definePass, type PassRunner, type Shader } from "@nir/core";
import { lowerIoToColumns } from "@nir/lower";
import lowerIoArrays from "@nir/lower-io-arrays";
import { checkInterfaces, optVaryings, removeUnusedVaryings } from "@nir/opt";
import { MAX_ROUNDS, optimize, optimizeInlined } from "./optimize.js";
import { step } from "./schedule.js";

/** `optimize`, or another pipeline, on two stages, which also shrinks the interface between them. */
export function optimizeLinked(
  producer: Shader,
  consumer: Shader,
  runner: PassRunner,
  each: typeof optimize = optimize,
): boolean {
  checkInterfaces(producer, consumer);
  const across = [
    step("lower-io-to-columns", lowerIoToColumns),
    lowerIoArrays,
    definePass({ name: "opt-varyings", summary: "", link: optVaryings }),
    definePass({ name: "remove-unused-varyings", summary: "", link: removeUnusedVaryings }),
  ];
  let changed = false;
  for (let round = 0, again = true; again && round < MAX_ROUNDS; round++) {
    for (const shader of [producer, consumer]) changed = each(shader, runner) || changed;
    again = across.filter((pass) => runner.link(pass, producer, consumer)).length > 0;
    changed ||= again;
  }
  return changed;
}

/** What a preset does to two stages first, unless their inputs and outputs are lowered already. */
export function optimizeInterface(producer: Shader, consumer: Shader, runner: PassRunner): boolean {
  return (
    !producer.info.ioLowered && !consumer.info.ioLowered && optimizeLinked(producer, consumer, runner, optimizeInlined)
  );
}
