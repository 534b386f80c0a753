import { expect, test } from "vitest";
import { fuzzers, seedModules, survives } from "../src/spirv/index.js";

const [mutations, branches] = fuzzers;

test("the modules that the fuzzer damages are good ones", () => {
  expect(seedModules().every(survives)).toBe(true);
});

test("damaged SPIR-V is refused, or survives -O and the writers", () => {
  const accepted = Number(/(\d+) of them read/.exec(mutations.run({ seed: 1, runs: 1500 }))![1]);
  expect(accepted).toBeGreaterThan(100);
  expect(accepted).toBeLessThan(1000);
});

test("structured control flow keeps its meaning", () => {
  expect(branches.run({ seed: 1, runs: 60 })).toBe("60 shaders");
});
