import { expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

const WGSL = `@vertex fn vs() -> @builtin(position) vec4f { return vec4f(1); }
@fragment fn fs() -> @location(0) vec4f { return vec4f(1); }\n`;

test("each entry point gets a file and a reflection", () => {
  const box = sandbox({ "a.wgsl": WGSL, "b.wgsl": `${WGSL}@compute @workgroup_size(1) fn cs() {}` });
  expect(box.nir("opt a.wgsl -o out/a.glsl --reflect out/a.json").status).toBe(0);
  expect(box.list("out")).toEqual(["a.fs.frag.glsl", "a.fs.frag.json", "a.vs.vert.glsl", "a.vs.vert.json"]);
  expect(box.text("out/a.vs.vert.glsl")).toMatch(/^#version 300 es\n[\s\S]*gl_Position/);
  expect(box.nir("opt b.wgsl --to glsl")).toMatchObject({
    status: 3,
    err: expect.stringMatching(/b\.wgsl:3:.*"cs".*--entry/),
  });
});

test("an earlier output is replaced, but not the source", () => {
  const source = "void main() { gl_Position = vec4(1.0); } // mine\n";
  const box = sandbox({ "a.vert.glsl": source, "b.glsl": source });
  expect(box.nir("opt a.vert.glsl -o b.glsl").status).toBe(0);
  expect(box.nir("opt a.vert.glsl --to glsl -o .")).toMatchObject({
    status: 2,
    err: expect.stringMatching(/would replace the source/),
  });
  expect(box.text("a.vert.glsl")).toBe(source);
});
