import {
  type AluInstr,
  addPhiSrc,
  type Block,
  Builder,
  before,
  beforeJump,
  type Def,
  definePass,
  Flag,
  firstUse,
  intToBits,
  nextUse,
  type PassDescriptor,
  type PhiInstr,
  type PhiSrc,
  phiSrc,
  removeWithSources,
  replaceInstr,
  rewriteFunctions,
  type Scalar,
  type Shader,
  type Src,
  type Swizzled,
  setFlags,
  shortlists,
  uses,
  vecOp,
} from "@nir/core";
import { hasOneUser } from "../algebra/uses.js";
import { buildAlu, isKnown } from "../algebra/values.js";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";
import { asSwizzle, gatherCost, isResizable, readCost } from "./cost.js";

const MAX_DEPTH = 8;

/** The most scalars that joining may keep waiting in registers. */
const MAX_HELD = 16;

/** How to make a vector of some components: by gathering them, or by doing their common operation once. */
interface Bundle {
  readonly lanes: readonly Scalar[];
  /** Present when the operation is done on vectors. For a phi, one for each source of the first lane. */
  readonly operands: readonly Bundle[] | undefined;
  /** Instructions added, less those that become unused. */
  readonly cost: number;
}

function laneOf({ def, swizzle }: Src, index: number): Scalar {
  return { def, component: swizzle[index] };
}

function sameLanes(x: readonly Scalar[], y: readonly Scalar[]): boolean {
  return x.every((lane, i) => lane.def === y[i].def && lane.component === y[i].component);
}

function likeness(x: Def, y: Def): number {
  return x === y ? 2 : x.op === y.op ? 1 : 0;
}

/** The source of `def` that goes with source `index` of `first`. */
function counterpart(first: Def, def: Def, index: number): Src {
  if (first.kind === "phi") return phiSrc(def as PhiInstr, first.srcs[index].pred) as PhiSrc;
  if (first.kind !== "alu" || !first.info.commutative || index > 1) return def.srcs[index];
  const [a, b, c, d] = [first.srcs[0].def, first.srcs[1].def, def.srcs[0].def, def.srcs[1].def];
  return def.srcs[likeness(a, d) + likeness(b, c) > likeness(a, c) + likeness(b, d) ? 1 - index : index];
}

/** Whether two values can be lanes of one instruction. */
function canJoin(x: Def, y: Def): boolean {
  if (x.op !== y.op || x.flags !== y.flags || x.block !== y.block) return false;
  return x === y || x.kind === "phi" || x.srcs.every((src, i) => src.def.bitSize === y.srcs[i].def.bitSize);
}

/** Whether a value would be left unused, having moved no further than to `block`, which may be in a loop that it is not. */
function isMovable(def: Def, block: Block): boolean {
  const fits = def.kind === "phi" ? def.srcs.length <= 4 && def.bitSize >= 32 : def.block === block && isResizable(def);
  return fits && !(def.flags & (Flag.exact | Flag.nonUniform)) && hasOneUser(def);
}

function hasMovable({ srcs, block }: AluInstr): boolean {
  for (let i = 0; i < srcs.length; i++) if (isMovable(srcs[i].def, block)) return true;
  return false;
}

/** A read that others share stays. */
function freedReads(def: Def): number {
  let count = 0;
  for (const src of def.srcs) {
    const cost = readCost(src, def.kind === "alu" ? def : undefined);
    if (cost && !isShared(src)) count += cost;
  }
  return count;
}

function isShared(src: Src): boolean {
  let budget = 16;
  for (let use = firstUse(src.def); use; use = nextUse(use)) {
    if (--budget < 0 || (use !== src && use.swizzle === src.swizzle)) return true;
  }
  return false;
}

function joined(lanes: readonly Scalar[], block: Block, depth: number): Bundle | undefined {
  const first = lanes[0].def;
  if (depth > MAX_DEPTH || asSwizzle(lanes) || !isMovable(first, block)) return undefined;
  if (!lanes.every(({ def }) => canJoin(first, def) && isMovable(def, block))) return undefined;
  const defs = new Set(lanes.map((lane) => lane.def));
  let cost = 1;
  for (const def of defs) {
    // A component that is read elsewhere in the same user would keep its instruction alive.
    if (
      uses(def).some((use) => use.swizzle.some((c) => !lanes.some((lane) => lane.def === def && lane.component === c)))
    )
      return undefined;
    cost -= 1 + freedReads(def);
  }
  const operands: Bundle[] = [];
  for (let i = 0; i < first.srcs.length; i++) {
    const sources = lanes.map(({ def, component }) => laneOf(counterpart(first, def, i), component));
    const repeated = first.kind === "alu" && operands.find((earlier) => sameLanes(earlier.lanes, sources));
    const operand = repeated || cheapest(sources, first.kind === "phi" ? first.srcs[i].pred : block, first, depth + 1);
    if (!repeated) cost += operand.cost;
    operands.push(operand);
  }
  return { lanes, operands, cost };
}

