import { opcodeInfo, opcodeNumber } from "./grammar.js";

/** An instruction. `op` has no `Op` prefix; `type` and `id` are 0 where the opcode has none. */
export interface Instruction {
  readonly op: string;
  readonly type: number;
  readonly id: number;
  readonly operands: readonly number[];
}

/** A little-endian SPIR-V module as a flat list. */
export interface Module {
  readonly version: number;
  readonly bound: number;
  readonly instructions: readonly Instruction[];
}

const MAGIC = 0x07230203;

/** Splits a module that spirv-val has accepted. */
export function decodeModule(bytes: Uint8Array): Module {
  const words = new Uint32Array(new Uint8Array(bytes).buffer);
  if (words[0] !== MAGIC) Buffer.from(words.buffer).swap32();
  const instructions: Instruction[] = [];
  for (let at = 5; at < words.length; ) {
    const end = at + Math.max(words[at] >>> 16, 1);
    const { name, hasType, hasResult } = opcodeInfo(words[at++] & 0xffff);
    const type = hasType ? words[at++] : 0;
    const id = hasResult ? words[at++] : 0;
    instructions.push({ op: name, type, id, operands: Array.from(words.subarray(at, end)) });
    at = end;
  }
  return { version: words[1], bound: words[3], instructions };
}

export function encodeModule({ version, bound, instructions }: Module): Uint8Array {
  const words = [MAGIC, version, 0, bound, 0];
  for (const { op, type, id, operands } of instructions) {
    const rest = [type, id].filter((word) => word !== 0).concat(operands);
    words.push(((rest.length + 1) << 16) | opcodeNumber(op), ...rest);
  }
  return new Uint8Array(Uint32Array.from(words).buffer);
}

/** The string that starts at `operands[at]`, and the index of the operand after it. */
export function stringAt(operands: readonly number[], at: number): [text: string, next: number] {
  const bytes = Buffer.from(Uint32Array.from(operands.slice(at)).buffer);
  const length = bytes.indexOf(0);
  return [bytes.toString("utf8", 0, length), at + (length >> 2) + 1];
}

/** The instructions from each `OpFunction` to its `OpFunctionEnd`, both included, without line markers. */
export function countInstructions(bytes: Uint8Array): number {
  let count = 0;
  let inside = false;
  for (const { op } of decodeModule(bytes).instructions) {
    inside ||= op === "Function";
    if (inside && op !== "Line" && op !== "NoLine") count++;
  }
  return count;
}
