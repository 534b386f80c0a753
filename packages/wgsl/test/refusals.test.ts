// What WGSL cannot do is refused by name.
import { compile } from "@nir/compiler";
import { parse, print, registerIntrinsic } from "@nir/core";
import { fragment } from "@nir/shaders/snippets";
import { fitBufferLayouts, flattenIoBlocks, splitDescriptorArrays, writeWgsl } from "@nir/wgsl";
import { describe, expect, test } from "vitest";
import { COLOR, DATA, wgsl } from "./translate.js";

test.each([
  ["point size", "vert", "layout(location = 0) in vec4 p; void main() { gl_Position = p; gl_PointSize = p.w; }"],
  [
    "an early fragment test",
    "frag",
    `layout(early_fragment_tests) in; ${COLOR} void main() { gl_SampleMask[0] = int(uv.x); }`,
  ],
  ["a 64-bit type", "comp", "layout(binding = 0) buffer B { double d; }; void main() { d *= d; }"],
  [
    "a storage image of unknown format",
    "comp",
    "layout(binding = 0) writeonly uniform image2D t; void main() { imageStore(t, ivec2(0), vec4(1)); }",
  ],
  [
    "a barrier in control flow that may not be uniform",
    "comp",
    `${DATA} void main() { if (n[gl_LocalInvocationIndex] > 0) barrier(); n[1] = 1; }`,
  ],
])("%s is refused by name", (feature, stage, source) => {
  expect(() => wgsl(source, stage)).toThrow(
    expect.objectContaining({ kind: "unsupported", reason: expect.stringMatching(`^${feature}`) }),
  );
});

test.each([
  ["a discard in a compute shader", "compute", "", "@terminate"],
  ["a workgroup of 0 invocations", "compute", "workgroup_size: 0, 1, 1", ""],
  ["a workgroup of 4294967296 invocations", "compute", "workgroup_size: 65536, 65536, 1", ""],
  ["location 8 in a compute shader", "compute", "decl_var system float v (VARYING_SLOT_VAR8)", "load"],
  ["a coordinate that is too short", "fragment", "decl_var uniform sampler3D v (~0, 0, 0)", "sample"],
  ["sampling with no sampler", "fragment", "decl_var uniform texture2D v (~0, 0, 0)", "sample"],
  ["the built-in draw id", "vertex", "decl_var shader_out float[1] v (SYSTEM_VALUE_DRAW_ID)", "element"],
  ["a buffer of 2 GiB or more", "compute", "decl_var ssbo Huge v (~0, 0, 0)", "member"],
  [
    "location 4294967295 in a fragment shader",
    "fragment",
    "decl_var shader_in float v (VARYING_SLOT_VAR4294967295)",
    "load",
  ],
  ["a set of 4294967295", "compute", "decl_var ubo Plain v (~0, 0, 0) set=4294967295", "member"],
  ["the built-in position as f32", "fragment", "decl_var system float v (SYSTEM_VALUE_FRAG_COORD)", "load"],
  ["the built-in depth", "fragment", "decl_var shader_in float v (FRAG_RESULT_DEPTH)", "load"],
  [
    "the built-in clip_distances as array<f32, 9>",
    "vertex",
    "decl_var shader_out float[9] v (VARYING_SLOT_CLIP_DIST0) compact",
    "element",
  ],
  ["a boolean in a buffer", "compute", "decl_var ssbo Flagged v (~0, 0, 0)", "member"],
  ["an array of 65536 elements", "compute", "decl_var ubo Long v (~0, 0, 0)", "member"],
  ["a run-time array outside a storage buffer", "compute", "decl_var ubo Open v (~0, 0, 0)", "member"],
])("%s is refused, though it is valid IR", (feature, stage, declaration, body) => {
  const tails = {
    Plain: "uint",
    Huge: "vec4[134217728,stride=16]",
    Flagged: "bool",
    Long: "vec4[65536,stride=16]",
    Open: "vec4[stride=16]",
  };
  const structs = Object.entries(tails).map(
    ([name, tail]) => `decl_struct ${name} block {; float f offset=0; ${tail} tail offset=16; }`,
  );
  const keep = "%o = deref_var &o; @store_deref (%o, %x)";
  const bodies = {
    load: `%v = deref_var &v; %x = @load_deref (%v); ${keep}`,
    element: "%v = deref_var &v; %x = load_const (0); %e = deref_array &%v[%x]; @store_deref (%e, %x)",
    sample: `%v = deref_var &v; %c = load_const (0.5, 0.5)
      32x4 %t = (float32)tex %v (texture_deref), %v (sampler_deref), %c (coord), 2D; %x = mov %t.x; ${keep}`,
    member: `%v = deref_var &v; %f = deref_struct &%v->f; %x = @load_deref (%f); ${keep}`,
  };
  const output = stage === "fragment" ? "shader_out float o (FRAG_RESULT_DATA0)" : "shared float o";
  const [info, variable] = declaration.startsWith("decl") ? ["", declaration] : [declaration, ""];
  const text = `shader: ${stage}; ${info}; ${structs.join(";")}; ${variable}; decl_var ${output}
    impl main {; ${bodies[body] ?? body}; }`;
  expect(() => compile(text.replaceAll(";", "\n"), { to: "wgsl" })).toThrow(
    expect.objectContaining({ kind: "unsupported", reason: expect.stringMatching(`^${feature} cannot`) }),
  );
});

