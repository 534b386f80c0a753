// What compilers of HLSL leave to an optimiser. Each .spv is `glslang -V --target-env vulkan1.1 -D -e main -Od` of the source
// beside it. The `hlsl` part of the conformance run has spirv-val judge the outputs.
import { readFileSync } from "node:fs";
import { compile, optimizeSpirv, readShaders } from "@nir/compiler";
import { instrs, validate } from "@nir/core";
import { check } from "@nir/interp";
import { assembleSpirv } from "@nir/shaders";
import { readSpirv } from "@nir/spirv";
import { expect, test } from "vitest";

const file = (name) => readFileSync(new URL(`fixtures/hlsl/${name}`, import.meta.url));
const built = (name) =>
  name.endsWith(".spvasm") ? assembleSpirv(String(file(name)), "1.0") : file(`${name}.frag.spv`);

/** The shader in our output, which must be legal as it is. */
function legalised(name, optimize = true) {
  const module = readSpirv(optimizeSpirv(built(name), { optimize }).output);
  expect(module.needsLegalizing).toBe(false);
  validate(module.shaders[0]);
  return module.shaders[0];
}

const textureOps = (shader) => instrs(shader).flatMap(({ kind, op }) => (kind === "tex" ? op : []));

const fragment = (declarations, body) => `#version 450
  layout(location = 0) in vec2 uv;
  layout(location = 0) out vec4 color;
  ${declarations.replace(/(\d): /g, "layout(binding = $1) uniform ")}
  void main() { ${body} }`;

const MEANINGS = {
  "texture-and-sampler-in-struct": fragment(
    "0: texture2D t; 1: sampler s;",
    "color = texture(sampler2D(t, s), uv * 2);",
  ),
  "texture-chosen-by-condition": fragment(
    "0: texture2D day; 1: texture2D night; 2: sampler s; 3: U { int dark; };",
    "color = dark != 0 ? texture(sampler2D(night, s), uv) : texture(sampler2D(day, s), uv);",
  ),
  "chosen-by-each-pixel": fragment(
    `0: texture2D day; 1: texture2D night; 2: sampler crisp; 3: sampler soft;
    vec4 all3(texture2D t, sampler s) {
      return texture(sampler2D(t, s), uv * 8) + texture(sampler2D(t, s), uv, 1) + texelFetch(sampler2D(t, s), ivec2(1), 0);
    }`,
    `vec4 each[4] = vec4[](all3(day, crisp), all3(day, soft), all3(night, crisp), all3(night, soft));
    color = each[2 * int(fract(uv.x * 37) > 0.5) + int(fract(uv.y * 29) > 0.5)];`,
  ),
  "arrays-and-loops": fragment(
    "0: texture2D layers[3]; 3: texture2D base; 4: sampler s; 5: U { uint first; uint count; };",
    `color = vec4(0);
    for (uint i = 0; i < count % 4; i++)
      color += i == 0 ? texture(sampler2D(base, s), uv) : texture(sampler2D(layers[(first + i - 1) % 3], s), uv);`,
  ),
  "interpolated-value": fragment(
    "layout(location = 1) in vec4 tint;",
    "color = vec4(interpolateAtOffset(uv, vec2(0.125, -0.125)), interpolateAtOffset(tint, vec2(0.125, -0.125)).wz);",
  ),
  "aliased-buffers.spvasm": `#version 450
    layout(local_size_x = 4) in;
    layout(binding = 0) buffer Even { uint even[]; };
    layout(binding = 1) buffer Odd { uint odd[]; };
    void main() { uint i = gl_LocalInvocationIndex; if (i % 2 == 1) odd[i] = i + 4; else even[i] = i + 4; }`,
};

test.each(Object.entries(MEANINGS))("%s does what the same shader in GLSL does", (name, glsl) => {
  const [meant] = readShaders(glsl, { stage: name.endsWith("asm") ? "compute" : "fragment" });
  const result = check(meant, legalised(name), { trials: 4 });
  expect(result.difference).toBeUndefined();
  expect(result.conclusive).toBeGreaterThan(0);
});

test("a resource that is known leaves no branch, with or without -O", () => {
  for (const optimize of [true, false, "size"]) {
    const shader = legalised("texture-and-sampler-in-struct", optimize);
    expect([textureOps(shader), shader.entryPoint.body.first === shader.entryPoint.body.last]).toEqual([["tex"], true]);
  }
});

test("gradients are taken before the branches only where a quad may part", () => {
  expect(textureOps(legalised("texture-chosen-by-condition"))).toEqual(["tex", "tex"]);
  const shader = legalised("chosen-by-each-pixel");
  expect(new Set(textureOps(shader))).toEqual(new Set(["txd", "txb", "txf"]));
  const needingQuads = instrs(shader).filter(({ op }) => /^(ddx|ddy|txb)/.test(op));
  expect(needingQuads.filter(({ block }) => block.list !== shader.entryPoint.body)).toEqual([]);
});

test("a module that is legal is read as it was written", () => {
  expect(readSpirv(built("depth-compared-and-read"))).toMatchObject({ fromHlsl: true, needsLegalizing: false });
});

test("a legalised shader can be translated", () => {
  const { output } = compile(built("texture-chosen-by-condition"), { to: "wgsl" });
  expect(output.match(/textureSample\((day|night)/g)?.sort()).toEqual(["textureSample(day", "textureSample(night"]);
});

test("a fault in a module that needs legalising is reported at its word in the input", () => {
  const text = String(file("aliased-buffers.spvasm")).replace("OpIAdd %uint %x %c4", "OpIAdd %uint %x %which");
  const bytes = assembleSpirv(text, "1.0");
  const word = new Uint32Array(bytes.buffer).indexOf(0x50080);
  expect(() => readSpirv(bytes)).toThrow(`word ${word} (OpIAdd)`);
});
