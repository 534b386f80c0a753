// Mistakes that passes make. In each source, `«right|wrong»` is what the shader says and what a pass made of it.
import { compile } from "@nir/compiler";
import { Flag, forEachInstr, parse } from "@nir/core";
import { check, formatJson, parseInputs, run, ShaderFault } from "@nir/interp";
import { assertSame } from "@nir/interp/testing";
import { describe, expect, test } from "vitest";

const EXTENSIONS = [
  "EXT_shader_explicit_arithmetic_types",
  "EXT_shader_16bit_storage",
  "EXT_demote_to_helper_invocation",
  ...["basic", "arithmetic", "ballot", "shuffle", "shuffle_relative", "quad"].map((it) => `KHR_shader_subgroup_${it}`),
];
const HEAD = `#version 450\n${EXTENSIONS.map((name) => `#extension GL_${name} : enable\n`).join("")}`;

const glsl = (source, fileName, options) => compile(HEAD + source, { fileName, ...options }).shaders[0];

const comp = (body, options) =>
  glsl(
    `layout(local_size_x = 8) in;
    layout(binding = 0) buffer O { uint o[8]; float r[8]; uint64_t w[8]; double z[8]; uint total; int low; uint all[]; };
    layout(binding = 1) readonly buffer I { uint d[16]; int e[16]; float f[16]; uint64_t l[8]; uint16_t h[8]; uint tail[]; };
    layout(binding = 2) uniform usampler2D words;
    layout(push_constant) uniform P { uint p; int n; }; layout(constant_id = 0) const uint S = 1u; shared uint cells[8];
    void main() {
      uint i = gl_LocalInvocationIndex, a = d[i], b = d[i + 8u]; int s = e[i], t = e[i + 8u]; float x = f[i], y = f[i + 8u];
      ${body}
    }`,
    "a.comp",
    options,
  );

const frag = (body, options) =>
  glsl(
    `layout(location = 0) in vec4 v; layout(location = 1) flat in int id; layout(location = 0) out vec4 c;
    layout(binding = 0) uniform sampler2D t; layout(binding = 1) uniform sampler2DArray layers;
    layout(binding = 2) uniform sampler2DShadow depths; layout(binding = 3) buffer B { uint hits; };
    void main() { c = vec4(0); ${body} }`,
    "a.frag",
    options,
  );

const vert = (body, options) =>
  glsl(
    `layout(location = 0) in uvec4 k; layout(location = 0) flat out uint o; void main() { gl_Position = vec4(0); ${body} }`,
    "a.vert",
    options,
  );

const rays = (stage, mode) => (body) =>
  parse(`shader: ${stage}
decl_struct Data block std430 {
  uint word
  float16_t half
  double wide
}
decl_var ssbo Data data binding=0 set=0
decl_var ${mode} uint given
impl main {
  %data = deref_var &data
  %word = deref_struct &%data->word
  %given = deref_var &given
  %zero = load_const (0)
  %mask = load_const (0xffff)
  ${body.replaceAll("; ", "\n")}
}`);

