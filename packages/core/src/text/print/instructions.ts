import { bitsToInt, type ConstValue } from "../../alu/index.js";
import { findSizedType } from "../../intrinsics/indices.js";
import {
  type AluInstr,
  type Def,
  type DerefInstr,
  Flag,
  type Instr,
  type IntrinsicInstr,
  type LoadConstInstr,
  type Src,
  type TexInstr,
  type TexSrc,
} from "../../ir/instr.js";
import type { Block } from "../../ir/nodes.js";
import type { ShaderFunction } from "../../ir/shader.js";
import { BlockMap, InstrMap } from "../../ir/side-tables.js";
import { FLAG_WORDS, TEX_PHRASES } from "../../ir/spelling.js";
import type { Variable } from "../../ir/variable.js";
import { forEachBlock } from "../../ir/walk.js";
import { texSrc, texSrcRole } from "../../tex/table.js";
import type { StructType } from "../../types/types.js";
import { ConstantScope, impliedArray, indexText } from "../omissions.js";
import { swizzleText } from "./declarations.js";
import type { IndexPrinter } from "./indices.js";
import { bitWords, type Namer, nameText } from "./names.js";
import { floatText, hexText } from "./numbers.js";
import type { TypeNames } from "./types.js";

/** The spellings that the functions of one shader share. */
export interface ShaderNames {
  readonly types: TypeNames;
  readonly variables: Namer<Variable>;
  readonly functions: Namer<ShaderFunction>;
  readonly indices: IndexPrinter;
  /** The inputs and outputs, by mode, driver location and component. */
  readonly io: ReadonlyMap<string, Variable>;
}

const AS_FLOAT = 1;
const AS_INT = 2;
const opcodeFlags = (): number => Flag.exact | Flag.noSignedWrap | Flag.noUnsignedWrap;
/** A deref's comment names its parent rather than repeat a path longer than this. */
const MAX_PATH = 200;

/** How a source is known to be read: `AS_FLOAT`, `AS_INT` or 0. */
function readAs(src: Src): number {
  const { user } = src;
  let type: string | undefined = "any";
  if (user.kind === "alu") type = user.info.inputs[user.srcs.indexOf(src)]?.type;
  else if (user.kind === "deref") type = "int";
  else if (user.kind === "tex") {
    const { kind } = src as TexSrc;
    type = kind === "offset" || texSrcRole(kind) === "descriptor" ? "int" : user.info.coord;
  } else if (user.kind === "intrinsic") {
    const target = user.srcs[0].def;
    if (user.srcs[user.info.storedSrc] !== src) type = user.op === "interp_deref_at_offset" ? "float" : "int";
    else type = user.indices.srcType ?? (target.kind === "deref" && "base" in target.type ? target.type.base : type);
  }
  return type === "any" ? 0 : (findSizedType(type)?.base ?? type) === "float" ? AS_FLOAT : AS_INT;
}

/** Spells the instructions of one function, which must be asked for in the order of the text. */
export class InstrPrinter {
  readonly constants = new ConstantScope();
  readonly blocks: BlockMap<number>;
  numValues = 0;
  private readonly values: InstrMap<number>;
  private readonly constantUses: InstrMap<number>;
  private readonly paths: InstrMap<string>;
  /** What follows the instruction that is being spelt. */
  private suffix = "";
  private comment = "";

  constructor(
    fn: ShaderFunction,
    private readonly names: ShaderNames,
    number?: (subject: Instr | Block) => number,
  ) {
    this.blocks = new BlockMap(fn);
    this.values = new InstrMap(fn);
    this.constantUses = new InstrMap(fn);
    this.paths = new InstrMap(fn);
    let numBlocks = 0;
    forEachBlock(fn, (block) => {
      this.blocks.set(block, number?.(block) ?? numBlocks++);
      for (let instr = block.first; instr; instr = instr.next) {
        if (instr.numComponents) {
          const value = number?.(instr) ?? this.numValues;
          this.values.set(instr, value);
          this.numValues = Math.max(this.numValues, value + 1);
        }
        for (const src of instr.srcs) {
          const { def } = src;
          if (def.kind === "load_const") this.constantUses.set(def, (this.constantUses.get(def) ?? 0) | readAs(src));
        }
      }
    });
    this.blocks.set(fn.endBlock, number?.(fn.endBlock) ?? numBlocks);
  }

