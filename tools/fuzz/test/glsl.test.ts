import { expect, test } from "vitest";
import { fuzzers } from "../src/glsl/index.js";

test.each(fuzzers)("$name: cases are refused or survive, and many do each", ({ run }) => {
  const [refused, valid] = run({ seed: 1, runs: 400 }).match(/\d+/g).map(Number);
  expect(Math.min(refused, valid)).toBeGreaterThan(25);
});
