// ALU instructions, constants, intrinsics and texture instructions. A shape that the text leaves out is worked out.
import type { AluInfo, BitSize } from "../../alu/index.js";
import type { SizedType } from "../../intrinsics/indices.js";
import { findIntrinsicInfo } from "../../intrinsics/lookup.js";
import { heldShape } from "../../intrinsics/registers.js";
import { defaultIndices } from "../../intrinsics/table.js";
import type { Writable } from "../../ir/data.js";
import { type Def, type DerefInstr, Flag, type IntrinsicInstr, type Shape, type TexInstr } from "../../ir/instr.js";
import { DIM_NAMES, TEX_PHRASES } from "../../ir/spelling.js";
import { InstrNode, plainSrc, SrcNode } from "../../ir/storage.js";
import { identitySwizzle, internSwizzle } from "../../ir/swizzle.js";
import {
  DEFAULT_TEX_PARAMS,
  findTexInfo,
  type TexParams,
  texResultBits,
  texResultComponents,
  texSrc,
  texSrcKinds,
} from "../../tex/table.js";
import { valueShape } from "../../types/query.js";
import type { ImageDim } from "../../types/types.js";
import { impliedArray } from "../omissions.js";
import type { IndexReader } from "./indices.js";
import { readBits, readSwizzle } from "./numbers.js";
import { type Scanner, shown } from "./scanner.js";
import { VALUE, type Values } from "./values.js";

/** Intrinsics that other versions of Mesa call by another name. */
const ALIASES = new Map([
  ["discard", "terminate"],
  ["discard_if", "terminate_if"],
  ["scoped_barrier", "barrier"],
]);
/** Version 26 puts in a comment what may not be done to a float operation. */
const STRICT_NOTE = /\/\/ (?:exact(?:$|,? preserve:)|preserve:)/;
const OLD_ATOMIC = /^(deref|ssbo|shared|global|image_deref)_atomic_(?!swap)(\w+)$/;

function oldAtomicOp(name: string): string {
  return name === "exchange" ? "xchg" : name.replace("comp_swap", "cmpxchg").replace(/^(add|and|x?or)$/, "i$1");
}

export function readAlu(s: Scanner, values: Values, info: AluInfo, shape: Shape | undefined): InstrNode {
  const { inputs, output } = info;
  const node = new InstrNode("alu", info.name, info, output.components, output.bitSize as BitSize, undefined);
  if (s.eat("!")) node.flags = Flag.exact;
  if (s.eat(".nsw")) node.flags |= Flag.noSignedWrap;
  if (s.eat(".nuw")) node.flags |= Flag.noUnsignedWrap;
  node.srcs = new Array(inputs.length);
  let end = s.at;
  for (let i = 0; i < inputs.length; i++) {
    if (i && !s.eat(",")) s.expected(`${inputs.length} sources for ${info.name}`);
    const def = values.read();
    end = s.at;
    const letters = readSwizzle(s, def.numComponents);
    const swizzle = letters ? internSwizzle(letters) : identitySwizzle(def.numComponents);
    node.srcs[i] = new SrcNode(node, def, swizzle, undefined);
    if (!inputs[i].components) node.numComponents ||= swizzle.length;
    if (!inputs[i].bitSize) node.bitSize ||= def.bitSize;
  }
  if (!s.peek() && STRICT_NOTE.test(s.text.slice(end, s.at))) node.flags |= Flag.exact;
  if (s.peek() === 44) s.fail(`${info.name} takes ${inputs.length} sources`);
  return withShape(node, shape);
}

function withShape(node: InstrNode, shape: Shape | undefined): InstrNode {
  node.numComponents = shape?.numComponents ?? node.numComponents;
  node.bitSize = shape?.bitSize ?? node.bitSize;
  return node;
}

export function readConstant(s: Scanner, shape: Shape | undefined): InstrNode {
  s.expect("(");
  const bitSize = shape?.bitSize ?? (s.sees(/true|false/y) ? 1 : 32);
  const values = s.list(")", () => {
    const bits = readBits(s, bitSize, false);
    s.match(/=[^,)\n]*/y);
    return bits;
  });
  const { length } = values;
  if (!length || length > 16 || (shape && shape.numComponents !== length)) {
    s.fail(`expected ${shape?.numComponents ?? "1 to 16"} components, found ${length}`);
  }
  while (s.eat("=")) s.word("the constant in brackets", /\([^)\n]*\)/y);
  return new InstrNode("load_const", "load_const", undefined, length, bitSize, values.slice());
}

function impliedShape({ info, srcs, indices }: IntrinsicInstr): Shape {
  if (info.memory === "register" && srcs.length) return heldShape(srcs[0].def);
  const { components, bitSize, like = -1 } = info.result!;
  const from: Def | undefined = srcs[like]?.def;
  const type =
    indices.specConstant?.type ?? (info.srcs[like]?.deref ? (from as DerefInstr | undefined)?.type : undefined);
  const own = { numComponents: components ?? from?.numComponents ?? 1, bitSize: bitSize ?? from?.bitSize ?? 32 };
  return (type && valueShape(type)) ?? own;
}

/** An intrinsic with these sources and its default indices, if there is one of that name. */
export function knownIntrinsic(name: string, defs: readonly Def[]): InstrNode | undefined {
  const info = findIntrinsicInfo(name);
  if (!info) return undefined;
  const indices = defaultIndices(info, defs[info.storedSrc]?.numComponents ?? 0);
  return new InstrNode("intrinsic", info.name, info, 0, 32, indices);
}

