// The rewrites that few shaders need, and that the lean writer does without.
import {
  Access,
  type AluOp,
  aluInfo,
  atStart,
  Builder,
  before,
  type Def,
  type DerefInstr,
  derefVariable,
  type Instr,
  type IntrinsicInstr,
  identitySwizzle,
  instrs,
  type NumericType,
  replaceInstr,
  type Shader,
  type TexInstr,
  texSrc,
} from "@nir/core";
import { type SystemValueName, systemVariable, texLike } from "@nir/emit";
import { scanByShuffles } from "@nir/lower";
import { checkShader, type WarningOptions } from "../unsupported.js";
import { findVote, laneCount, ownLane, votes } from "./lanes.js";
import { lowerOperations } from "./operations.js";
import { applyOffset, isSmallOffset, padded } from "./sampling.js";

/** The most that a subgroup has in WebGPU. */
const MAX_LANES = 128;

/** The system values that Mesa's dumps read with an intrinsic, and that WGSL has or can compute. */
const SYSTEM_LOADS: readonly SystemValueName[] = [
  "frag_coord",
  "front_face",
  "sample_id",
  "local_invocation_id",
  "local_invocation_index",
  "global_invocation_id",
  "workgroup_id",
  "num_workgroups",
  "num_subgroups",
  "subgroup_invocation",
  "subgroup_size",
  "subgroup_id",
  "subgroup_eq_mask",
  "subgroup_lt_mask",
  "subgroup_le_mask",
  "subgroup_gt_mask",
  "subgroup_ge_mask",
];

function lowerSystemLoad(b: Builder, { op, info, numComponents, bitSize }: IntrinsicInstr): Def | undefined {
  const name = info.systemValue && SYSTEM_LOADS.find((known) => op === `load_${known}`);
  if (!name || bitSize !== (info.result!.bitSize || 32)) return undefined;
  return b.loadVar(
    systemVariable(b.shader, name, numComponents, bitSize === 1 ? "bool" : (info.result!.type ?? "uint")),
  );
}

const activeLanes = (b: Builder): Def => b.ballot(b.bool(true), { numComponents: 4, bitSize: 32 });

/**
 * Whether a condition holds in an active lane of the quad. What comes from an inactive one is undefined, and a ballot may
 * leave out helper lanes, so in a fragment shader a lane counts as inactive only if it was in the ballot at the start.
 */
function anyInQuad(b: Builder, { block }: IntrinsicInstr, condition: Def): Def {
  const lane = ownLane(b);
  let absent: Def = b.inot(activeLanes(b));
  if (b.shader.stage === "fragment") absent = b.iand(absent, activeLanes(new Builder(atStart(block.fn.body.first))));
  const inQuad = b.ushr(b.vectorExtract4(absent, b.ushr(lane, 5)), b.iand(lane, 28));
  return [0, 1, 2, 3]
    .map((i): Def => b.bcsel(b.ieq(b.iand(inQuad, 1 << i), 0), b.quadBroadcast(condition, i), b.bool(false)))
    .reduce((x, y) => b.ior(x, y));
}

/** A read of the mask of the lanes whose number is, say, `LE` this one's: of all its words, or of one. */
function lowerMask(b: Builder, deref: DerefInstr): Def | undefined {
  const relation = /^SYSTEM_VALUE_SUBGROUP_(..)_MASK/.exec(derefVariable(deref)?.location ?? "")?.[1];
  if (!relation || (deref.type as NumericType).bitSize !== 32) return undefined;
  const below = (limit: Def): Def => b.vec(votes(b, b.int([-1, -1, -1, -1]), limit));
  const lane = ownLane(b);
  const [before, through] = [below(lane), below(b.iadd(lane, 1))];
  const rest = relation === "EQ" ? through : below(laneCount(b));
  const edge = relation === "LE" || relation === "GT" ? through : before;
  const mask = relation[0] === "L" ? edge : b.ixor(rest, edge);
  if (deref.op === "deref_array") return b.vectorExtract4(mask, deref.srcs[1]);
  return b.swizzle(mask, identitySwizzle((deref.type as NumericType).components));
}

/** WGSL scans only sums and products, and has no clusters. */
function lowerScan(b: Builder, scan: IntrinsicInstr): Def | undefined {
  const { reductionOp, clusterSize } = scan.indices;
  if (!clusterSize && (scan.op === "reduce" || /add|mul/.test(reductionOp!))) return undefined;
  const active = activeLanes(b);
  return scanByShuffles(b, scan, ownLane(b), MAX_LANES, (limit = laneCount(b)) =>
    findVote(b, active, limit, "ufind_msb"),
  );
}

function lowerRotation(b: Builder, { srcs: [value, { def }], indices }: IntrinsicInstr): Def {
  const last = b.isub(indices.clusterSize || laneCount(b), 1);
  const lane = ownLane(b);
  const moved = b.iadd(lane, def.bitSize === 32 ? def : b.u2u32(def));
  return b.shuffle(value, b.ior(b.iand(lane, b.inot(last)), b.iand(moved, last)));
}

