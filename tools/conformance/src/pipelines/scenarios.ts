// Whole pipelines whose interface WebGPU judges more strictly than Vulkan does, each with the result that it must give.
import { deepStrictEqual as equal, rejects } from "node:assert";
import { type CompileOptions, type CompileResult, compile, link } from "@nir/compiler";
import { glslang } from "../toolchain/glslang.js";
import { Rejection } from "../webgpu/device.js";
import { type Buffers, type Draw, dispatch, draw, type Program } from "./host.js";

type Options = CompileOptions<"wgsl">;

const spirv = (source: string, stage: string): Uint8Array => glslang(`#version 460\n${source}`, stage);
const count = (length: number): number[] => Array.from({ length }, (_, i) => i);

function program({ output, reflection }: CompileResult<"wgsl">): Program {
  return { code: output, entryPoint: reflection.entryPoints[0].name };
}

/** Runs compute shaders with the reflection of the first. */
function compute(
  options: Options,
  sources: readonly string[],
  buffers: Buffers,
  constants?: Record<string, number>,
): Promise<Buffers> {
  const results = sources.map((source) => compile(spirv(source, "comp"), options));
  return dispatch(results.map(program), results[0].reflection, buffers, constants);
}

function render(options: Options, vertex: string, fragment: string, how?: Draw): Promise<Buffers> {
  const { producer, consumer, reflection } = link(spirv(vertex, "vert"), spirv(fragment, "frag"), options);
  return draw(program(producer), program(consumer), reflection, how);
}

/** A vertex shader that covers the pixel. */
function cover(declarations = "", body = ""): string {
  return `${declarations} void main() { ${body}
    gl_Position = vec4(gl_VertexIndex == 1 ? 3. : -1., gl_VertexIndex == 2 ? 3. : -1., 0, 1); }`;
}

const COLOR = "layout(location = 0) out vec4 o;";
const A_AND_B = "layout(binding = 0) buffer A { uint a[]; }; layout(binding = 1) buffer B { uint b[]; };";
const WORDS = "layout(binding = 0) buffer B { uint b[]; };";
const SIZED = `layout(local_size_x_id = 0) in; ${WORDS}`;

/** The samples for which a fragment shader ran, as a mask of the eighths of the pixel that their X lies in. */
async function positions(options: Options, outputs: string, inputs: string, body: string): Promise<number> {
  const fragment = `${WORDS} ${COLOR} ${inputs}
    void main() { ${body} atomicOr(b[0], 1u << uint(gl_FragCoord.x * 8.0)); o = vec4(1); }`;
  return (await render(options, cover(outputs), fragment, { buffers: { B: [0] }, samples: 4 })).B[0];
}

const EACH_SAMPLE = 0b10101010;

