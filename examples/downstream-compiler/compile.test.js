import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "@nir/core";
import { run } from "@nir/interp";
import { readSpirv } from "@nir/spirv";
import { compile } from "./compile.js";

const spirv = readFileSync(new URL("mandelbrot.comp.spv", import.meta.url));

test("V8 draws the picture that the interpreter does", () => {
  const picture = new Uint32Array(1 + 90);
  const view = [-2, -1, 0.25];
  const [workgroups, spec] = [[3, 2, 1], { 0: 9 }];
  const inputs = { workgroups, spec, buffers: { "0.0": { u32: [...picture] } }, pushConstants: { f32: view } };
  const expected = run(readSpirv(spirv).shaders[0], inputs).buffers["0.0"].u32;

  compile(spirv, spec)({ workgroups, buffers: { "0.0": picture }, pushConstants: Float32Array.from(view) });
  assert.deepEqual([...picture], expected);
  assert(picture[0] > 0 && picture.includes(80));
});

test("a barrier is refused by name", () => {
  const shader = parse("shader: compute\nimpl main {\n@barrier (execution_scope=WORKGROUP)\n}");
  assert.throws(() => compile(shader), /a barrier cannot be compiled to WebAssembly/);
});
