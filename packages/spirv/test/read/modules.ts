import { readFileSync } from "node:fs";
import { type Instr, instrs, NirError, type Shader, validate } from "@nir/core";
import { assembleSpirv } from "@nir/shaders";
import { readSpirv } from "@nir/spirv";
import { expect } from "vitest";

export const fixture = (name: string) =>
  new Uint8Array(readFileSync(new URL(`../fixtures/read/${name}.spv`, import.meta.url)));

/** The first shader of a module, which must be valid, as it is written and simplified. */
export function read(bytes: Uint8Array): Shader {
  const { shaders } = readSpirv(bytes);
  for (const shader of [...shaders, ...readSpirv(bytes, { simplify: true }).shaders]) validate(shader);
  return shaders[0];
}

export function find<Op extends Instr["op"]>(shader: Shader, op: Op) {
  return shader.functions.flatMap((fn) => [...instrs(fn)]).filter((instr) => instr.op === op) as (Instr & { op: Op })[];
}

export const variable = (shader: Shader, name: string) => shader.variables.find((found) => found.name === name)!;

/** Why a module is refused, which must not depend on whether it is simplified. */
export function refusal(bytes: Uint8Array): NirError {
  const error = thrownBy(bytes, false);
  expect(thrownBy(bytes, true).message).toBe(error.message);
  return error;
}

function thrownBy(bytes: Uint8Array, simplify: boolean): NirError {
  try {
    readSpirv(bytes, { simplify });
  } catch (error) {
    if (error instanceof NirError) return error;
    throw error;
  }
  throw new Error("the module was read");
}

export const lines = (count: number, line: (i: number) => string, between = "\n") =>
  Array.from({ length: count }, (_, i) => line(i)).join(between);

/** A fragment shader, whose `body` starts in the block `%start` with the integer `%x` and the boolean `%c`. */
export function fragment(
  { head = "", modes = "", decorations = "", types = "", body = "", functions = "" },
  version?: string,
) {
  const text = `OpCapability Shader
    ${head}
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %in %out
    OpExecutionMode %main OriginUpperLeft
    ${modes}
    OpDecorate %in Location 0
    OpDecorate %in Flat
    OpDecorate %out Location 0
    ${decorations}
    %void = OpTypeVoid
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %procedure = OpTypeFunction %void
    %input = OpTypePointer Input %uint
    %output = OpTypePointer Output %uint
    %in = OpVariable %input Input
    %out = OpVariable %output Output
    %1 = OpConstant %uint 1
    ${types}
    %main = OpFunction %void None %procedure
    %start = OpLabel
    %x = OpLoad %uint %in
    %c = OpULessThan %bool %1 %x
    ${body}
    OpReturn
    OpFunctionEnd
    ${functions}`;
  return assembleSpirv(text, version);
}
