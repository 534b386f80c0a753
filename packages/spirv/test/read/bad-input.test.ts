import { print } from "@nir/core";
import { readSpirv } from "@nir/spirv";
import { describe, expect, test } from "vitest";
import { fixture, fragment, lines, read, refusal } from "./modules.js";

const good = fragment({ body: "OpStore %out %x" });

function withWord(index: number, value: number) {
  const words = new Uint32Array(good.slice().buffer);
  words[index] = value;
  return new Uint8Array(words.buffer);
}

describe("the forms of a module", () => {
  const bytes = fixture("memory.comp");
  const shifted = new Uint8Array(bytes.length + 1);
  shifted.set(bytes, 1);

  test.each([
    ["big-endian", bytes.map((_, i) => bytes[i ^ 3])],
    ["unaligned", shifted.subarray(1)],
    ["words", new Uint32Array(bytes.buffer)],
    ["an ArrayBuffer", bytes.buffer],
    ["a Buffer", Buffer.from(shifted).subarray(1)],
  ])("%s", (_, input) => {
    const before = structuredClone(input);
    expect(print(readSpirv(input).shaders[0])).toBe(print(read(bytes)));
    expect(structuredClone(input)).toEqual(before);
  });

  test("anything else is a usage error", () => {
    for (const input of ["text", undefined, [1, 2]]) expect(refusal(input as never).kind).toBe("usage");
  });

  test("the greatest id bound is allowed", () => {
    expect(print(read(withWord(3, 4_194_303)))).toBe(print(read(good)));
  });
});

test("no truncation of a module is taken for a whole one", () => {
  const bytes = fixture("helpers.frag");
  for (let length = 0; length < bytes.length; length++) expect(refusal(bytes.subarray(0, length)).kind).toBe("input");
});

test("an error names the word and the opcode", () => {
  const bytes = fragment({ body: "OpStore %out %nothing" });
  const { location, message } = refusal(bytes);
  expect(new Uint32Array(bytes.buffer)[location.word!]).toBe((3 << 16) | 62);
  expect(message).toMatch(/^word \d+ \(OpStore\): %\d+ is not defined$/);
});

const nestedTypes = (depth: number) => lines(depth, (i) => `%t${i} = OpTypeArray ${i ? `%t${i - 1}` : "%uint"} %1`);
const caller = (name: string, callee: string) => `%${name} = OpFunction %void None %procedure
  %${name}Start = OpLabel\n%${name}Call = OpFunctionCall %void %${callee}\nOpReturn\nOpFunctionEnd\n`;
const branch = "OpSelectionMerge %end None\nOpBranchConditional %c %a %b";
const UNDOMINATED = /does not dominate its use/;
const oneSided = (definition: string, use: string) =>
  fragment({
    types: "%s = OpTypeStruct %uint",
    body: `${branch}\n%a = OpLabel\n${definition}\nOpBranch %end\n%b = OpLabel\nOpBranch %end\n%end = OpLabel\n${use}`,
  });