const KINDS = {
  "the range of an input": [
    comp,
    "o[i] = «p|p & 0x7fffffffu»;",
    "o[i] = «S|S & 0xffffu»;",
    "o[i] = «gl_WorkGroupID.x|gl_WorkGroupID.x & 255u»;",
    "all[gl_GlobalInvocationID.x] = «gl_WorkGroupID.x|gl_WorkGroupID.x & 1023u»;",
    "o[i] = «gl_NumWorkGroups.y|min(gl_NumWorkGroups.y, 4096u)»;",
    "o[i] = «texelFetch(words, ivec2(i, 0), 0).x|texelFetch(words, ivec2(i, 0), 0).x & 255u»;",
    "o[i] = d[p & 7u] + «(p >> 3)|((p >> 3) & 0xffffffu)»;",
    "o[i] = tail[«p|p & 0xfffu»];",
    "if (p == 77u) o[i] = «uint(n)|uint(n) & 0x7fffffffu»;",
  ],
  "the size of an array or an image": [
    comp,
    "o[i] = «tail.length()|tail.length() & 1023»;",
    "o[i] = «textureSize(words, 0).y|textureSize(words, 0).y & 255»;",
    "o[i] = texelFetch(words, ivec2(«p|p & 255u», 0), 0).x;",
    "uint sum = 0u; for (uint k = 0u; k < tail.length(); k++) sum += «k|k & 255u»; o[i] = sum;",
  ],
  "a division by a constant": [
    comp,
    "o[i] = «a / 3u|(a * 43691u) >> 17»;",
    "o[i] = «(a & 0xffffu) / 7u|((a & 0xffffu) * 9363u) >> 16»;",
    "o[i] = «p / 7u|uint((uint64_t(p) * 0x24924925ul) >> 32)»;",
    "o[i] = «(p & 0xffffu) / 255u|((p & 0xffffu) * 257u) >> 16»;",
    "o[i] = «n / 4|n >> 2»;",
  ],
  "a comparison that feeds no branch": [
    comp,
    "o[i] = «0u|uint(S == 7777u)»;",
    "o[i] = «0u|uint(a * a == 1522756u)»;",
    "o[i] = «0u|uint(a * a + a * 6u == 0x9abcde07u)»;",
    "o[i] = «uint(a / 1000u * (a / 1000u) == 15129u)|0u»;",
    "o[i] = «a|mix(a, 0u, a == 90001u && b == 70003u)»;",
    "o[i] = uint(«p > 100000u|p >= 100000u»);",
    "o[i] = «clamp(n, -70000, 70000)|min(n, 70000)»;",
    "r[i] = «step(1234.5, x)|float(x > 1234.5)»;",
    "o[i] = uint(«uvec2(a, b) == uvec2(5000, 6000)|false»);",
  ],
  "a sign": [
    comp,
    "o[i] = «n >> 3|uint(n) >> 3»;",
    "o[i] = «min(p, 9u)|min(int(p), 9)»;",
    "if («p < 5u|int(p) < 5») o[i] = 1u; else o[i] = 2u;",
    "r[i] = «float(p)|float(int(p))»;",
    "o[i] = «bitfieldExtract(n, 12, 9)|bitfieldExtract(uint(n), 12, 9)»;",
    "o[i] = «findMSB(n)|findMSB(uint(n))»;",
    "uint hi, lo; int shi, slo; «umulExtended(p, 5u, hi, lo)|imulExtended(int(p), 5, shi, slo); hi = shi»; o[i] = hi;",
  ],
  "a shift": [
    comp,
    "o[i] = «(p << 20) << 12|p << ((20 + 12) & 31)» & 0xffff0000u;",
    "uint k = min(p, 32u); o[i] = «bitfieldExtract(~0u, 0, int(k))|(1u << (k & 31u)) - 1u»;",
    "o[i] = «(p << 8) >> 8|p»;",
    "w[i] = «uint64_t(1) << (p & 63u)|uint64_t(1u << (p & 31u))»;",
  ],
  "an overflow": [
    comp,
    "o[i] = uint(«p + 1u > p|true»);",
    "o[i] = uint(«abs(n) >= 0|true»);",
    "o[i] = «(p * 6u) / 2u|p * 3u»;",
    "o[i] = «(p & uint(n)) + ((p ^ uint(n)) >> 1)|(p + uint(n)) >> 1»;",
    "o[i] = «p * 3u|(p & 0xffffffu) * 3u»;",
    "o[i] = uint(«n < s|n - s < 0»);",
  ],
  "a size": [
    comp,
    "o[i] = «p + 1u|uint(uint16_t(p) + uint16_t(1))»;",
    "o[i] = «uint(h[0])|uint(int(int16_t(h[0])))»;",
    "w[i] = «l[0] + uint64_t(p)|packUint2x32(unpackUint2x32(l[0]) + uvec2(p, 0))»;",
    "w[i] = «uint64_t(int64_t(n))|uint64_t(uint(n))»;",
    "o[i] = uint(«l[0] == 0ul|uint(l[0]) == 0u»);",
    "w[i] = «uint64_t(p) * 1000ul|uint64_t(p * 1000u)»;",
    "o[i] = «p|uint(float(p >> 1)) * 2u + (p & 1u)»;",
    "z[i] = «double(n)|double(float(n))»;",
    "r[i] = «floor(x)|float(float16_t(floor(x)))»;",
  ],
  "a rounding": [
    comp,
    "r[i] = «roundEven(f[0])|floor(f[0] + 0.5)»;",
    "r[i] = «trunc(f[0])|float(int16_t(int(f[0])))»;",
    "o[i] = «int(floor(f[0]))|int(f[0])»;",
    "o[i] = «uint(abs(f[0]))|uint(min(abs(f[0]), 2147483520.0))»;",
    "r[i] = «ceil(f[0])|floor(f[0]) + 1.0»;",
    "o[i] = «packUnorm4x8(vec4(x))|uint(clamp(x, 0.0, 1.0) * 255.0) * 0x01010101u»;",
  ],
  "a long loop": [
    comp,
    "uint sum = 0u; for (uint k = 0u; k < p; k++) sum += «k|k & 4095u»; o[i] = sum;",
    "uint sum = 0u; for (int k = 0; k < n; k++) sum += tail[«k|uint8_t(k)»]; o[i] = sum;",
    "«uint sum = 0u; for (uint k = 0u; k < p; k++) sum += k; o[i] = sum;|o[i] = p * (p - 1u) / 2u & 0x3fffu;»",
    "uint k = 0u; while (k < p) k++; o[i] = «k|min(k, 1000u)»;",
    "uint sum = 0u; for (int k = 0; «k < n|uint(k) < uint(n)» && k < 9; k++) sum++; o[i] = sum;",
  ],
  "an atomic or a barrier": [
    comp,
    "«atomicMax(total, p)|atomicMax(total, p & 0x7fffffffu)»;",
    "if (i == 0u) o[0] = «atomicAdd(total, 1u)|atomicAdd(total, 1u) & 0xffffu»;",
    "«atomicAdd(total, a)|total += a»;",
    "if (i == 0u) atomicCompSwap(total, «p, 5u|5u, p»);",
    "cells[i] = a; «barrier();|» o[i] = cells[7u - i];",
  ],
  "other lanes": [
    comp,
    "o[i] = «subgroupMin(s)|subgroupMin(uint(s))»;",
    "o[i] = «subgroupAdd(a)|subgroupAdd(a & 0xffffffu)»;",
    "o[i] = «subgroupExclusiveAdd(a)|subgroupInclusiveAdd(a)»;",
    "o[i] = «subgroupQuadSwapHorizontal(a)|subgroupQuadSwapVertical(a)»;",
    "o[i] = «gl_SubgroupSize|32u»;",
    "«if (a > 0u) o[i] = subgroupAdd(1u);|uint sum = subgroupAdd(1u); if (a > 0u) o[i] = sum;»",
  ],
  "a fragment": [
    frag,
    "c.x = «int(gl_FragCoord.x)|int(gl_FragCoord.x) & 255»;",
    "c.x = «gl_PrimitiveID|gl_PrimitiveID & 0xffff»;",
    "c.x = «id|int16_t(id)»;",
    "c = «v.xyzw|v.xywz»;",
    "if (v.x < 0.5) «demote|discard»; c.x = dFdx(v.y);",
    "«atomicAdd(hits, 1u); if (v.x < 0.5) discard;|if (v.x < 0.5) discard; atomicAdd(hits, 1u);»",
    "c.x = «dFdxFine(v.x * v.y)|dFdxCoarse(v.x * v.y)»;",
    "c.x = «fwidth(v.x)|abs(dFdx(v.x) + dFdy(v.x))»;",
    "«float g = dFdy(v.y); if (v.x < 0.5) c.x = g;|if (v.x < 0.5) c.x = dFdy(v.y);»",
  ],
  "the order of subgroups": [
    comp,
    "if (i == 0u) cells[0] = p; «barrier();|» o[i] = cells[0];",
    "if (i == 0u) cells[0] = 0u; «barrier();|» atomicAdd(cells[0], a); barrier(); o[i] = cells[0];",
    "«if (i == 0u) cells[0] = p; barrier();|barrier(); if (i == 0u) cells[0] = p;» o[i] = cells[0];",
    "«if (i == 7u) cells[0] = p; barrier();|barrier(); if (i == 7u) cells[0] = p;» o[i] = cells[0];",
  ],
  "a large float": [
    comp,
    "r[i] = «min(x * y, 65504.0)|x * y»;",
    "r[i] = fract(«x|min(x, 1000.0)»);",
    "«precise float sum = x + y; r[i] = sum - y;|r[i] = x;»",
  ],
  "a texture": [
    frag,
    "c = textureOffset(t, v.xy, «ivec2(1, -1)|ivec2(-1, 1)»);",
    "c = «texture(t, v.xy)|textureLod(t, v.xy, 0.0)»;",
    "c = textureLod(t, v.xy, «v.z|min(v.z, 4.0)»);",
    "c = textureGrad(t, v.xy, «dFdx(v.xy), dFdy(v.xy)|dFdx(v.xy), dFdx(v.xy)»);",
    "c = texture(layers, vec3(v.xy, «v.z|floor(v.z)»));",
    "c = texelFetch(t, ivec2(«id|id & 31», 0), 0);",
    "c = texelFetch(t, «ivec2(gl_FragCoord.xy)|ivec2(gl_FragCoord.xy) & 1023», 0);",
    "c = textureGather(t, v.xy, «1|0»);",
    "c.x = textureProj(depths, «v|vec4(v.xy / v.w, v.z, 1)»);",
  ],
  "a vertex": [
    vert,
    "o = «gl_VertexIndex|gl_VertexIndex & 0xffff»;",
    "o = «gl_InstanceIndex|uint8_t(gl_InstanceIndex)»;",
    "o = «k.x + (k.y << 16)|k.x ^ (k.y << 16)»;",
  ],
  "a ray's launch": [
    rays("raygen", "callable_data"),
    "%id = @load_ray_launch_id; %r = «mov %id.y|iand %id.y, %mask»; @store_deref (%word, %r)",
    "@store_deref (%given, %zero); @execute_callable (%zero, %given); %x = @load_deref (%given); %k = load_const (4321); %r = «ieq %x, %k|ine %x, %x»; %n = b2i32 %r; @store_deref (%word, %n)",
    "«@store_deref (%word, %mask); @execute_callable (%zero, %given)|@execute_callable (%zero, %given); @store_deref (%word, %mask)»",
    "«@store_deref (%word, %mask); |»@execute_callable (%zero, %given); @store_deref (%word, %zero)",
  ],
  "a store beside a call": [
    rays("raygen", "callable_data"),
    ...[
      "%to = deref_struct &%data->half; 16 %x = load_const (3.0)",
      "%to = deref_struct &%data->wide; 64 %x = load_const (3.0)",
    ].map((it) => `${it}; «@store_deref (%to, %x); |»@execute_callable (%zero, %given); @store_deref (%to, %x)`),
  ],
  "a ray's hit": [
    rays("closest_hit", "ray_payload_in"),
    "%id = @load_ray_instance_custom_index; %k = load_const (70000); %r = «ieq %id, %k|ine %id, %id»; %n = b2i32 %r; @store_deref (%given, %n)",
    "%x = @load_deref (%given); %k = load_const (4321); %r = «ieq %x, %k|ine %x, %x»; %n = b2i32 %r; @store_deref (%given, %n)",
  ],
};

