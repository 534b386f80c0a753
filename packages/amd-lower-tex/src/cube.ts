import {
  type Builder,
  type Def,
  type Operand,
  type Scalar,
  setTexParams,
  setTexSrc,
  type TexInstr,
  texSrc,
} from "@nir/core";

/** Where a direction meets the cube. */
interface Projection {
  /** Twice the signed major component. */
  readonly ma: Scalar;
  readonly face: Scalar;
  /** `1 / |ma|`. */
  readonly k: Def;
  /** `sc·k` and `tc·k`. */
  readonly st: Def;
}

/** `cube_amd` has only this size, and a half could not hold `face + 8·layer`. */
export function toFloat32(b: Builder, def: Def): Def {
  return def.bitSize === 32 ? def : b.f2f32(def);
}

/** Turns the gradients of the direction into those of the face coordinates, by the quotient rule. */
function projectGradients(b: Builder, tex: TexInstr, { ma, face, k, st }: Projection): void {
  const isZ = b.fge(face, 4);
  const isX = b.flt(face, 2);
  const isY = b.inot(b.ior(isX, isZ));
  const sign = b.bcsel(b.fge(ma, 0), b.float(1), b.float(-1));

  for (const kind of ["ddx", "ddy"] as const) {
    const src = texSrc(tex, kind);
    if (!src) continue;
    const def = toFloat32(b, src.def);
    const [x, y, z] = [0, 1, 2].map((component): Scalar => ({ def, component }));
    const dsc = b.bcsel(isY, x, b.fmul(b.bcsel(isZ, x, b.fneg(z)), sign));
    const dtc = b.bcsel(isY, b.fmul(z, sign), b.fneg(y));
    // This is the change in |ma|, so it keeps its own sign on a positive face.
    const dma = b.fmul(b.fmul(b.bcsel(isZ, z, b.bcsel(isY, y, x)), sign), 2);
    setTexSrc(tex, kind, b.fsub(b.fmul(b.vec2(dsc, dtc), k), b.fmul(b.fmul(dma, k), st)));
  }
}

/**
 * Makes `tex` a lowered cube access, and returns its coordinate: `(sc·k + 1.5, tc·k + 1.5, face + 8·layer)`.
 * `coord` is a 32-bit direction, which a layer may follow.
 */
export function lowerCube(b: Builder, tex: TexInstr, coord: Def, layer: Operand | undefined): Def {
  const cube = b.cubeAmd({ def: coord, swizzle: [0, 1, 2] });
  const scTc = { def: cube, swizzle: [1, 0] };
  const ma = { def: cube, component: 2 };
  const face = { def: cube, component: 3 };
  const k = b.frcp(b.fabs(ma));

  let position: Def;
  if (texSrc(tex, "ddx") || texSrc(tex, "ddy")) {
    const st = b.fmul(scTc, k);
    projectGradients(b, tex, { ma, face, k, st });
    position = b.fadd(st, 1.5);
  } else position = b.ffma(scTc, k, 1.5);

  setTexParams(tex, { isArray: true, loweredCube: true });
  const slice = layer === undefined ? face : b.ffma(layer, 8, face);
  return b.vec3({ def: position, component: 0 }, { def: position, component: 1 }, slice);
}
