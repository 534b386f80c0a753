import { CAPABILITIES, OPCODES, SHAPES, UNSUPPORTED_CAPABILITIES } from "./names.js";

export const MAGIC = 0x07230203;
export const HEADER_WORDS = 5;
export const MAX_ID_BOUND = 4_194_303;

/** Bits of an opcode's shape, which is 0 for an unknown opcode. */
export const HAS_RESULT = 1;
export const HAS_TYPE = 2;
/** The bits above those count, from this, the words that the instruction must have. */
export const NO_WORDS = 11;

function unpack(table: string): Map<number, string> {
  const names = new Map<number, string>();
  let value = 0;
  for (const word of table.split(" ")) {
    const skipped = Number.parseInt(word, 10) || 0;
    value += skipped;
    names.set(value++, skipped ? word.slice(`${skipped}`.length) : word);
  }
  return names;
}

let shapes: Uint8Array | undefined;
let capabilities: Map<number, string> | undefined;

/** Every opcode's shape, by opcode. Memory that stays zero costs nothing, and no name is needed to fill the rest. */
export function opcodeShapes(): Uint8Array {
  if (!shapes) {
    shapes = new Uint8Array(0x10000);
    for (let i = 0, opcode = 0; i < SHAPES.length; i++) {
      const letter = SHAPES.charCodeAt(i);
      if (letter < 96) shapes[opcode++] = letter;
      else opcode += letter - 96;
    }
  }
  return shapes;
}

/** For messages: it is slow. */
export function opcodeName(opcode: number): string {
  const name = unpack(OPCODES).get(opcode);
  return name ? `Op${name}` : `opcode ${opcode}`;
}

/** The name of a capability, if it is one that the reader accepts. */
export function supportedCapability(capability: number): string | undefined {
  capabilities ??= unpack(CAPABILITIES);
  return capabilities.get(capability);
}

export function capabilityName(capability: number): string {
  return supportedCapability(capability) ?? unpack(UNSUPPORTED_CAPABILITIES).get(capability) ?? `${capability}`;
}
