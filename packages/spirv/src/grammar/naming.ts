import { CAPABILITIES, OTHER_CAPABILITIES } from "./names.js";
import { syntaxOf } from "./syntax.js";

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
let others: Map<number, string> | undefined;
let byName: Map<string, number> | undefined;
let commonNames: Set<string> | undefined;

/** The names of the capabilities that the common reader lacks. */
export function otherCapabilities(): Map<number, string> {
  others ??= unpack(OTHER_CAPABILITIES);
  return others;
}

/** For messages: it is slow the first time. */
export function opcodeName(opcode: number): string {
  const name = syntaxOf(opcode)?.name;
  return name ? `Op${name}` : `opcode ${opcode}`;
}

export function capabilityName(capability: number): string {
  capabilities ??= unpack(CAPABILITIES);
  return capabilities.get(capability) ?? otherCapabilities().get(capability) ?? `${capability}`;
}

export function isCommonCapability(name: string): boolean {
  commonNames ??= new Set(unpack(CAPABILITIES).values());
  return commonNames.has(name);
}

/** The value of the capability with a name, if there is one. */
export function capabilityNamed(name: string): number | undefined {
  byName ??= new Map([...otherCapabilities(), ...unpack(CAPABILITIES)].map(([value, known]) => [known, value]));
  return byName.get(name);
}
