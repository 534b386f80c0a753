import { compile, readShaders } from "@nir/compiler";
import { run } from "@nir/interp";
import { trapInput, traps } from "@nir/shaders";
import { describe, expect, test } from "vitest";

const bufferAfter = (shader, spec) =>
  run(shader, { buffers: { "0.0": { u32: trapInput() } }, spec }).buffers["0.0"].u32;

describe.each([
  ["as read", (spirv) => readShaders(spirv)[0]],
  ["after -O", (spirv) => compile(spirv, { optimize: true }).shaders[0]],
  ["after the amd preset", (spirv) => compile(spirv, { preset: "amd" }).shaders[0]],
])("%s", (_, prepare) => {
  test.each(traps())("$name leaves the buffer that a driver does", ({ spirv, expected }) => {
    expect(bufferAfter(prepare(spirv()))).toEqual(expected);
  });

  test("an array is as long as its specialisation constant says", () => {
    const shader = prepare(
      traps()
        .find(({ name }) => name.includes("spec-constant-array"))
        .spirv(),
    );
    const expected = trapInput().map((x) => (x < 16 ? x * (x % 10) + x * 9 : x));
    expect(bufferAfter(shader, { 0: 5 })).toEqual(expected);
    expect(bufferAfter(shader, { N: 5 })).toEqual(expected);
  });
});
