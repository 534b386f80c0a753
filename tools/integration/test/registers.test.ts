import { compile, shaderStats } from "@nir/compiler";
import { instrs } from "@nir/core";
import { expect, test } from "vitest";

const TEXT = `shader: vertex
  decl_var shader_in vec4 corner (VERT_ATTRIB_GENERIC0)
  decl_var invariant shader_out vec4 position (VARYING_SLOT_POS)
  impl main {
    %r = @decl_reg (num_components=4)
    %in = deref_var &corner
    %x = @load_deref (%in)
    %square = fmul %x, %x
    @store_reg (%square, %r)
    %y = @load_reg (%r)
    %out = deref_var &position
    @store_deref (%out, %y)
  }`;

test("an invariant output is followed through a register", () => {
  const [shader] = compile(TEXT, { optimize: true }).shaders;
  expect(instrs(shader).find(({ op }) => op === "fmul").exact).toBe(true);
});

test.each(["spirv", "wgsl"] as const)("the %s writer refuses registers, and names the pass that removes them", (to) => {
  expect(() => compile(TEXT, { to })).toThrow("run lower-reg-intrinsics-to-ssa first");
  expect(compile(TEXT, { to, passes: ["lower-reg-intrinsics-to-ssa"] }).output.length).toBeGreaterThan(0);
});

test("the statistics have the pressure", () => {
  expect(shaderStats(compile(TEXT).shaders).pressure).toBe(4);
});
