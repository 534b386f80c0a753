// The five passes were released before core had registers, and must take their loads and stores as hazards.
import { instrs, parse } from "@nir/core";
import { testPass } from "@nir/interp/testing";
import { expect, test } from "vitest";

const pinned = async (name) => (await import(`./fixtures/0.1.0/${name}/index.js`)).default;
const withOp = (shader, op) => instrs(shader).filter((instr) => instr.op === op);

const fragment = (body) =>
  parse(`shader: fragment
    io_lowered: true
    decl_var uniform sampler2D image (~0, 0, 0)
    impl main {
      %zero = load_const (0)
      %half = load_const (0.5)
      %image = deref_var &image
      %at = @load_barycentric_pixel (interp_mode=1)
      32x2 %uv = @load_interpolated_input (%at, %zero) (io location=VARYING_SLOT_VAR0 slots=1)
      ${body}
    }`);
const sample = (name, coord) =>
  `32x4 %${name} = (float32)tex %image (texture_deref), %image (sampler_deref), %${coord} (coord), 2D`;
const output = (name) => `@store_output (%${name}, %zero) (io location=FRAG_RESULT_DATA0 slots=1)`;

test("helpers keep a texel that reaches a coordinate through a register", async () => {
  const body = `%r = @decl_reg (num_components=2)
    ${sample("first", "uv")}
    %xy = mov %first.xy
    @store_reg (%xy, %r)
    %coord = @load_reg (%r)
    ${sample("second", "coord")}
    ${output("second")}`;
  const { shader } = testPass(await pinned("opt-tex-skip-helpers"), fragment(body));
  expect(withOp(shader, "tex").map(({ params }) => params.skipHelpers)).toEqual([false, true]);
});

test("a branch on a divergent register is divergent, and a coordinate in a register is not hoisted", async () => {
  const hoisted = async (divergent) => {
    const body = `%flag = @decl_reg (bit_size=1, divergent=${divergent})
      %r = @decl_reg (num_components=2)
      %left = flt ${divergent ? "%uv.x" : "%zero"}, %half
      @store_reg (%left, %flag)
      @store_reg (%uv, %r)
      %taken = @load_reg (%flag)
      ${sample("base", "uv")}
      ${output("base")}
      if %taken {
        %coord = @load_reg (%r)
        ${sample("plain", "uv")}
        ${sample("held", "coord")}
        %sum = fadd %plain, %held
        ${output("sum")}
      }`;
    const options = { gfxLevel: 10, fixDerivsInDivergentCf: true, maxWqmVgprs: 64 };
    const { shader } = testPass(await pinned("amd-lower-tex"), fragment(body), { options });
    return withOp(shader, "tex").map(({ srcs }) => srcs.some(({ kind }) => kind === "backend1"));
  };
  expect(await hoisted(true)).toEqual([false, true, false]);
  expect(await hoisted(false)).toEqual([false, false, false]);
});

test("two loads of one register are two values", async () => {
  const merges = async (second) => {
    const body = `%r = @decl_reg
      %lane = @load_subgroup_invocation
      %one = load_const (1)
      %x = mov %uv.x
      @store_reg (%x, %r)
      %a = @load_reg (%r)
      @store_reg (%half, %r)
      %b = @load_reg (%r)
      %left = flt %x, %half
      %p = @shuffle (%a, %lane)
      %q = @shuffle (%${second}, %one)
      %chosen = bcsel %left, %p, %q
      ${output("chosen")}`;
    return testPass(await pinned("opt-intrinsics"), fragment(body)).changed;
  };
  expect([await merges("a"), await merges("b")]).toEqual([true, false]);
});
