import { definePass, lowerRobustAccess, type PassDescriptor, resolveOptions, rewriteAlu, type Shader } from "@nir/core";
import { checkShader } from "../require-core.js";
import { commonExpansions } from "./common.js";
import { type Expansions, expand } from "./expansion.js";
import { geometryExpansions } from "./geometry.js";
import { matrixExpansions } from "./matrix.js";
import { packingExpansions } from "./packing.js";
import { transcendentalExpansions } from "./transcendental.js";

/** What to expand. Each is `true` by default. */
export interface LowerAluOptions {
  /** `clamp`, `mix`, `step`, `smoothstep`, `mod`, `modf`, `isnan` and their kin, and vectors indexed at run time. */
  readonly common?: boolean;
  /** `exp`, `log`, `tan`, and the inverse and hyperbolic functions. */
  readonly transcendental?: boolean;
  /** `length`, `distance`, `normalize`, `cross`, `faceforward`, `reflect` and `refract`. */
  readonly geometry?: boolean;
  /** Products, transposes, determinants and inverses. */
  readonly matrices?: boolean;
  /** Packing and unpacking of normalised values and of halves. */
  readonly packing?: boolean;
}

export function aluExpansions(options?: LowerAluOptions): Expansions {
  const { common, transcendental, geometry, matrices, packing } = resolveOptions(lowerAluPass, options);
  return {
    ...(common && commonExpansions()),
    ...(transcendental && transcendentalExpansions()),
    ...(geometry && geometryExpansions()),
    ...(matrices && matrixExpansions()),
    ...(packing && packingExpansions()),
  };
}

/**
 * Expands GLSL.std.450 functions and matrix operations into the arithmetic that back ends have, within Vulkan's
 * precision. `fpow`, `ldexp`, `frexp_*`, `fdot*` and the bit-field opcodes stay, as they do in Mesa.
 *
 *     %n = fnormalize3 %v        →        %d = fdot3 %v, %v
 *                                         %r = frsq %d
 *                                         %n = fmul %v, %r.xxx
 */
export function lowerAlu(shader: Shader, options?: LowerAluOptions): boolean {
  checkShader(shader);
  const expansions = aluExpansions(options);
  const clamped = lowerRobustAccess(shader);
  const changed = rewriteAlu(shader, (b, alu) => {
    const expansion = expansions[alu.info.family ?? alu.op];
    return expansion && expand(b, alu, expansion);
  });
  // This keeps the algebra from putting the functions together again.
  if (changed) shader.info.aluLowered = true;
  return changed || clamped;
}

export const lowerAluPass: PassDescriptor<LowerAluOptions> = /* @__PURE__ */ definePass<LowerAluOptions>({
  name: "lower-alu",
  summary: "Expand GLSL.std.450 functions and matrix operations",
  options: {
    common: { type: "boolean", default: true, summary: "Expand clamp, mix, step, smoothstep, mod and their kin" },
    transcendental: {
      type: "boolean",
      default: true,
      summary: "Expand exp, log, tan, and the inverse and hyperbolic functions",
    },
    geometry: { type: "boolean", default: true, summary: "Expand length, normalize, cross, reflect and their kin" },
    matrices: {
      type: "boolean",
      default: true,
      summary: "Expand matrix products, transposes, determinants and inverses",
    },
    packing: { type: "boolean", default: true, summary: "Expand packing of normalised values and halves" },
  },
  run: lowerAlu,
});