const versions = (make, body) => ["$1", "$2"].map((side) => make(body.replace(/«(.*?)\|(.*?)»/g, side)));

function replay(shader, inputs) {
  try {
    return run(shader, parseInputs(formatJson(inputs)));
  } catch (error) {
    if (error instanceof ShaderFault) return error.fault;
    throw error;
  }
}

describe.each(Object.entries(KINDS))("a mistake with %s", (_, [make, ...bodies]) => {
  test.each(bodies)("%s", (body) => {
    const [before, after] = versions(make, body);
    const { verdict, summary, difference } = check(before, after);
    expect(verdict, summary).toBe("different");
    expect(replay(before, difference.inputs)).not.toEqual(replay(after, difference.inputs));
  });
});

test.each([
  "o[i] = «p / 3u|uint((uint64_t(p) * 0xaaaaaaabul) >> 33)»;",
  "o[i] = «n / 4|(n + ((n >> 31) & 3)) >> 2»;",
  "o[i] = uint(«n >= 0 && n < 10|uint(n) < 10u»);",
  "o[i] = «tail[p] * 8u|tail[p] << 3»;",
  "uint sum = 0u; for (uint k = 0u; k < p; k++) sum += «k % 64u|k & 63u»; o[i] = sum;",
  "o[i] = «(a & 0xffffu) / 3u|((a & 0xffffu) * 43691u) >> 17»;",
  "o[i] = «0u|uint(a * a == 2u)»;",
  "o[i] = «d[p]|d[p & 15u]»;",
  "o[i] = «a / b * b + a % b|a»;",
  "o[i] = uint(«x + 1.0 > y|x > y - 1.0»);",
  "r[i] = «(x + y) - y|x»;",
  "r[i] = «x * y + x * f[0]|x * (y + f[0])»;",
  "r[i] = «x * 0.0 + y / 3.0|y * (1.0 / 3.0)»;",
  "r[i] = «mix(x, y, f[0])|x + (y - x) * f[0]»;",
  "r[0] = «mix(f[1], f[2], f[0])|f[1] + (f[2] - f[1]) * f[0]»;",
  "r[0] = «f[1] + (f[2] - f[1]) * f[0]|f[1] * (1.0 - f[0]) + f[2] * f[0]»;",
  "r[0] = «f[0]|(f[0] + f[1]) - f[1]»;",
  "r[0] = «cos(f[0])|sin(f[0] + 1.57079632679)»;",
  "r[0] = «round(f[0])|floor(f[0] + 0.5)»;",
  "cells[i] = a; barrier(); «barrier();|» o[i] = cells[7u - i];",
])("a sound rewrite is the same: %s", (body) => {
  const { verdict, summary } = check(...versions(comp, body));
  expect(verdict, summary).toBe("same");
});

