// What `link` makes of two stages as WGSL. The `pipelines` part of the conformance run builds such pairs on Dawn.
import { type LinkOptions, type LinkResult, link, readShaders } from "@nir/compiler";
import { print } from "@nir/core";
import { compileGlsl, type Stage } from "@nir/shaders";
import { type LocatedValue, linkWgsl } from "@nir/wgsl";
import { describe, expect, test } from "vitest";

type Source = readonly [declarations: string, body: string];

function spirv(stage: Stage, [declarations, body]: Source): Uint8Array {
  const [own, start] =
    stage === "vert"
      ? ["layout(location = 0) in vec4 p;", "gl_Position = p;"]
      : ["layout(location = 0) out vec4 o;", "o = vec4(1);"];
  return compileGlsl(`#version 450\n${own} ${declarations}\nvoid main() { ${start} ${body} }`, stage);
}

function pair(vertex: Source, fragment: Source, options: LinkOptions<"wgsl"> = {}): LinkResult<"wgsl"> {
  return link(spirv("vert", vertex), spirv("frag", fragment), { to: "wgsl", ...options });
}

const shapes = (values: readonly LocatedValue[]): string[] =>
  values.map(({ location, type, interpolate }) => `${location} ${type} ${interpolate}`).sort();

const WORDS = "layout(binding = 0) buffer B { float b[]; };";

describe.each([false, true])("with optimize %s", (optimize) => {
  test.each([
    ["out vec3", "flat in vec3", "vec3f flat"],
    ["flat out vec3", "in vec3", "vec3f undefined"],
    ["centroid out vec2", "noperspective sample in vec2", "vec2f linear, sample"],
    ["out vec4", "in vec2", "vec2f undefined"],
    ["out ivec2", "flat in uvec2", "vec2u flat"],
  ])("%s feeds %s as %s", (output, input, shape) => {
    const { reflection } = pair(
      [`layout(location = 1) ${output} c;`, `c = ${output.split(" ").at(-1)}(p);`],
      [`layout(location = 1) ${input} c;`, "o.xy = c.xy;"],
      { optimize },
    );
    expect(shapes(reflection.entryPoints[0].outputs)).toEqual([`1 ${shape}`]);
    expect(shapes(reflection.entryPoints[1].inputs)).toEqual([`1 ${shape}`]);
  });

  test("a float cannot feed an integer", () => {
    expect(() =>
      pair(["layout(location = 0) out float c;", "c = p.x;"], ["layout(location = 0) flat in int c;", "o.x = c;"], {
        optimize,
      }),
    ).toThrow(/input "c" .* is int32, but the vertex output "c" is float32/);
  });

  test("a sample input that is a constant still runs the shader for each sample", () => {
    const { consumer } = pair(
      ["layout(location = 0) sample out float one;", "one = 1.0;"],
      ["layout(location = 0) sample in float one;", "o = vec4(fract(gl_FragCoord.xy), 0, one);"],
      { optimize },
    );
    expect(consumer.output).toMatch(/@builtin\(sample_index\)|@interpolate\(perspective, sample\)/);
  });

  test("the reflection is merged, and each stage keeps its own", () => {
    const shared = `${WORDS} layout(binding = 1) uniform sampler2DShadow shadow; layout(binding = 2) uniform sampler2D map;`;
    const { producer, consumer, reflection } = pair(
      [
        `${shared} layout(push_constant) uniform P { float first; }; layout(constant_id = 0) const float V = 0;`,
        "gl_Position.x = b[0] + first + V + textureSize(shadow, 0).x + texelFetch(map, ivec2(0), 0).x;",
      ],
      [
        `${shared} layout(push_constant) uniform P { layout(offset = 16) float last; }; layout(constant_id = 1) const float F = 0;`,
        "o = texture(map, vec2(b[1], last + F)) * texture(shadow, vec3(0.5));",
      ],
      { optimize },
    );
    const shape = { viewDimension: "2d", multisampled: false };
    expect(reflection.bindGroups).toEqual([
      [
        { binding: 0, visibility: 3, buffer: { type: "read-only-storage", minBindingSize: 4 } },
        { binding: 1, visibility: 3, texture: { sampleType: "depth", ...shape } },
        { binding: 2, visibility: 3, texture: { sampleType: "float", ...shape } },
        { binding: 501, visibility: 2, sampler: { type: "comparison" } },
        { binding: 502, visibility: 2, sampler: { type: "filtering" } },
        { binding: 999, visibility: 3, buffer: { type: "uniform", minBindingSize: 20 } },
      ],
    ]);
    expect(reflection.bindings).toHaveLength(6);
    expect(reflection.overrides.map(({ name }) => name)).toEqual(["V", "F"]);
    for (const { output } of [producer, consumer]) expect(output.match(/@id\(\d\)/g)).toHaveLength(2);
    expect(consumer.output).toContain("var<storage, read>");
    expect(producer.reflection.bindGroups[0].map(({ visibility }) => visibility)).toEqual([1, 1, 1, 1]);
    expect(reflection.entryPoints).toEqual([producer, consumer].flatMap((stage) => stage.reflection.entryPoints));
  });
});

