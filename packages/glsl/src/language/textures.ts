// The signatures of the functions on textures and images, which follow from a function's name and the image's shape.
import { MEMORY_SCOPES } from "./dialect.js";
import { FLOAT, INT, type Opaque, shaped, type Type } from "./types.js";

const floats = (count: number): string => shaped(FLOAT, count).name;
const ints = (count: number): string => shaped(INT, count).name;

/** The coordinates of a direction or a position, without the layer. */
function axes({ dim }: Opaque): number {
  return dim === "1D" || dim === "Buf" ? 1 : dim === "3D" || dim === "Cube" ? 3 : 2;
}

function hasLevels({ dim }: Opaque): boolean {
  return dim !== "Rect" && dim !== "Buf" && dim !== "2D-MSAA";
}

/** What a function that needs no sampler adds to its signature, or `undefined` if it cannot take the type. */
function samplerless({ usage, dim }: Opaque): string | undefined {
  if (usage === "texture") return dim === "Buf" ? "" : ";EXT_samplerless_texture_functions";
  return usage === "combined" ? "" : undefined;
}

function canSample(name: string, type: Type): boolean {
  const { usage, dim, arrayed, shadow } = type.opaque!;
  const has = (part: string): boolean => name.includes(part);
  const legacy = /2D|Cube/.exec(name);
  if (legacy && type.name !== `sampler${legacy[0]}`) return false;
  if (has("sparse") && (dim === "1D" || dim === "Buf")) return false;
  if (has("Offset") && (dim === "Cube" || dim === "Buf" || dim === "2D-MSAA")) return false;
  if (has("Fetch")) return samplerless(type.opaque!) !== undefined && !shadow && dim !== "Cube";
  if (usage !== "combined" || dim === "Buf" || dim === "2D-MSAA") return false;
  if (has("Proj") && (dim === "Cube" || arrayed)) return false;
  if (has("Gather")) return dim !== "1D" && dim !== "3D";
  if (has("Lod")) return dim !== "Rect" && !(shadow && (dim === "Cube" || (dim === "2D" && arrayed)));
  return !(has("Grad") && shadow && arrayed && dim === "Cube");
}

/** `texture`, `texelFetch` and all their variants. A shadow's reference is in `coord` unless there is a `compare`. */
export function sampling(name: string, type: Type): string[] {
  if (!canSample(name, type)) return [];
  const opaque = type.opaque!;
  const { dim, arrayed, shadow } = opaque;
  const has = (part: string): boolean => name.includes(part);
  const [isFetch, isGather, size] = [has("Fetch"), has("Gather"), axes(opaque)];
  const texel = shadow && !isGather ? "float" : shaped(type.element, 4).name;
  let count = size + Number(arrayed);
  if (shadow && !isGather) count = Math.max(count, 2) + 1;

  let rest = shadow && (isGather || count > 4) ? ",compare:float" : "";
  if (isFetch) rest += dim === "2D-MSAA" ? ",sample:int" : hasLevels(opaque) ? ",lod:int" : "";
  if (has("Lod")) rest += ",lod:float";
  if (has("Grad")) rest += `,ddx:${floats(size)},ddy:${floats(size)}`;
  if (has("Offset")) rest += `,${has("Offsets") ? "offsets" : "offset"}:${ints(size)}`;
  if (has("Clamp")) rest += ",minLod:float";
  if (has("sparse")) rest += `,texel:${texel}`;

  const isDesktopOnly = name === "textureOffset" && shadow && count === 4;
  const endings = [isFetch ? `)${samplerless(opaque)}` : isDesktopOnly ? ");330" : ")"];
  if (isGather && !shadow) endings.push(",component:int)");
  if (!/Fetch|Gather|Lod|Grad/.test(name) && dim !== "Rect" && !(shadow && arrayed && size > 1))
    endings.push(",bias:float)");
  const counts = has("Proj") ? (count < 3 ? [count + 1, 4] : [4]) : [Math.min(count, 4)];
  const start = `${has("sparse") ? "int" : texel}(image:${type.name},coord:`;
  return counts.flatMap((n) => endings.map((ending) => start + (isFetch ? ints : floats)(n) + rest + ending));
}

/** Sizes, levels and counts of samples, of textures and of images. */
export function query(name: string, type: Type): string[] {
  const opaque = type.opaque!;
  const { usage, dim, arrayed } = opaque;
  const isImage = name.startsWith("image");
  const needs = isImage ? (usage === "storage" && !dim.startsWith("Sub") ? "" : undefined) : samplerless(opaque);
  if (needs === undefined) return [];
  const image = `(image:${type.name}`;
  if (name.endsWith("Size")) {
    const size = ints((dim === "Cube" ? 2 : axes(opaque)) + Number(arrayed));
    return [`${size}${image}${!isImage && hasLevels(opaque) ? ",lod:int" : ""})${needs}`];
  }
  if (name.endsWith("Samples") ? dim !== "2D-MSAA" : !hasLevels(opaque)) return [];
  if (!name.endsWith("Lod")) return [`int${image})${needs}`];
  return usage === "combined" ? [`vec2${image},coord:${floats(axes(opaque))})`] : [];
}

/** Loads, stores and atomics on storage images, and loads of input attachments. */
export function imageAccess(name: string, type: Type): string[] {
  const opaque = type.opaque!;
  const { usage, dim, arrayed } = opaque;
  const isSubpass = dim.startsWith("Sub");
  if (usage !== "storage" || isSubpass !== (name === "subpassLoad")) return [];
  const [scalar, texel] = [type.element.name, shaped(type.element, 4).name];
  const coord = isSubpass ? "" : `,coord:${ints(Math.min(axes(opaque) + Number(arrayed), 3))}`;
  const place = `(image:${type.name}${coord}${dim.endsWith("MSAA") ? ",sample:int" : ""}`;
  if (name.startsWith("sparse")) return axes(opaque) > 1 ? [`int${place},texel:${texel})`] : [];
  if (!name.includes("Atomic")) return [name === "imageStore" ? `void${place},${texel})` : `${texel}${place})`];

  const operation = name.slice("imageAtomic".length);
  const isSwap = operation === "CompSwap";
  if (type.element === FLOAT && !/Add|Exchange|Load|Store/.test(operation)) return [];
  const data = `,${scalar}`.repeat(isSwap ? 2 : operation === "Load" ? 0 : 1);
  const start = `${operation === "Store" ? "void" : scalar}${place}${data}`;
  const scoped = `${start}${",constant:int".repeat(isSwap ? 5 : 3)});${MEMORY_SCOPES}`;
  if (operation === "Load" || operation === "Store") return [scoped];
  return [`${start})${type.element === FLOAT && operation === "Add" ? ";EXT_shader_atomic_float" : ""}`, scoped];
}
