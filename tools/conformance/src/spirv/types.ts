/** Decorations by name, with their literal operands. */
export type Decorations = ReadonlyMap<string, readonly number[]>;

/** A number in memory. The normalised kinds occur only in texels. */
export interface Scalar {
  readonly kind: "bool" | "int" | "uint" | "float" | "unorm" | "snorm";
  readonly bits: number;
}

export interface Member {
  readonly name: string;
  readonly type: Type;
  readonly decorations: Decorations;
}

export interface ImageType {
  readonly kind: "image";
  readonly texel: Scalar;
  readonly dim: string;
  readonly depth: number;
  readonly arrayed: boolean;
  readonly multisampled: boolean;
  readonly storage: boolean;
  readonly format: string;
  /** It is the image of an `OpTypeSampledImage`. */
  readonly combined: boolean;
}

export interface ArrayType {
  readonly kind: "array";
  readonly element: Type;
  /** 0 for a runtime array. */
  readonly length: number;
  /** The specialisation constants that the length depends on. */
  readonly specIds: readonly number[];
  readonly stride: number | undefined;
}

export type Type =
  | Scalar
  | ImageType
  | ArrayType
  | { readonly kind: "vector"; readonly element: Scalar; readonly length: number }
  | { readonly kind: "matrix"; readonly element: Scalar; readonly columns: number; readonly rows: number }
  | { readonly kind: "struct"; readonly name: string; readonly members: Member[]; readonly decorations: Decorations }
  | { readonly kind: "pointer"; readonly storage: string; readonly pointee: () => Type }
  | { readonly kind: "sampler" | "other" };

/** A type with its outer arrays removed. */
export function withoutArrays(type: Type): Type {
  return type.kind === "array" ? withoutArrays(type.element) : type;
}
