// A compiler for a tiny language of image filters, with a front end and a pass order of its own.
import { Builder, createShader, createVariable, imageType, scalarType, validate, vectorType } from "@nir/core";
import { lowerVarsToSsa } from "@nir/lower";
import { optDce, optSimplify } from "@nir/opt";
import { optPhiToBool } from "@nir/opt-phi-to-bool";
import { optTexSkipHelpers } from "@nir/opt-tex-skip-helpers";

/** What each word of the language does to the colour so far. */
const FILTERS = {
  invert: (b, color) => b.fsub(1, color),

  /** Uses the colour as the place to sample next. */
  warp: (b, color, sample) => sample(b.swizzle(color, [0, 1])),

  /** Blacks out dark colours. Like many front ends, this one keeps its booleans in integer variables. */
  threshold(b, color) {
    const bright = createVariable("function_temp", scalarType("uint"), "bright");
    b.fn.locals.push(bright);
    b.storeVar(bright, b.int(0));
    b.if(b.fge(b.channel(color, 0), 0.5), () => b.storeVar(bright, b.int(1)));
    return b.bcsel(b.ine(b.loadVar(bright), 0), color, b.zero(4));
  },
};

/** Turns a program such as `"warp invert"` into a fragment shader. */
export function translate(program) {
  const shader = createShader("fragment");
  const image = createVariable("uniform", imageType("combined", "2D"), "image");
  const uv = createVariable("shader_in", vectorType("float", 32, 2), "uv", { location: "VARYING_SLOT_VAR0" });
  const result = createVariable("shader_out", vectorType("float", 32, 4), "result", { location: "FRAG_RESULT_DATA0" });
  shader.variables.push(image, uv, result);

  const b = new Builder(shader);
  const sample = (coord) => b.tex("tex", { texture_deref: b.derefVar(image), sampler_deref: b.derefVar(image), coord });
  let color = sample(b.loadVar(uv));
  for (const word of program.split(" ")) color = FILTERS[word](b, color, sample);
  b.storeVar(result, color);
  return shader;
}

/** Translates a program and optimises it. */
export function compile(program) {
  const shader = translate(program);
  lowerVarsToSsa(shader);
  while (optPhiToBool(shader) || optSimplify(shader) || optDce(shader));
  optTexSkipHelpers(shader);
  validate(shader);
  return shader;
}
