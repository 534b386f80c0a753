// Buffers and slots as a program or stored text gives them, through every package that has to agree on them.
import { compile } from "@nir/compiler";
import { clone, instrs, parse, print, validate } from "@nir/core";
import { run } from "@nir/interp";
import { testPass } from "@nir/interp/testing";
import { inlineFunctions, lowerExplicitIo, lowerPasses } from "@nir/lower";
import { readSpirv, writeSpirv } from "@nir/spirv";
import { writeWgsl } from "@nir/wgsl";
import { describe, expect, test } from "vitest";

const explicitIo = lowerPasses.find((pass) => pass.name === "lower-explicit-io");
const WORDS = { u32: Array.from({ length: 64 }, (_, i) => i) };
const INPUTS = { buffers: { "0.0": { u32: [0, 0, 0, 0] }, 0.1: WORDS }, pushConstants: WORDS };
const results = (shader) => run(shader, INPUTS).buffers["0.0"].u32;
const derefs = (shader) => instrs(shader).filter((instr) => instr.kind === "deref");

/** Copies what `%p0`, `%p1` and so on point to. Each word of the source holds its own position. */
const copying = (declarations, body, count) =>
  parse(`shader: compute
    workgroup_size: 1
    decl_struct Out block { uint[] words }
    decl_var ssbo Out out set=0 binding=0
    ${declarations}
    impl main {
      %out = deref_var &out
      %words = deref_struct &%out->words
      %in = deref_var &source
      ${body.replaceAll("; ", "\n")}
      ${Array.from({ length: count }, (_, i) => `%x${i} = @load_deref (%p${i})\n%o${i} = deref_array &%words[${i}]\n@store_deref (%o${i}, %x${i})`).join("\n")}
    }`);

describe("a buffer with no offsets", () => {
  const mixed = (mode) =>
    copying(
      `decl_struct Inner { uvec2 pair; uint odd }
       decl_struct In block { uint first; uint[2] list; Inner inner; uint after; mat2 matrix; uint last }
       decl_var ${mode} In source ${mode === "push_const" ? "" : "set=0 binding=1"}`,
      `%list = deref_struct &%in->list; %p0 = deref_array &%list[1]; %p1 = deref_struct &%in->after
       %inner = deref_struct &%in->inner; %p2 = deref_struct &%inner->odd; %p3 = deref_struct &%in->last`,
      4,
    );

  test.each([
    ["ubo", "std140", [8, 16, 14, 28]],
    ["ssbo", "std430", [2, 8, 6, 14]],
    ["push_const", "std430", [2, 8, 6, 14]],
  ])("in a %s is %s to the interpreter, both writers and the lowering", (mode, _, expected) => {
    const shader = mixed(mode);
    const text = print(shader);
    const [written] = readSpirv(writeSpirv(shader)).shaders;
    const lowered = clone(shader);
    expect(lowerExplicitIo(lowered)).toBe(true);
    validate(lowered);
    expect(derefs(lowered)).toEqual([]);
    expect([shader, written, lowered].map(results)).toEqual([expected, expected, expected]);
    const structs = (from) =>
      writeWgsl([from])
        .code.match(/^struct [^}]*}/gm)
        .sort();
    expect(structs(shader)).toEqual(structs(written));
    expect(print(shader)).toBe(text);
  });

  test("that is a bare array of push constants keeps its index", () => {
    const { shader } = testPass(
      explicitIo,
      copying("decl_var push_const uint[4] source", "%p0 = deref_array &%in[3]", 1),
    );
    expect([derefs(shader), results(shader)[0]]).toEqual([[], 3]);
  });

  test("has its booleans lowered as words", () => {
    const { shader } = testPass(
      explicitIo,
      `shader: compute
       workgroup_size: 1
       decl_struct Flags block { bvec2 given; bvec2 flipped }
       decl_var ssbo Flags flags set=0 binding=0
       impl main {
         %flags = deref_var &flags
         %given = deref_struct &%flags->given
         %flipped = deref_struct &%flags->flipped
         %x = @load_deref (%given)
         %y = inot %x
         @store_deref (%flipped, %y)
       }`,
    );
    expect(derefs(shader)).toEqual([]);
  });

  test("can still be handed to a function, which is lowered once it is inlined", () => {
    const { shader } = testPass(
      explicitIo,
      `shader: compute
       workgroup_size: 1
       decl_struct Out block { uint first; uint[3] words }
       decl_var ssbo Out out set=0 binding=0
       decl_function fill (1 params)
       decl_param 32 mode=ssbo type=uint[3]
       impl fill {
         %pointer = @load_param (param_idx=0)
         %words = deref_cast (uint[3] *)%pointer (ssbo uint[3])
         %word = deref_array &%words[1]
         %seven = load_const (7)
         @store_deref (%word, %seven)
       }
       impl main {
         %out = deref_var &out
         %words = deref_struct &%out->words
         call fill %words
       }`,
    );
    inlineFunctions(shader);
    lowerExplicitIo(shader);
    expect([derefs(shader), results(shader)]).toEqual([[], [0, 0, 7, 0]]);
  });
});

describe("slots", () => {
  const passing = (slot) => `shader: fragment
    decl_var shader_in vec4[2] tint (${slot})
    decl_var shader_out vec4 color (FRAG_RESULT_DATA0)
    impl main {
      %in = deref_var &tint
      %second = deref_array &%in[1]
      %x = @load_deref (%second)
      %dx = @ddx (%x)
      %out = deref_var &color
      @store_deref (%out, %dx)
    }`;

  test.each([writeSpirv, writeWgsl])("%o refuses one that was misspelt later", (write) => {
    const shader = parse(passing("VARYING_SLOT_VAR0"));
    shader.variables[1].location = "FRAG_RESULT_DATA_0";
    expect(() => write([shader])).toThrow('did you mean "FRAG_RESULT_DATA0"?');
  });

  test.each(["VARYING_SLOT_FUTURE", "VARYING_SLOT_FUTURE4"])(
    "%s from text passes through a back end's pipeline",
    (slot) => {
      const { output } = compile(passing(slot), { preset: "amd", to: "nir" });
      expect(print(parse(output))).toContain(`io location=${slot.slice(0, 19)}`);
    },
  );
});
