import { clone, createShader, parse, print, type Shader } from "@nir/core";
import { expect, test } from "vitest";

const withHeader = (lines: readonly string[]): Shader =>
  parse(["shader: MESA_SHADER_FRAGMENT", ...lines, "impl main {", "}"].join("\n"));
const headerOf = (shader: Shader): string[] => print(shader).split("\ndecl_")[0].trim().split("\n").slice(1);

test.each([
  ["early_fragment_tests: true", { fs: { earlyFragmentTests: true } }],
  ["depth_layout: 3", { fs: { depthLayout: "less" } }],
  ["input_primitive: LINES_ADJACENCY", { gs: { inputPrimitive: "lines_adjacency" } }],
  ["vertices_out: 0", { gs: { verticesOut: 0 } }],
  ["primitive_mode: 2", { tess: { primitiveMode: "quads" } }],
  ["spacing: 2", { tess: { spacing: "fractional_odd" } }],
  ["ccw: false", { tess: { ccw: false } }],
  ["primitive_type: LINES", { mesh: { primitiveType: "lines" } }],
  ["rounding_mode_rtz_fp16: true", { floatControls: { roundingModeRtz: [16] } }],
  ["spirv_version: 1.5", { spirv: { version: "1.5" } }],
  ["spirv_memory_model: Vulkan", { spirv: { memoryModel: "vulkan" } }],
  ["spirv_capabilities: Int64 Float16", { spirv: { capabilities: ["Int64", "Float16"] } }],
  ["derivative_group: 2", { derivativeGroup: "linear" }],
  ["scratch: 16", { scratchSize: 16 }],
  ["inputs: 2", { numInputs: 2 }],
])("%s is a field, and the field prints as that line", (line, fields) => {
  const built = createShader("fragment");
  Object.assign(built.info, fields);
  expect(withHeader([line]).info).toEqual(built.info);
  expect(headerOf(built)).toEqual([line]);
});

test("unknown keys and values mean nothing, and print back in their places", () => {
  const unknown = ["primitive_mode: 0", "next_stage: 0", "invocations: many", "denorm_preserve_fp8: true", "ccw: 1"];
  const lines = ["outputs: 1", ...unknown, "origin_upper_left: true", "spacing: constructor"];
  const shader = withHeader(lines);
  expect({ ...shader.info, unknownLines: new Map() }).toEqual({
    ...createShader("fragment").info,
    numOutputs: 1,
    fs: { originUpperLeft: true },
  });
  expect(shader.info.unknownLines.get("invocations")).toBe("many");
  expect(headerOf(clone(shader))).toEqual(lines);
});

test("a field that is changed replaces its line, and one that is cleared removes it", () => {
  const shader = withHeader(["primitive_mode: 0", "early_fragment_tests: true", "name: x"]);
  shader.info.tess.primitiveMode = "isolines";
  shader.info.fs.earlyFragmentTests = undefined;
  expect(headerOf(shader)).toEqual(["primitive_mode: 3", "name: x"]);
});

test("a clone shares no group", () => {
  const shader = createShader("fragment");
  const { info } = clone(shader);
  for (const [name, group] of Object.entries(shader.info)) {
    if (typeof group === "object") expect(info[name as keyof typeof info]).not.toBe(group);
  }
});