  value(def: Instr): string {
    return `%${this.values.get(def) ?? "removed"}`;
  }

  block(block: Block): string {
    return `b${this.blocks.get(block) ?? "?"}`;
  }

  /** A value, with a constant echoed in brackets. */
  src(src: Src): string {
    const { def } = src;
    if (def.kind !== "load_const") return this.value(def);
    const { bitSize } = def;
    const isFloat = bitSize > 8 && (readAs(src) || this.constantUses.get(def)) === AS_FLOAT;
    const echo = def.values.map((bits) => (isFloat ? floatText(bits, bitSize) : hexText(bits, bitSize > 1 ? 0 : 1)));
    return `${this.value(def)} (${echo.join(", ")})`;
  }

  /** All of an instruction that follows `%N = `. */
  instr(instr: Instr): string {
    this.suffix = this.comment = "";
    const text = this.operation(instr);
    const flags = bitWords(instr.kind === "alu" ? instr.flags & ~opcodeFlags() : instr.flags, FLAG_WORDS, " ");
    let attributes = flags && ` ${flags}`;
    if (instr.name !== undefined) attributes += ` name=${nameText(instr.name)}`;
    return text + this.suffix + (attributes && ` [${attributes.slice(1)}]`) + (this.comment && `  // ${this.comment}`);
  }

  private list(srcs: readonly Src[]): string {
    return srcs.map((src) => this.src(src)).join(", ");
  }

  private operation(instr: Instr): string {
    switch (instr.kind) {
      case "alu":
        return this.alu(instr);
      case "load_const":
        return this.constant(instr);
      case "deref":
        return `${instr.op} ${this.deref(instr)}`;
      case "intrinsic":
        return this.intrinsic(instr);
      case "tex":
        return this.tex(instr);
      case "call":
        return `call ${this.names.functions.of(instr.callee)} ${this.list(instr.srcs)}`.trimEnd();
      case "phi": {
        const srcs = instr.srcs.toSorted((a, b) => this.blocks.get(a.pred)! - this.blocks.get(b.pred)!);
        return `phi${srcs.map((src) => ` ${this.block(src.pred)}: ${this.src(src)}`)}`;
      }
      default:
        return instr.kind === "undef" ? "undefined" : instr.op;
    }
  }

  private alu({ op, flags, srcs }: AluInstr): string {
    let text: string = flags & Flag.exact ? `${op}!` : op;
    if (flags & Flag.noSignedWrap) text += ".nsw";
    if (flags & Flag.noUnsignedWrap) text += ".nuw";
    for (let i = 0; i < srcs.length; i++) {
      text += `${i ? ", " : " "}${this.src(srcs[i])}${swizzleText(srcs[i].swizzle, srcs[i].def.numComponents)}`;
    }
    return text;
  }

  private constant(instr: LoadConstInstr): string {
    const { values, bitSize } = instr;
    const uses = this.constantUses.get(instr);
    const forms: string[] = [];
    const add = (spell: (bits: ConstValue) => string): number => forms.push(values.map(spell).join(", "));
    const signed = (bits: ConstValue): number | bigint => bitsToInt(bits, bitSize);
    add((bits) => hexText(bits, bitSize));
    if (bitSize > 8 && uses !== AS_INT) add((bits) => floatText(bits, bitSize));
    if (bitSize > 1 && uses !== AS_FLOAT) {
      if (values.some((bits) => signed(bits) < 0)) add((bits) => (signed(bits) < 0 ? "" : "+") + signed(bits));
      if (values.some((bits) => bits >= 10)) add(String);
    }
    this.constants.add(instr);
    return `load_const (${forms.join(values.length > 1 ? ") = (" : " = ")})`;
  }

