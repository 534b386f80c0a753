import { readFileSync } from "node:fs";
import { readShaders, runLinkedPasses } from "@nir/compiler";
import { clone, PassRunner } from "@nir/core";
import { assertSame } from "@nir/interp/testing";
import { census, read } from "@nir/shaders/snippets";
import { expect, test } from "vitest";

function link(producer, consumer) {
  const [p, c] = [clone(producer), clone(consumer)];
  runLinkedPasses(p, c, { optimize: true, runner: new PassRunner({ validate: true }) });
  assertSame([producer, consumer], [p, c]);
  const names = (shader, mode) =>
    shader.variables.filter((it) => it.mode === mode && /VAR\d/.test(it.location)).map((it) => it.location.slice(13));
  return { producer: p, outputs: names(p, "shader_out").sort(), inputs: names(c, "shader_in").sort() };
}

const vertex = (outputs, body) =>
  read(`layout(location = 0) in vec4 p; ${outputs} void main() { gl_Position = p; ${body} }`, "vert");
const fragment = (inputs, value) =>
  read(`${inputs} layout(location = 0) out vec4 color; void main() { color = ${value}; }`, "frag");
const three = (way, last = "") =>
  `layout(location = 0) ${way} vec4 a; layout(location = 1) ${way} vec4 b; layout(location = 2) ${last} ${way} vec4 c;`;

test("linking the lit shaders removes uv[2] and the code behind it", () => {
  const [vert, frag] = ["vert", "frag"].map(
    (stage) => readShaders(readFileSync(new URL(`../../../examples/lit.${stage}.spv`, import.meta.url)))[0],
  );
  expect([census(vert)("fatan2"), census(vert)("facos")]).toEqual([1, 1]);
  const { producer, outputs } = link(vert, frag);
  expect([census(producer)("fatan2"), census(producer)("facos")]).toEqual([0, 0]);
  expect(outputs).toEqual(["VAR0", "VAR1", "VAR2", "VAR4", "VAR5", "VAR6", "VAR7"]);
});

test("constant and duplicate varyings are pushed through", () => {
  const { outputs, inputs } = link(
    vertex(three("out"), "a = p * 2.0; b = vec4(1, 2, 3, 4); c = p * 2.0;"),
    fragment(three("in"), "a * b + c"),
  );
  expect([outputs, inputs]).toEqual([["VAR0"], ["VAR0"]]);
});

test("equal varyings that are interpolated differently both stay", () => {
  const { inputs } = link(vertex(three("out", "flat"), "a = p; c = p;"), fragment(three("in", "flat"), "a + c"));
  expect(inputs).toEqual(["VAR0", "VAR2"]);
});

test("transform feedback stays", () => {
  const { outputs } = link(
    vertex(three("out", "layout(xfb_buffer = 0, xfb_offset = 0)"), "a = p; b = -p; c = p * p;"),
    fragment(three("in"), "a"),
  );
  expect(outputs).toContain("VAR2");
});

test("stages that do not match get a message that names the variable", () => {
  const producer = vertex("layout(location = 0) out vec2 a;", "a = p.xy;");
  expect(() => link(producer, fragment("layout(location = 3) in vec4 tint;", "tint"))).toThrow(
    /"tint" \(location 3, component 0\) has no vertex output/,
  );
  expect(() => link(producer, fragment("layout(location = 0) flat in ivec2 n;", "vec4(n, n)"))).toThrow(
    /"n" .* is int32, but the vertex output "a" is float32/,
  );
  expect(() => link(producer, producer)).toThrow(/vertex shader cannot follow a vertex shader/);
});

test("a varying is not read from an equal one of lower precision", () => {
  const outputs = "layout(location = 0) out mediump vec4 a; layout(location = 1) out vec4 b;";
  const { inputs } = link(vertex(outputs, "a = p; b = p;"), fragment(three("in"), "a + b"));
  expect(inputs).toEqual(["VAR0", "VAR1"]);
});
