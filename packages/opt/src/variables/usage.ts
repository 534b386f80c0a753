import {
  Access,
  constIndex,
  type DerefInstr,
  derefVariable,
  effectiveAccess,
  firstUse,
  forEachInstr,
  type IntrinsicInstr,
  nextUse,
  type Region,
  type Variable,
} from "@nir/core";

/** A load, a store or one side of a copy. */
export interface VariableAccess {
  readonly instr: IntrinsicInstr<"load_deref" | "store_deref" | "copy_deref">;
  readonly deref: DerefInstr;
  /** Grows in the order of the text. */
  readonly position: number;
}

/** What is done with a variable. */
export interface Usage {
  readonly reads: VariableAccess[];
  readonly writes: VariableAccess[];
  /** Every deref of it, in the order of the text. */
  readonly derefs: DerefInstr[];
  /** Its address goes to something else too, or an access is volatile or orders other memory. */
  escapes: boolean;
}

function isAccess(instr: { readonly kind: string; readonly op?: string }): instr is VariableAccess["instr"] {
  return instr.op === "load_deref" || instr.op === "store_deref" || instr.op === "copy_deref";
}

/** Whether an access has an effect beyond the value that it moves. */
function mustHappen(instr: IntrinsicInstr): boolean {
  const { srcAccess = 0, memorySemantics } = instr.indices;
  return Boolean(effectiveAccess(instr) & Access.volatile || srcAccess & Access.makeVisible || memorySemantics);
}

function leaks(deref: DerefInstr): boolean {
  for (let use = firstUse(deref); use; use = nextUse(use)) {
    const { user } = use;
    if (user.kind === "deref" ? user.op === "deref_cast" || user.op === "deref_ptr_as_array" : !isAccess(user))
      return true;
    if (user.kind === "intrinsic" && user.srcs[user.info.storedSrc] === use) return true;
  }
  return false;
}

/** The usage of each variable that `wanted` accepts and that has a deref. */
export function findUsage(region: Region, wanted: (variable: Variable) => boolean): Map<Variable, Usage> {
  const all = new Map<Variable, Usage>();
  let position = 0;
  forEachInstr(region, (instr) => {
    if (instr.kind === "deref") {
      const variable = derefVariable(instr);
      if (!variable || !wanted(variable)) return;
      const usage = all.get(variable) ?? { reads: [], writes: [], derefs: [], escapes: false };
      all.set(variable, usage);
      usage.derefs.push(instr);
      usage.escapes ||= leaks(instr);
    } else if (instr.kind === "intrinsic" && isAccess(instr)) {
      for (let i = instr.op === "copy_deref" ? 1 : 0; i >= 0; i--) {
        const deref = instr.srcs[i].def as DerefInstr;
        const usage = all.get(derefVariable(deref)!);
        if (!usage) continue;
        (i || instr.op === "load_deref" ? usage.reads : usage.writes).push({ instr, deref, position: position++ });
        usage.escapes ||= mustHappen(instr);
      }
    }
  });
  return all;
}

/** The member or element that one step of a chain selects, if that is fixed. */
export function stepIndex(step: DerefInstr): number | undefined {
  if (step.op === "deref_struct") return step.member;
  return step.op === "deref_array" ? constIndex(step.srcs[1].def) : undefined;
}

export function isLocal({ mode }: Variable): boolean {
  return mode === "function_temp";
}
