import { readFileSync } from "node:fs";
import { compile } from "@nir/compiler";
import { describeOrigin, instrs, parse } from "@nir/core";
import { check, run } from "@nir/interp";
import { inlineFunctions } from "@nir/lower";
import { expect, test } from "vitest";

/** A shader whose lines that end in `@N` come from line N of its source. */
const shader = (stage, text) =>
  `shader: MESA_SHADER_${stage}\n${text.replace(/^(.*?)(?: @(\d+))?$/gm, (_, code, line) => `origin ${line ? `"a.glsl":${line}` : "none"}\n${code}`)}`;

const fragment = (body, declarations = "") =>
  shader(
    "FRAGMENT",
    `decl_var shader_in INTERP_MODE_NONE none float x (VARYING_SLOT_VAR0.x, 0, 0)
    decl_var shader_out INTERP_MODE_NONE none float o (FRAG_RESULT_DATA0.x, 0, 0)
    ${declarations}
    impl main {
      32 %in = deref_var &x (shader_in float)
      32 %out = deref_var &o (shader_out float)
      32 %x = @load_deref (%in) @2
      ${body}
    }`,
  );
const store = (value) => `@store_deref (%out, ${value}) (wrmask=x) @9`;

test("the inliner records each call, and gives code with no line that of its call", () => {
  const inlined = parse(
    shader(
      "COMPUTE",
      `impl main {
        call outer @20
        call inner @21
      }
      impl outer {
        call inner @10
        32 %b = @load_num_subgroups
      }
      impl inner {
        32 %a = @load_subgroup_id @3
      }`,
    ),
  );
  inlineFunctions(inlined);
  expect(instrs(inlined).map(({ origin }) => describeOrigin(origin))).toEqual([
    "a.glsl:3 (inlined at a.glsl:10, a.glsl:20)",
    "a.glsl:20",
    "a.glsl:3 (inlined at a.glsl:21)",
  ]);
});

test("a variable that only an inlined function uses is found at that use, not at the call", () => {
  const text = shader(
    "COMPUTE",
    `decl_var system INTERP_MODE_NONE none int device (SYSTEM_VALUE_DEVICE_INDEX)
    decl_struct Data block std430 { int n }
    decl_var ssbo Data data set=0 binding=0
    impl main {
      call f @20
    }
    impl f {
      %device = deref_var &device
      %data = deref_var &data
      %i = @load_deref (%device) @3
      %n = deref_struct &%data->n @4
      @store_deref (%n, %i) @4
    }`,
  );
  expect(() => compile(text, { optimize: true, to: "wgsl" })).toThrow(/^a.glsl:3 \(inlined at a.glsl:20\): /);
});

test("equal values on different lines merge", () => {
  const text = fragment(`32 %a = fsin %x @3\n32 %b = fsin %x @4\n32 %c = fpow %a, %b @5\n${store("%c")}`);
  const [optimised] = compile(text, { optimize: true }).shaders;
  const alu = instrs(optimised).filter(({ kind }) => kind === "alu");
  expect(alu.map(({ op, origin }) => `${op} ${origin.line}`)).toEqual(["fsin 3", "fpow 5"]);
});

test.each([
  ["an instruction", fragment(`64 %d = f2f64 %x @4\n32 %f = f2f32 %d @5\n${store("%f")}`), /^in.nir: a.glsl:4: /],
  [
    "a variable, by its use",
    fragment(
      `32 %at = deref_var &size (system int)\n32 %i = @load_deref (%at) @6\n${store("%i")}`,
      "decl_var system INTERP_MODE_NONE none int size (SYSTEM_VALUE_DEVICE_INDEX)",
    ),
    /^in.nir: a.glsl:6: /,
  ],
])("WGSL's refusal of %s names the line", (_, text, message) => {
  expect(() => compile(text, { to: "wgsl", fileName: "in.nir" })).toThrow(message);
});

test.each([false, true])("a query of the level of detail is refused at its line (optimize: %s)", (optimize) => {
  const bytes = readFileSync(new URL("../../../packages/cli/test/fixtures/lines/lod.lines.spv", import.meta.url));
  expect(() => compile(bytes, { to: "wgsl", optimize })).toThrow(/^lod.frag:5\b.*: a query of the level of detail/);
});

test.each([
  ["a branch on nothing", "1 %u = undefined\nif %u { @7\n}", /^a.glsl:7: .*the condition of an if/],
  ["a loop that never ends", "loop { @8\n}", /^a.glsl:8: .*did not finish/],
])("the interpreter names the line of %s", (_, body, message) => {
  expect(() => run(parse(fragment(body)), {}, { maxSteps: 1000 })).toThrow(message);
});

test.each([
  ["a store", `32 %n = fneg %x @3\n${store("%n")}`, 9],
  ["a discard", `@terminate @4\n${store("%x")}`, 4],
  ["a fault", `1 %u = undefined\n@terminate_if (%u) @5\n${store("%x")}`, 5],
])("a difference names the line of %s", (_, body, line) => {
  const { difference } = check(parse(fragment(store("%x"))), parse(fragment(body)));
  expect(difference.origin.line).toBe(line);
  expect(difference.message).toMatch(new RegExp(`^a.glsl:${line}: `));
});
