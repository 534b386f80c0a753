import { CAPABILITIES, OPCODES } from "./names.js";

export const MAGIC = 0x07230203;

/** Bits of an opcode's shape. The bits above them count the operands that it must have. */
export const HAS_RESULT = 1;
export const HAS_TYPE = 2;
export const UNKNOWN_OPCODE = 255;

function unpack(table: string): Map<number, string> {
  const words = new Map<number, string>();
  let value = 0;
  for (const word of table.trim().split(/\s/)) {
    const first = word.charCodeAt(0);
    if (first >= 48 && first <= 57) value = Number(word);
    else words.set(value++, word);
  }
  return words;
}

let opcodes: Map<number, string> | undefined;
let shapes: Uint8Array | undefined;
let capabilities: Map<number, string> | undefined;

function opcodeWords(): Map<number, string> {
  opcodes ??= unpack(OPCODES);
  return opcodes;
}

function capabilityWords(): Map<number, string> {
  capabilities ??= unpack(CAPABILITIES);
  return capabilities;
}

/** Every opcode's shape, by opcode. */
export function opcodeShapes(): Uint8Array {
  if (!shapes) {
    shapes = new Uint8Array(0x10000).fill(UNKNOWN_OPCODE);
    for (const [opcode, word] of opcodeWords()) shapes[opcode] = word.charCodeAt(word.length - 1) - 48;
  }
  return shapes;
}

export function opcodeName(opcode: number): string {
  const word = opcodeWords().get(opcode);
  return word ? `Op${word.slice(0, -1)}` : `opcode ${opcode}`;
}

export function capabilityName(capability: number): string {
  return capabilityWords().get(capability)?.slice(1) ?? String(capability);
}

/** The supported capability with this name, if there is one. */
export function findCapability(name: string): number | undefined {
  for (const [capability, word] of capabilityWords()) if (word === `+${name}`) return capability;
  return undefined;
}

export function isSupportedCapability(capability: number): boolean {
  return capabilityWords().get(capability)?.[0] === "+";
}
