// Sources whose languages number lines otherwise than the editor does.
import { compile, runPasses } from "@nir/compiler";
import { expect, test } from "vitest";
import { writeAll } from "../src/compile/outputs.js";
import { problemsOf } from "../src/compile/problems.js";
import { readDocument } from "../src/compile/source.js";
import { passEntry } from "../src/state/document.js";

const glsl = (first, factor = "2.0") => `#version 450
layout(location = 0) in vec2 uv; layout(location = 0) out vec4 color; void main() {
${first}
float a = sin(uv.x * ${factor});
float b = exp2(uv.y);
color = vec4(a, a, b, b); }`;

const wgsl = (first) => `@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f { var k = 2.0;
${first}
let a = sin(uv.x * k);
let b = exp2(uv.y);
return vec4f(a, a, b, b); }`;

const read = (source) =>
  readDocument({ source, stage: "fragment", entry: 0, passes: [passEntry("optimize")] }, () => {});

/** Each format must be what the compiler writes. Gives, for each, the lines that the call of exp2 leads to. */
function linesOfExp2(source) {
  const job = read(source);
  runPasses(job.shader, { optimize: true });
  const { outputs } = writeAll(job);
  return ["wgsl", "glsl", "spirv", "nir"].map((to) => {
    const { data, text, spans } = outputs[to];
    expect(data).toEqual(compile(source, { to, stage: "fragment", optimize: true, stripLocations: true }).output);
    return spans.filter((span) => /exp2/i.test(text.slice(span.from, span.to))).flatMap(({ lines }) => lines);
  });
}

function problems(source) {
  try {
    read(source.replace("exp2", "exp3"));
  } catch (error) {
    return problemsOf(error);
  }
}

test.each([
  ...["", "#line 1", " # line 40 2 // a chunk", '#line 3 "noise.glsl"', "/* #line 1 */"].map((it) => glsl(it)),
  ...[..."\v\f\u0085\u2028\u2029"].map((it) => wgsl(`// a note${it}k = 3;`)),
  wgsl("/* /* // */\f */ k = 3; // /*\fk = k *// times\f5;"),
])("code and errors lead to the editor's lines in %j", (source) => {
  expect(linesOfExp2(source)).toEqual([[5], [5], [5], [5]]);
  expect(problems(source)).toMatchObject([{ line: 5 }]);
});

test.each([glsl("#line 1", "float(__LINE__)"), glsl("#line 1 7", "float(__FILE__)"), glsl("#line 3 - 2")])(
  "lines that cannot be told lead nowhere, and the shader keeps its meaning, in %j",
  (source) => {
    expect(linesOfExp2(source)).toEqual([[], [], [], []]);
    expect(problems(source)).toEqual([{ severity: "error", message: expect.stringMatching(/^#line:2:11: /) }]);
  },
);
