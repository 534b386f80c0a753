import { expect, test } from "vitest";
import { disassemble } from "../src/disassemble.js";
import { assembleSpirv } from "../src/index.js";

test("a module is shown as the text that it was assembled from", () => {
  const text = `; SPIR-V 1.3
OpCapability Shader
%1 = OpExtInstImport "GLSL.std.450"
OpEntryPoint Fragment %2 "façade" %3
OpDecorate %3 BuiltIn FragCoord
%4 = OpTypeFloat 32
%5 = OpTypeInt 64 1
%6 = OpConstant %4 0.1
%7 = OpConstant %4 -2.0
%8 = OpConstant %5 -3n
%9 = OpSpecConstantOp %4 CompositeExtract %3 1
%10 = OpExtInst %4 %1 FMax %6 %7
%11 = OpLoad %4 %3 Volatile|Aligned 16
OpSelectionMerge %12 None
OpSwitch %8 %12 -1n %13 5n %14`;
  // The assembler of the tests marks a number of two words with an n.
  expect(disassemble(assembleSpirv(text)).replace(/^ +/gm, "")).toBe(text.replace(/(?<=\d)n/g, ""));
});
