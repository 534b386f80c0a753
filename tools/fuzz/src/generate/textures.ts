// Statements that sample and differentiate.
import {
  arrayType,
  type Def,
  type DerefInstr,
  dimComponents,
  type ImageType,
  imageType,
  type Operand,
  type TexOp,
  type TexSrcKind,
  vectorType,
} from "@nir/core";
import { guarded } from "./control-flow.js";
import { times } from "./dice.js";
import type { Emitter } from "./emitter.js";
import { expression, fit, index } from "./expressions.js";
import { interpolatedInput, laneInput, load } from "./inputs.js";
import { FLOAT, UINT, VEC4 } from "./resources.js";
import { observe, produce } from "./results.js";

const VEC2 = vectorType("float", 32, 2);
const PLANE = imageType("combined", "2D");
const IMAGES: readonly ImageType[] = [
  PLANE,
  imageType("combined", "2D", { arrayed: true }),
  imageType("combined", "Cube"),
  imageType("combined", "Cube", { arrayed: true }),
  imageType("combined", "3D"),
  imageType("combined", "1D"),
  imageType("combined", "2D", { shadow: true }),
];

function descriptor(e: Emitter, image: ImageType): DerefInstr {
  const binding = IMAGES.indexOf(image);
  return e.path(e.resources.declare(`texture${binding}`, "uniform", image, { descriptorSet: 1, binding }));
}

/** Floats that can be loaded again anywhere: components of an input, and now and then a constant. */
function movable(e: Emitter, width: number): Def {
  const { b, dice } = e;
  const def = e.stage === "fragment" ? interpolatedInput(e) : b.vec(times(4, () => fit(e, laneInput(e, true), FLOAT)));
  const order = dice.percent(60) ? [0, 1, 2, 3] : dice.shuffled([0, 1, 2, 3]);
  return b.vec(times(width, (i): Operand => (dice.percent(10) ? b.float(0.75) : { def, component: order[i] })));
}

export function texture(e: Emitter): void {
  const { b, dice } = e;
  const image = dice.pick([...IMAGES, PLANE, PLANE]);
  const isCube = image.dim === "Cube";
  const implicit = e.stage === "fragment" && dice.percent(65);
  const op: TexOp = dice.pick(implicit ? ["tex", "tex", "tex", "txb"] : ["txl", "txd"]);
  const axes = dimComponents(image.dim);
  const width = axes + Number(image.arrayed);
  const deref = descriptor(e, image);
  const srcs: { [Kind in TexSrcKind]?: Operand } = { texture_deref: deref, sampler_deref: deref };
  // Cube coordinates that jump about within a quad are sampled differently by each kind of hardware.
  srcs.coord = isCube || dice.percent(65) ? movable(e, width) : expression(e, vectorType("float", 32, width), 1);
  if (image.shadow) srcs.comparator = dice.pick([0.3, 0.6]);
  if (op === "txb") srcs.bias = b.fsat(expression(e, FLOAT, 1));
  if (op === "txl") srcs.lod = dice.pick([0, 1, 1.25]);
  if (op === "txd")
    for (const kind of ["ddx", "ddy"] as const) srcs[kind] = b.fmul(movable(e, axes), dice.pick([0.03, 0.2]));
  if (!isCube && dice.percent(20)) srcs.offset = b.int(times(axes, () => dice.between(-2, 2)));
  const texel = b.tex(op, srcs);
  produce(e, texel, vectorType("float", 32, texel.numComponents), !implicit || e.converged);
}

function sample(e: Emitter, coord: Def, deref = descriptor(e, PLANE)): Def {
  const srcs = { texture_deref: deref, sampler_deref: deref, coord };
  return e.converged ? e.b.tex("tex", srcs) : e.b.tex("txl", { ...srcs, lod: 0 });
}

/** Sends a texel, and nothing else does, to one of the places where helper lanes may need it. */
export function dependentTexture(e: Emitter): void {
  const { b, dice, resources } = e;
  const texel = sample(e, movable(e, 2));
  const pair = (): Def => b.swizzle(texel, [0, 1]);
  const test = (): Def => b.flt({ def: texel, component: 0 }, 0.45);
  const resample = (coord = movable(e, 2)): void => observe(e, sample(e, coord), VEC4);
  dice.oneOf(
    () => resample(pair()),
    () => guarded(e, test(), () => observe(e, expression(e, UINT, 1), UINT)),
    () => observe(e, b.ddx(pair()), VEC2),
    () => observe(e, b.quadSwapDiagonal(pair()), VEC2),
    () => observe(e, load(e, e.path(resources.uniforms, 1, b.b2i32(test()))).def, VEC4),
    () => {
      const pages = resources.declare("pages", "uniform", arrayType(PLANE, 2), {
        descriptorSet: 1,
        binding: IMAGES.length,
      });
      observe(e, sample(e, movable(e, 2), e.path(pages, b.b2i32(test()))), VEC4);
    },
    () => {
      const saved = resources.declare("saved", "shader_temp", arrayType(VEC2, 2), { initializer: { kind: "zero" } });
      b.storeDeref(e.path(saved, dice.below(2)), pair());
      resample(b.loadDeref(e.path(saved, index(e, 2, 30))));
    },
    () => {
      const echo = resources.io("echo", "shader_out", VEC2, 8);
      b.storeVar(echo, pair());
      resample(b.loadVar(echo));
    },
    () => {
      const terminates = !e.sealed && dice.percent(50);
      b.intrinsic(terminates ? "terminate_if" : "demote_if", [test()]);
      e.lanesLost ||= terminates;
      resample();
    },
  );
}

export function derivative(e: Emitter): void {
  const { b, dice } = e;
  const type = vectorType("float", 32, dice.between(1, 3));
  const op = dice.pick(["ddx", "ddy", "ddx_fine", "ddy_fine", "ddx_coarse", "ddy_coarse"]);
  // A difference of close numbers magnifies their errors, so nothing else is computed from it.
  observe(e, b.intrinsic(op, [dice.percent(70) ? movable(e, type.components) : expression(e, type, 1)]), type);
}
