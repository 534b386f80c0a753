import { CAPABILITIES, OPCODES, UNSUPPORTED_CAPABILITIES } from "./names.js";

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

let capabilities: Map<number, string> | undefined;

/** For messages: it is slow. */
export function opcodeName(opcode: number): string {
  const name = unpack(OPCODES).get(opcode);
  return name ? `Op${name}` : `opcode ${opcode}`;
}

export function capabilityName(capability: number): string {
  capabilities ??= unpack(CAPABILITIES);
  return capabilities.get(capability) ?? unpack(UNSUPPORTED_CAPABILITIES).get(capability) ?? `${capability}`;
}
