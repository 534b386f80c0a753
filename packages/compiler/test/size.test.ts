import { compile, optimizeSpirv, readShaders, shaderStats, writeShaders } from "@nir/compiler";
import { compileGlsl } from "@nir/shaders";
import { expect, test } from "vitest";

/** A module with one entry point for each call. */
function moduleOf(calls: readonly string[]): Uint8Array {
  const shaders = calls.map((call, i) => {
    const source = `#version 450
      layout(binding = 0) buffer Data { uint n[8]; };
      uint stir(uint x) { return (x ^ x >> 7) * 0x9e3779b1u + n[x & 7]; }
      uint hash(uint x, uint y) {
        ${"x = (x ^ x >> 13) * n[y & 7] + y; y += x << 5;".repeat(6)}
        return stir(x) + y;
      }
      void main() { n[${i}] = ${call}; }`;
    const [shader] = readShaders(compileGlsl(source, "comp"));
    shader.entryPoint.name = `entry${i}`;
    return shader;
  });
  return writeShaders(shaders, { to: "spirv" }).output;
}

test("-Os keeps a function that each of several entry points calls once, and inlines what only it calls", () => {
  const module = moduleOf([0, 1, 2, 3].map((i) => `hash(n[${i}], n[${i + 1}])`));
  const { output, shaders } = compile(module, { optimize: "size", to: "spirv" });
  expect(shaders.map((shader) => shaderStats([shader]).functions)).toEqual([2, 2, 2, 2]);
  expect(output.length).toBeLessThan(module.length);
  expect(optimizeSpirv(module, { optimize: "size" }).output).toEqual(output);
  const [fast, small] = ([true, "size"] as const).map((optimize) => compile(module, { optimize, to: "wgsl" }).output);
  expect(small.length).toBeLessThan(fast.length / 2);
});

test("-Os inlines copies that differ once each has taken in its constant arguments", () => {
  const module = moduleOf(["hash(n[0], 1)", "hash(2, n[1])"]);
  const { shaders } = compile(module, { optimize: "size" });
  expect(shaders.map((shader) => shaderStats([shader]).functions)).toEqual([1, 1]);
});
