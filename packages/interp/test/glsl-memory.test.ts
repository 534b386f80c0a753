import { compile } from "@nir/compiler";
import { print } from "@nir/core";
import { run } from "@nir/interp";
import { read } from "@nir/shaders/snippets";
import { describe, expect, test } from "vitest";

const count = (length) => Array.from({ length }, (_, i) => i);

describe.each([
  ["as read", (shader) => shader],
  ["lowered", (shader) => compile(print(shader), { preset: "amd" }).shaders[0]],
])("%s", (_, form) => {
  const results = (declarations, body, inputs) => {
    const shader = read(`${declarations}\nlayout(binding = 9) buffer Results { float r[4]; }; void main() { ${body} }`);
    return run(form(shader), { ...inputs, buffers: { ...inputs.buffers, 0.9: { f32: [0, 0, 0, 0] } } }).buffers["0.9"]
      .f32;
  };

  test("a row-major matrix is read whole, by column and by component", () => {
    const block = "layout(binding = 0, row_major) uniform U { mat2x3 m; int i; };";
    const body = "mat2x3 all = m; vec3 column = m[i]; r = float[](all[0][1], column.z, m[i][i], m[0][2]);";
    expect(results(block, body, { buffers: { "0.0": [{ f32: count(12) }, { i32: [1] }] } })).toEqual([4, 9, 5, 8]);
  });

  test("a struct is copied between layouts, and a run-time array knows its length", () => {
    const blocks = `struct S { float a[2]; vec2 b; };
      layout(binding = 0, std140) uniform U { S source; };
      layout(binding = 1, std430) buffer B { S copy; vec2 rest[]; };`;
    const body = "S own = source; copy = own; r = float[](copy.a[1], copy.b.y, rest.length(), rest[2].x);";
    expect(results(blocks, body, { buffers: { "0.0": { f32: count(12) }, 0.1: { f32: count(10) } } })).toEqual([
      4, 9, 3, 8,
    ]);
  });

  test("an array of buffers is indexed by a push constant", () => {
    const blocks = "layout(binding = 0) buffer B { float x; } many[3]; layout(push_constant) uniform P { int i; };";
    const buffers = { "0.0": { f32: [5] }, "0.0[2]": { f32: [7] } };
    expect(
      results(blocks, "r[0] = many[i].x; r[1] = many[i - 2].x;", { buffers, pushConstants: { i32: [2] } }),
    ).toEqual([7, 5, 0, 0]);
    expect(() =>
      results(blocks, "r[0] = many[i].x;", { buffers: { "0.0[3]": { f32: [1] } }, pushConstants: { i32: [-1] } }),
    ).toThrow("out of bounds");
  });

  test("device addresses are followed", () => {
    const blocks = `#extension GL_EXT_buffer_reference : require
      layout(buffer_reference) buffer Node;
      layout(buffer_reference) buffer Node { Node next; float value; };
      layout(push_constant) uniform P { Node head; };`;
    const body = "head.next.value += 1; r[0] = head.value; r[1] = head.next.value;";
    const buffers = { "0x500001000": [{ u64: ["0x500001010"] }, { f32: [3, 0, 0, 0, 4] }] };
    expect(results(blocks, body, { buffers, pushConstants: { u64: ["0x500001000"] } })).toEqual([3, 5, 0, 0]);
    const [first, second] = results(blocks, body, {});
    expect([Math.floor(first), Math.floor(second)]).toEqual([0, 1]);
  });
});
