// The subgroup functions.
import type { AluOp, Def } from "@nir/core";
import type { BuiltinExpression } from "../../check/tree.js";
import { type Body, Precision } from "./body.js";

/** The intrinsics that are not a function's name, without `subgroup`, in snake case. */
const RENAMED: Readonly<Record<string, string>> = {
  All: "vote_all",
  Any: "vote_any",
  Broadcast: "read_invocation",
  BroadcastFirst: "read_first_invocation",
  BallotBitExtract: "ballot_bitfield_extract",
  BallotBitCount: "ballot_bit_count_reduce",
  BallotInclusiveBitCount: "ballot_bit_count_inclusive",
  BallotExclusiveBitCount: "ballot_bit_count_exclusive",
  ClusteredRotate: "rotate",
};

export function callSubgroup(f: Body, expression: BuiltinExpression): Def {
  const { args, type } = expression;
  const name = expression.callee.name.slice("subgroup".length);
  const cluster = name.startsWith("Clustered") ? args[args.length - 1] : undefined;
  const clusterSize = cluster && f.known(cluster)[0];
  const srcs = args.filter((arg) => arg !== cluster).map((arg) => f.aside(arg));
  const letter = args[0]?.type.base?.[0];
  const [, scan, operation] = /^(Inclusive|Exclusive|)(?:Clustered)?(Add|Mul|Min|Max|And|Or|Xor)$/.exec(name) ?? [];
  let op = RENAMED[name] ?? name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
  if (name === "AllEqual") op = letter === "f" ? "vote_feq" : "vote_ieq";
  if (operation) op = scan ? `${scan.toLowerCase()}_scan` : "reduce";
  const prefix = letter === "f" || operation === "Min" || operation === "Max" ? letter : "i";
  const reductionOp = operation ? ((prefix + operation.toLowerCase()) as AluOp) : undefined;
  f.precision = Precision.high;
  f.begin(expression);
  return f.intrinsic(op, srcs, { reductionOp, clusterSize, numComponents: type.length });
}
