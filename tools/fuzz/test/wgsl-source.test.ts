import { expect, test } from "vitest";
import { fuzzers, goodWgsl, tryWgsl } from "../src/wgsl/index.js";

test("the undamaged modules are valid", () => {
  expect(goodWgsl().filter((source) => !tryWgsl(source))).toEqual([]);
});

test("damaged modules are valid or get diagnostics, and many do each", () => {
  const [refused, valid] = fuzzers[0].run({ seed: 1, runs: 500 }).match(/\d+/g).map(Number);
  expect(Math.min(refused, valid)).toBeGreaterThan(30);
});