  private arrayIndex(index: Def): string {
    if (index.kind !== "load_const") return this.value(index);
    const text = indexText(index);
    if (this.constants.find(text) !== index) this.suffix = ` (index=${this.value(index)})`;
    return text;
  }

  private deref(deref: DerefInstr): string {
    const { types, variables } = this.names;
    if (deref.op === "deref_var") {
      this.paths.set(deref, variables.of(deref.variable));
      return `&${variables.of(deref.variable)} (${deref.mode} ${types.of(deref.type)})`;
    }
    const parent = deref.srcs[0].def as DerefInstr;
    const from = this.value(parent);
    if (deref.op === "deref_cast") {
      const { stride, alignMul, alignOffset } = deref.layout;
      const cast = `(${types.whole(deref.type)} *)${from}`;
      this.paths.set(deref, `(${cast})`);
      const layout = `ptr_stride=${stride}, align_mul=${alignMul}, align_offset=${alignOffset}`;
      return `${cast} (${deref.mode} ${types.of(deref.type)})  (${layout})`;
    }
    const known = this.paths.get(parent);
    const isPointer = parent.op === "deref_cast" || known === undefined || known.length > MAX_PATH;
    let path = known === undefined || known.length > MAX_PATH ? from : known;
    let step: string;
    if (deref.op === "deref_struct") {
      const member = types.member(parent.type as StructType, deref.member);
      step = `${from}->${member}`;
      path += (isPointer ? "->" : ".") + member;
    } else {
      const index = `[${this.arrayIndex(deref.srcs[1].def)}]`;
      step = `(*${from})${index}`;
      path = (isPointer ? `(*${path})` : path) + index;
    }
    this.paths.set(deref, path);
    this.comment = `&${path}`;
    return `&${step} (${deref.mode} ${types.of(deref.type)})`;
  }

  private intrinsic(instr: IntrinsicInstr): string {
    const { op, srcs, info, indices } = instr;
    const variable = indices.io && this.names.io.get(`${info.memory} ${indices.base} ${indices.component}`);
    if (variable) this.comment = this.names.variables.of(variable);
    const name = info.opaque ? op.replace("?", "") : op;
    return `@${name}${srcs.length ? ` (${this.list(srcs)})` : ""}${this.names.indices.of(instr)}`;
  }

  private tex(tex: TexInstr): string {
    const { params, op } = tex;
    const { component, gatherOffsets, textureIndex, samplerIndex, isArray, isShadow } = params;
    const parts = tex.srcs.map((src) => `${this.src(src)} (${src.kind})`);
    if (op === "tg4" || component) parts.push(`${component} (gather_component)`);
    if (gatherOffsets) {
      const pairs = [0, 2, 4, 6].map((i) => `(${gatherOffsets[i]}, ${gatherOffsets[i + 1]})`);
      parts.push(`{ ${pairs.join(", ")} } (offsets)`);
    }
    if (textureIndex || !texSrc(tex, "texture_deref")) parts.push(`${textureIndex} (texture)`);
    if (samplerIndex || (tex.info.needsSampler && !texSrc(tex, "sampler_deref")))
      parts.push(`${samplerIndex} (sampler)`);
    for (const [key, phrase] of TEX_PHRASES) if (params[key]) parts.push(phrase);
    parts.push(params.dim);
    if (params.loweredCube) parts.push("lowered");
    if (isArray !== impliedArray(tex)) parts.push(isArray ? "array" : "non-array");
    if (isShadow === !texSrc(tex, "comparator")) parts.push(isShadow ? "shadow" : "non-shadow");
    return `(${params.destType})${op} ${parts.join(", ")}`;
  }
}
