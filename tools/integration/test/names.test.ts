// Whatever a name holds, it stays text on every way out.
import { compile, link } from "@nir/compiler";
import { expect, test } from "vitest";

const NAMES = ['a"\nerror: \u001b[2J */ \u2028', "__proto__", "constructor", "fn", "shader: MESA_SHADER_VERTEX"];

function shader(stage, name, declarations, body) {
  return `shader: ${stage}\n${declarations}\nimpl NAME {\n${body}\n}`.replaceAll("NAME", JSON.stringify(name));
}

const vertex = (name) =>
  shader(
    "vertex",
    name,
    `decl_struct NAME block std140 { vec4 NAME }
    decl_var ubo NAME NAME set=0 binding=3
    decl_var shader_out vec4 out (VARYING_SLOT_POS)`,
    `%block = deref_var &NAME\n%member = deref_struct &%block->NAME\n%x = @load_deref (%member)
    %out = deref_var &out\n@store_deref (%out, %x)`,
  );

test.each(NAMES)("%j survives SPIR-V and NIR text", (name) => {
  const [copy] = compile(compile(compile(vertex(name), { to: "spirv" }).output).output).shaders;
  const { name: own, type } = copy.variables.find(({ mode }) => mode === "ubo");
  expect([copy.entryPoint.name, own, type.name, type.members[0].name]).toEqual(Array(4).fill(name));
});

test.each(NAMES)("%j changes nothing in WGSL but identifiers", (name) => {
  const shape = (given) => compile(vertex(given), { to: "wgsl" }).output.replace(/\w+/g, "x");
  expect(shape(name)).toBe(shape("plain"));
});

test.each(NAMES)("%j is quoted in a message", (name) => {
  const fragment = shader(
    "fragment",
    name,
    "decl_var shader_in vec4 NAME (VARYING_SLOT_VAR0)\ndecl_var shader_out vec4 out (FRAG_RESULT_DATA0)",
    "%in = deref_var &NAME\n%x = @load_deref (%in)\n%out = deref_var &out\n@store_deref (%out, %x)",
  );
  const slips = [
    () => compile(fragment, { entry: "a name that is not there" }),
    () => link(fragment, fragment),
    () => link(vertex(name), fragment, { optimize: true }),
  ];
  for (const slip of slips) expect(slip).toThrow(/^[^\n]*"[^\n]*"[^\n]*$/);
});
