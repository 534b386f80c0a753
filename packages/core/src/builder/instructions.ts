import type { BitSize } from "../alu/index.js";
import { usageError } from "../errors.js";
import type { IntrinsicInfo } from "../intrinsics/declare.js";
import type { Indices } from "../intrinsics/indices.js";
import type { OptionalIntrinsics } from "../intrinsics/optional.js";
import { declaredIntrinsic, defaultIndices, type IndexNamesOf, type IntrinsicOp } from "../intrinsics/table.js";
import { appended, equalData, newArray } from "../ir/data.js";
import { childType } from "../ir/deref.js";
import {
  type CallInstr,
  type CastLayout,
  type Def,
  type DerefArrayInstr,
  type DerefCastInstr,
  type DerefInstr,
  type DerefStructInstr,
  type DerefVarInstr,
  Flag,
  type IntrinsicInstr,
  type TexInstr,
} from "../ir/instr.js";
import type { ShaderFunction } from "../ir/shader.js";
import { InstrNode, NO_SRCS, plainSrc } from "../ir/storage.js";
import type { Variable, VariableMode } from "../ir/variable.js";
import {
  DEFAULT_TEX_PARAMS,
  findTexInfo,
  type TexOp,
  type TexParams,
  type TexSrcKind,
  texResultBits,
  texResultComponents,
  texSrcRole,
} from "../tex/table.js";
import { valueShape } from "../types/query.js";
import type { Type } from "../types/types.js";
import { type Reading, srcReading, typeReading } from "./numbers.js";
import type { IntrinsicOperands, Made } from "./signatures.js";
import { type Operand, ValueBuilder } from "./values.js";

/** The shape of a result where the table and the sources leave it open. The default is one component of 32 bits. */
export interface ResultShape {
  readonly numComponents?: number;
  readonly bitSize?: BitSize;
}

/** An intrinsic's indices, each with a default, and the shape of its result. */
export type IntrinsicOptions<Op extends IntrinsicOp> = Partial<Pick<Indices, IndexNamesOf<Op>>> & ResultShape;

const NO_LAYOUT: CastLayout = { stride: 0, alignMul: 0, alignOffset: 0 };
const INTEGER: Reading = { base: "int" };
const FLOAT: Reading = { base: "float", bitSize: 32 };
const VALUE_FLAGS = Flag.relaxedPrecision | Flag.nonUniform;

/** Neighbouring texture instructions mostly have the same parameters, which never change, and so are shared. */
let lastTexParams: TexParams = DEFAULT_TEX_PARAMS;

/** Defaults are shared unless an option differs from them. */
function chooseIndices(info: IntrinsicInfo, defaults: object, options: object): object {
  let indices = defaults as Record<string, unknown>;
  for (const name in options) {
    const value = (options as Record<string, unknown>)[name];
    if (value === undefined || value === indices[name] || name === "numComponents" || name === "bitSize") continue;
    if (!(name in defaults)) throw usageError(`${info.name} has no index "${name}"`);
    // Unlike a spread, this gives the copy the shape that the defaults have.
    if (indices === defaults) indices = Object.assign({}, indices);
    indices[name] = value;
  }
  return indices;
}

function shapeLike(node: InstrNode, like: Def, pointee: boolean): void {
  const shape = pointee && like.kind === "deref" ? valueShape(like.type) : like;
  if (!shape) throw usageError(`${node.op} cannot read a whole ${(like as DerefInstr).type.kind}`);
  node.numComponents = shape.numComponents;
  node.bitSize = shape.bitSize;
}

/** The part of `Builder` that makes derefs, intrinsics, texture instructions and calls. */
export class InstrBuilder extends ValueBuilder {
  /** @internal */
  private deref(op: DerefInstr["op"], like: Def | undefined, type: Type, mode: VariableMode, data: unknown): InstrNode {
    const node = new InstrNode("deref", op, undefined, like?.numComponents ?? 1, like?.bitSize ?? 32, data);
    node.type = type;
    node.mode = mode;
    node.flags = this.flags & Flag.nonUniform;
    if (like) {
      node.srcs = newArray(op === "deref_struct" || op === "deref_cast" ? 1 : 2);
      node.srcs[0] = plainSrc(node, like);
    }
    return node;
  }

