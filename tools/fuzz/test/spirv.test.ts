import { compileGlsl } from "@nir/shaders";
import { expect, test } from "vitest";
import { fuzzers, seedModules, survives } from "../src/spirv/index.js";

const [mutations, branches] = fuzzers;

test("the modules that the fuzzer damages are good ones", () => {
  expect(seedModules().every(survives)).toBe(true);
});

test("damaged SPIR-V is refused, or survives -O and the writers", () => {
  const accepted = Number(/(\d+) read/.exec(mutations.run({ seed: 1, runs: 1500 }))![1]);
  expect(accepted).toBeGreaterThan(100);
  expect(accepted).toBeLessThan(1000);
});

test("structured control flow keeps its meaning", () => {
  expect(branches.run({ seed: 1, runs: 60 })).toBe("60 shaders");
});

test("an input that overlaps an indexed array survives", () => {
  const glsl = `#version 450
    layout(location = 0) in vec2 many[2];
    layout(location = 2) in vec4 other;
    layout(location = 0) out vec4 colour;
    void main() { colour = many[int(other.x)].xyxy; }`;
  const words = new Uint32Array(compileGlsl(glsl, "frag").slice().buffer);
  const [DECORATE, LOCATION] = [(4 << 16) | 71, 30];
  words[words.findIndex((word, i) => word === 2 && words[i - 1] === LOCATION && words[i - 3] === DECORATE)] = 0;
  expect(survives(new Uint8Array(words.buffer))).toBe(true);
});
