import {
  type Access,
  BOOL,
  F16,
  F32,
  I32,
  matrixOf,
  newType,
  type Texture,
  type Type,
  U32,
  vectorOf,
} from "./types.js";

/** A predeclared name that is not a function. */
export interface Predeclared {
  readonly kind: "type" | "generator" | "address space" | "access mode" | "texel format";
  /** The type itself, or the channel type of a texel format. */
  readonly type: Type | undefined;
  /** What a generator makes. */
  readonly makes: Type["kind"] | undefined;
  /** Of the vectors or matrices that a generator makes. A vector has one column. */
  readonly columns: number;
  readonly rows: number;
  /** The extension that it needs. */
  readonly needs: string | undefined;
}

const CORE_FORMATS =
  "rgba8unorm rgba8snorm rgba8uint rgba8sint rgba16uint rgba16sint rgba16float r32uint r32sint r32float rg32uint " +
  "rg32sint rg32float rgba32uint rgba32sint rgba32float bgra8unorm";
const TIER_1_FORMATS =
  "rgba16unorm rgba16snorm rg8unorm rg8snorm rg8uint rg8sint rg16unorm rg16snorm rg16uint rg16sint rg16float r8unorm " +
  "r8snorm r8uint r8sint r16unorm r16snorm r16uint r16sint r16float rgb10a2unorm rgb10a2uint rg11b10ufloat";

const textures = /* @__PURE__ */ new Map<string, Type>();

export function textureShape(generator: string, format?: string): Texture {
  return {
    generator,
    dimension: (/[123]d|cube/.exec(generator)?.[0] ?? "2d") as Texture["dimension"],
    arrayed: generator.endsWith("array"),
    multisampled: generator.includes("multisampled"),
    class: (/depth|storage|external/.exec(generator)?.[0] ?? "sampled") as Texture["class"],
    format,
  };
}

/** `texel` is the type of a channel. Only a storage texture has a format and an access mode. */
export function textureOf(generator: string, texel: Type, format?: string, access?: Access): Type {
  const templated = format ? `${generator}<${format}, ${access}>` : `${generator}<${texel.name}>`;
  let type = textures.get(templated);
  if (type) return type;
  const texture = textureShape(generator, format);
  type = newType("texture", format || texture.class === "sampled" ? templated : generator, 0, texel);
  type.texture = texture;
  type.access = access;
  textures.set(templated, type);
  return type;
}

function listPredeclared(): Map<string, Predeclared> {
  const names = new Map<string, Predeclared>();
  const add = (list: string, kind: Predeclared["kind"], more: Partial<Predeclared> = {}): void => {
    const { type, makes, columns = 1, rows = 1, needs } = more;
    for (const name of list.split(" ")) names.set(name, { kind, type, makes, columns, rows, needs });
  };
  const addType = (name: string, type: Type): void =>
    add(name, "type", { type, needs: type.scalar === F16 ? "f16" : undefined });

  for (const scalar of [BOOL, I32, U32, F32, F16]) addType(scalar.name, scalar);
  for (let rows = 2; rows <= 4; rows++) {
    add(`vec${rows}`, "generator", { makes: "vector", rows });
    for (const scalar of [I32, U32, F32, F16]) {
      addType(`vec${rows}${scalar === F16 ? "h" : scalar.name[0]}`, vectorOf(scalar, rows));
    }
    for (let columns = 2; columns <= 4; columns++) {
      add(`mat${columns}x${rows}`, "generator", { makes: "matrix", columns, rows });
      addType(`mat${columns}x${rows}f`, matrixOf(F32, columns, rows));
      addType(`mat${columns}x${rows}h`, matrixOf(F16, columns, rows));
    }
  }
  add("array", "generator", { makes: "array" });
  add("atomic", "generator", { makes: "atomic" });
  add("ptr", "generator", { makes: "pointer" });
  add("buffer", "generator", { makes: "buffer", needs: "buffer_view" });
  for (const name of ["sampler", "sampler_comparison"]) addType(name, newType("sampler", name));
  for (const shape of "1d 2d 2d_array 3d cube cube_array multisampled_2d".split(" ")) {
    add(`texture_${shape}`, "generator", { makes: "texture" });
    if (/^\d/.test(shape)) add(`texture_storage_${shape}`, "generator", { makes: "texture" });
    if (!/[13]/.test(shape)) addType(`texture_depth_${shape}`, textureOf(`texture_depth_${shape}`, F32));
  }
  addType("texture_external", textureOf("texture_external", F32));

  add("function private workgroup uniform storage", "address space");
  add("immediate", "address space", { needs: "immediate_address_space" });
  add("read write read_write", "access mode");
  for (const [formats, needs] of [[CORE_FORMATS], [TIER_1_FORMATS, "texture_formats_tier1"]]) {
    for (const format of formats.split(" ")) {
      add(format, "texel format", { type: format.endsWith("uint") ? U32 : format.endsWith("sint") ? I32 : F32, needs });
    }
  }
  return names;
}

let table: Map<string, Predeclared> | undefined;

export function predeclaredNames(): ReadonlyMap<string, Predeclared> {
  table ??= listPredeclared();
  return table;
}
