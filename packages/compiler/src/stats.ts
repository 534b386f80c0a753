import { registerPressure } from "@nir/backend";
import { forEachBlock, forEachInstr, NirError, nextNode, type Shader } from "@nir/core";
import { bytesOf, type ShaderInput } from "./input/bytes.js";
import { hasSpirvMagic } from "./input/spirv-damage.js";
import { checkShader } from "./require-core.js";

/** How much IR there is. */
export interface ShaderStats {
  /** Of every kind. */
  readonly instructions: number;
  readonly alu: number;
  readonly tex: number;
  readonly intrinsics: number;
  readonly phis: number;
  readonly ifs: number;
  readonly loops: number;
  readonly functions: number;
  /** Locals included. */
  readonly variables: number;
  /** The most 32-bit registers that the live values of any one function take at once. */
  readonly pressure: number;
}

/** Counts what one shader holds, or several in all. */
export function shaderStats(shaders: Shader | readonly Shader[]): ShaderStats {
  const stats = {
    instructions: 0,
    alu: 0,
    tex: 0,
    intrinsics: 0,
    phis: 0,
    ifs: 0,
    loops: 0,
    functions: 0,
    variables: 0,
    pressure: 0,
  };
  for (const shader of [shaders].flat()) {
    checkShader(shader);
    stats.functions += shader.functions.length;
    stats.variables += shader.functions.reduce((sum, fn) => sum + fn.locals.length, shader.variables.length);
    for (const fn of shader.functions) stats.pressure = Math.max(stats.pressure, registerPressure(fn).max);
    forEachInstr(shader, ({ kind }) => {
      stats.instructions++;
      if (kind === "alu" || kind === "tex") stats[kind]++;
      else if (kind === "intrinsic") stats.intrinsics++;
      else if (kind === "phi") stats.phis++;
    });
    forEachBlock(shader, (block) => {
      const next = nextNode(block);
      if (next) stats[next.kind === "if" ? "ifs" : "loops"]++;
    });
  }
  return stats;
}

const HEADER_WORDS = 5;
const OP_LINE = 8;
const OP_FUNCTION = 54;
const OP_FUNCTION_END = 56;
const OP_NO_LINE = 317;

/** Counts the instructions of a SPIR-V module that are inside function bodies, leaving out line markers. */
export function countSpirvInstructions(spirv: Exclude<ShaderInput, string>): number {
  const bytes = bytesOf(spirv);
  if (!hasSpirvMagic(bytes)) throw new NirError("input", "not SPIR-V: the magic number is missing");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = bytes[0] === 0x03;
  let count = 0;
  let inFunction = false;
  for (let word = HEADER_WORDS; word < bytes.length >> 2; ) {
    const first = view.getUint32(4 * word, littleEndian);
    const opcode = first & 0xffff;
    if (first >>> 16 === 0) throw new NirError("input", "an instruction has a word count of 0", { word });
    if (opcode === OP_FUNCTION || opcode === OP_FUNCTION_END) inFunction = opcode === OP_FUNCTION;
    else if (inFunction && opcode !== OP_LINE && opcode !== OP_NO_LINE) count++;
    word += first >>> 16;
  }
  return count;
}