test.each([
  ["no bytes", new Uint8Array(), /empty/],
  ["other bytes", new TextEncoder().encode("#version 450\n"), /not SPIR-V/],
  ["a stray byte", Uint8Array.of(...good, 10), /multiple of four/],
  ["a version of nonsense", withWord(1, 7), /version/],
  ["a huge bound", withWord(3, 4_194_304), /limit of 4194303/],
  ["an id beyond the bound", withWord(3, 5), /bound of 5/],
  ["an instruction of no words", withWord(7, 14), /0 words/],
  ["an unknown opcode", withWord(7, (3 << 16) | 9999), /opcode 9999.*unknown/],
  ["an id defined twice", fragment({ body: "%x = OpLoad %uint %in" }), /defined twice/],
  ["a value used before it is defined", fragment({ body: "%y = OpIAdd %uint %y %x" }), /before this use/],
  ["a type as a value", fragment({ body: "OpStore %out %uint" }), /must be a value, not an OpTypeInt/],
  ["a result of the wrong type", fragment({ body: "%y = OpIAdd %bool %x %x" }), /not the type/],
  ["operands of two sizes", fragment({ body: "%y = OpIAdd %uint %x %c" }), /operands do not fit/],
  ["arithmetic on booleans", fragment({ body: "%y = OpFAdd %bool %c %c" }), /1-bit/],
  ["a store of the wrong type", fragment({ body: "OpStore %out %c" }), /is needed/],
  ["a store to an input", fragment({ body: "OpStore %in %x" }), /cannot be written/],
  ["a struct that holds itself", fragment({ types: "%s = OpTypeStruct %s" }), /already declared/],
  ["arrays that hold each other", fragment({ types: "%a = OpTypeArray %b %1\n%b = OpTypeArray %a %1" }), /not defined/],
  ["a constant that holds itself", fragment({ types: "%k = OpSpecConstantOp %uint IAdd %k %1" }), /must be a constant/],
  [
    "a pointer that stays forward",
    fragment({ types: "OpTypeForwardPointer %p PhysicalStorageBuffer" }),
    /never defined/,
  ],
  [
    "an empty array",
    fragment({ types: "%0 = OpConstant %uint 0\n%a = OpTypeArray %uint %0" }),
    /0 is not a valid length/,
  ],
  ["types nested too deep", fragment({ types: nestedTypes(256) }), /limit of 255/],
  ["a function that calls itself", fragment({ body: "%r = OpFunctionCall %void %main" }), /recursive/],
  [
    "functions that call each other",
    fragment({ body: "%r = OpFunctionCall %void %f", functions: caller("f", "g") + caller("g", "f") }),
    /recursive/,
  ],
  ["a block with no terminator", fragment({ body: "%next = OpLabel" }), /no terminator/],
  [
    "a loop with no header",
    fragment({ body: "OpBranch %a\n%a = OpLabel\nOpBranchConditional %c %a %b\n%b = OpLabel" }),
    /not structured/,
  ],
  [
    "a branch into the other side of a selection",
    fragment({ body: `${branch}\n%a = OpLabel\nOpBranch %b\n%b = OpLabel\nOpBranch %end\n%end = OpLabel` }),
    /not structured/,
  ],
  [
    "a break from two loops",
    fragment({
      body: `OpBranch %outer\n%outer = OpLabel\nOpLoopMerge %end %step None\nOpBranch %inner
        %inner = OpLabel\nOpLoopMerge %after %inner None\nOpBranchConditional %c %end %inner
        %after = OpLabel\nOpBranch %step\n%step = OpLabel\nOpBranch %outer\n%end = OpLabel`,
    }),
    /not structured/,
  ],
  [
    "cases that fall into each other",
    fragment({
      body: `OpSelectionMerge %end None\nOpSwitch %x %end 1 %a 2 %b
        %a = OpLabel\nOpBranch %b\n%b = OpLabel\nOpBranch %a\n%end = OpLabel`,
    }),
    /not structured/,
  ],
  [
    "a value from the other side of a selection",
    fragment({
      body: `${branch}\n%a = OpLabel\n%y = OpIAdd %uint %x %x\nOpBranch %end
        %b = OpLabel\nOpStore %out %y\nOpBranch %end\n%end = OpLabel`,
    }),
    UNDOMINATED,
  ],
  [
    "a value from one side of a selection, after it",
    oneSided("%y = OpIAdd %uint %x %x", "OpStore %out %y"),
    /^word \d+ \(OpStore\): %\d+ is defined in the block %\d+, which does not dominate its use in the block %\d+$/,
  ],
  [
    "a phi that takes a value from the wrong side",
    oneSided("%y = OpIAdd %uint %x %x", "%p = OpPhi %uint %y %a %y %b"),
    /OpPhi.*does not dominate/,
  ],
  ["a copy of a value from one side", oneSided("%y = OpCopyObject %uint %x", "OpStore %out %y"), UNDOMINATED],
  ["a pointer from one side", oneSided("%p = OpCopyObject %output %out", "OpStore %p %x"), UNDOMINATED],
  [
    "a struct from one side",
    oneSided("%y = OpCompositeConstruct %s %x", "%z = OpCompositeExtract %uint %y 0"),
    UNDOMINATED,
  ],
  [
    "a value that a continue passes by",
    fragment({
      body: `OpBranch %loop\n%loop = OpLabel\nOpLoopMerge %end %step None\nOpBranchConditional %c %step %a
        %a = OpLabel\n%y = OpIAdd %uint %x %x\nOpBranch %step
        %step = OpLabel\nOpStore %out %y\nOpBranchConditional %c %loop %end\n%end = OpLabel`,
    }),
    UNDOMINATED,
  ],
  [
    "a value from the case that falls into this one",
    fragment({
      body: `OpSelectionMerge %end None\nOpSwitch %x %end 1 %a 2 %b
        %a = OpLabel\n%y = OpIAdd %uint %x %x\nOpBranch %b\n%b = OpLabel\nOpStore %out %y\nOpBranch %end\n%end = OpLabel`,
    }),
    UNDOMINATED,
  ],
  [
    "a phi that lacks a branch",
    fragment({
      body: `${branch}\n%a = OpLabel\nOpBranch %end\n%b = OpLabel\nOpBranch %end\n%end = OpLabel\n%p = OpPhi %uint %x %a`,
    }),
    /OpPhi.*no value/,
  ],
  [
    "a capability of a later version",
    fragment({ head: "OpCapability ShaderLayer" }, "1.4"),
    /ShaderLayer needs SPIR-V 1.5/,
  ],
])("%s is invalid", (_, bytes, message) => {
  expect(refusal(bytes)).toMatchObject({ kind: "input", message: expect.stringMatching(message) });
});

