import {
  type Builder,
  bitsToFloat,
  cloneInstr,
  constIndex,
  constValue,
  type Def,
  type DerefInstr,
  derefVariable,
  type Instr,
  type IntrinsicInstr,
  identitySwizzle,
  nextInstr,
  removeInstr,
  rewriteInstrs,
  type Shader,
  setIndices,
  setTexParams,
  setTexSrc,
  type TexInstr,
  type TexSrcKind,
  texSrc,
} from "@nir/core";
import { type SystemValueName, systemVariable } from "@nir/emit";
import type { WarningOptions } from "../unsupported.js";
import { checkShader } from "../unsupported.js";

function project(b: Builder, tex: TexInstr, divisor: Def): void {
  for (const kind of ["coord", "comparator"] as const) {
    const src = texSrc(tex, kind);
    if (src) setTexSrc(tex, kind, b.fdiv(src, divisor));
  }
  setTexSrc(tex, "projector", undefined);
}

/** Whether a texture source is the float or integer constant zero. */
export function isZeroSrc(tex: TexInstr, kind: TexSrcKind): boolean {
  const def = texSrc(tex, kind)?.def;
  return (
    !!def && identitySwizzle(def.numComponents).every((i) => bitsToFloat(constValue(def, i) ?? 1, def.bitSize) === 0)
  );
}

function lowerTex(b: Builder, tex: TexInstr): Def | boolean {
  const projector = texSrc(tex, "projector");
  const offset = texSrc(tex, "offset")?.def;
  const { gatherOffsets } = tex.params;
  if (projector) project(b, tex, projector.def);
  if (gatherOffsets && !tex.params.isSparse) {
    const texels = [0, 2, 4, 6].map((i) => {
      const shift = b.int(gatherOffsets.slice(i, i + 2));
      const def = cloneInstr(tex, b.cursor);
      setTexParams(def, { gatherOffsets: undefined });
      setTexSrc(def, "offset", shift);
      return { def, component: 3 };
    });
    return b.vec(texels);
  }
  if (!offset || tex.info.coord !== "int") return projector !== undefined;
  const { def } = texSrc(tex, "coord")!;
  setTexSrc(
    tex,
    "coord",
    b.iadd(
      def,
      b.vec(
        identitySwizzle(def.numComponents).map((component) =>
          component < offset.numComponents ? { def: offset, component } : 0,
        ),
      ),
    ),
  );
  setTexSrc(tex, "offset", undefined);
  return true;
}

const WIDE_SCOPES = ["device", "queue_family"] as const;

/** A memory barrier before a control barrier is one barrier in WGSL. */
function mergeBarrier(barrier: IntrinsicInstr<"barrier">): boolean {
  const next = nextInstr(barrier);
  if (next?.op !== "barrier" || barrier.indices.executionScope === "workgroup") return false;
  const both = [barrier.indices, next.indices];
  setIndices(next, {
    memoryModes: [...new Set(both.flatMap((it) => it.memoryModes))],
    memorySemantics: both[0].memorySemantics | both[1].memorySemantics,
    memoryScope: WIDE_SCOPES.find((scope) => both.some((it) => it.memoryScope === scope)) ?? "workgroup",
  });
  removeInstr(barrier);
  return true;
}

/** The words of a ballot, with only its first `lanes` bits kept. */
function votes(b: Builder, ballot: Def, lanes: Def): Def[] {
  return identitySwizzle(ballot.numComponents).map((i) =>
    b.ubitfieldExtract(b.channel(ballot, i), 0, b.iclamp(b.isub(lanes, 32 * i), 0, 32)),
  );
}

function countVotes(b: Builder, ballot: Def, lanes: Def): Def {
  return votes(b, ballot, lanes)
    .map((word): Def => b.bitCount(word))
    .reduce((sum, count) => b.iadd(sum, count));
}

/** An empty word gives -1, which is the greatest of unsigned numbers and less than any lane as a signed one. */
function findVote(b: Builder, ballot: Def, lanes: Def, find: "find_lsb" | "ufind_msb"): Def {
  return votes(b, ballot, lanes)
    .map((word, i): Def => b.ior(b.alu(find, [word]), 32 * i))
    .reduce((best, lane) => b.alu(find === "find_lsb" ? "umin" : "imax", [best, lane]));
}

/** The system values that Mesa's dumps read with an intrinsic, and that WGSL has. */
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
];

