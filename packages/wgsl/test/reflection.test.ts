// Where resources go, and what the reflection says of them.
import { fragment } from "@nir/shaders/snippets";
import { writeWgsl } from "@nir/wgsl";
import { describe, expect, test } from "vitest";
import { comp, frag, wgsl } from "./translate.js";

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
    expect(result.reflection.overrides).toEqual([
      { id: 7, name: "bias", originalName: "bias", type: "f32", default: 0.25 },
    ]);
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
      { name: "cell", originalName: "cell", location: 3, type: "vec2i", format: "sint32x2" },
    ]);
    expect(reflection.bindings).toEqual([
      {
        name: "draw",
        originalName: "",
        group: 0,
        binding: 998,
        kind: "draw-parameters",
        entryPoints: ["main"],
        layout: { type: "DrawParameters", size: 12 },
      },
    ]);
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
