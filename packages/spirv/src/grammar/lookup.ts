import { CAPABILITY_RUNS, SHAPES } from "./names.js";

export const MAGIC = 0x07230203;
export const HEADER_WORDS = 5;
export const MAX_ID_BOUND = 4_194_303;

/** Bits of an opcode's shape, which is 0 for an unknown opcode. */
export const HAS_RESULT = 1;
export const HAS_TYPE = 2;
/** The bits above those count, from this, the words that the instruction must have. */
export const NO_WORDS = 11;

let shapes: Uint8Array | undefined;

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

/** Whether a capability is one that the reader accepts. */
export function isSupportedCapability(capability: number): boolean {
  return CAPABILITY_RUNS.some(([first, last = first]) => capability >= first && capability <= last);
}