describe("a pointer whose use is not understood", () => {
  registerIntrinsic("touch_outside", { srcs: [{ deref: true }] });
  const MATRIX = "%p = deref_struct &%v->m";
  const shader = (declaration, body) =>
    parse(
      `shader: fragment
      decl_struct Varyings block {; vec4 a; vec4 b; }
      decl_struct Transposed block {; mat2x3x8a0BRM m offset=0; }
      decl_struct Packed block {; vec3[2,stride=12] m offset=0; }
      decl_var ${declaration}
      impl main {; %v = deref_var &v; ${body}; }`.replaceAll(";", "\n"),
    );
  const refusal = (feature) =>
    expect.objectContaining({ kind: "unsupported", reason: `${feature} cannot be written as WGSL` });

  describe.each([
    ["a transposed matrix", fitBufferLayouts, "ssbo Transposed v (~0, 0, 0)", MATRIX, "%p"],
    ["a buffer of words", fitBufferLayouts, "ssbo Packed v (~0, 0, 0)", MATRIX, "%p"],
    ["a block of varyings", flattenIoBlocks, "shader_in Varyings v (VARYING_SLOT_VAR0)", "", "%v"],
    ["an array of descriptors", splitDescriptorArrays, "uniform sampler2D[2] v (~0, 0, 0)", "", "%v"],
  ])("into %s", (_, pass, declaration, path, pointer) => {
    test.each([
      ["the intrinsic mystery", `@mystery (${pointer})`],
      ["the intrinsic mystery", `%one = load_const (1); @mystery (%one, ${pointer})`],
      ["the intrinsic image_deref_mystery", `@image_deref_mystery (${pointer})`],
      ["the intrinsic ?load_deref", `32x3 %x = @load_deref (${pointer}) (mystery=1)`],
      ["the intrinsic touch_outside", `@touch_outside (${pointer})`],
    ])("is refused as %s, and nothing is changed", (feature, use) => {
      const subject = shader(declaration, `${path}; ${use}`);
      const before = print(subject);
      expect(() => pass(subject)).toThrow(refusal(feature));
      expect(print(subject)).toBe(before);
      expect(() => writeWgsl(subject)).toThrow(refusal(feature));
    });
  });

  test.each([
    ["a cast", "%p = deref_cast (vec4 *)%v (ssbo)"],
    ["a phi", "%c = load_const (true); if %c {; block a:; } else {; block b:; }; %p = phi a: %v, b: %v"],
  ])("is refused in %s", (_, use) => {
    expect(() => fitBufferLayouts(shader("ssbo Transposed v (~0, 0, 0)", use))).toThrow(
      refusal("a pointer that is used as a value"),
    );
  });
});

test.each([{ minfy: true }, { flipY: 1 }, null])("the options %j are a usage error", (options) => {
  expect(() => writeWgsl(fragment("color = uv;"), options)).toThrow(expect.objectContaining({ kind: "usage" }));
});
