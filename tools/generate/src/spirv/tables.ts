// Turns Khronos's machine-readable grammar (fixtures/spirv, from SPIRV-Headers) into packages/spirv/src/grammar.
import { readFileSync } from "node:fs";
import { NAMED_CAPABILITIES, SUPPORTED_CAPABILITIES, WELL_KNOWN_CAPABILITIES } from "./capabilities.js";

interface Gated {
  readonly capabilities?: readonly string[];
  readonly extensions?: readonly string[];
  readonly version?: string;
}

interface Operand {
  readonly kind: string;
  readonly quantifier?: string;
}

interface Instruction extends Gated {
  readonly opname: string;
  readonly opcode: number;
  readonly operands?: readonly Operand[];
}

interface Enumerant extends Gated {
  readonly enumerant: string;
  readonly value: number | string;
  readonly parameters?: readonly Operand[];
}

interface Grammar {
  readonly instructions: readonly Instruction[];
  readonly operand_kinds: readonly {
    readonly kind: string;
    readonly category: string;
    readonly enumerants?: readonly Enumerant[];
  }[];
}

/** An opcode or an enumerant. */
interface Entry extends Gated {
  readonly name: string;
  readonly value: number;
  readonly parameters?: readonly Operand[];
}

const HEADER = "// Generated from Khronos's SPIR-V grammar by `npm run generate:spirv`. Do not edit.\n";

const KINDS = `ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim ImageFormat Decoration BuiltIn
  Scope GroupOperation Capability FPRoundingMode ImageOperands SelectionControl LoopControl FunctionControl
  MemorySemantics MemoryAccess`.split(/\s+/);

function load(name: string): Grammar {
  return JSON.parse(readFileSync(new URL(`../../fixtures/spirv/${name}.grammar.json`, import.meta.url), "utf8"));
}

function isEnabled({ capabilities }: Gated): boolean {
  return !capabilities || capabilities.some((name) => SUPPORTED_CAPABILITIES.has(name));
}

function isNamedCapability(name: string): boolean {
  return SUPPORTED_CAPABILITIES.has(name) || NAMED_CAPABILITIES.includes(name);
}

/** Whether it has an enum. */
function isNamed({ capabilities }: Gated): boolean {
  return !capabilities || capabilities.some(isNamedCapability);
}

function opcodes(grammar: Grammar): (Entry & Instruction)[] {
  return grammar.instructions.map((op) => ({ ...op, name: op.opname.replace(/^Op(?=[A-Z])/, ""), value: op.opcode }));
}

function enumerants(grammar: Grammar, kind: string): Entry[] {
  const all = grammar.operand_kinds.find((operand) => operand.kind === kind)?.enumerants ?? [];
  return all.map((entry) => ({ ...entry, name: entry.enumerant.replace(/^\d/, `${kind}$&`), value: +entry.value }));
}

function enumeration(name: string, entries: readonly Entry[]): string {
  return `\nexport enum ${name} {\n${entries.map((entry) => `  ${entry.name} = ${entry.value},\n`).join("")}}\n`;
}

function byValue<T extends Entry>(entries: readonly T[]): T[] {
  return entries.toSorted((a, b) => a.value - b.value);
}

/** A string, in literals that each fit on a line and that a minifier joins again. */
function wrapped(text: string): string {
  return text
    .match(/.{1,112}( |$)|.{112}/g)!
    .map((line) => `\n  "${line}"`)
    .join(" +");
}

/** Names in order of value. Before a name stands the number of values that were skipped to reach it, if any were. */
function numbered(entries: readonly Entry[]): string {
  const words = byValue(entries).map(({ name, value }, i, all) => {
    const skipped = value - (i ? all[i - 1].value + 1 : 0);
    return `${skipped || ""}${name}`;
  });
  return wrapped(words.join(" "));
}

/** One letter: four times the operands that must be there, plus 2 for a result type and 1 for a result. */
function shape({ operands = [] }: Instruction): string {
  const has = (kind: string): number => Number(operands.some((operand) => operand.kind === kind));
  const required = operands.filter((operand) => !operand.quantifier).length;
  const code = 48 + required * 4 + has("IdResultType") * 2 + has("IdResult");
  if (code > 91) throw new Error("an instruction has too many operands for its shape to be one plain letter");
  return String.fromCharCode(code);
}

