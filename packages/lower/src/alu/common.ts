import { type Def, identitySwizzle } from "@nir/core";
import { safeDivisor } from "../integers/builder.js";
import { at, type Expansion, type Expansions, withSign } from "./expansion.js";

function clamp(min: "fmin" | "imin" | "umin", max: "fmax" | "imax" | "umax"): Expansion {
  return (b, x, low, high) => b.alu(min, [b.alu(max, [x, low]), high]);
}

function remainder(round: "ffloor" | "ftrunc"): Expansion {
  return (b, x, y) => b.fsub(x, b.fmul(y, b.alu(round, [b.fdiv(x, y)])));
}

/** Indexing a vector at run time. */
export function indexingExpansions(): Expansions {
  return {
    vector_extract: (b, x, index) => {
      let result = b.value(at(x, 0));
      for (let i = 1; i < x.swizzle.length; i++) result = b.bcsel(b.ieq(index, i), at(x, i), result);
      return result;
    },
    vector_insert: (b, x, value, index) => b.bcsel(b.ieq(index, b.int(identitySwizzle(x.swizzle.length))), value, x),
  };
}

/** GLSL's common functions, and indexing a vector. `fmin` and `fmax` ignore a NaN in NIR, as `nmin` and `nmax` must. */
export function commonExpansions(): Expansions {
  return {
    fradians: (b, x) => b.fmul(x, Math.PI / 180),
    fdegrees: (b, x) => b.fmul(x, 180 / Math.PI),
    fclamp: clamp("fmin", "fmax"),
    nclamp: clamp("fmin", "fmax"),
    iclamp: clamp("imin", "imax"),
    uclamp: clamp("umin", "umax"),
    nmin: (b, x, y) => b.fmin(x, y),
    nmax: (b, x, y) => b.fmax(x, y),
    fmod: remainder("ffloor"),
    frem: remainder("ftrunc"),
    flrp: (b, x, y, t) => b.fadd(b.fmul(x, b.fsub(1, t)), b.fmul(y, t)),
    fstep: (b, edge, x, _, { bitSize }) => b.alu(`b2f${bitSize as 16 | 32 | 64}`, [b.inot(b.flt(x, edge))]),
    fsmoothstep: (b, from, to, x) => {
      const t = b.fsat(b.fdiv(b.fsub(x, from), b.fsub(to, from)));
      return b.fmul(b.fmul(t, t), b.fsub(3, b.fmul(t, 2)));
    },
    fround: (b, x) => b.froundEven(x),
    modf_whole: (b, x) => b.ftrunc(x),
    modf_fract: (b, x) => {
      const magnitude = b.fabs(x);
      const fraction = b.bcsel(b.feq(magnitude, Infinity), 0, b.fsub(magnitude, b.ftrunc(magnitude)));
      return withSign(b, fraction, x);
    },
    idivisor: (b, x, y) => safeDivisor<Def>(b, b.value(x), b.value(y)),
    fisnan: (b, x) => b.fneu(x, x),
    fisinf: (b, x) => b.feq(b.fabs(x), Infinity),
    ...indexingExpansions(),
  };
}
