import { compile, UnwritableError } from "@nir/compiler";
import { definePass } from "@nir/core";
import { expect, test } from "vitest";
import { errorOf, example } from "./support.js";

const frag = example("lit.frag");

test.each(["wgsl", "glsl", "spirv"])(
  "a pass that leaves what %s cannot hold is named, with a way out that works",
  (to) => {
    const passes = ["opt-dce", "lower-io", "opt-dce"];
    const error = errorOf(() => compile(frag, { to, optimize: true, passes, fileName: "lit.spv" }));
    expect(error).toBeInstanceOf(UnwritableError);
    expect(error).toMatchObject({ kind: "unsupported", pass: "lower-io", index: 2 });
    expect(error.message).toMatch(
      /^lit\.spv: .*the pass lower-io made it so: leave it and those after it out, or write NIR/,
    );
    expect(compile(frag, { to, optimize: true, passes: passes.slice(0, 1) }).format).toBe(to);
  },
);

test("a preset is named as a whole", () => {
  expect(errorOf(() => compile(frag, { to: "wgsl", preset: "amd" })).message).toContain(
    "preset-amd made it so: leave it out",
  );
});

test("no pass is blamed for a shader that could never be written", () => {
  const error = errorOf(() => compile(example("histogram.comp"), { to: "glsl", optimize: true }));
  expect([error.kind, error instanceof UnwritableError]).toEqual(["unsupported", false]);
});

test("an outside pass is not run again", () => {
  let runs = 0;
  const counting = definePass({ name: "counting", summary: "", run: () => ++runs < 0 });
  expect(errorOf(() => compile(frag, { to: "wgsl", preset: "amd", passes: [counting] })).kind).toBe("unsupported");
  expect(runs).toBe(1);
});
