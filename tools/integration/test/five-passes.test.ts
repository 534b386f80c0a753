import { compile } from "@nir/compiler";
import { PassRunner } from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import { projectShaders } from "@nir/shaders";
import { readSpirv } from "@nir/spirv";
import { expect, test } from "vitest";

test.each([
  ["lower-io-arrays", "array.frag"],
  ["lower-io-arrays", "matrix.vert"],
  ["opt-phi-to-bool", "loop-flag.comp"],
  ["opt-intrinsics", "select-of-shuffles.comp"],
  ["opt-intrinsics", "scan-add.comp"],
  ["opt-intrinsics", "quad-vote-all.comp"],
  ["opt-intrinsics", "front-face-sign.frag"],
  ["opt-intrinsics", "sample-mask.frag"],
  ["amd-lower-tex", "cube-gradient.frag"],
  ["amd-lower-tex", "hoist-after-discard.frag"],
  ["opt-tex-skip-helpers", "dependent-read.frag"],
])("%s changes %s on its way from GLSL through the amd preset", (pass, file) => {
  const spirv = projectShaders()
    .find(({ name }) => name === `passes/${pass}/${file}`)
    .spirv();
  const runner = new PassRunner({ validate: true, time: true });
  const { shaders } = compile(spirv, { preset: "amd", runner });
  expect(runner.timings.get(pass).changes).toBeGreaterThan(0);
  assertSame(readSpirv(spirv).shaders[0], shaders[0]);
});
