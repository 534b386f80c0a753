import { viewOf, writeSlot } from "../scene/memory.js";
import type { Case } from "../sets/case.js";
import { withRoundingModes } from "../spirv/mutate.js";
import { glslang } from "../toolchain/glslang.js";
import { floatGroups } from "./float.js";
import { type Group, glslType } from "./group.js";
import { integerGroups } from "./integer.js";
import { textureGroups } from "./texture.js";

const EXTENSIONS = [
  "GL_EXT_shader_explicit_arithmetic_types",
  "GL_EXT_spirv_intrinsics",
  "GL_ARB_sparse_texture2",
  "GL_ARB_sparse_texture_clamp",
];

function prologue({ operands }: Group): string {
  if (!operands) return "void main() {\n  uint id = uint(gl_FragCoord.x) + 16u * uint(gl_FragCoord.y);";
  const T = glslType(operands.type);
  return `layout(local_size_x = 256) in;
layout(binding = 0) readonly buffer Operands { ${T} operands[16]; };
void main() {
  uint id = gl_LocalInvocationIndex;
  ${T} a = operands[id & 15u], b = operands[id >> 4], c = operands[(id * 5u + 3u + (id >> 4)) & 15u], d = operands[id * 7u / 3u & 15u];`;
}

/** Each expression is stored in a member of its own, so that a difference names the operation. */
function shaderOf(group: Group): string {
  const columns = group.columns.flatMap(([type, expressions]) =>
    Object.entries(expressions).map(([name, expression]) =>
      // Seeded buffers start with small numbers, which a stored boolean must not be mistaken for.
      type === "bool" ? ["int", name, `(${expression}) ? -1 : -2`] : [type, name, expression],
    ),
  );
  return [
    "#version 460",
    ...EXTENSIONS.map((name) => `#extension ${name} : require`),
    group.declarations,
    `struct Results {${columns.map(([type, name]) => `\n  ${type} of_${name};`).join("")}\n};`,
    "layout(set = 1, binding = 0) buffer Outputs { Results results[256]; };",
    prologue(group),
    group.statements,
    ...columns.map(([, name, expression]) => `  results[id].of_${name} = ${expression};`),
    "}",
  ].join("\n");
}

function moduleOf(group: Group): Uint8Array {
  const module = glslang(shaderOf(group), group.stage);
  return group.roundingModes ? withRoundingModes(module, group.roundingModes) : module;
}

function operandBytes({ operands }: Group): Uint8Array | undefined {
  if (!operands) return undefined;
  const { type, values } = operands;
  const bytes = new Uint8Array(values.length * (type.bits / 8));
  for (const [index, value] of values.entries())
    writeSlot(viewOf(bytes), { offset: index * (type.bits / 8), type }, value);
  return bytes;
}

/** Shaders that between them run every ALU and texture operation, on operands for which each is defined. */
export function operationCases(): Case[] {
  return [...floatGroups(), ...integerGroups(), ...textureGroups()].map((group) => ({
    set: "operations",
    name: `operations/${group.name}.${group.stage}`,
    module: moduleOf(group),
    trials: [{ seed: 0, mipmaps: true, buffer: operandBytes(group) }],
    tolerance: group.tolerance,
    decisive: true,
    // The tests of NaN ask Vulkan to keep it, and Dawn on lavapipe must pass them too.
    wgsl: { acceptLoss: ["float-controls"] },
    own: true,
  }));
}