/** Each throws if its pipeline is refused or gives a wrong result. */
export const SCENARIOS: Readonly<Record<string, (options: Options) => Promise<void>>> = {
  async "one layout serves copies in both directions"(options) {
    const sources = ["b[0] = a[0];", "a[1] = b[1];"].map((body) => `${A_AND_B} void main() { ${body} }`);
    equal(await compute(options, sources, { A: [1, 2], B: [3, 4] }), { A: [1, 4], B: [1, 4] });
  },
  async "one layout serves copies between images"(options) {
    const images = `${WORDS} layout(binding = 1, r32ui) uniform uimage2D p; layout(binding = 2, r32ui) uniform uimage2D q;
      const ivec2 at = ivec2(1);`;
    const bodies = [
      "imageStore(p, at, imageLoad(q, at) + b[0]);",
      "imageStore(q, at, imageLoad(p, at) * 3);",
      "b[0] = imageLoad(q, at).x;",
    ];
    const sources = bodies.map((body) => `${images} void main() { ${body} }`);
    equal(await compute(options, sources, { B: [5] }), { B: [15] });
  },
  async "a barrier may depend on a buffer that is not declared readonly, and on any buffer's length"(options) {
    const source = `${A_AND_B} void main() { for (uint i = 0; i < a[0] + b.length(); i++) { barrier(); b[0]++; } }`;
    equal((await compute(options, [source], { A: [3], B: [0, 0] })).B, [5, 0]);
  },
  async "a shared array follows the workgroup size, and an unused id may be set"(options) {
    const source = `${SIZED} layout(constant_id = 1) const uint UNUSED = 3; shared uint s[gl_WorkGroupSize.x];
      void main() { uint i = gl_LocalInvocationIndex; s[i] = b[i]; barrier(); b[i] = s[gl_WorkGroupSize.x - 1 - i]; }`;
    equal((await compute(options, [source], { B: count(64) }, { 0: 64, 1: 5 })).B, count(64).reverse());
  },
  async "a shared array's length may be arithmetic on overrides"(options) {
    const lengths = [
      "N * M + 1",
      "(N << 2) - (M >> 1)",
      "BIG && N > 2 ? N / 2 : 1",
      "(-N % M + 9) ^ (~N & 1)",
      "-N / -2",
    ];
    const source = `${WORDS} layout(constant_id = 0) const int N = 16; layout(constant_id = 1) const int M = 1;
      layout(constant_id = 2) const bool BIG = false;
      ${lengths.map((length, i) => `shared uint s${i}[${length}];`).join("")}
      void main() {
        ${lengths.map((_, i) => `for (int k = 0; k < s${i}.length(); k++) s${i}[k] = 1;`).join("")}
        if (N > 12) s4[6] = 9;
        barrier();
        ${lengths.map((_, i) => `for (int k = 0; k < s${i}.length(); k++) b[${i}] += s${i}[k]++;`).join("")}
      }`;
    const buffers = { B: lengths.map(() => 0) };
    equal((await compute(options, [source], buffers, { 0: 6, 1: 4, 2: 1 })).B, [25, 22, 3, 10, 3]);
  },
  async "setting a frozen constant fails"(options) {
    const source = `${WORDS} layout(constant_id = 0) const int N = 2;
      void main() { uint t[N]; for (int k = 0; k < N; k++) t[k] = k; b[0] = t[b[0]] + N; }`;
    equal((await compute(options, [source], { B: [1] })).B, [3]);
    await rejects(compute(options, [source], { B: [1] }, { 0: 4 }), Rejection);
  },
  async "an id with two defaults must be set"(options) {
    const source = `${SIZED} layout(constant_id = 0) const uint N = 4; void main() { atomicAdd(b[0], N); }`;
    equal((await compute(options, [source], { B: [0] }, { 0: 3 })).B, [9]);
    await rejects(compute(options, [source], { B: [0] }), Rejection);
  },
  async "a varying that only the fragment shader calls flat is flat"(options) {
    const vertex = `layout(location = 0) in vec4 p; layout(location = 0) out vec3 c;
      void main() { c = p.xyz; gl_Position = p; }`;
    const fragment = `layout(location = 0) flat in vec3 c; ${COLOR} void main() { o = vec4(c, 1); }`;
    const vertices = [1, 1, 0, 1, -3, 1, 0, 1, 1, -3, 0, 1];
    equal((await render(options, vertex, fragment, { vertices })).target0, [0xff00ffff]);
  },
  async "varyings may differ in width, signedness and packing, or be unwritten"(options) {
    const outputs = `layout(location = 0) out vec4 wide; layout(location = 1) out int whole; layout(location = 3) out vec2 idle;
      layout(location = 2) out float x; layout(location = 2, component = 1) out float y;`;
    const body =
      "float z = gl_InstanceIndex; wide = vec4(z, z + 1, z, z); whole = gl_InstanceIndex - 1; x = z + 0.2; y = z;";
    const fragment = `layout(location = 0) noperspective in vec2 wide; layout(location = 1) flat in uint whole;
      layout(location = 2) centroid in float x; layout(location = 3) in vec2 idle; ${COLOR}
      void main() { o = vec4(wide.y, whole == ~0u, x, gl_FragCoord.x > 5 ? idle.x : 0); }`;
    equal((await render(options, cover(outputs, body), fragment)).target0, [0x0033ffff]);
  },
  async "the merged reflection serves resources and constants that both stages use"(options) {
    const shared = `${WORDS} layout(binding = 1) uniform sampler2DShadow shadow; layout(binding = 2) uniform sampler2D map;`;
    const vertex = cover(
      `${shared} layout(push_constant) uniform Push { uint first; }; layout(constant_id = 0) const uint V = 0;
        layout(location = 0) out uint sum;`,
      "sum = b[0] + first + V + textureSize(shadow, 0).x + uint(texelFetch(map, ivec2(0), 0).x);",
    );
    const fragment = `${shared} layout(push_constant) uniform Push { layout(offset = 16) uint last; };
      layout(constant_id = 1) const uint F = 0; layout(location = 0) flat in uint sum; ${COLOR}
      void main() { o = vec4(sum, b[1] + last + F, 0, 0) / 255.0;
        o.zw = vec2(texture(shadow, vec3(0.5)), texture(map, vec2(0.5)).x); }`;
    const how = { buffers: { B: [1, 0x10], Push: [2, 0, 0, 0, 0x20] }, constants: { 0: 8, 1: 0x40 } };
    equal((await render(options, vertex, fragment, how)).target0, [0x00ff700f]);
  },
  async "an unwritten colour output has a target"(options) {
    const fragment = `${COLOR} layout(location = 1) out vec4 n; void main() { o = vec4(1); }`;
    equal(await render(options, cover(), fragment, { targets: 2 }), { target0: [0xffffffff], target1: [0] });
  },
  async "narrow colour outputs fit RGBA targets"(options) {
    const fragment = `layout(location = 0) out vec3 o; layout(location = 1) out float n;
      void main() { o = vec3(1); n = 0.2; if (gl_FragCoord.x < 5) return; o.y = 0; }`;
    equal(await render(options, cover(), fragment, { targets: 2 }), { target0: [0xffffffff], target1: [0xff000033] });
  },
  async "a shader runs once for each pixel unless it asks for more"(options) {
    equal(await positions(options, "", "", ""), 0b10000);
  },
  async "an unread sample id runs the shader once for each sample"(options) {
    equal(await positions(options, "", "", "int force = gl_SampleID;"), EACH_SAMPLE);
  },
  async "an unread or flat sample input does too"(options) {
    const output = "layout(location = 0) out float v;";
    equal(await positions(options, output, "layout(location = 0) sample in float v;", ""), EACH_SAMPLE);
    const flat = "layout(location = 0) flat sample in float v;";
    equal(await positions(options, output, flat, "if (v > 1) discard;"), EACH_SAMPLE);
  },
  async "a sample input that linking makes a constant does too"(options) {
    const fragment = `layout(location = 0) sample in float one; ${COLOR}
      void main() { o = vec4(fract(gl_FragCoord.x) < 0.25 ? 0.8 : 0, 0, 0, one); }`;
    const vertex = cover("layout(location = 0) sample out float one;", "one = 1.0;");
    equal((await render(options, vertex, fragment, { samples: 4 })).target0, [0xff000033]);
  },
  async "with flipY the front face is Vulkan's"(options) {
    // In Vulkan the triangle goes right and then down the screen, which is clockwise.
    const fragment = `${COLOR} void main() { o = vec4(gl_FrontFacing); }`;
    const how = { primitive: { frontFace: "cw" } } as const;
    equal((await render({ ...options, flipY: true }, cover(), fragment, how)).target0, [0xffffffff]);
    equal((await render(options, cover(), fragment, how)).target0, [0]);
  },
};
