import { expect, test } from "vitest";
import { compileGlsl, projectShaders, transitions, traps } from "../src/index.js";

test("every shader has its own name and compiles to SPIR-V", () => {
  const shaders = [...projectShaders(), ...transitions()];
  expect(new Set(shaders.map((shader) => shader.name)).size).toBe(shaders.length);
  for (const shader of shaders) expect(new Uint32Array(shader.spirv().buffer)[0], shader.name).toBe(0x07230203);
});

test("every trap has a result", () => {
  expect(traps().map((trap) => trap.expected.length)).toEqual(Array(17).fill(64));
});

test("default parameters are laid out as std140", () => {
  const burn = transitions().find((shader) => shader.name === "transitions/burn.frag");
  expect(new Float32Array(burn.uniforms(0.5).buffer).slice(0, 7)).toEqual(Float32Array.of(0.5, 1, 0, 0, 0.9, 0.4, 0.2));
});

test("wrong GLSL is refused with glslang's message", () => {
  expect(() => compileGlsl("#version 450\nvoid main() { missing = 1; }", "frag")).toThrow(/missing/);
});
