// Measures the types of buffers, and describes them for a reflection.
import { arrayLength, isNumericType, type NumericType, type StructType, type Type } from "@nir/core";
import { arrayLayout, type DataLayout, type Member, StructTable } from "@nir/source";

export function roundUp(size: number, alignment: number): number {
  return Math.ceil(size / alignment) * alignment;
}

/** Makes a measure of structs that is taken once for each, since one can be in another exponentially often. */
export function oncePerStruct(measure: (type: StructType) => number): (type: StructType) => number {
  const known = new WeakMap<StructType, number>();
  return (type) => known.get(type) ?? known.set(type, measure(type)).get(type)!;
}

const structAlignment = /* @__PURE__ */ oncePerStruct(({ members }) =>
  members.reduce((most, it) => Math.max(most, alignOf(it.type)), 1),
);

/** The alignment that WGSL and std430 give a type. */
export function alignOf(type: Type): number {
  if (type.kind === "scalar") return Math.max(type.bitSize >> 3, 1);
  if (type.kind === "vector") return alignOf(type.element) * (type.length === 2 ? 2 : 4);
  if (type.kind === "struct") return structAlignment(type);
  return type.kind === "array" || type.kind === "matrix" ? alignOf(type.element) : 8;
}

/** WGSL's spelling, which extends to the sizes that WGSL lacks: `vec3f`, `vec3<f64>`, `u8`. */
export function numericTypeName(type: NumericType): string {
  const { base, bitSize } = type;
  const scalar = base === "bool" ? base : base[0] + bitSize;
  if (type.kind === "scalar") return scalar;
  const suffix = bitSize === 32 ? base[0] : scalar === "f16" ? "h" : `<${scalar}>`;
  return (type.kind === "matrix" ? `mat${type.length}x${type.element.length}` : `vec${type.length}`) + suffix;
}

/** Describes types that have explicit layouts, and collects the structs among them. */
export class Layouts {
  readonly table: StructTable = new StructTable();
  private readonly known = new Map<StructType, DataLayout>();

  /** A block with no name and one member that has one stands for a buffer that WGSL declares without a struct. */
  ofBuffer(type: Type): DataLayout {
    const only = type.kind === "struct" && !type.name && type.members.length === 1 ? type.members[0] : undefined;
    return this.of(only?.name && !only.offset ? only.type : type);
  }

  /** The padding at the end of a struct is cut to its `room`, since a scalar layout may put something there. */
  private of(type: Type, room = Infinity): DataLayout {
    if (type.kind === "array") return arrayLayout(this.of(type.element, type.stride), arrayLength(type), type.stride);
    if (type.kind === "struct") {
      const layout = this.known.get(type) ?? this.struct(type);
      this.known.set(type, layout);
      return { ...layout, size: Math.min(layout.size, room) };
    }
    if (!isNumericType(type)) return { type: "u64", size: 8 };
    const name = numericTypeName(type);
    if (type.kind !== "matrix") return { type: name, size: type.components * (type.bitSize >> 3 || 4) };
    const { stride, rowMajor } = type;
    return {
      type: name,
      size: stride * (rowMajor ? type.element : type).length,
      stride,
      ...(rowMajor && { rowMajor }),
    };
  }

  private struct(type: StructType): DataLayout {
    let end = 0;
    const members = type.members.map(({ name, type: inner, offset = 0 }, i): Member => {
      const next = type.members[i + 1]?.offset ?? 0;
      const layout = this.of(inner, next > offset ? next - offset : Infinity);
      end = Math.max(end, offset + layout.size);
      return { name: name || `member${i}`, offset, ...layout };
    });
    return this.table.add(type.name, roundUp(end, alignOf(type)), members);
  }
}