  derefVar(variable: Variable): DerefVarInstr {
    return this.place(this.deref("deref_var", undefined, variable.type, variable.mode, variable));
  }

  /** An element of an array, a column of a matrix or a component of a vector. */
  derefArray(parent: DerefInstr, index: Operand): DerefArrayInstr {
    const node = this.deref("deref_array", parent, childType(parent.type), parent.mode, undefined);
    node.srcs[1] = plainSrc(node, this.source(index, node.op, INTEGER));
    return this.place(node);
  }

  /** `parent` moved on by `index` strides. */
  derefPtrAsArray(parent: DerefInstr, index: Operand): DerefArrayInstr {
    const node = this.deref("deref_ptr_as_array", parent, parent.type, parent.mode, undefined);
    node.srcs[1] = plainSrc(node, this.source(index, node.op, INTEGER));
    return this.place(node);
  }

  derefStruct(parent: DerefInstr, member: number): DerefStructInstr {
    const node = this.deref("deref_struct", parent, childType(parent.type, member), parent.mode, member);
    return this.place(node);
  }

  /** Takes a parameter, a descriptor, an address or a token as a pointer to `type`. */
  derefCast(pointer: Def, mode: VariableMode, type: Type, layout?: Partial<CastLayout>): DerefCastInstr {
    const node = this.deref("deref_cast", pointer, type, mode, layout ? { ...NO_LAYOUT, ...layout } : NO_LAYOUT);
    // What a token points to has the shape of any other deref, so that one can take its place.
    if (node.numComponents > 4) node.numComponents = 1;
    return this.place(node);
  }

  /** The step that `step` takes from its own parent, taken from `parent`. */
  derefLike(parent: DerefInstr, step: DerefInstr): DerefInstr {
    if (step.op === "deref_struct") return this.derefStruct(parent, step.member);
    if (step.op === "deref_array") return this.derefArray(parent, step.srcs[1].def);
    if (step.op === "deref_cast") return this.derefCast(parent, step.mode, step.type, step.layout);
    return step.op === "deref_var" ? parent : this.derefPtrAsArray(parent, step.srcs[1].def);
  }

  /**
   * An intrinsic, by name or by what `registerIntrinsic`, `intrinsicInfo` or an optional set gave. One of an optional set
   * cannot be given by name. The other built-in ones also have methods of their own.
   */
  intrinsic<Op extends IntrinsicOp, const Srcs extends readonly Operand[] = Operand[]>(
    op: (Op & ([Op] extends [keyof OptionalIntrinsics] ? never : unknown)) | IntrinsicInfo<Op>,
    // Matching sources against those of every intrinsic would be too much for the type checker.
    srcs: Srcs & (IntrinsicOp extends Op ? unknown : Readonly<IntrinsicOperands<Op, Srcs[0], Srcs[1]>>),
    options?: IntrinsicOptions<Op>,
  ): Made<Op>;
  intrinsic(info: IntrinsicInfo, srcs: readonly Operand[], options?: Partial<Indices> & ResultShape): IntrinsicInstr;
  intrinsic(
    op: IntrinsicOp | IntrinsicInfo,
    srcs: readonly Operand[],
    options?: Partial<Indices> & ResultShape,
  ): IntrinsicInstr {
    const info = typeof op === "string" ? declaredIntrinsic(op) : op;
    const { result } = info;
    const { length } = srcs;
    if (info.variadic ? length < info.srcs.length : length !== info.srcs.length) {
      throw usageError(`${info.name} takes ${info.srcs.length} sources, not ${length}`);
    }
    if (options?.io) this.shader.requireSlot?.(options.io.location, this.shader);
    const node = new InstrNode("intrinsic", info.name, info, 0, 32, undefined);
    node.srcs = length ? newArray(length) : NO_SRCS;
    for (let i = 0; i < length; i++) {
      const src = srcs[i];
      const def =
        typeof src === "object" ? this.value(src) : this.source(src, info.name, srcReading(info, i, srcs, options));
      node.srcs[i] = plainSrc(node, def);
    }
    if (result) {
      node.flags = this.flags & VALUE_FLAGS;
      node.numComponents = result.components ?? 1;
      node.bitSize = result.bitSize ?? 32;
      if (result.like !== undefined) shapeLike(node, node.srcs[result.like].def, info.srcs[result.like].deref === true);
      node.numComponents = options?.numComponents ?? node.numComponents;
      node.bitSize = options?.bitSize ?? node.bitSize;
    }
    const defaults = defaultIndices(info, info.storedSrc < 0 ? 0 : node.srcs[info.storedSrc].def.numComponents);
    node.data = options ? chooseIndices(info, defaults, options) : defaults;
    return this.place(node);
  }