test.each([
  ...["Linkage", "GraphARM", "77777"].map(
    (name) => [name, fragment({ head: `OpCapability ${name}` }), RegExp(`capability ${name} is not`)] as const,
  ),
  ["a kernel", fragment({ head: "OpCapability Addresses\nOpCapability Kernel" }), /OpenCL kernel/],
  ["a later version", withWord(1, 0x10700), /1\.7/],
  ["a choice of pointers", fragment({ body: "%p = OpSelect %output %c %out %out" }), /VariablePointers/],
  [
    "structs that double at each level",
    fragment({ types: lines(60, (i) => `%t${i} = OpTypeStruct ${(i ? `%t${i - 1} ` : "%uint ").repeat(2)}`) }),
    /members in all/,
  ],
])("%s is unsupported", (_, bytes, message) => {
  expect(refusal(bytes)).toMatchObject({ kind: "unsupported", message: expect.stringMatching(message) });
});

test("types nested to the limit, and the longest array, are read without being expanded", () => {
  const types = `${nestedTypes(255)}\n%most = OpConstant %uint 0xffffffff\n%huge = OpTypeArray %uint %most
    ${["t254", "huge"].map((type) => `%${type}Pointer = OpTypePointer Private %${type}\n%${type}Zero = OpConstantNull %${type}\n%${type}Variable = OpVariable %${type}Pointer Private`).join("\n")}`;
  const body =
    "%changed = OpCompositeInsert %huge %x %hugeZero 77\nOpStore %hugeVariable %changed\nOpStore %t254Variable %t254Zero";
  expect(print(read(fragment({ types, body }))).length).toBeLessThan(5000);
});

test("entry points that would copy too much code are refused before any is built", () => {
  const modes = lines(2100, (i) => `OpEntryPoint Fragment %main "copy${i}"`);
  expect(refusal(fragment({ modes, body: lines(2000, () => "OpStore %out %x") })).message).toMatch(/limit of 4000000/);
});