function escaped(letter: string): string {
  return `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function shapes(instructions: readonly (Entry & Instruction)[]): string {
  const letters = byValue(instructions).map((instruction, i, all) => {
    const skipped = instruction.value - (i ? all[i - 1].value + 1 : 0);
    return (skipped ? String.fromCharCode(96 + skipped) : "") + shape(instruction);
  });
  return letters.join("");
}

/** The first and last of each run of consecutive values. */
function runs(entries: readonly Entry[]): string {
  const found: number[][] = [];
  for (const { value } of byValue(entries)) {
    const run = found.at(-1);
    if (run?.at(-1) === value - 1) run[1] = value;
    else found.push([value]);
  }
  return found.map((run) => `  [${run.join(", ")}],\n`).join("");
}

function names(instructions: readonly (Entry & Instruction)[], capabilities: readonly Entry[]): string {
  const isSupported = ({ name }: Entry): boolean => SUPPORTED_CAPABILITIES.has(name);
  const wellKnown = capabilities.filter(({ name }) => WELL_KNOWN_CAPABILITIES.includes(name));
  if (wellKnown.length !== WELL_KNOWN_CAPABILITIES.length) throw new Error("a capability is misspelt");
  return `${HEADER}// Names are in order of value. A number before one says how many values are skipped to reach it.

/** A letter for the shape of each opcode that the common reader knows. One whose code is 96 + n skips n values. */
export const SHAPES =${wrapped(shapes(instructions)).replace(/[^\n -~]/g, escaped)};

export const CAPABILITIES =${numbered(capabilities.filter(isSupported))};

/** The rest of the grammar's. */
export const OTHER_CAPABILITIES =${numbered(capabilities.filter((entry) => !isSupported(entry)))};

/** The values of \`CAPABILITIES\`. */
export const CAPABILITY_RUNS: readonly (readonly [first: number, last?: number])[] = [
${runs(capabilities.filter(isSupported))}];

/** The only names that the lean reader carries. */
export const WELL_KNOWN_CAPABILITIES: Readonly<Record<number, string | undefined>> = {
${wellKnown.map(({ name, value }) => `  ${value}: "${name}",\n`).join("")}};
`;
}

function requirement(entry: Entry, isCapability: boolean): string | undefined {
  const { capabilities = [], extensions = [], version = "1.0" } = entry;
  const needed = isCapability
    ? []
    : [...capabilities.filter((name) => SUPPORTED_CAPABILITIES.has(name)), ...capabilities.filter(isNamedCapability)];
  const capability = needed.some((name) => name === "Shader" || name === "Matrix") ? undefined : needed[0];
  const extension = extensions.find((name) => /^SPV_(KHR|EXT)_/.test(name)) ?? extensions[0];
  const since = version === "None" ? 99 : Number(version.slice(2));
  if (!capability && !extension && since % 99 === 0) return undefined;
  const fields = [capability ? `Capability.${capability}` : -1, since, ...(extension ? [`"${extension}"`] : [])];
  return `[${fields.join(", ")}]`;
}

function requirementsOf(kind: string, entries: readonly Entry[]): string {
  const cases = new Map<string, string>();
  for (const entry of entries) {
    const row = requirement(entry, kind === "Capability");
    if (row) cases.set(row, `${cases.get(row) ?? ""}    case ${kind}.${entry.name}:\n`);
  }
  return `
export function ${kind[0].toLowerCase()}${kind.slice(1)}Needs(value: number): Needs | undefined {
  switch (value) {
${[...cases].map(([row, labels]) => `${labels}      return ${row};\n`).join("")}    default:
      return undefined;
  }
}
`;
}

function requirements(kinds: ReadonlyMap<string, readonly Entry[]>): string {
  const all = "BuiltIn Capability Decoration ExecutionMode ExecutionModel ImageFormat ImageOperands Op StorageClass";
  const gated = all.split(" ");
  return `${HEADER}// These are functions, which cost nothing until they are called, where tables would be built on import.
import {
${gated.map((kind) => `  ${kind},\n`).join("")}} from "./enums.js";

/**
 * Of an opcode or an enumerant: a capability that enables it, or -1; the minor version from which it is core, or 99;
 * and the extension that provides it before that. For what needs none of these, a function gives \`undefined\`.
 */
export type Needs = readonly [capability: number, core: number, extension?: string];
${gated.map((kind) => requirementsOf(kind, kinds.get(kind)!)).join("")}`;
}

const PLAIN_KINDS: Readonly<Record<string, string | undefined>> = {
  IdResultType: "t",
  IdResult: "r",
  LiteralString: "s",
  LiteralContextDependentNumber: "n*",
  LiteralSpecConstantOpInteger: "o",
};

/** All of the grammar that it takes to tell an instruction's ids from its literals. */
function operandTables(core: Grammar): string {
  const enums = core.operand_kinds.filter(({ kind }) =>
    enumerants(core, kind).some((entry) => kind !== "Capability" && (entry.parameters || !isEnabled(entry))),
  );
  const code = ({ kind, quantifier = "" }: Operand): string => {
    const index = enums.findIndex((it) => it.kind === kind);
    return (index >= 0 ? index : (PLAIN_KINDS[kind] ?? (kind.startsWith("Id") ? "i" : "n"))) + quantifier;
  };
  // What is a vendor's own may need only an extension.
  const isKnown = (entry: Entry): boolean =>
    isEnabled(entry) && (!!entry.capabilities || entry.version !== "None" || /(KHR|EXT|GOOGLE)$/.test(entry.name));
  const row = (entry: Entry, name: string, operands: readonly Operand[] = []): string =>
    [`${entry.value}${isKnown(entry) ? "" : "!"}`, name, operands.map(code).join(",")].join(":").replace(/:+$/, "");
  const kinds = enums.map(({ kind, category }) => {
    const rows = enumerants(core, kind).map((entry) =>
      row(entry, kind === "ExecutionMode" ? entry.name : "", entry.parameters),
    );
    const fields = [`"${kind}"`, `${category === "BitEnum"}`];
    const line = `  [${fields.join(", ")}, "${rows.join(" ")}"],`;
    if (line.length <= 120) return `${line}\n`;
    // As the formatter has it.
    const literals = rows
      .join(" ")
      .match(/.{1,108}( |$)/g)!
      .map((part) => `"${part}"`);
    return `  [\n${[...fields, literals.join(" +\n      ")].map((field) => `    ${field},\n`).join("")}  ],\n`;
  });
  return `${HEADER}// A row is "value:name:operands", with "!" after the value if it needs a capability that the common reader lacks. An operand
// is t (result type), r (result), i (id), n (word), s (string), o (an opcode and its operands), or a position in ENUMS.
// After it, "?" says that it is optional, and "*" that it repeats.

export const INSTRUCTIONS =${wrapped(
    opcodes(core)
      .map((it) => row(it, it.name, it.operands))
      .join(" "),
  )};

/** The kinds of operand in which some value has operands of its own, or is marked. Only execution modes have names. */
export const ENUMS: readonly (readonly [kind: string, isMask: boolean, rows: string])[] = [
${kinds.join("")}];
`;
}

/** The generated files' contents, by their names in the grammar folder. */
export function spirvTables(): Map<string, string> {
  const core = load("spirv.core");
  const instructions = opcodes(core).filter(isNamed);
  const kinds = new Map<string, readonly Entry[]>([["Op", instructions]]);
  for (const kind of KINDS) {
    const keep = kind === "Capability" ? (entry: Entry) => isNamedCapability(entry.name) : isNamed;
    kinds.set(kind, enumerants(core, kind).filter(keep));
  }
  if (kinds.get("Capability")!.length !== SUPPORTED_CAPABILITIES.size + NAMED_CAPABILITIES.length)
    throw new Error("a capability is misspelt");
  kinds.set("Glsl", opcodes(load("extinst.glsl.std.450")));
  return new Map([
    ["enums.ts", HEADER + [...kinds].map(([kind, entries]) => enumeration(kind, entries)).join("")],
    ["names.ts", names(instructions.filter(isEnabled), enumerants(core, "Capability"))],
    ["operands.ts", operandTables(core)],
    ["needs.ts", requirements(kinds)],
  ]);
}

export const GRAMMAR_FOLDER = new URL("../../../../packages/spirv/src/grammar/", import.meta.url);
