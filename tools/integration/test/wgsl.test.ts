// What the text and the reflection say, and that the passes keep meaning. Dawn compiles and runs the text in the conformance run.
import { compile, spirvToWgsl } from "@nir/compiler";
import {
  Builder,
  clone,
  createVariable,
  parse,
  print,
  registerIntrinsic,
  scalarType,
  structType,
  validate,
} from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import { inlineFunctions, lowerSystemValues, lowerVarsToSsa } from "@nir/lower";
import { compileGlsl, transitions, traps } from "@nir/shaders";
import {
  fitBufferLayouts,
  flattenIoBlocks,
  inferAtomicTypes,
  lowerMissingAlu,
  lowerMissingOperations,
  lowerVaryings,
  splitCombinedSamplers,
  splitDescriptorArrays,
  writeWgsl,
} from "@nir/wgsl";
import { describe, expect, test } from "vitest";
import { census, compute, fragment, read } from "./optimiser/glsl.js";

const spirv = (source, stage) => compileGlsl(`#version 460\n${source}`, stage);
const wgsl = (source, stage, options = {}) => compile(spirv(source, stage), { optimize: true, to: "wgsl", ...options });
const COLOR = "layout(location = 0) in vec4 uv; layout(location = 0) out vec4 color;";
const DATA = "layout(local_size_x = 4) in; layout(binding = 0) buffer Data { int n[]; };";
const frag = (body, declarations = "", options = {}) =>
  wgsl(`${COLOR} ${declarations} void main() { ${body} }`, "frag", options);
const comp = (body, declarations = "", options = {}) =>
  wgsl(`${DATA} ${declarations} void main() { uint i = gl_LocalInvocationIndex; ${body} }`, "comp", options);

