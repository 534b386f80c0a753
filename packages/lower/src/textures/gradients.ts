// The level of detail that explicit gradients choose, by Vulkan's ideal formula.
import { type Builder, type Def, dimComponents, identitySwizzle, type TexInstr, texSrc } from "@nir/core";
import { dot } from "../alu/expansion.js";
import { baseSize, resize } from "./rebuild.js";

/**
 * A function that takes a gradient of a direction to the gradient on the face that the direction points at, which runs
 * from 0 to 1. Signs and the order of the face's axes do not change its length, so they are left as they fall.
 */
function onFace(b: Builder, coord: Def): (gradient: Def) => Def {
  const [x, y, z] = [0, 1, 2].map((axis) => b.fabs(b.channel(coord, axis)));
  const [isZ, isY] = [b.fge(z, b.fmax(x, y)), b.fge(y, x)];
  const majorLast = (v: Def): Def =>
    b.bcsel(isZ, b.swizzle(v, [0, 1, 2]), b.bcsel(isY, b.swizzle(v, [0, 2, 1]), b.swizzle(v, [1, 2, 0])));
  const direction = majorLast(coord);
  const inverse = b.frcp(b.channel(direction, 2));
  const position = b.fmul(b.swizzle(direction, [0, 1]), inverse);
  return (gradient) => {
    const step = majorLast(gradient);
    return b.fmul(b.fsub(b.swizzle(step, [0, 1]), b.fmul(position, b.channel(step, 2))), b.fmul(inverse, 0.5));
  };
}

/** The level of detail of a `txd`, before the sampler's bias. */
export function gradientLod(b: Builder, tex: TexInstr): Def {
  const { dim, loweredCube } = tex.params;
  const source = (kind: "coord" | "ddx" | "ddy"): Def => resize(b, texSrc(tex, kind)!.def, "f2f", 32);
  const axes = dim === "Cube" ? 2 : dimComponents(dim);
  let gradients = [source("ddx"), source("ddy")];
  if (dim === "Cube" && !loweredCube) gradients = gradients.map(onFace(b, source("coord")));
  if (dim !== "Rect") {
    const size = b.i2f32(b.swizzle(baseSize(b, tex), identitySwizzle(axes)));
    gradients = gradients.map((gradient) => b.fmul(gradient, size));
  }
  const [across, down] = gradients.map((gradient) => dot(b, gradient, gradient, axes));
  // The logarithm is undefined at zero, and any level this low reads the first.
  return b.fmul(b.flog2(b.fmax(b.fmax(across, down), 2 ** -100)), 0.5);
}
