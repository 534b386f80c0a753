import { viewOf, writeSlot } from "../scene/memory.js";
import type { Scene } from "../scene/scene.js";
import type { Varying } from "../scene/varyings.js";
import { spirvTools } from "../toolchain/spirv-tools.js";

/** A triangle that covers the frame, in units of its side, wound to face the front. */
const CORNERS = [
  [0, 0],
  [0, 2],
  [2, 0],
];

/** The bytes of a vertex: the position, then four components for each varying. */
export function vertexStride({ varyings }: Scene): number {
  return 16 * (varyings.length + 1);
}

/** The three vertices that give the fragment shader its scene's varyings. `ySign` is -1 where clip space points up. */
export function vertexData(scene: Scene, ySign: number): Uint8Array {
  const bytes = new Uint8Array(3 * vertexStride(scene));
  let offset = 0;
  const put = (kind: Varying["kind"], value: number): void => {
    writeSlot(viewOf(bytes), { offset, type: { kind, bits: 32 } }, value);
    offset += 4;
  };
  for (const [x, y] of CORNERS) {
    for (const value of [2 * x - 1, ySign * (2 * y - 1), 0.5, 1]) put("float", value);
    for (const { kind, planes } of scene.varyings) {
      for (const { value, dx, dy } of planes) put(kind, value + (dx * x + dy * y) * scene.frame);
    }
  }
  return bytes;
}

/** A vertex shader that copies attributes, so that a linker can learn nothing about the fragment shader's inputs. */
export function vertexShader({ varyings }: Scene): Uint8Array {
  const copies = [
    { kind: "float", decoration: "BuiltIn Position" },
    ...varyings.map(({ kind, location }) => ({ kind, decoration: `Location ${location}` })),
  ];
  const each = (line: (copy: (typeof copies)[number], index: number) => string): string => copies.map(line).join("\n");
  const types = Object.entries({ float: "Float 32", int: "Int 32 1", uint: "Int 32 0" }).map(
    ([kind, type]) => `%${kind} = OpType${type}
      %v${kind} = OpTypeVector %${kind} 4
      %in_${kind} = OpTypePointer Input %v${kind}
      %out_${kind} = OpTypePointer Output %v${kind}`,
  );
  return spirvTools().assemble(`
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint Vertex %main "main" ${each((_, i) => `%in${i} %out${i}`)}
    ${each(({ decoration }, i) => `OpDecorate %in${i} Location ${i} OpDecorate %out${i} ${decoration}`)}
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    ${types.join("\n")}
    ${each(({ kind }, i) => `%in${i} = OpVariable %in_${kind} Input %out${i} = OpVariable %out_${kind} Output`)}
    %main = OpFunction %void None %function
    %entry = OpLabel
    ${each(({ kind }, i) => `%value${i} = OpLoad %v${kind} %in${i} OpStore %out${i} %value${i}`)}
    OpReturn
    OpFunctionEnd`);
}