test("an input with no output reads zero, with a note", () => {
  const { producer, consumer } = pair(["", ""], ["layout(location = 2) in vec2 c;", "o.xy = c;"]);
  expect(shapes(producer.reflection.entryPoints[0].outputs)).toEqual(["2 vec2f undefined"]);
  expect(consumer.warnings).toEqual(['the fragment input "c" (location 2) has no vertex output, and reads zero']);
});

test("an id that one stage freezes is not declared there for the other's sake", () => {
  const N = "layout(constant_id = 0) const int N = 2;";
  const { producer, consumer } = pair(
    [N, "float t[N]; t[int(p.x)] = 1; gl_Position.x = t[int(p.y)];"],
    [N, "o.x = N;"],
  );
  expect(producer.output).not.toContain("override");
  expect(consumer.output).toContain("@id(0) override N");
});

test("a buffer that the vertex shader reads and the fragment shader writes is refused until it is placed apart", () => {
  const stages = [
    [WORDS, "gl_Position.x = b[0];"],
    [WORDS, "b[1] = 1;"],
  ] as const;
  expect(() => pair(...stages)).toThrow(/^a binding that the two stages use in different ways.*"B".*bindingMap/);
  const { reflection } = pair(...stages, { consumer: { bindingMap: { "0.0": { group: 0, binding: 1 } } } });
  expect(reflection.bindGroups[0].map(({ buffer }) => buffer?.type)).toEqual(["read-only-storage", "storage"]);
});

test("an error names the file of its stage", () => {
  const options = { producer: { fileName: "a.vert" }, consumer: { fileName: "a.frag" } };
  expect(() => pair([WORDS, "b[0] = 1;"], ["", ""], options)).toThrow(/^a\.vert.*a write to storage/);
  expect(() => pair(["", ""], ["", "o.xy = gl_PointCoord;"], options)).toThrow(/^a\.frag.*point coordinates/);
});

test("other formats have no reflection", () => {
  expect(link(spirv("vert", ["", ""]), spirv("frag", ["", ""]), { to: "spirv" }).reflection).toBeUndefined();
});

test("linkWgsl leaves the shaders as they were, and wants them in order", () => {
  const [vertex] = readShaders(spirv("vert", ["layout(location = 0) out vec4 c;", "c = p;"]));
  const [fragment] = readShaders(spirv("frag", ["layout(location = 0) flat in float c;", "o.x = c;"]));
  const before = [print(vertex), print(fragment)];
  expect(linkWgsl(vertex, fragment).vertex.code).toContain("@interpolate(flat) c: f32");
  expect([print(vertex), print(fragment)]).toEqual(before);
  expect(() => linkWgsl(fragment, vertex)).toThrow(expect.objectContaining({ kind: "usage" }));
});
