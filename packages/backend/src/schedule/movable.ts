import { canReorder, type Def, type Instr, isVecOp, type OptionDescriptor, readsOtherLanes } from "@nir/core";
import { isImmediate, registerWords } from "../values.js";

/** What `optSink` and `optMove` may move. */
export interface MoveOptions {
  /** Constants and undefined values. Default: `true`. */
  readonly constants?: boolean;
  /** Loads of inputs, system values and memory that cannot change, with their derefs and descriptors. Default: `true`. */
  readonly loads?: boolean;
  /** Arithmetic whose sources take no more registers than its result. Default: `true`. */
  readonly alu?: boolean;
  /** Every `mov` and `vecN`, for a back end that folds them into their users. Default: `false`. */
  readonly copies?: boolean;
  /** Every comparison, for a machine that has few registers for booleans. Default: `false`. */
  readonly comparisons?: boolean;
}

export const MOVE_OPTIONS: Readonly<Record<keyof MoveOptions, OptionDescriptor>> = {
  constants: { type: "boolean", default: true, summary: "Constants and undefined values" },
  loads: { type: "boolean", default: true, summary: "Loads of inputs, system values and memory that cannot change" },
  alu: { type: "boolean", default: true, summary: "Arithmetic whose sources take no more registers than its result" },
  copies: { type: "boolean", default: false, summary: "Every mov and vecN" },
  comparisons: { type: "boolean", default: false, summary: "Every comparison" },
};

/** The registers that stay live for longer if an instruction runs later. */
function sourceWords({ srcs }: Def): number {
  let words = 0;
  for (let i = 0; i < srcs.length; i++) {
    const { def } = srcs[i];
    if (srcs.findIndex((src) => src.def === def) === i) words += registerWords(def);
  }
  return words;
}

/** Whether an instruction gives the same result when it runs later and in fewer lanes, and the options ask to move it. */
export function isMovable(instr: Instr, options: Required<MoveOptions>): instr is Def {
  if (!instr.numComponents || !canReorder(instr) || readsOtherLanes(instr)) return false;
  if (isImmediate(instr as Def)) return options.constants;
  if (instr.kind === "deref") return options.loads;
  if (instr.kind === "intrinsic") {
    const { op, info, indices, srcs } = instr;
    // Hardware interpolates at an offset or a sample with derivatives, so that must keep its whole quad.
    const isLoad = op.startsWith("load_") && (info.memory !== "none" || !srcs.length);
    return options.loads && (isLoad || indices.descType !== undefined);
  }
  if (instr.kind !== "alu") return false;
  if (options.copies && (instr.op === "mov" || isVecOp(instr.op))) return true;
  if (options.comparisons && instr.bitSize === 1 && instr.srcs[0].def.bitSize > 1) return true;
  return options.alu && sourceWords(instr) <= registerWords(instr);
}
