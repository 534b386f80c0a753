import { compile } from "@nir/compiler";
import { instrs, PassRunner } from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import { compileGlsl, projectShaders } from "@nir/shaders";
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

test("the amd preset multiplies by the sign of the face when the select goes into a vector", () => {
  const spirv = compileGlsl(
    `#version 460
    layout(location = 0) in vec3 n;
    layout(location = 0) out vec4 o;
    void main() {
      float z = n.z;
      o = vec4(normalize(vec3(n.xy, gl_FrontFacing ? z : -z)), 1);
    }`,
    "frag",
  );
  const [shader] = compile(spirv, { preset: "amd" }).shaders;
  const ops = instrs(shader).map((instr) => instr.op);
  expect([ops.includes("load_front_face_fsign"), ops.includes("bcsel")]).toEqual([true, false]);
  assertSame(readSpirv(spirv).shaders[0], shader);
});
