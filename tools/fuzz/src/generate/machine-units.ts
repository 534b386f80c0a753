// Statements for the lowerings of a back end that use the subgroup and the texture unit in their rarer ways.
import {
  arrayType,
  type Def,
  dimComponents,
  imageType,
  type Operand,
  samplerType,
  type TexSrcKind,
  vectorType,
} from "@nir/core";
import { times } from "./dice.js";
import type { Emitter } from "./emitter.js";
import { condition, expression, fit, index } from "./expressions.js";
import { laneInput } from "./inputs.js";
import { spread } from "./machine.js";
import { FLOAT, UINT } from "./resources.js";
import { observe } from "./results.js";

/** Any subgroup operation, on vectors and at any size. Its result may be undefined, so nothing else uses it. */
export function anyLanes(e: Emitter): void {
  const { b, dice } = e;
  const value = (): Def => spread(e, dice.pick([8, 16, 32, 64]), dice.pick([1, 2, 3]));
  const shape = dice.pick([{ numComponents: 4 }, { numComponents: 4 }, { numComponents: 1, bitSize: 64 }]);
  const mask = (): Def => (dice.percent(50) ? b.ballot(condition(e), shape) : spread(e, 32, 4));
  const reductionOp = dice.pick(["iadd", "imul", "iand", "ior", "ixor", "imin", "imax", "umin", "umax"]);
  const def = dice.oneOf<Def>(
    () => b.reduce(value(), { reductionOp, clusterSize: dice.pick([0, 0, 1, 2, 8]) }),
    () => b.intrinsic(dice.pick(["inclusive_scan", "exclusive_scan"]), [value()], { reductionOp }),
    () =>
      b.intrinsic(dice.pick(["shuffle_xor", "shuffle_up", "shuffle_down", "quad_broadcast", "read_invocation"]), [
        value(),
        dice.below(4),
      ]),
    () => b.rotate(value(), dice.below(6), { clusterSize: dice.pick([0, 4, 8]) }),
    () =>
      b.intrinsic(dice.pick(["read_first_invocation", "vote_ieq", "quad_swap_vertical"]), [
        dice.percent(80) ? value() : condition(e),
      ]),
    () => b.intrinsic(dice.pick(["quad_vote_any", "quad_vote_all"]), [condition(e)]),
    () => b.voteFeq(b.u2f32(b.iand(spread(e, 32, 2), dice.below(2)))),
    () => b.intrinsic(dice.pick(["first_invocation", "last_invocation"]), []),
    () => b.intrinsic(`load_subgroup_${dice.pick(["eq", "ge", "gt", "le", "lt"])}_mask`, []),
    () =>
      b.intrinsic(
        `ballot_${dice.pick(["bit_count_reduce", "bit_count_inclusive", "bit_count_exclusive", "find_lsb", "find_msb"])}`,
        [mask()],
      ),
    () => (dice.percent(50) ? b.inverseBallot(mask()) : b.ballotBitfieldExtract(mask(), index(e, 32, 30))),
  );
  observe(e, def, UINT);
}

const IMAGES = [
  imageType("texture", "2D"),
  imageType("texture", "2D", { arrayed: true }),
  imageType("texture", "Rect"),
  imageType("texture", "3D"),
  imageType("texture", "2D", { shadow: true }),
];

/** Projects, gathers, fetches or measures a texture from an array, with a sampler of its own. */
export function anyTexture(e: Emitter): void {
  const { b, dice, resources } = e;
  const binding = dice.below(IMAGES.length);
  const image = IMAGES[binding];
  const axes = dimComponents(image.dim);
  const width = axes + Number(image.arrayed);
  const sheets = resources.declare(`sheets${binding}`, "uniform", arrayType(arrayType(image, 2), 2), {
    descriptorSet: 2,
    binding,
  });
  const srcs: { [Kind in TexSrcKind]?: Operand } = { texture_deref: e.path(sheets, index(e, 2), index(e, 2)) };
  const floats = (count: number): Def => fit(e, laneInput(e, true), vectorType("float", 32, count));
  const level = (): Def | undefined => (image.dim === "Rect" ? undefined : index(e, 3, 30));
  const op = dice.pick(
    image.dim === "3D" ? ["txs", "txf", "tex", "txd"] : ["txs", "txf", "tex", "txb", "txd", "tg4", "tg4"],
  );
  if (op !== "txs" && dice.percent(50)) srcs.offset = b.int(times(axes, () => dice.between(op === "txf" ? 0 : -2, 2)));
  if (op === "txs" || op === "txf") srcs.lod = level();
  if (op === "txf") srcs.coord = b.iand(spread(e, 32, width), 1);
  else if (op !== "txs") {
    const samplers = resources.declare("samplers", "uniform", arrayType(samplerType(), 2), {
      descriptorSet: 2,
      binding: 9,
    });
    srcs.sampler_deref = e.path(samplers, index(e, 2));
    srcs.coord = b.fadd(floats(width), 0.0137);
    if (image.shadow) srcs.comparator = 0.55;
    if (op !== "tg4" && !image.arrayed && dice.percent(60)) srcs.projector = b.fadd(b.fabs(floats(1)), 0.75);
    if (op === "txb") srcs.bias = b.fsat(expression(e, FLOAT, 1));
    if (op === "txd")
      for (const kind of ["ddx", "ddy"] as const) srcs[kind] = b.fmul(floats(axes), dice.pick([0, 0.05, 0.3]));
  }
  const gatherOffsets = op === "tg4" && dice.percent(50) ? times(8, () => dice.between(-3, 3)) : undefined;
  const result = b.tex(op, srcs, { gatherOffsets, component: op === "tg4" && !image.shadow ? dice.below(4) : 0 });
  observe(e, result, op === "txs" ? UINT : FLOAT);
}

/** Measures and reads one of an array of storage images. */
export function anyImage(e: Emitter): void {
  const { b, dice } = e;
  const type = imageType("storage", "2D", { arrayed: true, format: "r16g16_float" });
  const deref = e.path(
    e.resources.declare("layers", "image", arrayType(type, 3), { descriptorSet: 2, binding: 10 }),
    index(e, 3),
  );
  const options = { imageDim: "2D", imageArray: true } as const;
  if (dice.percent(40)) observe(e, b.imageDerefSize(deref, 0, { ...options, numComponents: 3 }), UINT);
  else observe(e, b.imageDerefLoad(deref, b.iand(spread(e, 32, 4), 3), 0, 0, { ...options, numComponents: 4 }), FLOAT);
}