/** The size of a texture's first level, as floats. */
function baseSize(b: Builder, tex: TexInstr, components: number): Def {
  const def = b.tex("txs", { texture_deref: texSrc(tex, "texture_deref")!.def, lod: 0 });
  return b.i2f32({ def, swizzle: identitySwizzle(components) });
}

/** A 1D texture has one level, so the level of detail only chooses between its sampler's two filters. */
function withLevel(b: Builder, tex: TexInstr, coord: Def): Def {
  const [bias, ddx, ddy] = (["bias", "ddx", "ddy"] as const).map((kind) => texSrc(tex, kind)?.def);
  const step = b.fmax(b.fabs(ddx ?? b.ddx(coord)), b.fabs(ddy ?? b.ddy(coord)));
  // The least step keeps the logarithm finite, and is far below what a bias can make up for.
  const level = b.flog2(b.fmax(b.fmul(step, baseSize(b, tex, 1)), 2 ** -64));
  return texLike(b, tex, "txl", {
    bias: undefined,
    ddx: undefined,
    ddy: undefined,
    lod: bias ? b.fadd(level, bias) : level,
  });
}

function lowerSample(b: Builder, tex: TexInstr): Def | boolean {
  const { op, params, srcs } = tex;
  const isLine = params.dim === "1D";
  const offset = texSrc(tex, "offset")?.def;
  if (srcs.some(({ def }) => def.bitSize === 16) || !texSrc(tex, "texture_deref")) return false;
  // These read one known level, so an offset is a fixed step of the coordinate.
  if (offset && (isLine || (op === "tg4" && !isSmallOffset(offset))))
    return applyOffset(b, tex, "fadd", b.fdiv(b.i2f32(offset), baseSize(b, tex, offset.numComponents)));
  return isLine && !params.isArray && (op === "txb" || op === "txd") && withLevel(b, tex, texSrc(tex, "coord")!.def);
}

function withoutResidency(b: Builder, { srcs, indices, numComponents, bitSize }: IntrinsicInstr): Def {
  const [image, coord, sample, level] = srcs.map((src) => src.def);
  const shape = { numComponents: numComponents - 1, bitSize };
  return padded(b, b.imageDerefLoad(image, coord, sample, level, { ...indices, ...shape }), numComponents);
}

function rewrite(b: Builder, instr: Instr): Def | boolean | undefined {
  if (instr.kind !== "intrinsic") return instr.kind === "tex" && lowerSample(b, instr);
  switch (instr.op) {
    case "load_deref":
      return lowerMask(b, instr.srcs[0].def as DerefInstr);
    case "rotate":
      return lowerRotation(b, instr);
    case "quad_vote_any":
      return anyInQuad(b, instr, instr.srcs[0].def);
    case "quad_vote_all":
      return b.inot(anyInQuad(b, instr, b.inot(instr.srcs[0])));
    case "image_deref_sparse_load":
      return withoutResidency(b, instr);
    case "sparse_residency_code_and":
      return instr.srcs[0].def;
    default:
      return instr.indices.reductionOp ? lowerScan(b, instr) : lowerSystemLoad(b, instr);
  }
}

/** How to compute the atomics that WGSL may lack. Those on floats pass over a NaN. */
const COMPUTED: Readonly<Record<string, AluOp | undefined>> = {
  fadd: "fadd",
  fmin: "nmin",
  fmax: "nmax",
  imin: "imin",
  imax: "imax",
  umin: "umin",
  umax: "umax",
};

/**
 * Makes a loop around a compare-and-swap of each atomic on a float, and of each minimum or maximum whose signedness is not
 * that of its memory. A float that is not held as an integer by now is left alone.
 */
function lowerMissingAtomics(shader: Shader): boolean {
  let changed = false;
  for (const atomic of instrs(shader).reverse()) {
    if (atomic.op !== "deref_atomic") continue;
    const [place, operand] = atomic.srcs.map((src) => src.def);
    const op = COMPUTED[atomic.indices.atomicOp];
    const { base } = (place as DerefInstr).type as NumericType;
    if (!op || atomic.bitSize !== 32 || base === aluInfo(op).output.type) continue;
    const b = new Builder(before(atomic));
    b.pushLoop();
    const old = b.loadDeref(place as DerefInstr, { access: Access.atomic });
    const found = b.derefAtomicSwap(place, old, b.alu(op, [old, operand]), { ...atomic.indices, atomicOp: "cmpxchg" });
    b.if(b.ieq(found, old), () => b.jump("break"));
    replaceInstr(atomic, old);
    changed = true;
  }
  return changed;
}

/**
 * Rewrites the texture, barrier, atomic and subgroup operations that WGSL has in another form: projection, texel offsets,
 * sparse reads, the levels of a 1D texture, atomics on floats, votes, masks, scans, clusters, counts and searches of ballots,
 * and booleans across lanes. Debug printf is dropped with a warning.
 */
export function lowerMissingOperations(shader: Shader, options: WarningOptions = {}): boolean {
  checkShader(shader);
  const hasLooped = lowerMissingAtomics(shader);
  return lowerOperations(shader, options, rewrite) || hasLooped;
}
