// Tables that a shader only reads become its constant data.
import {
  type Constant,
  type DerefInstr,
  explicitAccess,
  type Instr,
  isNumericType,
  type Literal,
  type Shader,
  type Type,
  type Variable,
} from "@nir/core";
import { componentBytes, strideWithin } from "./offsets.js";
import { Allocator, findPlainVariables, layOut, lowerAccessesTo, removeVariables } from "./variables.js";

/** The data is held word by word, and printed on one line. */
const MAX_BYTES = 0x100_0000;

function isKnown(constant: Constant | undefined): boolean {
  return constant?.kind === "composite"
    ? constant.elements.every(isKnown)
    : constant?.kind === "literal" || constant?.kind === "zero";
}

/** A private scalar or vector is better off as a plain constant, which `lowerVarsToSsa` makes of it. */
function isTable({ mode, type, initializer }: Variable): boolean {
  const isPrivate = mode === "function_temp" || mode === "shader_temp";
  return (mode === "constant" || (isPrivate && !isNumericType(type))) && isKnown(initializer);
}

function onlyReads(user: Instr, deref: DerefInstr): boolean {
  return user.op === "load_deref" || (user.op === "copy_deref" && user.srcs[0].def !== deref);
}

function writeLiteral(words: number[], start: number, type: Type, { values }: Literal): void {
  const matrix = type.kind === "matrix" ? type : undefined;
  const rows = matrix?.element.length ?? values.length;
  const down = matrix ? strideWithin(matrix.element, matrix) : componentBytes(type);
  const across = matrix ? strideWithin(matrix, matrix) : 0;
  values.forEach((bits, i) => {
    const first = start + Math.floor(i / rows) * across + (i % rows) * down;
    for (let byte = 0, rest = BigInt(bits); rest; byte++, rest >>= 8n) {
      const at = first + byte;
      words[at >> 2] = (words[at >> 2] | (Number(rest & 255n) << (8 * (at & 3)))) >>> 0;
    }
  });
}

/** Writes a constant into words that are zero. */
function write(words: number[], start: number, type: Type, constant: Constant): void {
  if (constant.kind === "literal") writeLiteral(words, start, type, constant);
  for (const [i, element] of constant.kind === "composite" ? constant.elements.entries() : []) {
    if (type.kind === "struct") write(words, start + type.members[i].offset!, type.members[i].type, element);
    else if (type.kind === "array") write(words, start + i * type.stride, type.element, element);
  }
}

export function lowerConstants(shader: Shader): boolean {
  const tables = [...findPlainVariables(shader, isTable, onlyReads).keys()];
  if (!tables.length) return false;
  const { constantData = [] } = shader.info;
  const memory = new Allocator("constant data", 4 * constantData.length, MAX_BYTES);
  const starts = new Map(tables.map((variable) => [variable, memory.take(layOut(variable).size)]));
  const words = Array.from({ length: memory.end / 4 }, (_, i) => constantData[i] ?? 0);
  for (const [variable, start] of starts) write(words, start, layOut(variable).type, variable.initializer!);
  lowerAccessesTo(shader, starts, (b, variable) => {
    const within = { base: starts.get(variable), range: layOut(variable).size };
    return {
      base: within.base,
      load: (offset, layout) => b.intrinsic(explicitAccess("load_constant"), [offset], { ...layout, ...within }),
    };
  });
  removeVariables(shader, starts);
  if (words.length) shader.info.constantData = words;
  return true;
}