describe("the text", () => {
  test("keeps names, folds what is used once, and has for loops", () => {
    const { output } = frag(
      "float glow = uv.x * uv.y + 1.0; for (int tap = 0; tap < count; tap++) glow += sin(glow); color = uv * glow;",
      "layout(binding = 0) uniform Params { int count; };",
    );
    expect(output).toContain("var glow = uv.x * uv.y + 1.0;");
    expect(output).toMatch(/for \(var tap = 0; tap < \w+(\.count)?; tap\+\+\) \{\n {4}glow \+= sin\(glow\);/);
    expect(output).toContain("out.color = uv * glow;");
  });

  test("does not move a load past a store", () => {
    expect(comp("n[i + 1] = (n[i] * 3) + (n[i] = 7);", "", { optimize: false }).output).toMatch(
      /let (\w+) = data\.n\[\w+\] \* 3;\n.*= 7;\n.*= \1 \+ 7;/,
    );
  });

  test("chains logic, compounds assignments, and gives no name to what is only assigned", () => {
    const body = `for (int s = n[0]; s > 0; s >>= 1) n[1] |= s; n[0] = n[0] - n[1] - n[2];
      n[2] = n[3] ^ n[4] ^ n[5] ^ n[6] ^ n[7] ^ (n[8] & n[9]);`;
    const output = comp(body, "", { optimize: false }).output.replaceAll("data.", "");
    expect(output).toMatch(/n\[1\] \|= s;\s+s >>= 1u;/);
    expect(output).toContain("n[0] = n[0] - n[1] - n[2];");
    expect(output).toContain("n[2] = n[3] ^ n[4] ^ n[5] ^ n[6] ^ n[7] ^ (n[8] & n[9]);");
  });

  test("a product changes sides in place of a transpose", () => {
    const block = "layout(binding = 0, row_major) uniform U { mat4x3 m; mat2x4 n; vec4 a, b; };";
    const line = (body) => /out\.color = (.*);/.exec(frag(body, block).output)[1];
    expect(line("color = uv.xyz * m;")).toBe("u.m * uv.xyz");
    expect(line("color = uv.xy * mat4x2(a.x, b.x, a.y, b.y, a.z, b.z, a.w, b.w);")).toBe("mat2x4f(u.a, u.b) * uv.xy");
    expect(frag("color = vec4(m * n * uv.xy, 1);", block).output).toMatch(/uv\.xy \* \(mat4x2f\(u\.n.* \* u\.m\)/);
  });

  test("takes a coordinate apart without building it first", () => {
    const images = "layout(binding = 0) uniform sampler2DArray t; layout(binding = 1, r32f) uniform image2D m;";
    const { output } = frag("color = texture(t, vec3(uv.xy * 2.0, 3)) + imageLoad(m, ivec2(uv.zw));", images);
    expect(output).toContain("textureSample(t, t_sampler, uv.xy * 2.0, 3)");
    expect(output).toContain("textureLoad(m, vec2i(uv.zw))");
  });

  test("packs halves with a bit cast", () => {
    const source = `#extension GL_EXT_shader_explicit_arithmetic_types_float16 : enable
      ${DATA} void main() { f16vec2 h = unpackFloat2x16(n[0]); n[1] = int(packFloat2x16(h * h.yx)); n[2] = int(packFloat2x16(f16vec2(h.x, 1))); }`;
    const { output, reflection } = wgsl(source, "comp");
    expect(output).toMatch(/h = bitcast<vec2h>\(.*bitcast<u32>\(h \* h\.yx\)/s);
    expect(output).toContain("bitcast<u32>(vec2h(h.x, 1.0h))");
    expect(reflection.features).toEqual(["shader-f16"]);
  });

  test("keeps a test for NaN, although != is false for one in Chrome", () => {
    const body = "color = vec4(uv.x != uv.x);";
    expect(frag(body).output).toContain("0x7f800000");
    expect(frag(body, "", { optimize: false }).output).toContain("!(uv.x == uv.x)");
  });

  test("copies phis in parallel", () => {
    const { output } = comp(
      "int a = 1, b = 2; for (int k = 0; k < n[0]; k++) { int t = a; a = b; b = t; } n[1] = a; n[2] = b;",
    );
    expect(output).toMatch(
      /let (\w+) = b;\n\s+let (\w+) = a;\n\s+a = \1;\n\s+b = \2;|let (\w+) = a;\n\s+let (\w+) = b;\n\s+b = \3;\n\s+a = \4;/,
    );
  });

  test("recovers a switch", () => {
    const { output } = comp(
      "switch (n[0]) { case 1: n[1] = 5; break; case 2: case 7: n[2] = 6; break; case 3: n[3] = 1; break; default: n[4] = 2; }",
    );
    expect(output).toMatch(/switch \w+ \{.*case (2, 7|7, 2) \{.*default \{/s);
  });

  test("hides from constant evaluation what WGSL would reject", () => {
    expect(frag("color = min(uv, uintBitsToFloat(0x7f800000u)) + uintBitsToFloat(0xff800000u) * uv;").output).toMatch(
      /bitcast<f32>\(runtime_u32\(0xff800000u\)\)/,
    );
    expect(comp("int zero = 0; n[i] /= zero;").output).toMatch(/\/=? runtime_i32\(0\)/);
  });

  test("does not ask WGSL to make a negative constant unsigned", () => {
    const cases =
      "case 0: k = n[8]; break; case 1: u[1] = uint(k) / u[9]; k = 4; break; case 2: u[2] = 1; break; case 3: u[3] = 2;";
    const body = `int k = -1; switch (n[0]) { ${cases} } n[1] = k / n[2];`;
    const { output } = comp(body, "layout(binding = 1) buffer U { uint u[]; };", { optimize: false });
    expect(output).toMatch(/switch.*(0xffffffffu|u32\(runtime_i32\(-1\)\)) \//s);
  });

  test("a fragment shader does not retry a compare-and-swap for ever", () => {
    const { output } = frag("atomicCompSwap(slot, 0, 7);", "layout(binding = 0) buffer B { int slot; };");
    expect(output).toMatch(/for \(var tries = 0; tries < \d+; tries\+\+\) \{\s+let swap = atomicCompareExchangeWeak/);
  });

  test("declares both sources of a blend", () => {
    const second = "layout(location = 0, index = 1) out vec4 factor;";
    expect(frag("factor = uv;", second).output.match(/@blend_src/g)).toHaveLength(2);
    expect(() => frag("factor = uv.xy;", second.replace("vec4", "vec2"))).toThrow(/^dual-source blending/);
  });

  test("filters the uniformity diagnostic only where it is needed", () => {
    const declarations = "layout(binding = 0) uniform sampler2D image; layout(binding = 1) uniform U { int mode; };";
    const sampled = (condition) =>
      frag(`color = uv; if (${condition}) color = texture(image, uv.xy);`, declarations).output;
    expect(sampled("uv.z > 0.5")).toContain("diagnostic(off, derivative_uniformity);");
    expect(sampled("mode > 0")).not.toContain("diagnostic");
  });

  test("a name cannot change it", () => {
    const shader = fragment("color = uv;");
    for (const [i, name] of ["a */ } \n fn x() {", "loop"].entries())
      shader.variables.filter((it) => /^(uv|color)$/.test(it.name))[0].name = name + " ".repeat(i);
    const { code, reflection } = writeWgsl(shader);
    const { inputs, outputs } = reflection.entryPoints[0];
    expect([...inputs, ...outputs].map((it) => it.name).sort()).toEqual(["a_fn_x", "loop_1"]);
    expect(code.match(/\bfn\b/g)).toHaveLength(1);
  });

  test("minified, it has short names and no spare space", () => {
    const { output } = frag("float brightness = uv.x - -uv.y * 2.0; color = uv * brightness;", "", { minify: true });
    expect(output).not.toMatch(/\n|brightness| [^\w]|[^\w] /);
    expect(output).toContain("fn main(");
  });

  test("Y is flipped on request", () => {
    const source = "layout(location = 0) in vec4 p; void main() { gl_Position = p; }";
    expect(wgsl(source, "vert", { flipY: true }).output).toContain("out.position.y = -out.position.y;");
    expect(wgsl(source, "vert").output).not.toContain("-out");
  });

  test("the shader is left as it was", () => {
    const shader = fragment("color = texture(image, uv.xy);");
    const before = print(shader);
    writeWgsl(shader);
    expect(print(shader)).toBe(before);
  });

  test("every trap and transition translates, the same each time", () => {
    for (const bytes of [...traps(), ...transitions()].map((shader) => shader.spirv()))
      expect(spirvToWgsl(bytes).output).toBe(compile(bytes, { optimize: true, to: "wgsl" }).output);
  });
});

describe("the reflection", () => {
  const resources = `layout(set = 1, binding = 2) uniform sampler2D maps[3]; layout(binding = 4) uniform sampler2DShadow shadow;
    layout(push_constant) uniform Push { float gain; }; layout(constant_id = 7) const float bias = 0.25;`;
  const body = "color = texture(maps[2], uv.xy) * texture(shadow, uv.xyz) * gain + bias;";
  const places = ({ reflection }) =>
    reflection.bindings.map(({ kind, group, binding }) => `${kind} ${group}.${binding}`).sort();

  test("places samplers, elements and push constants by the rule", () => {
    const result = frag(body, resources);
    expect(places(result)).toEqual([
      "push-constants 0.999",
      "sampler 0.504",
      "sampler 1.566",
      "texture 0.4",
      "texture 1.66",
    ]);
    expect(result.reflection.bindGroups[0]).toEqual([
      { binding: 4, visibility: 2, texture: { sampleType: "depth", viewDimension: "2d", multisampled: false } },
      { binding: 504, visibility: 2, sampler: { type: "comparison" } },
      { binding: 999, visibility: 2, buffer: { type: "uniform", minBindingSize: 4 } },
    ]);
    expect(result.reflection.overrides).toEqual([{ id: 7, name: "bias", type: "f32", default: 0.25 }]);
  });

  test("a binding map overrides the rule, and a wrong one is explained", () => {
    const bindingMap = { "1.2[2]:sampler": { group: 1, binding: 0 }, "push-constants": { group: 2, binding: 1 } };
    expect(places(frag(body, resources, { bindingMap }))).toEqual(
      expect.arrayContaining(["sampler 1.0", "push-constants 2.1"]),
    );
    expect(() => frag(body, resources, { bindingMap: { maps: { group: 0, binding: 0 } } })).toThrow(
      /key "maps" must be like/,
    );
    expect(() => frag(body, resources, { bindingMap: { "push-constants": { group: 0, binding: 4 } } })).toThrow(
      /two resources at one binding/,
    );
  });

  test("a sampler of integers does not filter", () => {
    const { reflection } = frag(
      "color = vec4(textureGather(ids, uv.xy));",
      "layout(binding = 0) uniform usampler2D ids;",
    );
    expect(reflection.bindGroups[0][1].sampler).toEqual({ type: "non-filtering" });
  });

  test("entry points cannot put different resources at one binding", () => {
    const shaders = [
      fragment("color = texture(maps[1], uv.xy);", "layout(binding = 1) uniform sampler2D maps[2];"),
      fragment("color = texture(map, uv.xy);", "layout(binding = 33) uniform sampler2D map;"),
    ];
    expect(() => writeWgsl(shaders)).toThrow(/^a binding that entry points use in different ways/);
    expect(writeWgsl([shaders[0], shaders[0]]).reflection.bindings).toHaveLength(2);
  });

  test("lists vertex inputs and draw parameters", () => {
    const { reflection } = wgsl(
      "layout(location = 3) in ivec2 cell; void main() { gl_Position = vec4(cell, gl_VertexIndex - gl_BaseVertex, 1); }",
      "vert",
    );
    expect(reflection.entryPoints[0].inputs).toEqual([
      { name: "cell", location: 3, type: "vec2i", format: "sint32x2" },
    ]);
    expect(reflection.bindings).toEqual([{ name: "draw", group: 0, binding: 998, kind: "draw-parameters" }]);
  });

  test("a constant that a length needs is frozen, with a note", () => {
    const { reflection, warnings } = comp(
      "int t[N]; t[i] = 1; n[i] = t[n[0]];",
      "layout(constant_id = 3) const int N = 8;",
    );
    expect(reflection.overrides).toEqual([]);
    expect(warnings.join()).toMatch(/constant 3 \("N"\) is frozen/);
  });
});

test.each([
  ["point size", "vert", "layout(location = 0) in vec4 p; void main() { gl_Position = p; gl_PointSize = p.w; }"],
  [
    "an early fragment test",
    "frag",
    `layout(early_fragment_tests) in; ${COLOR} void main() { gl_SampleMask[0] = int(uv.x); }`,
  ],
  ["a 64-bit type", "comp", "layout(binding = 0) buffer B { double d; }; void main() { d *= d; }"],
  [
    "a descriptor array with a varying index",
    "frag",
    `${COLOR} layout(binding = 0) uniform sampler2D t[4]; void main() { color = texture(t[int(uv.z)], uv.xy); }`,
  ],
  [
    "a storage image of unknown format",
    "comp",
    "layout(binding = 0) writeonly uniform image2D t; void main() { imageStore(t, ivec2(0), vec4(1)); }",
  ],
  [
    "a barrier in control flow that may not be uniform",
    "comp",
    `${DATA} void main() { if (n[0] > 0) barrier(); n[1] = 1; }`,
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

test("an input's initialiser is not assigned to it", () => {
  const shader = fragment("color = uv;");
  shader.variables.find(({ name }) => name === "uv").initializer = { kind: "zero" };
  expect(writeWgsl(shader).code).not.toContain("uv =");
});

test("a struct that is in a buffer 2 ** 60 times is measured once", () => {
  const shader = compute("r = int(f);");
  let type = scalarType("float");
  for (let depth = 0; depth < 60; depth++)
    type = structType(
      `S${depth}`,
      ["a", "b"].map((name) => ({ name, type, offset: 0 })),
    );
  const variable = createVariable("ubo", type, "nested", { binding: 7 });
  const sink = createVariable("shared", scalarType("float"), "sink");
  shader.variables.push(variable, sink);
  const b = new Builder(shader);
  let deref = b.derefVar(variable);
  while (deref.type.kind === "struct") deref = b.derefStruct(deref, 0);
  b.storeVar(sink, b.loadDeref(deref));
  expect(writeWgsl(shader).code).toContain("words: array<vec4u, 1>");
});

test.each([{ minfy: true }, { flipY: 1 }, null])("the options %j are a usage error", (options) => {
  expect(() => writeWgsl(fragment("color = uv;"), options)).toThrow(expect.objectContaining({ kind: "usage" }));
});

describe("the passes keep meaning", () => {
  function apply(shader, ...passes) {
    inlineFunctions(shader);
    lowerVarsToSsa(shader);
    const after = clone(shader);
    for (const pass of passes) {
      expect(pass(after)).toBe(true);
      validate(after);
      expect(pass(after)).toBe(false);
    }
    assertSame(shader, after);
    return after;
  }

  test("padded arrays and row-major matrices", () => {
    const blocks = `layout(binding = 1, std140) uniform U { float weights[3]; mat2 turn; layout(row_major) mat3x2 skew; };
      layout(binding = 2, std140, row_major) buffer S { mat2x3 stored[8]; };`;
    const body =
      "stored[i] = transpose(skew); stored[i][x & 1] *= weights[x & 1]; r = int(dot(turn * skew[x & 1], vec2(stored[i][1].z, f)) * 8.0);";
    expect(writeWgsl(apply(compute(body, blocks), fitBufferLayouts)).code).toMatch(/@size\(16\) value: f32/);
  });

  test("a layout that WGSL has no type for", () => {
    const block =
      "#extension GL_EXT_scalar_block_layout : enable\nlayout(binding = 1, scalar) buffer S { float head; vec3 points[]; };";
    expect(
      writeWgsl(apply(compute("points[i] += head; r = points.length();", block), fitBufferLayouts)).code,
    ).toContain("words: array<u32>");
  });

  test("matrices, nested arrays and atomics in such a layout", () => {
    const blocks = `#extension GL_EXT_scalar_block_layout : enable
      struct Item { int count; vec3 at[2]; mat2x3 turn; };
      layout(binding = 1, scalar) buffer S { float head; Item items[8]; layout(row_major) mat3x2 skews[8]; };
      layout(binding = 2, scalar) uniform U { float first; vec3 steps[2]; layout(row_major) mat2x3 m; Item item; };`;
    const body = `items[i] = item; items[i].at[x & 1].zx = steps[i & 1].xy + m[x & 1].yz; items[i].turn[x & 1][i % 3] = m[1].z;
      skews[i] = transpose(m); skews[i][i % 3] *= head; r = atomicAdd(items[i].count, x) + int(skews[i][1][x & 1] * 8.0);`;
    const { code } = writeWgsl(apply(compute(body, blocks), fitBufferLayouts));
    expect(code).toMatch(/words: array<atomic<u32>>/);
    expect(code).toMatch(/words: array<vec4u, \d+>/);
  });

  test("an array of buffers keeps its layout until it is split", () => {
    const shader = compute("r = int(u[1].w[x & 1]);", "layout(binding = 1) uniform U { float w[2]; } u[2];");
    expect(fitBufferLayouts(shader)).toBe(false);
    expect([splitDescriptorArrays(shader), fitBufferLayouts(shader)]).toEqual([true, true]);
  });

  test("a pass that changes variables refuses a shader with calls", () => {
    const shader = fragment("color = tap(image);", "vec4 tap(sampler2D s) { return texture(s, uv.xy); }");
    expect(() => splitCombinedSamplers(shader)).toThrow(/inline functions first/);
  });

  test("atomic types", () => {
    const { code } = writeWgsl(
      apply(compute("atomicAdd(spare[0], x); atomicMax(best, i);", "shared uint best;"), inferAtomicTypes),
    );
    expect(code).toContain("spare: array<atomic<i32>, 16>");
    expect(code).toContain("var<workgroup> best: atomic<u32>");
    expect(code).toContain("given: array<i32, 8>");
  });

  test("blocks, and varyings that are indexed or share a location", () => {
    const source = `layout(location = 0) in mat2 m; layout(location = 2) in int k; layout(location = 0) out Out { vec2 taps[2]; } o;
      layout(location = 2) out float a; layout(location = 2, component = 2) out vec2 b;
      void main() { gl_Position = vec4(m); o.taps[0] = m[0]; o.taps[1] = m[1]; o.taps[k & 1] *= 2.0; a = m[1].x; b = m[k & 1]; }`;
    const { reflection } = writeWgsl(apply(read(source, "vert"), flattenIoBlocks, lowerVaryings));
    expect(reflection.entryPoints[0].outputs.map((it) => `${it.location} ${it.type}`).sort()).toEqual([
      "0 vec2f",
      "1 vec2f",
      "2 vec4f",
    ]);
  });

  test("missing functions", () => {
    const body = `uint carry, high, low; int top, bottom; umulExtended(x * 0x1234567, 0xfedcba98u, high, low); imulExtended(x * 0x7654321, -77777777, top, bottom);
      r = int(uaddCarry(high, 0xf0000000u, carry) + carry) + top + x % -3 + int(isnan(f)) + int(isinf(f * 1e38 * 1e38));
      vectors[i] = vec4(inverse(mat2(3, f, -f, 2))) + mod(f, 0.75);`;
    const count = census(apply(compute(body), lowerMissingAlu));
    expect(
      ["umul_high", "imul_high", "uadd_carry", "imod", "fisnan", "fisinf", "finverse2", "fmod"].map(count),
    ).toEqual(Array(8).fill(0));
  });

  test.each([2, 3, 4])("the inverse and the outer product of side %i", (side) => {
    const entries = Array.from(
      { length: side * side },
      (_, k) => `${k % (side + 1) ? "" : "9.0 + "}sin(float(i + ${k * k}))`,
    );
    const body = `mat${side} m = inverse(mat${side}(${entries})) + outerProduct(vec${side}(vec4(i, 1, 2, 3)), vec${side}(vec4(4, 5, i, 6)) / 64.0);
      r = 0; for (int k = 0; k < ${side * side}; k++) r = r * 31 + int(floor(m[k / ${side}][k % ${side}] * 1000.0));`;
    const shader = apply(compute(body), lowerMissingAlu);
    expect(print(shader)).not.toMatch(/finverse|fouter/);
  });

  test("products of transposes", () => {
    const block = "layout(binding = 1) readonly buffer U { mat4x3 p; mat3x2 q; vec3 s, t; };";
    const body = `mat2x4 both = transpose(p) * transpose(q); mat3x2 rows = mat3x2(s.x, t.z, s.y, t.y, s.z, t.x);
      vectors[i] = both[x & 1] + transpose(p) * s + (vec4(f) * transpose(p)).xyzz + (rows * t).xyxy;`;
    const shader = apply(compute(body, block), lowerMissingAlu);
    expect(writeWgsl(shader).code.match(/transpose\(.*/g)).toEqual(["transpose(u.q * u.p);"]);
  });

  test("geometry on scalars, and a component chosen at run time", () => {
    const body = `vec4 v = vec4(normalize(f + 0.3), reflect(f, 1.0), refract(sign(f), -1.0, 0.5), faceforward(f, 2.0, float(x)));
      v[x & 3] += 1.0; vectors[i] = v;`;
    const shader = apply(compute(body), lowerMissingAlu);
    expect(print(shader)).not.toMatch(/f(normalize|reflect|refract|faceforward)1|vector_insert/);
  });

  test("searches of ballots", () => {
    const body = `uvec4 votes = subgroupBallot(x > 0) | uvec4(4, 1, 2, 3);
      r = int(subgroupBallotFindLSB(votes) + 256 * subgroupBallotFindMSB(votes));`;
    const shader = compute(body, "#extension GL_KHR_shader_subgroup_ballot : enable\n");
    expect(writeWgsl(apply(shader, lowerMissingOperations)).code).toContain("firstLeadingBit");
  });

  test("counts of ballots", () => {
    const body = `uvec4 votes = subgroupBallot(x > 0) | uvec4(0xf0000005u, 1, 2, 3);
      r = int(subgroupBallotBitCount(votes) + 256 * subgroupBallotExclusiveBitCount(votes) + 65536 * subgroupBallotInclusiveBitCount(votes));`;
    const shader = compute(body, "#extension GL_KHR_shader_subgroup_ballot : enable\n");
    expect(writeWgsl(apply(shader, lowerMissingOperations)).code).toContain("countOneBits");
  });

  test.each(["quad_broadcast (%value, %index)", "ballot_bitfield_extract (%votes, %index)"])(
    "a 16-bit lane index in %s",
    (call) => {
      const shader = parse(`shader: MESA_SHADER_COMPUTE
workgroup_size: 4, 1, 1
impl main {
  %value = @load_subgroup_invocation
  %index = u2u16 %value
  %first = @elect
  32x4 %votes = @ballot (%first)
  %result = @${call}
}`);
      expect(lowerMissingOperations(shader)).toBe(true);
      validate(shader);
      expect(print(shader)).toMatch(/u2u32 %\w+/);
    },
  );

  test("system values that are read with intrinsics", () => {
    const shader = compute("r = x;");
    expect(lowerSystemValues(shader)).toBe(true);
    expect(writeWgsl(apply(shader, lowerMissingOperations)).code).toContain("@builtin(local_invocation_index)");
  });

  test("projection and offsets", () => {
    const body =
      "color = textureProj(image, vec3(uv.xy, 2.0)) + texelFetchOffset(image, ivec2(1), 0, ivec2(1, 0)) + textureGatherOffsets(image, uv.xy, ivec2[](ivec2(0), ivec2(1), ivec2(2, 0), ivec2(0, 3)));";
    expect(print(apply(fragment(body), lowerMissingOperations))).not.toContain("projector");
  });
});
