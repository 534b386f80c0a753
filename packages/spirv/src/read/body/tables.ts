import {
  type DerefInstr,
  type DerefVarInstr,
  type Instr,
  refreshDerefs,
  removeInstr,
  replaceUses,
  uses,
  type Variable,
} from "@nir/core";
import { table } from "./aggregates.js";
import type { Body } from "./body.js";

/** The copies that write a local, if they are its only writes and all come whole from one constant. */
function onlyFills(root: DerefVarInstr): Instr[] | undefined {
  const fills: Instr[] = [];
  const derefs: DerefInstr[] = [root];
  for (const deref of derefs) {
    for (const use of uses(deref)) {
      const { user } = use;
      if (user.kind === "if") return undefined;
      if (user.kind === "deref") derefs.push(user);
      else if (user.op === "copy_deref" && user.srcs[0] === use) {
        const from = user.srcs[1].def as DerefInstr;
        const isSame = from === (fills[0] ?? user).srcs[1].def;
        if (deref !== root || from.op !== "deref_var" || from.mode !== "constant" || !isSame) return undefined;
        fills.push(user);
      } else if (user.op !== "load_deref" && user.op !== "copy_deref") return undefined;
    }
  }
  return fills;
}

/**
 * SPIR-V can only index a constant array by putting it in a local first. Where a local is no more than that, its
 * loads are made to read the constant itself.
 */
export function bypassFilledLocals(r: Body): void {
  const bypassed = new Set<Variable>();
  const unused: Instr[] = [];
  for (const [root, info] of r.filled) {
    const fills = onlyFills(root);
    const { initializer } = root.variable;
    if (!fills || (initializer && fills.length)) continue;
    const constant = initializer ? table(r, initializer, info) : (fills[0].srcs[1].def as DerefVarInstr);
    constant.variable.name ||= root.variable.name;
    for (const fill of fills) removeInstr(fill);
    replaceUses(root, constant);
    bypassed.add(root.variable);
    unused.push(root);
  }
  for (const root of unused) removeInstr(root);
  if (!bypassed.size) return;
  r.fn.locals = r.fn.locals.filter((local) => !bypassed.has(local));
  refreshDerefs(r.fn);
}
