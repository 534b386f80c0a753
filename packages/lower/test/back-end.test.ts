// What a back end reads and the interpreter does not: alignments, precision, and the form that a target was promised.
import { optLoadStoreVectorize } from "@nir/backend";
import { listPasses, readShaders, runPasses } from "@nir/compiler";
import { clone, Flag, type Instr, instrs, instrsOfKind, isVecOp, type Shader, type Target, validate } from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import * as lower from "@nir/lower";
import { optDce, optPasses, optSimplify } from "@nir/opt";
import { describe, expect, test } from "vitest";

function read(source: string, fileName = "a.frag"): Shader {
  const [shader] = readShaders(source, { fileName });
  lower.lowerVarsToSsa(shader);
  return shader;
}

function lowerMemory(shader: Shader): void {
  lower.lowerSystemValues(shader);
  lower.lowerIo(shader);
  lower.lowerExplicitIo(shader, { shared: true, constant: true, global: true });
  lower.lowerVarsToScratch(shader);
}

test("medium precision stays on loads and samples, and reaches no address or position", () => {
  const shader = read(`#version 460
    layout(location = 0) in vec4 uv;
    layout(location = 1) flat in int i;
    layout(location = 2) in mediump vec4 tints[2];
    layout(location = 0) out vec4 color;
    layout(binding = 0) uniform mediump sampler2D pages[4][2];
    layout(binding = 1, rgba8) uniform mediump image2D canvas[2];
    layout(binding = 2) buffer Data { mediump vec2 values[]; } data[2];
    void main() {
      mediump float few[8];
      few[i] = uv.x;
      color = textureProj(pages[i][1], uv.xyz);
      color += textureGrad(pages[0][0], uv.xy, uv.zw, uv.wz);
      color += textureGatherOffset(pages[0][1], uv.xy, ivec2(1));
      color += imageLoad(canvas[i], ivec2(i));
      color += tints[i];
      color.xy += data[i].values[i];
      color.z += few[i + 1];
    }`);
  const relaxed = () => instrs(shader).filter((it) => it.flags & Flag.relaxedPrecision && !/^(mov|vec)/.test(it.op));
  const results = ["bindless_image_load", "load_interpolated_input", "load_scratch", "load_ssbo", "tex", "tg4", "txl"];
  const kinds = () => [...new Set(relaxed().map(({ op }) => op))].sort();
  lowerMemory(shader);
  lower.lowerTex(shader);
  lower.lowerSamplers(shader);
  lower.lowerImages(shader);
  lower.lowerIoToScalar(shader);
  expect(kinds()).toEqual(results);
  expect(optLoadStoreVectorize(shader)).toBe(true);
  expect(kinds()).toEqual(results);
});

test("a device address is as aligned as its reference says", () => {
  const shader = read(
    `#version 460
    #extension GL_EXT_buffer_reference : require
    layout(buffer_reference, buffer_reference_align = 16) buffer Node { uint head; uvec2 pairs[]; };
    layout(push_constant) uniform Push { Node node; int i; };
    void main() { node.head = 1; node.pairs[2].y = 2; node.pairs[i].y = 3; }`,
    "a.comp",
  );
  lowerMemory(shader);
  const stores = instrsOfKind(shader, "intrinsic").filter(({ op }) => op === "store_global");
  expect(stores.map(({ indices }) => `${indices.alignOffset} mod ${indices.alignMul}`)).toEqual([
    "0 mod 16",
    "12 mod 16",
    "4 mod 8",
  ]);
});

