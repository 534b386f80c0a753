import { readFileSync } from "node:fs";
import { compile, readShaders } from "@nir/compiler";
import { expect, test } from "vitest";
import { writeAll } from "../src/compile/outputs.js";
import { readDocument, readFile } from "../src/compile/source.js";

const MODULE = readFileSync(new URL("../../../packages/spirv/test/fixtures/read/entry-points.spv", import.meta.url));
const outputs = (source, entry) =>
  writeAll(readDocument({ source, stage: "fragment", entry, passes: [] }, () => {})).outputs;

test("a SPIR-V file is saved with all its entry points, except as GLSL", async () => {
  const { source } = await readFile(new File([MODULE], "module.spv"));
  const shaders = readShaders(MODULE);
  expect(shaders).toHaveLength(2);
  for (const [index, { entryPoint }] of shaders.entries()) {
    const saved = outputs(source, index);
    for (const to of ["wgsl", "spirv"]) expect(saved[to].data).toEqual(compile(MODULE, { to }).output);
    expect(saved.glsl.refusal).toContain(`"${entryPoint.name}" is one`);
  }
});

test("of several dumps of one shader, the chosen one is saved", () => {
  const dumps = ["0.25", "0.75"].map(
    (value) => compile(`@fragment fn main() -> @location(0) f32 { return ${value}; }`, { stripLocations: true }).output,
  );
  for (const [index, dump] of dumps.entries())
    expect(outputs(dumps.join("\n"), index).wgsl.data).toBe(compile(dump, { to: "wgsl" }).output);
});
