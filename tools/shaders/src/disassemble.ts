// Shows SPIR-V in the syntax of spirv-dis, from Khronos's grammar. It is an entry point of its own, since it runs in a
// browser and only Vite can load it.
/// <reference types="vite/client" />
import glslGrammar from "../../generate/fixtures/spirv/extinst.glsl.std.450.grammar.json?raw";
import coreGrammar from "../../generate/fixtures/spirv/spirv.core.grammar.json?raw";

interface Operand {
  readonly kind: string;
  readonly quantifier?: string;
}

interface OperandKind {
  readonly kind: string;
  readonly category: string;
  readonly bases?: readonly string[];
  readonly enumerants?: readonly { enumerant: string; value: number | string; parameters?: readonly Operand[] }[];
}

interface Grammar {
  readonly instructions: readonly { opname: string; opcode: number; operands?: readonly Operand[] }[];
  readonly operand_kinds: readonly OperandKind[];
}

interface NumberType {
  readonly bits: number;
  readonly base: "float" | "int" | "uint";
}

const HEADER_WORDS = 5;
const RESULT_WIDTH = 8;
const WORD: NumberType = { bits: 32, base: "uint" };

/** The shortest decimal that is read back as the same 32-bit float. */
function floatText(value: number): string {
  const digits = [1, 2, 3, 4, 5, 6, 7, 8].find((n) => Math.fround(Number(value.toPrecision(n))) === value) ?? 9;
  return String(Number(value.toPrecision(digits)));
}

/** Half floats, and floats that have no decimal form, are shown as their bits, which spirv-as takes after a `!`. */
function numberText(words: Uint32Array, { bits, base }: NumberType): string {
  const raw = words.reduceRight((high, low) => (high << 32n) | BigInt(low), 0n);
  if (base !== "float") return String(base === "int" ? BigInt.asIntN(bits, raw) : raw);
  const value = bits === 16 ? Number.NaN : new (bits === 64 ? Float64Array : Float32Array)(words.slice().buffer)[0];
  if (!Number.isFinite(value)) return Array.from(words, (word) => `!0x${word.toString(16)}`).join(" ");
  if (Object.is(value, -0)) return "-0.0";
  return (bits === 64 ? String(value) : floatText(value)).replace(/^-?\d+$/, "$&.0");
}

class Disassembler {
  private readonly instructions;
  private readonly kinds;
  private readonly glslNames;
  /** Of each numeric type, and of each value of one, by id. */
  private readonly numberTypes = new Map<number, NumberType>();
  private glslSet: number | undefined;
  /** The operands of the current instruction, and how many words of them have been read. */
  private words: Uint32Array = new Uint32Array();
  private at = 0;

  constructor() {
    const [core, glsl] = [coreGrammar, glslGrammar].map((text): Grammar => JSON.parse(text));
    this.instructions = new Map(core.instructions.map((entry) => [entry.opcode, entry]));
    this.kinds = new Map(core.operand_kinds.map((entry) => [entry.kind, entry]));
    this.glslNames = new Map(glsl.instructions.map(({ opcode, opname }) => [opcode, opname]));
  }

  line(opcode: number, words: Uint32Array): string {
    const { opname, operands = [] } = this.instructions.get(opcode)!;
    this.words = words;
    this.at = 0;
    const texts = this.operands(operands, opname);
    const position = operands.findIndex(({ kind }) => kind === "IdResult");
    const result = position < 0 ? "" : `${texts.splice(position, 1)} =`;
    if (opname === "OpExtInstImport" && texts[0] === '"GLSL.std.450"') this.glslSet = words[0];
    if (opname === "OpTypeFloat") this.numberTypes.set(words[0], { bits: words[1], base: "float" });
    if (opname === "OpTypeInt") this.numberTypes.set(words[0], { bits: words[1], base: words[2] ? "int" : "uint" });
    const type = position === 1 && this.numberTypes.get(words[0]);
    if (type) this.numberTypes.set(words[1], type);
    return `${opname === "OpFunction" ? "\n" : ""}${result.padStart(RESULT_WIDTH)} ${[opname, ...texts].join(" ")}`;
  }

  private operands(operands: readonly Operand[], opname: string): string[] {
    const texts: string[] = [];
    for (const { kind, quantifier } of operands) {
      for (let first = true; this.at < this.words.length && (first || quantifier === "*"); first = false)
        texts.push(this.operand(kind, opname));
    }
    return texts;
  }

  private operand(kind: string, opname: string): string {
    const { words } = this;
    const { category, bases, enumerants = [] } = this.kinds.get(kind)!;
    if (bases) return bases.map((base) => this.operand(base, opname)).join(" ");
    if (kind === "LiteralString") return this.string();
    // The first operand is the type of a constant, and the selector of a switch.
    if (kind === "LiteralContextDependentNumber" || (kind === "LiteralInteger" && opname === "OpSwitch"))
      return this.number(this.numberTypes.get(words[0]) ?? WORD);
    const word = words[this.at++];
    if (category === "Id") return `%${word}`;
    if (kind === "LiteralExtInstInteger" && words[2] === this.glslSet) return this.glslNames.get(word)!;
    if (kind === "LiteralSpecConstantOpInteger") {
      const { opname: inner, operands = [] } = this.instructions.get(word)!;
      return [inner.slice("Op".length), ...this.operands(operands.slice(2), inner)].join(" ");
    }
    const named = enumerants.filter(({ value }) =>
      category === "BitEnum" && word !== 0 ? (Number(value) & word) !== 0 : Number(value) === word,
    );
    const parameters = this.operands(
      named.flatMap((entry) => entry.parameters ?? []),
      opname,
    );
    return [named.map(({ enumerant }) => enumerant).join("|") || word, ...parameters].join(" ");
  }

  private number(type: NumberType): string {
    const start = this.at;
    this.at += Math.ceil(type.bits / 32);
    return numberText(this.words.subarray(start, this.at), type);
  }

  private string(): string {
    const bytes = new Uint8Array(this.words.slice(this.at).buffer);
    const length = bytes.indexOf(0);
    this.at += (length >> 2) + 1;
    return JSON.stringify(new TextDecoder().decode(bytes.subarray(0, length)));
  }
}

/** The text of a module that `writeSpirv` made. It trusts the module to be well formed. */
export function disassemble(module: Uint8Array): string {
  const words = new Uint32Array(module.slice().buffer);
  const disassembler = new Disassembler();
  const lines = [`; SPIR-V ${words[1] >> 16}.${(words[1] >> 8) & 0xff}`];
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16)
    lines.push(disassembler.line(words[at] & 0xffff, words.subarray(at + 1, at + (words[at] >>> 16))));
  return lines.join("\n");
}
