import type { SpecConstant } from "../../ir/constant.js";
import { DIM_NAMES } from "../../ir/spelling.js";
import type { ImageType, NumericType, StructMember, StructType, Type } from "../../types/types.js";
import { Namer, nameText } from "./names.js";

/** A struct's name is quoted if it could be read as another type, a format or a qualifier. */
const PLAIN_STRUCT =
  /^(?![a-z]?\d*(?:vec\d|mat\d|sampler|texture|image|subpass)|(?:bool|double|float|u?int)(?:\d|$)|[rab]\d|INTERP_MODE|(?:none|highp|mediump|lowp|coherent|volatile|restrict|readonly|writeonly|reorderable|aliased|atomic)$)[\p{L}_][\p{L}\p{N}_]*$/u;

function prefix({ base, bitSize }: NumericType): string {
  if (base === "float" && bitSize !== 16) return bitSize === 64 ? "d" : "";
  return base[0] + (bitSize === 32 || bitSize === 1 ? "" : bitSize);
}

function numericText(type: NumericType): string {
  const { base, bitSize } = type;
  if (type.kind === "vector") return `${prefix(type)}vec${type.length}`;
  if (type.kind === "scalar") {
    if (bitSize === 32 || bitSize === 1) return base;
    return base === "float" && bitSize === 64 ? "double" : `${base}${bitSize}_t`;
  }
  const { length, element, stride, rowMajor } = type;
  const layout = stride || rowMajor ? `x${stride}a0B${rowMajor ? "RM" : ""}` : "";
  return `${prefix(type)}mat${length}${length === element.length ? "" : `x${element.length}`}${layout}`;
}

function imageText({ usage, dim, arrayed, shadow, element, format }: ImageType, withFormat: boolean): string {
  const stem = (usage === "storage" ? "image" : usage === "texture" ? usage : "sampler") + DIM_NAMES[dim];
  const extras: string[] = [];
  if (shadow === "unknown") extras.push("shadow=unknown");
  if (withFormat && format !== "none") extras.push(`format=${nameText(format)}`);
  const name = prefix(element) + stem.replace("imageSubpass", "subpassInput");
  return `${name}${arrayed ? "Array" : ""}${shadow === true ? "Shadow" : ""}${extras.length ? `<${extras}>` : ""}`;
}

/** Spells types, and gathers the structs that they name. */
export class TypeNames {
  /** In the order of their first mention. */
  readonly structs: StructType[] = [];
  private readonly specNames = new Namer<SpecConstant>();
  private readonly structNames = new Namer<StructType>(PLAIN_STRUCT);
  private readonly members = new Map<StructType, string[]>();
  private readonly known = new Map<Type, string>();

  spec(constant: SpecConstant): string {
    return `$${this.specNames.of(constant)}`;
  }

  length(length: number | SpecConstant): string {
    return typeof length === "number" ? `${length}` : this.spec(length);
  }

  member(struct: StructType, index: number): string {
    let names = this.members.get(struct);
    if (!names) {
      const namer = new Namer<StructMember>();
      names = struct.members.map((member) => namer.of({ ...member }));
      this.members.set(struct, names);
    }
    return names[index];
  }

  /** A type as Mesa has it, without the strides of arrays or the format of an image. */
  of(type: Type): string {
    let text = this.known.get(type);
    if (text === undefined) {
      text = this.whole(type, false, false);
      this.known.set(type, text);
    }
    return text;
  }

  whole(type: Type, withFormat = true, withStrides = true): string {
    let lengths = "";
    let inner = type;
    for (; inner.kind === "array"; inner = inner.element) {
      const length = inner.length ? this.length(inner.length) : "";
      lengths += `[${length}${withStrides && inner.stride ? `${length && ","}stride=${inner.stride}` : ""}]`;
    }
    switch (inner.kind) {
      case "struct":
        if (!this.structNames.has(inner)) this.structs.push(inner);
        return this.structNames.of(inner) + lengths;
      case "image":
        return imageText(inner, withFormat) + lengths;
      case "sampler":
        return `sampler${inner.shadow ? "Shadow" : ""}${lengths}`;
      case "opaque":
        return inner.spell(this) + lengths;
      case "pointer":
        return `ptr<${this.whole(inner.pointee)}${inner.stride ? `,stride=${inner.stride}` : ""}>${lengths}`;
      default:
        return numericText(inner) + lengths;
    }
  }
}