function cheapest(lanes: readonly Scalar[], block: Block, user: Def, depth: number): Bundle {
  const cost = gatherCost(lanes, user.kind === "alu" ? user : undefined);
  const together = joined(lanes, block, depth);
  return together && together.cost < cost ? together : { lanes, operands: undefined, cost };
}

/** Builds a constructor, and adds it to those that are still to be looked at. */
function construct(b: Builder, pending: AluInstr[], lanes: readonly Scalar[], flags: number): AluInstr {
  const alu = buildAlu(b, vecOp(lanes.length), lanes, lanes.length, flags);
  pending.push(alu);
  return alu;
}

function gather(b: Builder, pending: AluInstr[], lanes: readonly Scalar[]): Def | Swizzled {
  const { bitSize } = lanes[0].def;
  if (!lanes.every((lane) => isKnown(lane.def))) return asSwizzle(lanes) ?? construct(b, pending, lanes, 0);
  const values = lanes.map(({ def, component }) =>
    def.kind === "load_const" ? def.values[component] : intToBits(0, bitSize),
  );
  return b.constant(values, bitSize);
}

function build(b: Builder, pending: AluInstr[], { lanes, operands }: Bundle): Def | Swizzled {
  if (!operands) return gather(b, pending, lanes);
  const first = lanes[0].def as AluInstr | PhiInstr;
  if (first.kind === "alu") {
    const built: (Def | Swizzled)[] = [];
    for (const operand of operands) built.push(built[operands.indexOf(operand)] ?? build(b, pending, operand));
    return buildAlu(b, first.op, built, lanes.length, first.flags);
  }
  const { cursor } = b;
  const phi = b.phi(lanes.length, first.bitSize, first.block);
  setFlags(phi, first.flags);
  for (const [i, { pred }] of first.srcs.entries()) {
    b.cursor = beforeJump(pred);
    addPhiSrc(phi, pred, b.value(build(b, pending, operands[i])));
  }
  b.cursor = cursor;
  return phi;
}

/**
 * The computed scalars that a bundle starts from. It is built at its constructor, so all of them stay in registers until
 * then. Loads do not count, since a driver issues them early in any case.
 */
function heldScalars({ lanes, operands }: Bundle, held: Set<Def>): Set<Def> {
  if (operands) for (const operand of operands) heldScalars(operand, held);
  else for (const { def } of lanes) if (def.numComponents === 1 && def.kind === "alu") held.add(def);
  return held;
}

/** Joins the first set of a constructor's components for which that pays. */
function vectorize(b: Builder, pending: AluInstr[], alu: AluInstr): boolean {
  if (
    alu.removed ||
    alu.numComponents > Math.min(b.shader.info.target?.vectorWidth ?? 4, 4) ||
    alu.flags & Flag.nonUniform
  )
    return false;
  const lanes = alu.srcs.map((src) => laneOf(src, 0));
  for (const { def } of lanes) {
    if (!isMovable(def, alu.block)) continue;
    const group = lanes.filter((lane) => canJoin(def, lane.def) && isMovable(lane.def, alu.block));
    const bundle = group[0].def === def && joined(group, alu.block, 0);
    if (!bundle || heldScalars(bundle, new Set()).size > MAX_HELD) continue;
    const regrouped = (vector: Def): Scalar[] =>
      lanes.map((lane) => (group.includes(lane) ? { def: vector, component: group.indexOf(lane) } : lane));
    const standIn = { kind: "alu", numComponents: group.length } as Def;
    if (bundle.cost + gatherCost(regrouped(standIn)) >= gatherCost(lanes)) continue;
    b.cursor = before(alu);
    const vector = build(b, pending, bundle) as Def;
    replaceInstr(alu, group.length === lanes.length ? vector : construct(b, pending, regrouped(vector), alu.flags));
    removeWithSources(alu);
    return true;
  }
  return false;
}

/**
 * Joins scalar arithmetic and phis that feed one constructor into vector instructions, where that shortens the SPIR-V.
 * Each component is computed as before.
 *
 *     32   %x = fadd %a.x, 1.0
 *     32   %y = fadd %a.y, 2.0
 *     32x2 %v = vec2 %x, %y        →        32x2 %v = fadd %a, (1.0, 2.0)
 */
export function optVectorize(shader: Shader): boolean {
  checkShader(shader);
  const b = new Builder(shader);
  const pending: AluInstr[] = [];
  return rewriteFunctions(shader, (fn) =>
    untilStable(() => {
      const { vectors } = shortlists(fn);
      for (let i = 0; i < vectors.length; i++) {
        const def = vectors[i];
        if (def.kind === "alu" && def.info.family === "vec" && hasMovable(def)) pending.push(def);
      }
      let changed = false;
      for (let alu = pending.pop(); alu; alu = pending.pop()) if (vectorize(b, pending, alu)) changed = true;
      return changed;
    }),
  );
}

export const optVectorizePass: PassDescriptor = /* @__PURE__ */ definePass({
  name: "opt-vectorize",
  summary: "Join scalar arithmetic and phis into vector instructions",
  run: optVectorize,
});
