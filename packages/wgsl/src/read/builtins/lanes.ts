// The built-in functions that read other invocations: derivatives, and subgroup and quad operations.
import { type AluOp, declaredIntrinsic, type IntrinsicOp } from "@nir/core";
import type { Builtin, Builtins } from "./builtin.js";

/** Those whose arguments are the sources of one intrinsic. */
const INTRINSICS: Readonly<Record<string, IntrinsicOp>> = {
  dpdx: "ddx",
  dpdy: "ddy",
  dpdxFine: "ddx_fine",
  dpdyFine: "ddy_fine",
  dpdxCoarse: "ddx_coarse",
  dpdyCoarse: "ddy_coarse",
  subgroupElect: "elect",
  subgroupAll: "vote_all",
  subgroupAny: "vote_any",
  subgroupBallot: "ballot",
  subgroupBroadcast: "read_invocation",
  subgroupBroadcastFirst: "read_first_invocation",
  subgroupShuffle: "shuffle",
  subgroupShuffleUp: "shuffle_up",
  subgroupShuffleDown: "shuffle_down",
  subgroupShuffleXor: "shuffle_xor",
  quadBroadcast: "quad_broadcast",
  quadSwapX: "quad_swap_horizontal",
  quadSwapY: "quad_swap_vertical",
  quadSwapDiagonal: "quad_swap_diagonal",
};

/** For floats, for signed integers, and for unsigned ones where that differs. */
const REDUCTIONS: Readonly<Record<string, readonly [float: AluOp, int: AluOp, uint?: AluOp]>> = {
  Add: ["fadd", "iadd"],
  Mul: ["fmul", "imul"],
  Min: ["fmin", "imin", "umin"],
  Max: ["fmax", "imax", "umax"],
  And: ["iand", "iand"],
  Or: ["ior", "ior"],
  Xor: ["ixor", "ixor"],
};

const SCANS = { "": "reduce", Inclusive: "inclusive_scan", Exclusive: "exclusive_scan" } as const;

function intrinsic(op: IntrinsicOp): Builtin {
  return (r, { args }) =>
    r.b.intrinsic(
      declaredIntrinsic(op),
      args.map((arg) => r.def(r.value(arg))),
      op === "ballot" ? { numComponents: 4 } : undefined,
    );
}

function fwidth(...sides: IntrinsicOp[]): Builtin {
  return (r, { args }) => {
    const x = r.def(r.value(args[0]));
    return r.b.alu(
      "fadd",
      sides.map((op) => r.b.fabs(r.b.intrinsic(declaredIntrinsic(op), [x]))),
    );
  };
}

export function laneFunctions(): Builtins {
  const table: Builtins = {};
  for (const [name, op] of Object.entries(INTRINSICS)) table[name] = intrinsic(op);
  for (const kind of ["", "Fine", "Coarse"])
    table[`fwidth${kind}`] = fwidth(INTRINSICS[`dpdx${kind}`], INTRINSICS[`dpdy${kind}`]);
  for (const [scan, op] of Object.entries(SCANS)) {
    for (const [name, [float, int, uint = int]] of Object.entries(REDUCTIONS)) {
      table[`subgroup${scan}${name}`] = (r, { args, type }) => {
        const { base } = r.types.numeric(type);
        return r.b.intrinsic(op, [r.def(r.value(args[0]))], {
          reductionOp: base === "float" ? float : base === "int" ? int : uint,
        });
      };
    }
  }
  return table;
}
