// WGSL's types and constant values as the IR's.
import {
  Access,
  arrayType,
  type Constant,
  type ConstValue,
  floatToBits,
  type ImageDim,
  imageType,
  matrixType,
  type NumericType,
  type ScalarType,
  type SpecConstant,
  type StructMember,
  samplerType,
  scalarType,
  type Type,
  uncheckedStruct,
  vectorType,
} from "@nir/core";
import type * as tree from "@nir/wgsl-source";
import { imageFormat } from "../formats.js";

export const ZERO: Constant = { kind: "zero" };

const DIMENSIONS: Readonly<Record<string, ImageDim>> = { "1d": "1D", "2d": "2D", "3d": "3D", cube: "Cube" };

function scalarOf({ name }: tree.Type): ScalarType {
  if (name === "bool") return scalarType("bool");
  return name === "f16"
    ? scalarType("float", 16)
    : scalarType(name === "u32" ? "uint" : name.endsWith("i32") || name.endsWith("int") ? "int" : "float");
}

function textureOf({ texture, element }: tree.Type): Type {
  const { dimension, arrayed, multisampled, format, class: kind } = texture!;
  const dim = kind === "external" ? "External" : multisampled ? "2D-MSAA" : DIMENSIONS[dimension];
  const texel = element.kind === "scalar" ? scalarOf(element) : undefined;
  if (format) return imageType("storage", dim, { arrayed, element: texel, format: imageFormat(format) });
  return imageType("texture", dim, { arrayed, element: texel, shadow: kind === "depth" });
}

/** The IR marks the member or the variable that holds atomics, where WGSL marks their type. */
export function atomicAccess(type: tree.Type): number {
  return type.kind === "array" ? atomicAccess(type.element) : type.kind === "atomic" ? Access.atomic : 0;
}

/** The bits of each component of a scalar, a vector or a matrix. */
export function bitsOf(value: tree.Value, { base, bitSize }: NumericType): ConstValue[] {
  const components = typeof value === "object" ? (value as number[][]).flat() : [value];
  return components.map((it) => (base === "float" ? floatToBits(Number(it), bitSize) : Number(it) >>> 0));
}

/** The types and constants of one module. */
export class Types {
  private readonly plain = new Map<tree.Type, Type>();
  private readonly laidOut = new Map<tree.Type, Type>();
  /** Large values share their parts, so each is converted once. */
  private readonly constants = new Map<tree.Value, readonly [Type, Constant]>();

  /** `lengthOf` gives the length of an array that an override sizes. */
  constructor(private readonly lengthOf: (count: tree.Expression) => SpecConstant) {}

  /** The type of a value or of a variable. In a buffer it `hasLayout`. */
  of(type: tree.Type, hasLayout = false): Type {
    const known = hasLayout ? this.laidOut : this.plain;
    let made = known.get(type);
    if (!made) {
      made = this.make(type, hasLayout);
      known.set(type, made);
    }
    return made;
  }

  numeric(type: tree.Type): NumericType {
    return this.of(type) as NumericType;
  }

  private member(
    { name, type, offset }: Pick<tree.Member, "name" | "type" | "offset">,
    hasLayout: boolean,
  ): StructMember {
    const access = atomicAccess(type);
    return {
      name,
      type: this.of(type, hasLayout),
      offset: hasLayout ? offset : undefined,
      qualifiers: access ? { access } : undefined,
    };
  }

  private make(type: tree.Type, hasLayout: boolean): Type {
    const { element, count, countExpression } = type;
    const stride = hasLayout ? type.stride : 0;
    switch (type.kind) {
      case "vector": {
        const { base, bitSize } = scalarOf(element);
        return vectorType(base, bitSize, count);
      }
      case "matrix":
        return matrixType(count, element.count, scalarOf(type.scalar).bitSize, stride);
      case "array":
        return arrayType(this.of(element, hasLayout), countExpression ? this.lengthOf(countExpression) : count, stride);
      case "struct":
        return uncheckedStruct(
          type.name.replace(/^__|<.*/g, ""),
          type.members.map((it) => this.member(it, hasLayout)),
        );
      case "atomic":
        return element.kind === "vector" ? scalarType("uint", 64) : scalarOf(element);
      case "texture":
        return textureOf(type);
      case "sampler":
        return samplerType(type.name === "sampler_comparison");
      default:
        return scalarOf(type);
    }
  }

  /** The block that a buffer is. What is no struct becomes the one member of a block with no name. */
  block(type: tree.Type, name: string): Type {
    const inner = this.of(type, true);
    return inner.kind === "struct"
      ? uncheckedStruct(inner.name, inner.members, true)
      : uncheckedStruct("", [this.member({ name, type, offset: 0 }, true)], true);
  }

  constant(value: tree.Value, type: Type): Constant {
    if (type.kind !== "array" && type.kind !== "struct")
      return { kind: "literal", type: type as NumericType, values: bitsOf(value, type as NumericType) };
    const known = this.constants.get(value);
    if (known?.[0] === type) return known[1];
    const elements = (value as tree.Value[]).map((part, i) =>
      this.constant(part, type.kind === "array" ? type.element : type.members[i].type),
    );
    const isZero = elements.every((it) => it === ZERO || (it.kind === "literal" && it.values.every((bits) => !bits)));
    const constant: Constant = isZero ? ZERO : { kind: "composite", elements };
    this.constants.set(value, [type, constant]);
    return constant;
  }
}
