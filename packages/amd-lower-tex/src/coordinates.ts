import {
  type Builder,
  chaseScalar,
  type Def,
  type Operand,
  rewriteTex,
  type Shader,
  setTexSrc,
  type TexInstr,
  texSrc,
} from "@nir/core";
import { lowerCube, toFloat32 } from "./cube.js";
import type { AmdLowerTexOptions } from "./options.js";

/** A texture instruction's coordinate, unless it has none or is already in the hardware's form. */
export function unloweredCoord(tex: TexInstr): Def | undefined {
  return tex.params.loweredCube || texSrc(tex, "backend1") ? undefined : texSrc(tex, "coord")?.def;
}

/**
 * Builds the hardware's form of `coord`, or returns `coord` if it has that form. For a cube it also changes the
 * gradients and the parameters of `tex`.
 */
export function lowerCoord(b: Builder, tex: TexInstr, coord: Def, options: AmdLowerTexOptions): Def {
  if (tex.info.coord !== "float") return coord;
  const isCube = tex.params.dim === "Cube";
  const last = coord.numComponents - 1;
  // The hardware truncates a layer, where the APIs round it. A `lod` query reads no layer.
  const rounds =
    tex.params.isArray &&
    tex.op !== "lod" &&
    (isCube || options.lowerArrayLayerRoundEven) &&
    chaseScalar(coord, last).def.op !== "fround_even";
  if (!isCube && !rounds) return coord;

  const def = isCube ? toFloat32(b, coord) : coord;
  const components = Array.from({ length: last + 1 }, (_, component): Operand => ({ def, component }));
  if (rounds) components[last] = b.froundEven(components[last]);
  if (!isCube) return b.vec(components);

  const layer: Operand | undefined = components[3];
  // This hardware clamps `face + 8·layer` as one number, so a negative layer would pick the wrong face.
  return lowerCube(b, tex, def, layer && options.gfxLevel <= 8 ? b.fmax(layer, 0) : layer);
}

/** Lowers the coordinate of every texture instruction where it stands. */
export function lowerCoordinates(shader: Shader, options: AmdLowerTexOptions): boolean {
  return rewriteTex(shader, (b, tex) => {
    const coord = unloweredCoord(tex);
    if (!coord) return false;
    // The precision asked of the texels says nothing about that of the coordinate.
    b.flags = 0;
    const lowered = lowerCoord(b, tex, coord, options);
    if (lowered === coord) return false;
    setTexSrc(tex, "coord", lowered);
    return true;
  });
}
