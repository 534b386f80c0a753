// The inputs of a run. They are plain data, and the same in JSON: docs/checking.md describes them.

/** A number. JSON has no spelling for some, so text serves too: `"NaN"`, `"-Infinity"`, `"0xff"`, a 64-bit integer. */
export type NumberInput = number | bigint | boolean | string;

/** How the numbers of a buffer are laid out as bytes: little-endian, with no padding. */
export type ElementName = "u8" | "i8" | "u16" | "i16" | "f16" | "u32" | "i32" | "f32" | "u64" | "i64" | "f64";

/** Numbers of one type, such as `{ u32: [1, 2] }`. `null` leaves an element to the seed. */
export type BufferPart = { readonly [Name in ElementName]?: ArrayLike<NumberInput | null> } & {
  /** The bytes that the part takes, if more than its numbers do. The rest is seeded. */
  readonly size?: number;
};

/** The first bytes of a buffer: one part, several end to end, or raw. The rest of its declared size is seeded. */
export type BufferInput = BufferPart | readonly BufferPart[] | Uint8Array;

/** A fragment input that is `value + dx·x + dy·y`, where x and y are those of the fragment coordinate. */
export interface PlaneInput {
  readonly value: readonly NumberInput[];
  readonly dx?: readonly NumberInput[];
  readonly dy?: readonly NumberInput[];
}

/** The components at one location: the same everywhere, for each vertex in turn, or as a plane. `null` is seeded. */
export type VaryingInput =
  NumberInput | readonly (NumberInput | null)[] | readonly (readonly (NumberInput | null)[])[] | PlaneInput;

/** A texture, a storage image or an input attachment. */
export interface TextureInput {
  /** Width, height and depth; those left out are 1. */
  readonly size: readonly number[];
  /** Six for each cube. By default, as many as the texels fill. */
  readonly layers?: number;
  readonly samples?: number;
  /** RGBA for each texel of each level: samples first, then x, y, and slices or layers. Without it, texels are seeded. */
  readonly levels?: readonly ArrayLike<NumberInput | null>[];
}

/** A seeded texture in which some channels have one value in every texel. `null` leaves a channel to the seed. */
export interface FilledTextureInput {
  readonly fill: readonly (NumberInput | null)[];
}

export type Filter = "nearest" | "linear";
export type AddressMode = "repeat" | "mirror" | "clamp" | "border";
export type CompareOp =
  "never" | "less" | "equal" | "less_equal" | "greater" | "not_equal" | "greater_equal" | "always";

/** The defaults are `linear`, `linear`, `repeat` and `less_equal`. The border is transparent black. */
export interface SamplerInput {
  readonly filter?: Filter;
  readonly mipFilter?: Filter;
  readonly address?: AddressMode;
  readonly compare?: CompareOp;
}

/** What a shader runs on. Whatever is left out comes from the seed. */
export interface Inputs {
  /** 0 by default. */
  readonly seed?: number;
  /** 4, 8, 16, 32 (the default) or 64. */
  readonly subgroupSize?: number;
  /** Runs lanes, subgroups, workgroups and the sides of an `if` in the opposite order. */
  readonly reverse?: boolean;
  /** Leaves a shift by the bit size or more undefined, as SPIR-V and GLSL do. The IR takes the count modulo that size. */
  readonly strictShifts?: boolean;
  /** The dispatch of a compute, task or mesh shader. */
  readonly workgroups?: readonly number[];
  /** The id of the first of those workgroups, as if those before it had been dispatched too and then skipped. */
  readonly firstWorkgroup?: readonly number[];
  /** The vertices to shade; for a geometry shader, the primitives; for tessellation control, the patch's input vertices. */
  readonly vertices?: number;
  /** The width and height in pixels of one front-facing primitive for a fragment shader. */
  readonly size?: readonly number[];
  /** The x and y in the framebuffer of the first pixel. Both are even, since quads are aligned. */
  readonly origin?: readonly number[];
  /** Whether each pixel of `size` is covered, row by row. The others run as helpers. */
  readonly coverage?: readonly boolean[];
  /** By `"set.binding"`, `"set.binding[element]"`, a device address such as `"0x100000000"`, `"payload"` or `"shader record"`. */
  readonly buffers?: Readonly<Record<string, BufferInput>>;
  readonly pushConstants?: BufferInput;
  /** Specialisation constants, by id or by name. */
  readonly spec?: Readonly<Record<string, NumberInput>>;
  /** By location (`"0"`, `"patch0"`) or built-in slot (`"POS"`). */
  readonly inputs?: Readonly<Record<string, VaryingInput>>;
  /** System values, by Mesa's name without `SYSTEM_VALUE_`. A `null` component keeps its default. */
  readonly systemValues?: Readonly<Record<string, NumberInput | readonly (NumberInput | null)[]>>;
  /** The components of what the interpreter would seed for a ray, by its source, such as `trace_ray`. `null` is seeded. */
  readonly rays?: Readonly<Record<string, readonly (NumberInput | null)[]>>;
  /** Keyed like buffers. */
  readonly textures?: Readonly<Record<string, TextureInput | FilledTextureInput>>;
  /** Keyed like buffers. A combined image and sampler has one key for both. */
  readonly samplers?: Readonly<Record<string, SamplerInput>>;
}