test.each([
  "a[k] = 1; a[2] = 2; d.rest[0] = a[k];",
  "a[k] = 1; d.rest[0] = a[2]; a[2] = 2; d.rest[1] = a[k];",
  "d.v[k] = 1; d.v.z = 2; d.rest[0] = d.v[k];",
  "d.v = vec3(4); d.v[k] = 1; d.rest[0] = d.v.z;",
  "d.rest[k] = 1; d.rest[k + 1] = 2; d.v.x = d.rest[k];",
])("an index that turns out to be constant and out of range still means the last element: %s", (body) => {
  const source = `struct Data { v: vec3i, rest: array<i32> }
    @group(0) @binding(0) var<storage, read_write> d: Data;
    @compute @workgroup_size(1) fn main() { var a = array(d.v.x, d.v.y, d.v.z); var k = 7; ${body} }`;
  const [shader] = readShaders(source, { fileName: "a.wgsl" });
  const after = clone(shader);
  runPasses(after, { preset: "scalar" });
  assertSame(shader, after, { trials: 1, inputs: { buffers: { "0.0": { i32: [10, 20, 30, 40, 50] } } } });
});

describe("a target", () => {
  const source = read(`#version 460
    #extension GL_KHR_shader_subgroup_arithmetic : enable
    #extension GL_KHR_shader_subgroup_ballot : enable
    layout(location = 0) in vec4 uv;
    layout(location = 1) flat in int k;
    layout(location = 0) out vec4 color;
    layout(binding = 0) uniform sampler2D image;
    void main() {
      vec4 v = textureLod(image, vec2(0.25, 0.5), 0);
      int n = subgroupExclusiveAdd(k) + k;
      if (uv.x > 0) { if (uv.y > 0) color = textureLod(image, uv.xy, 0); }
      if (uv.z > -9) {} else discard;
      for (int i = 0; ; i++) {
        v = textureLod(image, v.xy, 0);
        if (v.y > 0.7) break;
        if (i >= 2) break;
      }
      bool many = k > 3, few = true;
      int flag = 0;
      if (many) { n += int(subgroupBallot(many).x + subgroupBallot(true).x); few = false; flag = 1; }
      color = textureLod(image, v.xy, 0) + textureLod(image, v.zw, v.x) * dot(uv, uv) / float(n - flag);
      if (few && all(equal(uv.xy, uv.zw))) color = vec4(0);
    }`);
  const single = listPasses().filter(({ name }) => name === "opt-intrinsics" || name === "opt-phi-to-bool");

  function isLacking({ vectorWidth = 16, lacks = [] }: Target, instr: Instr): boolean {
    const { op, kind, numComponents, bitSize } = instr;
    if (lacks.includes(op as never)) return true;
    if (!numComponents || kind === "intrinsic" || kind === "tex" || op === "mov" || isVecOp(op as never)) return false;
    return numComponents > vectorWidth || (lacks.includes("bool1") && bitSize === 1 && op !== "b2b1");
  }

  test.each<Target>([
    { vectorWidth: 1, lacks: ["inot", "inclusive_scan"] },
    { vectorWidth: 2, lacks: ["bool1"] },
    { lacks: ["fdiv", "isub", "fdot4", "ball_fequal2"] },
  ])("%j gets back nothing that it lacks from any optimisation", (target) => {
    const shader = clone(source);
    lowerMemory(shader);
    lower.lowerForTarget(shader, target);
    for (const pass of [...single, ...optPasses.toReversed(), ...optPasses]) {
      if (!("run" in pass && pass.run?.(shader, {}))) continue;
      const lacking = instrs(shader).filter((instr) => isLacking(target, instr));
      expect([pass.name, ...lacking.map(({ op }) => op)]).toEqual([pass.name]);
    }
    validate(shader);
    assertSame(source, shader, { trials: 2 });
  });

  test("without one-bit booleans still loses the branches that are never taken", () => {
    const shader = read("#version 460\nlayout(location = 0) out int n; void main() { int k = 1; if (k > 2) n = 3; }");
    lower.lowerForTarget(shader, { lacks: ["bool1"] });
    optSimplify(shader);
    optDce(shader);
    expect(instrs(shader)).toEqual([]);
  });

  test("that lacks both of two opcodes that stand for each other is refused", () => {
    expect(() => lower.lowerForTarget(clone(source), { lacks: ["fdiv", "frcp"] })).toThrow("the target lacks fdiv");
  });
});
