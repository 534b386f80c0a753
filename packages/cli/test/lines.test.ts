import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

const fixture = (name) => readFileSync(new URL(`fixtures/lines/${name}`, import.meta.url));

/** It gives what glslang made of the fixture, with `-g` and without. */
const glslang = `#!${process.execPath}
  const args = process.argv.slice(2);
  require("node:fs").copyFileSync(args.includes("-g") ? "lines.spv" : "plain.spv", args[args.indexOf("-o") + 1]);`;

const box = () =>
  sandbox({
    "bin/glslang": glslang,
    "lod.frag": fixture("lod.frag"),
    "lines.spv": fixture("lod.lines.spv"),
    "plain.spv": fixture("lod.plain.spv"),
  });

test("an error names the input and the source line", () => {
  expect(box().nir("opt lines.spv -O --to wgsl")).toMatchObject({
    status: 3,
    err: expect.stringContaining(
      "error: lines.spv: lod.frag:5 (inlined at lod.frag:7): a query of the level of detail",
    ),
  });
});

test("GLSL gets lines in its errors, but neither in its output nor in a warning", () => {
  const { nir } = box();
  expect(nir("opt lod.frag -O --to wgsl")).toMatchObject({
    status: 3,
    err: expect.stringMatching(/^error: lod.frag:5 /),
  });
  expect(nir("opt lod.frag -O --to spirv")).toMatchObject({ err: "", bytes: nir("opt plain.spv -O --to spirv").bytes });
  expect(nir("run lod.frag --max-steps 1").err).toMatch(/^error: lod.frag:\d+.*did not finish/);
});

test("--strip-locations gives what a build without lines does", () => {
  const { nir } = box();
  for (const to of ["spirv", "nir"]) {
    const plain = nir(`opt plain.spv -O --to ${to}`).bytes;
    expect(nir(`opt lines.spv -O --to ${to}`).bytes).not.toEqual(plain);
    expect(nir(`opt lines.spv -O --to ${to} --strip-locations`).bytes).toEqual(plain);
  }
});