function lowerSystemLoad(b: Builder, { op, info, numComponents, bitSize }: IntrinsicInstr): Def | undefined {
  const name = info.systemValue && SYSTEM_LOADS.find((known) => op === `load_${known}`);
  if (!name || bitSize !== info.result!.bitSize) return undefined;
  return b.loadVar(
    systemVariable(b.shader, name, numComponents, bitSize === 1 ? "bool" : (info.result!.type ?? "uint")),
  );
}

function lowerLanes(b: Builder, intrinsic: IntrinsicInstr): Def | undefined {
  const [x, y] = intrinsic.srcs.map((src) => src.def);
  const lane = (): Def => b.loadVar(systemVariable(b.shader, "subgroup_invocation", 1, "uint"));
  const size = (): Def => b.loadVar(systemVariable(b.shader, "subgroup_size", 1, "uint"));
  const all = (equal: Def): Def =>
    b.voteAll(equal.numComponents > 1 ? b.alu(`ball${equal.numComponents as 2}`, [equal]) : equal);
  const word = (index: Def): Def => (index.bitSize === 32 ? index : b.u2u32(index));
  const bit = (index: Def): Def => b.ine(b.iand(b.ushr(b.vectorExtract4(x, b.ushr(index, 5)), index), 1), 0);
  // WGSL moves only numbers between lanes.
  if (intrinsic.info.readsOtherLanes && intrinsic.info.result?.like === 0 && x.bitSize === 1) {
    const number = b.intrinsic(intrinsic.info, y ? [b.b2i32(x), y] : [b.b2i32(x)], intrinsic.indices);
    return b.ine(intrinsic.indices.reductionOp === "iand" ? b.iand(number, 1) : number, 0);
  }
  switch (intrinsic.op) {
    case "vote_ieq":
      return all(b.ieq(x, b.readFirstInvocation(x)));
    case "vote_feq":
      return all(b.feq(x, b.readFirstInvocation(x)));
    case "read_invocation":
      return (constIndex(y) ?? 128) < 128 ? undefined : b.shuffle(x, y);
    case "quad_broadcast":
      return (constIndex(y) ?? 4) < 4 ? undefined : b.shuffle(x, b.ior(b.iand(lane(), ~3), b.iand(word(y), 3)));
    case "inverse_ballot":
    case "ballot_bitfield_extract":
      return x.numComponents === 4 ? bit(y ? word(y) : lane()) : undefined;
    case "ballot_find_lsb":
      return findVote(b, x, size(), "find_lsb");
    case "ballot_find_msb":
      return findVote(b, x, size(), "ufind_msb");
    case "ballot_bit_count_reduce":
      return countVotes(b, x, size());
    case "ballot_bit_count_inclusive":
      return countVotes(b, x, b.iadd(lane(), 1));
    case "ballot_bit_count_exclusive":
      return countVotes(b, x, lane());
    default:
      return lowerSystemLoad(b, intrinsic);
  }
}

/** WebGPU's points are one pixel wide, so storing that size says nothing new. */
function isUnitPointSize(store: IntrinsicInstr): boolean {
  const variable = store.op === "store_deref" ? derefVariable(store.srcs[0].def as DerefInstr) : undefined;
  return variable?.location === "VARYING_SLOT_PSIZ" && constValue(store.srcs[1].def) === 0x3f800000;
}

/**
 * Rewrites the texture, barrier and subgroup operations that WGSL has in another form: projection, texel offsets on a
 * fetch, four gather offsets, votes for equality, counts and searches of ballots, and booleans across lanes. Debug printf is dropped with a warning.
 */
export function lowerMissingOperations(shader: Shader, options: WarningOptions = {}): boolean {
  checkShader(shader);
  let prints = false;
  const rewrite = (b: Builder, instr: Instr): Def | boolean | undefined => {
    if (instr.kind !== "intrinsic") return instr.kind === "tex" && lowerTex(b, instr);
    if (instr.op === "barrier") return mergeBarrier(instr);
    if (instr.op !== "debug_printf" && !isUnitPointSize(instr)) return lowerLanes(b, instr);
    prints ||= instr.op === "debug_printf";
    removeInstr(instr);
    return true;
  };
  let changed = false;
  while (rewriteInstrs(shader, rewrite)) changed = true;
  if (prints) options.onWarning?.("debug printf is dropped, since WGSL has none");
  return changed;
}
