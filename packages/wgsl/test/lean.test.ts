// The small route, which inlines everything and has forms of its own for some passes.
import { compile, spirvToWgsl } from "@nir/compiler";
import { parse } from "@nir/core";
import { readSpirv, writeSpirv } from "@nir/spirv";
import { writeWgsl, writeWgslLean } from "@nir/wgsl";
import { expect, test } from "vitest";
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
