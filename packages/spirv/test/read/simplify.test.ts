import { Flag, validate } from "@nir/core";
import { readSpirv } from "@nir/spirv";
import { expect, test } from "vitest";
import { find, fragment, read, refusal } from "./modules.js";

const types = `%0 = OpConstant %uint 0
  %2 = OpConstant %uint 2
  %uvec2 = OpTypeVector %uint 2
  %array = OpTypeArray %uint %2
  %struct = OpTypeStruct %uvec2 %array
  %pUint = OpTypePointer Function %uint
  %pVector = OpTypePointer Function %uvec2
  %pStruct = OpTypePointer Function %struct
  %taker = OpTypeFunction %void %pUint`;
const functions = `%take = OpFunction %void None %taker
  %given = OpFunctionParameter %pUint
  %inside = OpLabel
  OpStore %given %1
  OpReturn
  OpFunctionEnd`;

function simplified(body: string, decorations = "") {
  const [shader] = readSpirv(fragment({ types, functions, body, decorations }), { simplify: true }).shaders;
  validate(shader);
  return shader;
}

const output = (shader: ReturnType<typeof read>) =>
  find(shader, "store_deref").find(({ srcs }) => srcs[0].def.kind === "deref" && srcs[0].def.mode === "shader_out")!
    .srcs[1].def;

test("parts of a local that is copied whole are values, and only when that is asked for", () => {
  const body = `%a = OpVariable %pStruct Function
    %b = OpVariable %pStruct Function
    %to = OpAccessChain %pUint %a %1 %1
    OpStore %to %x
    %whole = OpLoad %struct %a
    OpStore %b %whole
    %from = OpAccessChain %pUint %b %1 %1
    %y = OpLoad %uint %from
    OpStore %out %y`;
  const shader = simplified(body);
  expect(shader.entryPoint.locals).toEqual([]);
  expect([output(shader)]).toEqual(find(shader, "load_deref"));
  expect(read(fragment({ types, body })).entryPoint.locals).toHaveLength(2);
});

test("a phi has its local's name and precision", () => {
  const body = `%v = OpVariable %pUint Function
    OpStore %v %x
    OpSelectionMerge %end None
    OpBranchConditional %c %then %end
    %then = OpLabel
    OpStore %v %1
    OpBranch %end
    %end = OpLabel
    %y = OpLoad %uint %v
    OpStore %out %y`;
  const phi = output(simplified(body, 'OpName %v "count"\nOpDecorate %v RelaxedPrecision'));
  expect([phi.op, phi.name, phi.flags]).toEqual(["phi", "count", Flag.relaxedPrecision]);
});

test("arithmetic reads extracts and shuffles in place, and any other use gets a mov", () => {
  const body = `%v = OpCompositeConstruct %uvec2 %x %1
    %swapped = OpVectorShuffle %uvec2 %v %v 1 0
    %y = OpCompositeExtract %uint %swapped 0
    %z = OpCompositeExtract %uint %swapped 1
    %sum = OpIAdd %uint %y %z
    OpStore %out %y`;
  const shader = simplified(body);
  const reads = (op: "iadd" | "mov") =>
    find(shader, op).map(({ srcs }) => srcs.map((src) => [src.def.op, ...src.swizzle]));
  expect(reads("iadd")).toEqual([
    [
      ["vec2", 1],
      ["vec2", 0],
    ],
  ]);
  expect(reads("mov")).toEqual([[["vec2", 1]]]);
});

test.each([
  ["indexed at run time", "%p = OpAccessChain %pUint %v %x\nOpStore %p %1", ""],
  ["indexed past its end", "%p = OpAccessChain %pUint %v %2\nOpStore %p %1", ""],
  ["passed to a function", "%p = OpAccessChain %pUint %v %0\n%r = OpFunctionCall %void %take %p", ""],
  ["copied as a pointer", "%p = OpCopyObject %pVector %v\n%y = OpLoad %uvec2 %p", ""],
  ["loaded as volatile", "%y = OpLoad %uvec2 %v Volatile", ""],
  ["declared volatile", "%y = OpLoad %uvec2 %v", "OpDecorate %v Volatile"],
  ["loaded as non-uniform", "%y = OpLoad %uvec2 %v", "OpDecorate %y NonUniform"],
])("a local that is %s stays in memory", (_, use, decorations) => {
  expect(simplified(`%v = OpVariable %pVector Function\n${use}`, decorations).entryPoint.locals).toHaveLength(1);
});

test.each([
  ["OpStore %v %c", "input"],
  ["%y = OpLoad %uint %v", "input"],
  ["%p = OpAccessChain %pVector %v %0", "input"],
  ["%y = OpLoad %uint %p\n%p = OpAccessChain %pUint %v %0", "input"],
  ["%p = OpSelect %pVector %c %v %v", "unsupported"],
])("%j is refused all the same", (use, kind) => {
  expect(refusal(fragment({ types, body: `%v = OpVariable %pVector Function\n${use}` })).kind).toBe(kind);
});
