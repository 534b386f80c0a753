import { compileGlsl } from "@nir/shaders";
import { readSpirv } from "@nir/spirv";
import { expect, test } from "vitest";
import { missesBarrier } from "../src/interpreter/barriers.js";

test.each([
  ["barrier();", false],
  ["if (gl_WorkGroupID.x == 1) barrier();", false],
  ["if (i < 3) memoryBarrierShared();", false],
  ["if (i == 11) return; barrier();", true],
  ["if (i < 4) barrier(); else barrier();", true],
  ["for (uint n = 0; n <= i / 8; n++) barrier();", true],
])("whether part of a workgroup misses a barrier in: %s", (body, misses) => {
  const source = `#version 450
    layout(local_size_x = 6, local_size_y = 2) in;
    void main() { uint i = gl_LocalInvocationIndex; ${body} }`;
  const [shader] = readSpirv(compileGlsl(source, "comp")).shaders;
  expect(missesBarrier(shader, { workgroups: [2], subgroupSize: 4 })).toBe(misses);
});
