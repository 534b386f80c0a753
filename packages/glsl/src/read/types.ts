// GLSL's types as the IR's.
import {
  Access,
  arrayType,
  type ImageFormat,
  type Type as IrType,
  imageType,
  matrixType,
  type NumericType,
  pointerType,
  type Qualifiers,
  type ScalarType,
  type SpecConstant,
  type StructMember,
  samplerType,
  uncheckedStruct,
  vectorType,
} from "@nir/core";
import type { Expression, Variable } from "../check/tree.js";
import { MEMORY, Qualifier } from "../language/keywords.js";
import { layOut, type Packing } from "../language/layout.js";
import type { Type } from "../language/types.js";

const numericTypes = /* @__PURE__ */ new Map<Type, NumericType>();

/** A scalar, a vector or a matrix. */
export function numericType(type: Type): NumericType {
  let made = numericTypes.get(type);
  if (!made) {
    const { kind, base, bitSize, length, element } = type;
    made = kind === "matrix" ? matrixType(length, element.length, bitSize) : vectorType(base!, bitSize, length);
    numericTypes.set(type, made);
  }
  return made;
}

/** Mesa's name of a format, such as `r8g8b8a8_unorm` for `rgba8`. */
function imageFormat(format: string | undefined): ImageFormat {
  if (!format) return "none";
  if (format.startsWith("r11f")) return "r11g11b10_float";
  const [, channels, bits, alpha = "", suffix] = /^([a-z]+)(\d+)(?:_(a2))?_?(.*)/.exec(format)!;
  const kind = { "": "unorm", f: "float", i: "sint", ui: "uint" }[suffix] ?? suffix;
  return `${channels.replace(/./g, (channel) => channel + bits)}${alpha}_${kind}` as ImageFormat;
}

export function isRelaxed(flags: number): boolean {
  return (flags & (Qualifier.lowp | Qualifier.mediump)) !== 0;
}

/** The bits of `Access` for memory qualifiers. Coherence in any scope is taken as coherence for the device. */
export function accessBits(flags: number): number {
  if (!(flags & MEMORY)) return 0;
  const { readonly, writeonly, restrict, volatile } = Qualifier;
  return (
    (flags & readonly && Access.readonly) |
    (flags & writeonly && Access.writeonly) |
    (flags & restrict && Access.restrict) |
    (flags & volatile && Access.volatile) |
    (flags & MEMORY & ~(readonly | writeonly | restrict) && Access.coherent)
  );
}

/** The precision and the memory qualifiers of a member, if it has any. */
function memberQualifiers({ flags }: Variable): Partial<Qualifiers> | undefined {
  const access = accessBits(flags);
  if (!isRelaxed(flags)) return access ? { access } : undefined;
  return access ? { precision: "mediump", access } : { precision: "mediump" };
}

/** Makes each type of one shader once. */
export class Types {
  private readonly known = new Map<Type, Map<string, IrType>>();

  constructor(private readonly specialised: (length: Expression) => SpecConstant) {}

  private once(type: Type, key: string, make: () => IrType): IrType {
    const forms = this.known.get(type) ?? new Map<string, IrType>();
    if (!forms.has(key)) this.known.set(type, forms.set(key, make()));
    return forms.get(key)!;
  }

  /** The arrays that a type has on the outside, around another element. */
  around(type: Type, element: IrType): IrType {
    return type.kind === "array" ? arrayType(this.around(type.element, element), this.lengthOf(type)) : element;
  }

  private lengthOf({ length, specLength }: Type): number | SpecConstant {
    return specLength ? this.specialised(specLength) : length;
  }

  /** A type with no layout. `format` is that of a storage image. */
  plain(type: Type, format = ""): IrType {
    if (type.base) return numericType(type);
    return this.once(type, format, () => {
      const { kind, element, opaque } = type;
      if (kind === "array") return arrayType(this.plain(element, format), this.lengthOf(type));
      if (kind === "reference") return pointerType(() => this.block(element));
      if (!opaque) {
        const members = type.members.map(
          (member): StructMember => ({
            name: member.name,
            type: this.plain(member.type),
            qualifiers: memberQualifiers(member),
          }),
        );
        return uncheckedStruct(type.name, members);
      }
      if (opaque.usage === "sampler") return samplerType();
      const texel = numericType(element) as ScalarType;
      return imageType(opaque.usage, opaque.dim, { ...opaque, element: texel, format: imageFormat(format) });
    });
  }

  /** A block in memory. */
  block(type: Type): IrType {
    return this.inMemory(type, type.packing!, false);
  }

  /** A type with its offsets and strides. A boolean is a `uint` there. */
  private inMemory(type: Type, packing: Packing, rowMajor: boolean): IrType {
    const { kind, element, length } = type;
    if (type.base === "bool") return vectorType("uint", 32, length);
    if (kind === "scalar" || kind === "vector" || kind === "reference") return this.plain(type);
    return this.once(type, packing + rowMajor, () => {
      const { stride, offsets } = layOut(type, packing, rowMajor);
      if (kind === "matrix") return matrixType(length, element.length, type.bitSize, stride, rowMajor);
      if (kind === "array") return arrayType(this.inMemory(element, packing, rowMajor), this.lengthOf(type), stride);
      const members = type.members.map((member, i): StructMember => {
        const { matrix } = member.layout;
        const placed = this.inMemory(member.type, packing, matrix ? matrix === "row_major" : rowMajor);
        return { name: member.name, type: placed, offset: offsets[i], qualifiers: memberQualifiers(member) };
      });
      return uncheckedStruct(type.name, members, type.isBlock);
    });
  }
}
