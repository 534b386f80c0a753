import { expect, test } from "vitest";
import { sandbox, VERT } from "./sandbox.js";

const WGSL = `@group(0) @binding(0) var<storage, read_write> d: array<u32>;
override by = 3u;
@compute @workgroup_size(1) fn main() { d[0] = d[0] * by / d[1]; }\n`;

test("WGSL is run and checked, and told by its content", () => {
  const box = sandbox({ "a.wgsl": WGSL, "in.json": '{ "buffers": { "0.0": { "u32": [5, 0] } } }' });
  expect(JSON.parse(box.nir("run a.wgsl --inputs in.json --spec by=4").out).buffers["0.0"].u32).toEqual([20, 0]);
  expect(box.nir("check a.wgsl -O").status).toBe(0);
  expect(box.nir("opt - -O --to wgsl", { input: WGSL }).out).toContain("override by");
});

test("errors show their source line", () => {
  const { status, err } = sandbox({ "a.wgsl": "fn f() {\n  let x: u32 = 1.5;\n}" }).nir("validate a.wgsl");
  expect(status).toBe(1);
  expect(err).toMatch(/a\.wgsl:2:16: [\s\S]*let x: u32 = 1\.5;/);
});

test("the source is not replaced by accident", () => {
  const box = sandbox({ "src/a.wgsl": WGSL });
  for (const command of ["opt src/a.wgsl -O -o src/a.wgsl", "opt src -O --to wgsl -o src"])
    expect(box.nir(command)).toMatchObject({ status: 2, err: expect.stringMatching(/would replace the source/) });
  expect(box.text("src/a.wgsl")).toBe(WGSL);
});

test("source under another name is not replaced either", () => {
  const box = sandbox({ "a.txt": WGSL });
  for (const command of ["minify a.txt -o a.txt", "opt a.txt -O -o a.txt"])
    expect(box.nir(command)).toMatchObject({ status: 2, err: expect.stringMatching(/would replace the source/) });
  expect(box.text("a.txt")).toBe(WGSL);
});

test("in a folder, WGSL beside what it was made from is skipped", () => {
  const box = sandbox({ "in/a.wgsl": WGSL, "in/b.spv": VERT, "in/b.wgsl": "stale" });
  expect([box.nir("opt in -O -o out").status, box.list("out")]).toEqual([0, ["a.wgsl", "b.spv"]]);
});

test.each(["spv", "nir"])("WGSL is not written over the source of a .%s file beside it", (extension) => {
  const source = "// Kept.\n@fragment fn main(@location(0) x: vec4f) -> @location(0) vec4f { return x * x; }\n";
  const box = sandbox({ "a.wgsl": source });
  expect(box.nir(`opt a.wgsl -o a.${extension}`).status).toBe(0);
  expect(box.nir("opt . --to wgsl -o .")).toMatchObject({ status: 2, err: expect.stringContaining("was compiled") });
  expect(box.text("a.wgsl")).toBe(source);
  expect(box.nir("opt . --to wgsl -o out").status).toBe(0);
});