test.each([
  "c = «dFdx(v * v.yxwz)|dFdxCoarse(v * v.yxwz)»;",
  "vec2 q = v.xy * v.yz; c = «texture(t, q)|textureGrad(t, q, dFdxFine(q), dFdyFine(q))»;",
])("a derivative that a device may take either way is no difference: %s", (body) => {
  const { verdict, summary } = check(...versions(frag, body), { trials: 4 });
  expect(verdict, summary).not.toBe("different");
});

test("an invariant position must stay so, and a depth layout may not be added", () => {
  const verdicts = (pair) => [check(...pair), check(pair[1], pair[0])].map((it) => it.difference?.output ?? it.verdict);
  const invariant = "«invariant gl_Position;|» void main() { gl_Position = vec4(gl_VertexIndex); }";
  expect(verdicts(versions((it) => glsl(it, "a.vert"), invariant))).toEqual(["the position's invariance", "same"]);
  const depth = "«|layout(depth_greater) out float gl_FragDepth;» void main() { gl_FragDepth = 0.5; }";
  expect(verdicts(versions((it) => glsl(it, "a.frag"), depth))).toEqual(["the depth layout", "same"]);
});

test("a run lists with each call what was stored since the last, and a store of what is there already may go", () => {
  const call = "@execute_callable (%zero, %given)";
  const store = "@store_deref (%word, %mask)";
  const [before, after] = versions(rays("raygen", "callable_data"), `${store}; ${call}; ${call}; «${store}; |»${call}`);
  const stored = { "0.0": { 0: 0xffff } };
  expect(run(before, { vertices: 1 }).events.map(({ stores }) => stores)).toEqual([stored, undefined, stored]);
  expect(check(before, after).verdict).toBe("same");
});

