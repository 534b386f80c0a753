import { compile } from "@nir/compiler";
import { FloatFlag, instrs, parse, print, validate } from "@nir/core";
import { check, run } from "@nir/interp";
import { extensionModules } from "@nir/shaders";
import { readSpirv, writeSpirv } from "@nir/spirv";
import { expect, test } from "vitest";

const modules = extensionModules();
const read = (bytes) => readSpirv(bytes).shaders[0];
const optimised = (input, options = {}) => read(compile(input, { optimize: true, to: "spirv", ...options }).output);
const all = (shader, op) => instrs(shader).filter((instr) => instr.op === op);
const forms = (shader) =>
  instrs(shader).flatMap((instr) => (instr.kind === "intrinsic" && instr.indices.form?.name) || []);

test.each(Object.entries(modules))("%s: text loses nothing, and -O changes no result", (_, bytes) => {
  const before = read(bytes);
  validate(before);
  expect(writeSpirv(parse(print(before)))).toEqual(writeSpirv(before));
  expect(check(before, optimised(bytes), { trials: 4 }).verdict).toBe("same");
});

test.each([
  ["variable pointers", [19, 16, 16, 8, 9]],
  ["untyped pointers", [21, 5, 6, 21, 9]],
  ["explicit workgroup layouts", [5, 6, 6, 8, 9]],
  ["arrays of workgroup blocks", [5, 6, 6, 8, 9]],
])("%s: a write is seen through another pointer", (name, words) => {
  for (const shader of [read(modules[name]), optimised(modules[name])])
    expect(run(shader, { buffers: { "0.0": { u32: [5, 6, 7, 8, 9] } } }).buffers["0.0"].u32).toEqual(words);
});

test("arrays of workgroup blocks still overlay each other once they have addresses", () => {
  const [shader] = compile(modules["arrays of workgroup blocks"], { preset: "scalar" }).shaders;
  expect(run(shader, { buffers: { "0.0": { u32: [5, 6, 7] } } }).buffers["0.0"].u32).toEqual([5, 6, 6]);
});

test("operations on cooperative matrices and heaps are merged and removed", () => {
  const shader = optimised(modules["cooperative matrices"]);
  expect([all(shader, "cmat_load").length, all(shader, "cmat_muladd").length]).toEqual([2, 1]);
  expect(all(optimised(modules["a descriptor heap"]), "pointer_op")).toHaveLength(1);
});

test.each(Object.entries(modules))("%s: removeUnused keeps the constants that are needed", (_, bytes) => {
  validate(compile(bytes, { optimize: true, removeUnused: true }).shaders[0]);
});

test("removeUnused takes only the specialisation constants that nothing depends on", () => {
  const names = ["IDLE", "READ", "LENGTH", "OPERAND", "OF_DEAD_CODE", "OF_DEAD_ARRAY"];
  const source = `#version 450
    layout(local_size_x_id = 9) in;
    ${names.map((name, id) => `layout(constant_id = ${id}) const int ${name} = 4;`).join("\n")}
    layout(binding = 0) buffer Data { int n; int rest[LENGTH]; };
    shared int live[OPERAND * 2];
    shared int dead[OF_DEAD_ARRAY];
    void main() { int unused = OF_DEAD_CODE; live[n] = READ; barrier(); n = live[1]; }`;
  const ids = (removeUnused) =>
    optimised(source, { stage: "compute", removeUnused })
      .specConstants.flatMap(({ id }) => id ?? [])
      .sort();
  expect([ids(false), ids(true)]).toEqual([
    [0, 1, 2, 3, 4, 5, 9],
    [1, 2, 3, 9],
  ]);
});

test("a specialisation constant is fixed inside an opaque type", () => {
  const text = print(optimised(modules["cooperative matrices"], { spec: { 0: 8 } }));
  expect(text).toContain("spv<TypeCooperativeMatrixKHR, uint, uint{0x00000003}, uint{0x00000008}");
  expect(text).not.toContain("id=0");
});

test("fast-math modes decide what folds, and are kept", () => {
  const shader = optimised(modules["float controls 2"]);
  expect(shader.info.spirv.fastMath32).toBe(0);
  expect(all(shader, "fadd").map(({ exact }) => exact)).toEqual([true]);
  expect(all(shader, "fmul").map(({ flags }) => flags)).toEqual([FloatFlag.fast]);
});

test("opaque instructions stay while the code around them folds, unless a mode may change what that means", () => {
  const shader = optimised(modules["opaque instructions"]);
  expect(forms(shader)).toEqual(["FConvert", "ExtInst"]);
  expect(all(shader, "iadd")).toEqual([]);
  expect(forms(optimised(modules["an unknown execution mode"]))).toEqual(["ExecutionMode", "IAdd"]);
});

test("an opcode that is not in the grammar is refused", () => {
  const words = new Uint32Array(modules["opaque instructions"].slice().buffer);
  words[words.length - 2] = (1 << 16) | 9999;
  expect(() => readSpirv(words)).toThrow(/opcode 9999/);
});

const closestHit = (first, last) => `shader: MESA_SHADER_CLOSEST_HIT
decl_var uniform INTERP_MODE_NONE none spv<TypeAccelerationStructureKHR> world (~0, 0, 0) set=0
decl_var ray_payload INTERP_MODE_NONE none float sent
decl_var ray_payload_in INTERP_MODE_NONE none float given
impl main {
  block b0:
  32 %0 = load_const (0x00000000)
  32 %1 = load_const (0x3f800000)
  32x3 %2 = vec3 %0, %0, %1
  32 %3 = deref_var &world
  32x7 %4 = @load_deref (%3)
  32 %5 = deref_var &sent
  32 %6 = deref_var &given
  @store_deref (%5, ${first})
  @trace_ray (%4, %0, %0, %0, %0, %0, %2, %0, %2, %1, %5)
  32 %7 = @load_deref (%5)
  @store_deref (%5, %0)
  @store_deref (%6, ${last})
}`;

test("a trace reads and writes its payload", () => {
  const before = parse(closestHit("%1", "%7"));
  const others = [optimised(closestHit("%1", "%7")), parse(closestHit("%0", "%7")), parse(closestHit("%1", "%1"))];
  expect(others.map((after) => check(before, after, { trials: 4 }).verdict)).toEqual([
    "same",
    "different",
    "different",
  ]);
});

test("WGSL refuses what it has no word for", () => {
  for (const name of [
    "cooperative matrices",
    "variable pointers",
    "untyped pointers",
    "a descriptor heap",
    "opaque instructions",
    "explicit workgroup layouts",
    "arrays of workgroup blocks",
  ])
    expect(() => compile(modules[name], { optimize: true, to: "wgsl" }), name).toThrow(
      expect.objectContaining({ kind: "unsupported" }),
    );
});

test("a value of an opaque type in a buffer is not lowered as if it were numbers", () => {
  const text = `shader: MESA_SHADER_COMPUTE
decl_struct Data block { spv<TypeFloat, 16, 0> x offset=0 }
decl_var ssbo INTERP_MODE_NONE none Data data (~0, 0, 0) set=0
impl main {
  block b0:
  32 %0 = deref_var &data
  32 %1 = deref_struct &%0->x
  32x7 %2 = @load_deref (%1)
  @opaque_effect (%2) (form=spv<Nop, spv<src, spv<TypeFloat, 16, 0>>>)
}`;
  expect(() => compile(text, { preset: "amd" })).toThrow(/OpTypeFloat cannot be lowered/);
});
