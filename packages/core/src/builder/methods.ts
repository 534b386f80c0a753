// The methods that `Builder` takes from the tables.
import type { AluOp } from "../alu/index.js";
import type { IntrinsicInfo } from "../intrinsics/declare.js";
import type { Def } from "../ir/instr.js";
import type { InstrBuilder } from "./instructions.js";
import type { Operand } from "./values.js";

/** Adding hundreds of methods to a prototype itself takes V8 quadratic time, so they go in this dictionary above it. */
export const methods: Record<string, (this: InstrBuilder, ...args: Operand[]) => Def> =
  /* @__PURE__ */ Object.create(null);

function methodName(op: string): string {
  if (!op.includes("_")) return op;
  return op.replace(/(?<!\d)_(.)|_(\D)/g, (_, a, b) => (a ?? b).toUpperCase());
}

export function addAluMethod(op: AluOp): void {
  methods[methodName(op)] = function (...srcs) {
    return this.alu(op, srcs);
  };
}

export function addIntrinsicMethod(info: IntrinsicInfo): void {
  if (info.variadic) return;
  methods[methodName(info.name)] = function (...args) {
    const options = args.length > info.srcs.length ? (args.pop() as object) : undefined;
    return this.intrinsic(info, args, options);
  };
}
