import { readFileSync } from "node:fs";
import { join } from "node:path";
import { prefixes } from "../toolchain/folders.js";

/** What the judge needs to know of an opcode. */
export interface Opcode {
  readonly name: string;
  readonly hasType: boolean;
  readonly hasResult: boolean;
}

interface Enumerant {
  readonly enumerant: string;
  readonly value: number;
  readonly capabilities?: readonly string[];
}

interface GrammarFile {
  readonly instructions: readonly { opname: string; opcode: number; operands?: readonly { kind: string }[] }[];
  readonly operand_kinds: readonly { kind: string; enumerants?: readonly Enumerant[] }[];
}

interface Grammar {
  readonly opcodes: ReadonlyMap<number, Opcode>;
  readonly numbers: ReadonlyMap<string, number>;
  readonly enums: ReadonlyMap<string, readonly Enumerant[]>;
}

let loaded: Grammar | undefined;

/** Khronos's own file, so that the judge shares no table with the product. */
function grammar(): Grammar {
  if (loaded) return loaded;
  const path = join(prefixes.vulkan, "include/spirv/unified1/spirv.core.grammar.json");
  const file: GrammarFile = JSON.parse(readFileSync(path, "utf8"));
  const opcodes = new Map<number, Opcode>();
  for (const { opname, opcode, operands = [] } of file.instructions) {
    const has = (kind: string): boolean => operands.some((operand) => operand.kind === kind);
    opcodes.set(opcode, { name: opname.slice(2), hasType: has("IdResultType"), hasResult: has("IdResult") });
  }
  const numbers = new Map([...opcodes].map(([number, { name }]) => [name, number]));
  loaded = { opcodes, numbers, enums: new Map(file.operand_kinds.map((kind) => [kind.kind, kind.enumerants ?? []])) };
  return loaded;
}

export function opcodeInfo(number: number): Opcode {
  return grammar().opcodes.get(number) ?? { name: `${number}`, hasType: false, hasResult: false };
}

export function opcodeNumber(name: string): number {
  return grammar().numbers.get(name) ?? Number(name);
}

/** The name of a value of an operand kind such as `Decoration`. */
export function enumName(kind: string, value: number): string {
  const enumerants = grammar().enums.get(kind);
  return enumerants?.find((enumerant) => enumerant.value === value)?.enumerant ?? `${value}`;
}

/** The capabilities that declaring `names` declares, themselves included. */
export function withImpliedCapabilities(names: Iterable<string>): Set<string> {
  const all = new Set(names);
  const enumerants = grammar().enums.get("Capability") ?? [];
  for (const name of all) {
    for (const implied of enumerants.find(({ enumerant }) => enumerant === name)?.capabilities ?? []) all.add(implied);
  }
  return all;
}
