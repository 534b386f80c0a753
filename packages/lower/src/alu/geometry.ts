import type { Builder, Def, Operand } from "@nir/core";
import { dot, type Expansions, select } from "./expansion.js";

function length(b: Builder, x: Operand, width: number): Def {
  return width === 1 ? b.fabs(x) : b.fsqrt(dot(b, x, x, width));
}

/** GLSL's geometric functions, down to dot products. */
export function geometryExpansions(): Expansions {
  return {
    flength: (b, x) => length(b, x, x.swizzle.length),
    fdistance: (b, x, y) => length(b, b.fsub(x, y), x.swizzle.length),
    fnormalize: (b, x, _y, _z, { numComponents: width }) =>
      width === 1 ? b.fdiv(x, b.fabs(x)) : b.fmul(x, b.frsq(dot(b, x, x, width))),
    fcross: (b, x, y) => {
      const [next, last] = [
        [1, 2, 0],
        [2, 0, 1],
      ];
      return b.fsub(b.fmul(select(x, next), select(y, last)), b.fmul(select(x, last), select(y, next)));
    },
    ffaceforward: (b, normal, incident, reference, { numComponents }) =>
      b.bcsel(b.flt(dot(b, incident, reference, numComponents), 0), normal, b.fneg(normal)),
    freflect: (b, incident, normal, _, { numComponents }) =>
      b.fsub(incident, b.fmul(normal, b.fmul(dot(b, incident, normal, numComponents), 2))),
    frefract: (b, incident, normal, eta, { numComponents }) => {
      const cosine = dot(b, incident, normal, numComponents);
      const k = b.fsub(1, b.fmul(b.fmul(eta, eta), b.fsub(1, b.fmul(cosine, cosine))));
      const bent = b.fsub(b.fmul(incident, eta), b.fmul(normal, b.fadd(b.fmul(eta, cosine), b.fsqrt(k))));
      return b.bcsel(b.flt(k, 0), 0, bent);
    },
  };
}
