// The small route, which inlines everything and has forms of its own for some passes.
import { compile, spirvToWgsl } from "@nir/compiler";
import { Builder, createShader, parse } from "@nir/core";
import { assembleSpirv, traps } from "@nir/shaders";
import { readSpirv, writeSpirv } from "@nir/spirv";
import { writeWgsl, writeWgslLean } from "@nir/wgsl";
import { describe, expect, test } from "vitest";
import { COLOR, spirv } from "./translate.js";

const TWICE = "float twice(float x) { return x + x; }";
const calling = () => spirv(`${COLOR} ${TWICE} void main() { color = vec4(twice(uv.x), twice(uv.y), 0, 1); }`, "frag");

test.each([true, false])("spirvToWgsl inlines what compile keeps, with optimize: %s", (optimize) => {
  const { shaders } = readSpirv(calling());
  shaders[0].functions[1].control = "dont_inline";
  const bytes = writeSpirv(shaders);
  expect(compile(bytes, { optimize, to: "wgsl" }).output).toContain("fn twice(");
  expect(spirvToWgsl(bytes, { optimize }).output.match(/\bfn \w+/g)).toEqual(["fn main"]);
});

test("spirvToWgsl refuses -Os rather than ignore it", () => {
  expect(() => spirvToWgsl(calling(), { optimize: "size" })).toThrow('optimize must be true or false, not "size"');
});

test("writeWgslLean refuses a buffer that writeWgsl would lay out", () => {
  const shader = parse(`shader: compute
    workgroup_size: 1
    decl_struct Data block { uint first; uint second }
    decl_var ssbo Data data set=0 binding=0
    impl main {
      %data = deref_var &data
      %second = deref_struct &%data->second
      32 %one = load_const (0x00000001)
      @store_deref (%second, %one)
    }`);
  expect(writeWgsl(shader).code).toContain("data.second = 1u;");
  expect(() => writeWgslLean(shader)).toThrow("a buffer with no explicit layout");
});

test("without optimisation, the lean reader and writer give what the general ones do", () => {
  for (const trap of traps()) {
    const general = compile(trap.spirv(), { to: "wgsl", passes: ["inline-functions"] });
    expect(spirvToWgsl(trap.spirv(), { optimize: false }).output).toBe(general.output);
  }
});

describe("a module with a stage that WebGPU lacks", () => {
  const both = () => {
    const geometry = createShader("geometry", "geom");
    Object.assign(geometry.info.gs, { inputPrimitive: "points", outputPrimitive: "points", verticesOut: 1 });
    new Builder(geometry).emitVertex();
    const [fragment] = readSpirv(spirv(`${COLOR} void main() { color = uv; }`, "frag")).shaders;
    fragment.entryPoint.name = "frag";
    return writeSpirv([geometry, fragment]);
  };

  test("is refused by the name of the stage", () => {
    expect(() => spirvToWgsl(both())).toThrow("a geometry shader cannot be written as WGSL");
  });

  test("still gives its other entry points", () => {
    const { output, warnings } = spirvToWgsl(both(), { entry: "frag" });
    expect([output, warnings]).toEqual([compile(both(), { entry: "frag", optimize: true, to: "wgsl" }).output, []]);
  });
});

test.each([
  ["RayQueryKHR", "the capability RayQueryKHR is not supported"],
  ["ImageFootprintNV", "the capability 5282 (compile and readSpirv name it) is not supported"],
])("the capability %s is refused", (name, message) => {
  const bytes = assembleSpirv(`OpCapability Shader\nOpCapability ${name}\nOpMemoryModel Logical GLSL450`);
  expect(() => spirvToWgsl(bytes)).toThrow(message);
});