  /** Loads a whole variable of a scalar, vector or matrix type. */
  loadVar(variable: Variable): IntrinsicInstr<"load_deref"> {
    return this.intrinsic("load_deref", [this.derefVar(variable)]);
  }

  storeVar(variable: Variable, value: Operand, writeMask?: number): Made<"store_deref"> {
    const def = typeof value === "object" ? value : this.source(value, "store_deref", typeReading(variable.type));
    return this.intrinsic(
      "store_deref",
      [this.derefVar(variable), def],
      writeMask === undefined ? undefined : { writeMask },
    );
  }

  /**
   * A texture instruction, whose sources keep the order given. `dim`, `isArray` and `destType` default to what
   * `texture_deref` points to, and `isShadow` to whether there is a `comparator`.
   */
  tex(
    op: TexOp,
    srcs: { readonly [Kind in TexSrcKind]?: Operand },
    params?: Partial<TexParams> & Pick<ResultShape, "numComponents">,
  ): TexInstr {
    const info = findTexInfo(op);
    if (!info) throw usageError(`there is no texture operation "${op}"`);
    const all = { ...DEFAULT_TEX_PARAMS };
    const image = (srcs.texture_deref as DerefInstr | undefined)?.type;
    if (image?.kind === "image") {
      all.dim = image.dim;
      all.isArray = image.arrayed;
      if (!info.query) all.destType = `${image.element.base}${image.element.bitSize}`;
    }
    if (!info.coord) all.destType = "int32";
    all.isShadow = srcs.comparator !== undefined;
    for (const name in params) {
      const value = params[name as keyof TexParams];
      if (value === undefined || name === "numComponents") continue;
      if (!(name in all)) throw usageError(`there is no texture parameter "${name}"`);
      (all as Record<string, unknown>)[name] = value;
    }
    if (!equalData(all, lastTexParams)) lastTexParams = all;
    const bitSize = texResultBits(all);
    const node = new InstrNode(
      "tex",
      op,
      info,
      params?.numComponents ?? texResultComponents(op, all),
      bitSize,
      lastTexParams,
    );
    node.flags = this.flags & VALUE_FLAGS;
    for (const kind of Object.keys(srcs) as TexSrcKind[]) {
      const operand = srcs[kind];
      if (!texSrcRole(kind)) throw usageError(`there is no texture source "${kind}"`);
      if (operand === undefined) continue;
      const role = texSrcRole(kind);
      const isFloat = info.coord === "float" && kind !== "offset" && role !== "descriptor";
      const reading = role === "opaque" ? undefined : isFloat ? FLOAT : INTEGER;
      node.srcs = appended(node.srcs, plainSrc(node, this.source(operand, op, reading), kind));
    }
    return this.place(node);
  }

  call(callee: ShaderFunction, args: readonly Operand[] = []): CallInstr {
    const node = new InstrNode("call", "call", undefined, 0, 32, callee);
    node.srcs = args.map((arg, i) => {
      if (typeof arg === "object") return plainSrc(node, this.value(arg));
      const { type, mode, bitSize, numComponents: components } = callee.params[i] ?? {};
      return plainSrc(node, this.source(arg, "call", type && !mode ? typeReading(type) : { bitSize, components }));
    });
    return this.place(node);
  }
}