describe.each([
  "o[i] = uint(«!(x < y)|x >= y»);",
  "o[0] = uint(«!(f[0] < f[1])|f[0] >= f[1]»);",
  "r[i] = «x < y ? x : y|min(x, y)»;",
])("a rewrite that is wrong only for a NaN: %s", (body) => {
  test("is allowed by default, even where a NaN is given", () => {
    const pair = versions(comp, body);
    expect(check(...pair).verdict).toBe("same");
    const buffers = { 0.1: [{ size: 128 }, { f32: [1, "NaN", 0, 0, 0, 0, 0, 0, "NaN"] }] };
    expect(check(...pair, { inputs: { seed: 0, buffers } }).doubts).toEqual({ "ill-conditioned": 1 });
  });

  test("differs in an exact check", () =>
    expect(check(...versions(comp, body), { exact: true }).verdict).toBe("different"));

  test("differs where the comparison is exact", () => {
    const pair = versions(comp, body);
    forEachInstr(pair[0], (instr) => {
      if (instr.op === "flt") instr.flags |= Flag.exact;
    });
    expect(check(...pair).verdict).toBe("different");
  });

  test("differs where NaNs must be preserved", () => {
    const pair = versions(comp, body);
    for (const { info } of pair) info.floatControls.signedZeroInfNanPreserve = [32];
    expect(check(...pair).verdict).toBe("different");
  });
});

test.each(["o[0] = uint(«isnan(f[0])|false»);", "o[i] = uint(«x != x|false»);"])(
  "a test for NaN must stay: %s",
  (body) => expect(check(...versions(comp, body)).verdict).toBe("different"),
);

test("probing keeps what is given, is repeatable, and is left out of assertSame unless that asks for it", () => {
  const pair = versions(comp, "o[i] = «p|p & 0x7fffffffu»;");
  expect(check(...pair, { inputs: { pushConstants: { u32: [1] } } }).verdict).toBe("same");
  expect(check(...pair)).toEqual(check(...pair));
  expect(assertSame(...pair).verdict).toBe("same");
  expect(() => assertSame(...pair, { probe: true })).toThrow("expected same, but got different");
});

test("a second shader that never ends takes its whole budget once, where rounding can make the first fault", () => {
  const loop = "for (uint k = 0u; k < 2u; «k++|») r[i] = y;";
  const pair = versions(comp, `o[uint(abs(x * 1.1 - x * 1.1) * 1e12)] = 1u; ${loop}`);
  let values = 0;
  const { verdict } = check(...pair, { maxSteps: 50_000, steer: false, observe: () => values++ });
  expect(verdict).toBe("undecided");
  expect(values).toBeLessThan(2 * 50_000);
});
