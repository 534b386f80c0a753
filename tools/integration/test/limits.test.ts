import { compile } from "@nir/compiler";
import { limits, loopNesting, parse } from "@nir/core";
import { run } from "@nir/interp";
import { assertSame } from "@nir/interp/testing";
import { readSpirv } from "@nir/spirv";
import { expect, test } from "vitest";

const repeat = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

/** A compute shader that reads `%n` from `%word`. */
const shader = (declarations, body) => `shader: compute
  workgroup_size: 1
  decl_struct Data block std430 { uint word }
  decl_var ssbo Data data set=0 binding=0
  ${declarations}
  impl main {
  %data = deref_var &data
  %word = deref_struct &%data->word
  %n = @load_deref (%word)
  ${body}
  }`;

const DOUBLE = (value) => `%twice = iadd ${value}, ${value}\n@store_deref (%word, %twice)`;
const OPEN_IF = (i) => `%k${i} = load_const (${i + 100})\n%c${i} = ine %n, %k${i}\nif %c${i} {`;
const ifs = (depth, body) => `${repeat(depth, OPEN_IF)}\n${body}\n${"}\n".repeat(depth)}`;

/** Doubles `%n` by way of the innermost part of `from`, which is then copied whole to `to`. */
function throughCopy(depth, select) {
  const path = (name) => repeat(depth, (i) => `%${name}${i + 1} = ${select(`%${name}${i}`)}`);
  return `%zero = load_const (0)\n%a0 = deref_var &from\n%b0 = deref_var &to\n${path("a")}\n${path("b")}
    @store_deref (%a${depth}, %n)\n@copy_deref (%b0, %a0)\n%copied = @load_deref (%b${depth})\n${DOUBLE("%copied")}`;
}

function arrays(depth) {
  const type = `uint${"[1]".repeat(depth)}`;
  const body = throughCopy(depth, (parent) => `deref_array &${parent}[%zero]`);
  return shader(`decl_var shared ${type} from\ndecl_var ${type} to`, body);
}

function structs(depth) {
  const types = repeat(depth, (i) => `decl_struct S${i} std430 { ${i ? `S${i - 1}` : "uint"} inner }`);
  const body = throughCopy(depth, (parent) => `deref_struct &${parent}->inner`);
  return shader(`${types}\ndecl_var S${depth - 1} from\ndecl_var S${depth - 1} to`, body);
}

test.each([
  ["ifs", (depth) => shader("", ifs(depth, DOUBLE("%n"))), limits.controlFlowDepth],
  [
    "loops",
    (depth) => shader("", `${"loop {\n".repeat(depth)}${DOUBLE("%n")}\n${"break\n}\n".repeat(depth)}`),
    limits.controlFlowDepth,
  ],
  ["arrays", arrays, limits.typeDepth],
  ["structs", structs, limits.typeDepth],
])(
  "%s nested to the limit survive the optimiser and SPIR-V, and no deeper",
  (_, make, limit) => {
    const text = make(limit);
    const [after] = readSpirv(compile(text, { optimize: true, to: "spirv" }).output).shaders;
    expect(run(after, { buffers: { "0.0": { u32: [21] } } }).buffers["0.0"].u32).toEqual([42]);
    assertSame(parse(text), after, { trials: 1, coverage: false });
    expect(() => compile(make(limit + 1))).toThrow(`${limit} deep`);
  },
  60_000,
);

test("SPIR-V loops nested to the limit, each with an exit test, are printed and read back", () => {
  const depth = limits.controlFlowDepth;
  const loops = `%c = ieq %n, %n\n${"loop {\nif %c {\nbreak\n}\n".repeat(depth)}${DOUBLE("%n")}\n${"}\n".repeat(depth)}`;
  const { output } = compile(compile(shader("", loops), { to: "spirv" }).output);
  expect(loopNesting(parse(output).entryPoint).loops).toHaveLength(depth);
});

test("nesting is also counted through calls", () => {
  const callee = `impl deep {\n%n = @load_subgroup_invocation\n${ifs(600, "@barrier")}}`;
  expect(() => compile(shader(callee, ifs(600, "call deep")), { optimize: true })).toThrow("limit of 1,023");
});

test("a call tree that explodes is refused from SPIR-V too", () => {
  const calls = repeat(40, (i) => `impl f${i} {\ncall f${i + 1}\ncall f${i + 1}\n}`);
  const { output } = compile(shader(`impl f40 {\n}\n${calls}`, "call f0"), { to: "spirv" });
  expect(() => compile(output, { optimize: true })).toThrow("limit of 4,000,000 instructions");
});
