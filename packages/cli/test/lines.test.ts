import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "./sandbox.js";

const fixture = (name) => readFileSync(new URL(`fixtures/lines/${name}`, import.meta.url));

const box = () =>
  sandbox({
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

test("GLSL has lines in its errors, and in SPIR-V only on request", () => {
  const { nir } = box();
  expect(nir("opt lod.frag -O --to wgsl")).toMatchObject({
    status: 3,
    err: expect.stringMatching(/^error: lod.frag:5:10 \(inlined at lod.frag:7:21\): a query/),
  });
  expect(nir("opt lod.frag --to spirv").out).not.toContain("lod.frag");
  expect(nir("opt lod.frag --to spirv -g").out).toContain("lod.frag");
});

test("--strip-locations gives what a build without lines does", () => {
  const { nir } = box();
  for (const to of ["spirv", "nir"]) {
    const plain = nir(`opt plain.spv -O --to ${to}`).bytes;
    expect(nir(`opt lines.spv -O --to ${to}`).bytes).not.toEqual(plain);
    expect(nir(`opt lines.spv -O --to ${to} --strip-locations`).bytes).toEqual(plain);
  }
});
