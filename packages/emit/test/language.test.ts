// The layer serves a language other than WGSL: here a little GLSL, with only integers.
import { identitySwizzle, type Shader } from "@nir/core";
import {
  binary,
  Calls,
  formatStatements,
  Names,
  primary,
  removeIdleValues,
  splitDescriptorArrays,
  Values,
  writeBody,
} from "@nir/emit";
import { lowerContinueConstructs, lowerVarsToSsa } from "@nir/lower";
import { read } from "@nir/shaders/snippets";
import { expect, test } from "vitest";

const RULES = { isReserved: (name) => name === "half", isPredeclared: (name) => name.startsWith("gl_") };
const OPERATORS = { iadd: "+", imul: "*", ilt: "<", ige: ">=" };

const GLSL = {
  language: "GLSL",
  minify: false,
  maxDepth: 3,
  forever: "for (;;)",
  numeric: ({ base }) => base,
  literal: ([bits], type) => primary(`${bits}`, type, true),
  cast: (value) => value,
  declare: (name, { base }, value) => `${base} ${name}${value ? ` = ${value}` : ""};`,
  subject: (text) => `(${text})`,
  switchCase: (labels, body) => [...labels.map((label) => `case ${label}:`), [...body, "break;"]],
};

function write(body) {
  const shader: Shader = read(`shared int given, result; void main() { ${body} }`, "comp");
  lowerContinueConstructs(shader);
  lowerVarsToSsa(shader);
  removeIdleValues(shader);
  const values = new Values(GLSL, new Names(RULES, false), shader.entryPoint);
  const operand = ({ def }) => values.read({ def, swizzle: identitySwizzle(1) }, "int");
  const alu = (instr, operator) =>
    binary(operand(instr.srcs[0]), operator, operand(instr.srcs[1]), values.typeFor(instr));
  const writer = {
    write(instr, out) {
      if (instr.kind === "alu") return alu(instr, OPERATORS[instr.op]);
      const { name, type } = instr.srcs[0].def.variable;
      if (instr.op === "load_deref") return primary(name, type);
      out.push(`${name} = ${operand(instr.srcs[1]).text};`);
      return undefined;
    },
    opposite: (instr) => alu(instr, instr.op === "ilt" ? ">=" : "<"),
    drop: (_, value) => `${value.text};`,
    exit: () => "return;",
    returnsAt: (instr) => instr.op === "return",
  };
  return formatStatements(writeBody(shader.entryPoint, new Calls(shader), values, writer), false);
}

test("statements take the language's forms", () => {
  expect(write("int sum = 1; for (int i = 0; i < given; i++) { if (sum < 9) sum *= 3; } result = sum;")).toBe(
    `int sum = 1;
for (int i = 0; i < given; i++) {
  if (sum < 9) {
    sum *= 3;
  }
}
result = sum;
`,
  );
});

test("errors name the language", () => {
  expect(() => write("if (given < 1) { if (given < 2) { if (given < 3) result = 1; } }")).toThrow(
    /more than 3 deep cannot be written as GLSL/,
  );
  const source = `layout(binding = 0) uniform sampler2D t[2]; layout(location = 0) out vec4 c;
    void main() { c = texture(t[int(gl_FragCoord.x)], vec2(0)); }`;
  expect(() => splitDescriptorArrays(read(source, "frag"), GLSL)).toThrow(/descriptor array cannot be written as GLSL/);
});

test("names keep clear of the language's own", () => {
  const names = new Names(RULES, false);
  expect(["half", "gl_Color", "loop", "loop"].map((it) => names.make(it, "v"))).toEqual([
    "half_1",
    "my_gl_Color",
    "loop",
    "loop_1",
  ]);
});

test.each([false, true])("functions may repeat a name, but never hide one of the module, with minify %s", (minify) => {
  const module = new Names(RULES, minify);
  const early = module.make("x", "");
  const [first, second] = [module.scope(), module.scope()].map((scope) => scope.make("x", ""));
  expect(second).toBe(first);
  expect(new Set([early, first, module.make("x", "")]).size).toBe(3);
});