export function finishIntrinsic(node: InstrNode, defs: readonly Def[], hasResult: boolean, shape?: Shape): InstrNode {
  const instr = node as unknown as IntrinsicInstr;
  if (defs.length) node.srcs = defs.map((def) => plainSrc(node, def));
  if (hasResult)
    withShape(node, shape ?? (instr.info.result ? impliedShape(instr) : { numComponents: 1, bitSize: 32 }));
  return node;
}

export function readIntrinsic(
  s: Scanner,
  values: Values,
  indices: IndexReader,
  hasResult: boolean,
  shape?: Shape,
): InstrNode {
  const name = s.word("an intrinsic", /[a-z]\w*/y);
  const { start } = s;
  let defs: Def[] = [];
  if (s.sees(/\( *(?:%|ssa_\d|\))/y) && s.eat("(")) defs = s.list(")", () => values.read());
  let node = knownIntrinsic(name, defs) ?? knownIntrinsic(ALIASES.get(name) ?? "", defs);
  const [, memory, operation] = (!node && OLD_ATOMIC.exec(name)) || [];
  if (memory) {
    node = knownIntrinsic(`${memory}_atomic${operation.endsWith("swap") ? "_swap" : ""}`, defs)!;
    node.data = { ...(node.data as object), atomicOp: oldAtomicOp(operation) };
  }
  const open = s.eat("(");
  const from = s.at;
  const isQuoted = open && !(node && "text" in (node.data as object)) && s.sees(/text="/y);
  if (open && node)
    node.data = !isQuoted && indices.read((node as unknown as IntrinsicInstr).info, node.data as object);
  if (!node?.data) {
    // A known name gets a mark, or passes would take the instruction for the one that they know.
    const info = indices.opaque(node ? `?${name}` : name, hasResult, start);
    s.at = from;
    const text = isQuoted && s.eat("text=") ? s.string() : open ? s.bracketed() : "";
    node = new InstrNode("intrinsic", info.name, info, 0, 32, { text });
  }
  if (open) s.expect(")");
  return finishIntrinsic(node, defs, hasResult, shape);
}

function readTexParam(s: Scanner, params: Writable<TexParams>, given: Partial<Writable<TexParams>>): void {
  const phrase = TEX_PHRASES.find(([, words]) => s.eat(words));
  const dims = Object.keys(DIM_NAMES) as ImageDim[];
  const dim = phrase ? undefined : dims[s.oneOf(dims)];
  if (phrase) params[phrase[0]] = true;
  else if (dim) given.dim = dim;
  else if (s.eat("{")) {
    const pair = (): number[] => (s.eat("(") ? s.list(")", () => s.integer(-(2 ** 31))) : s.expected('"("'));
    params.gatherOffsets = s.list("}", pair).flat();
    s.expect("(offsets)");
  } else if (s.sees(/\d/y)) {
    const value = s.integer();
    const key = s.eat("(texture)") ? "textureIndex" : s.eat("(sampler)") ? "samplerIndex" : "component";
    if (key === "component") s.expect("(gather_component)");
    params[key] = value;
  } else {
    const word = s.word("a texture source or parameter", /lowered\b|(?:non-)?(?:array|shadow)\b/y);
    given[word === "lowered" ? "loweredCube" : word.endsWith("array") ? "isArray" : "isShadow"] = word[0] !== "n";
  }
}

/** Older versions print no dimension, so it comes from the texture's type, and failing that from the widths. */
function impliedDim(s: Scanner, tex: TexInstr): ImageDim {
  const type = (texSrc(tex, "texture_deref")?.def as DerefInstr | undefined)?.type;
  if (type?.kind === "image") return type.dim;
  s.warn("a texture's dimension is not given, and is guessed from the widths of its sources");
  if (tex.op === "txf_ms" || tex.op === "texture_samples") return "2D-MSAA";
  const position = texSrc(tex, "ddx") ?? texSrc(tex, "offset") ?? texSrc(tex, "coord");
  const width = position?.def.numComponents ?? (tex.op === "txs" ? tex.numComponents : 2);
  return width === 1 ? "1D" : width === 3 ? "3D" : width === 4 ? "Cube" : "2D";
}

/** A texture instruction, from after the bracket that opens its type. */
export function readTex(s: Scanner, values: Values, shape: Shape | undefined): InstrNode {
  const destType = s.word("a type", /(?:float|u?int)(?:16|32|64)\b/y) as SizedType;
  s.expect(")");
  const op = s.word("a texture operation");
  const info = findTexInfo(op) ?? s.fail(`there is no texture operation ${shown(op)}`);
  const params = { ...DEFAULT_TEX_PARAMS, destType };
  const given: Partial<TexParams> = {};
  const node = new InstrNode("tex", op, info, 0, texResultBits(params), params);
  const tex = withShape(node, shape) as unknown as TexInstr;
  node.srcs = [];
  do {
    if (s.sees(VALUE)) {
      const def = values.read();
      s.expect("(");
      const kind = s.choice(texSrcKinds());
      if (texSrc(tex, kind)) s.fail(`there are two ${kind} sources`);
      node.srcs.push(plainSrc(node, def, kind));
      s.expect(")");
    } else readTexParam(s, params, given);
  } while (s.eat(","));
  params.dim = given.dim ?? impliedDim(s, tex);
  params.isShadow = texSrc(tex, "comparator") !== undefined;
  Object.assign(params, given);
  params.isArray = given.isArray ?? impliedArray(tex);
  node.numComponents ||= texResultComponents(tex.op, params);
  return node;
}
