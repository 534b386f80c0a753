import { runPasses } from "@nir/compiler";
import { Builder, clone, createShader, createVariable, print, scalarType } from "@nir/core";
import { readSpirv, writeSpirv } from "@nir/spirv";
import { expect, test } from "vitest";
import { fixture, glsl, inspect, roundTrip, written } from "./inspect.js";

const read = (...args) => readSpirv(glsl(...args)).shaders[0];
const failure = (kind, pattern) => expect.objectContaining({ kind, message: expect.stringMatching(pattern) });

const SAMPLES = `layout(binding = 0) uniform sampler2D image; layout(binding = 1) uniform Unused { float spare; };
  layout(location = 0) in vec2 uv; layout(location = 0) out vec4 color;
  void main() { color = texture(image, uv); }`;

test("names stay unless they are stripped", () => {
  const source = glsl(SAMPLES, "frag");
  expect(roundTrip(source, { optimize: true }).names.sort()).toEqual(["Unused", "color", "image", "main", "uv"]);
  const stripped = roundTrip(source, { stripNames: true });
  expect([stripped.names, stripped.count("MemberName"), stripped.shaders[0].entryPoint.name]).toEqual([[], 0, "main"]);
});

test("a name is UTF-8, and cannot end early", () => {
  const shader = read(SAMPLES, "frag");
  shader.variables[0].name = "aé€😀\0\ud800z";
  expect(inspect(writeSpirv(shader)).names).toContain("aé€😀\ufffd\ufffdz");
});

test("shaders share what they declare alike, and nothing else", () => {
  const header = (second) =>
    `layout(binding = 0) uniform Both { vec4 u; }; layout(binding = 1) uniform ${second} { vec4 v; };
    layout(constant_id = 7) const float K = 2.0;`;
  const vertex = read(`${header("Own")} void main() { gl_Position = u * K + v; }`, "vert");
  const fragment = read(`${header("Other")} layout(location = 0) out vec4 o; void main() { o = u * K - v; }`, "frag");
  const output = written([vertex, fragment]);
  expect([output.decorated("Binding").length, output.decorated("SpecId").length]).toEqual([3, 1]);
  expect(() => writeSpirv([vertex, clone(vertex)])).toThrow(failure("usage", /two vertex shaders named "main"/));
});

test("a workgroup size that can be specialised does not spread to another entry point", () => {
  const shaders = ["local_size_x_id = 0", "local_size_x = 4"].map((layout, i) => {
    const shader = read(
      `layout(${layout}) in; layout(binding = 0) buffer B { uint n; }; void main() { atomicAdd(n, 1); }`,
    );
    shader.entryPoint.name += i;
    return shader;
  });
  const output = written(shaders);
  expect([output.count("ExecutionModeId"), output.decorated("BuiltIn")]).toEqual([1, []]);
  expect(output.shaders[1].info.workgroupSize).toEqual([4, 1, 1]);
});

test("capabilities follow use, and extensions the version", () => {
  const source = glsl(
    `#extension GL_EXT_multiview : require
    layout(binding = 0) uniform sampler2D image; layout(location = 0) out vec4 color;
    void main() { ivec2 unused = textureSize(image, 0); color = vec4(dFdxFine(gl_FragCoord.x), gl_ViewIndex, 0, 0); }`,
    "frag",
  );
  const output = roundTrip(source, { optimize: true });
  expect([output.capabilities, output.extensions]).toEqual([["DerivativeControl", "MultiView", "Shader"], []]);
  expect(roundTrip(source, { targetEnv: "vulkan1.0" }).extensions).toEqual(["SPV_KHR_multiview"]);
});

test("precision, invariance and memory qualifiers stay where they were", () => {
  const source = glsl(
    `layout(binding = 0) coherent volatile buffer B { float f; }; layout(binding = 1) readonly buffer R { float g; };
    layout(location = 0) in mediump float x; layout(location = 1) in float y; layout(location = 0) invariant out float o;
    void main() { precise float p = y * g; o = x * x; gl_Position = vec4(p - f); }`,
    "vert",
  );
  const output = roundTrip(source);
  const results = output.find("FMul").map(([, id]) => id);
  expect(output.decorated("NoContraction")).toEqual([results[0]]);
  expect(results.map((id) => output.decorated("RelaxedPrecision").includes(id))).toEqual([false, true]);
  expect(output.decorated("Invariant")).toHaveLength(1);
  const onMembers = ({ find }) => new Set(find("MemberDecorate").map((words) => words[2]));
  expect(onMembers(output)).toEqual(onMembers(inspect(source)));
  expect(output.find("Load").every((words) => words.length === 3)).toBe(true);
});

test("a relaxed sum is not given a signedness that would extend it the other way", () => {
  const isRelaxed = (type) => {
    const source = glsl(
      `layout(location = 0) in mediump uint x; layout(location = 0) out highp ${type} o;
      void main() { o = ${type}(x + x); }`,
      "vert",
    );
    const output = roundTrip(source);
    return output.decorated("RelaxedPrecision").includes(output.find("IAdd")[0][1]);
  };
  expect([isRelaxed("uint"), isRelaxed("int")]).toEqual([true, false]);
});

test("kill stays kill and demote stays demote, whatever the version", () => {
  const kills = read("layout(location = 0) in float x; void main() { if (x < 0.0) discard; }", "frag");
  expect(written([kills], { targetEnv: "spv1.6" }).count("Kill")).toBe(1);
  const demotes = createShader("fragment");
  const b = new Builder(demotes);
  b.demoteIf(b.loadFrontFace());
  const output = written([demotes]);
  expect([output.count("Kill"), output.count("DemoteToHelperInvocation")]).toEqual([0, 1]);
  expect(output.extensions).toEqual(["SPV_EXT_demote_to_helper_invocation"]);
});

test("the shader is left as it was", () => {
  const shader = createShader("fragment");
  const b = new Builder(shader);
  b.terminateIf(b.funord(b.channel(b.loadFragCoord(), 0), 1));
  const before = print(shader);
  expect(inspect(writeSpirv(shader)).count("IsNan")).toBe(2);
  expect(print(shader)).toBe(before);
});

test("what SPIR-V cannot express is refused by name", () => {
  const lowered = read(SAMPLES, "frag");
  runPasses([lowered], { preset: "amd" });
  expect(() => writeSpirv(lowered)).toThrow(failure("unsupported", /^load_barycentric_pixel: /));
  const loose = createShader("fragment");
  loose.variables.push(createVariable("uniform", scalarType("float"), "time"));
  expect(() => writeSpirv(loose)).toThrow(failure("unsupported", /"time": a uniform must be in a buffer/));
  const scans = createShader("compute");
  new Builder(scans).reduce(1, { reductionOp: "iadd" });
  expect(() => writeSpirv(scans, { targetEnv: "spv1.0" })).toThrow(
    failure("unsupported", /^reduce: .* needs SPIR-V 1.3/),
  );
  expect(() => writeSpirv(createShader("geometry"))).toThrow(failure("unsupported", /input_primitive/));
});

test("wrong arguments are usage errors", () => {
  const { shaders } = readSpirv(fixture("shared-private"));
  expect(() => writeSpirv(shaders, { targetEnv: "vulcan1.2" })).toThrow(failure("usage", /did you mean "vulkan1.2"/));
  for (const wrong of [[], undefined, "text", { shaders }])
    expect(() => writeSpirv(wrong)).toThrow(failure("usage", /takes a shader/));
});
