import { readFileSync } from "node:fs";
import { compile } from "@nir/compiler";
import type { Shader } from "@nir/core";
import { type Inputs, run } from "@nir/interp";
import { trapInput, traps } from "@nir/shaders";
import { readSpirv } from "@nir/spirv";
import { describe, expect, test } from "vitest";

const fixture = (name: string) => readFileSync(new URL(`../fixtures/read/${name}.spv`, import.meta.url));

function words(shader: Shader, inputs: Inputs = {}) {
  const buffers = { "0.0": { u32: trapInput() }, ...inputs.buffers };
  return run(shader, { workgroups: [1, 1, 1], subgroupSize: 8, ...inputs, buffers }).buffers["0.0"].u32!;
}

describe.each([
  ["as read", (bytes: Uint8Array) => bytes],
  ["after -O and writing", (bytes: Uint8Array) => compile(bytes, { optimize: true, to: "spirv" }).output],
])("%s", (_, prepare) => {
  const load = (name: string) => readSpirv(prepare(fixture(name))).shaders;

  test.each(traps())("$name gives what the driver gave", ({ spirv, expected }) => {
    expect(words(readSpirv(prepare(spirv())).shaders[0])).toEqual(expected);
  });

  test("struct and array values keep what memory held when they were loaded", () => {
    expect(words(load("values")[0]).slice(0, 8)).toEqual([2, 3, 0, 1, 3, 0, 3, 77]);
  });

  test("structs are copied, passed and returned, and tables are indexed", () => {
    const u32 = [10, 20, 30, 0, 0, 0, 0, 0, 0, 2, 4];
    const results = words(load("composites.comp")[0], { buffers: { "0.0": { u32 } } });
    expect(results.slice(0, 11)).toEqual([10, 20, 30, 10, 20, 30, 30, 20, 10, 1 + 2 + 3 + 11, 51]);
  });

  test("entry points each have their own private variable", () => {
    const results = load("entry-points").map(
      (shader, i) => words(shader, i ? { buffers: { "0.1": { u32: [42] } } } : {})[0],
    );
    expect(results).toEqual([5, 42]);
  });

  test.each([
    [{}, [5, 4, 8, 6, 1]],
    [{ 0: 5, 1: false, 2: 7, 7: 1 }, [4, 12, 32, 5, 2]],
  ])("specialisation expressions follow %o", (spec, expected) => {
    const buffers = { "0.0": { u32: [0, 0, 0, 2, 0] } };
    expect(words(load("specialised.comp")[0], { spec, buffers }).slice(0, 5)).toEqual(expected);
  });

  test("subgroup operations, dot products and casts give lane 5 its results", () => {
    const subgroup = [28, 4, 0xf0, 0xaa, 3, 7, 7, 7, 6, 6, 2];
    const arithmetic = [5, 25, 300 * 300 + 10, 0x40005];
    expect(words(load("lanes.comp")[0]).slice(0, 15)).toEqual([...subgroup, ...arithmetic]);
  });
});
