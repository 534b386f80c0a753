import type { DerefInstr } from "../ir/instr.js";
import { MODES } from "../ir/spelling.js";
import { typesEqual } from "../types/query.js";
import type { Type } from "../types/types.js";
import type { Context } from "./context.js";
import { checkType } from "./declarations.js";

function stepType(c: Context, deref: DerefInstr, parent: DerefInstr): Type | false {
  const { type } = parent;
  if (deref.op === "deref_struct") {
    return (type.kind === "struct" && type.members[deref.member]?.type) || c.fault("the parent has no such member");
  }
  const index = deref.srcs[1].def;
  if (index.numComponents !== 1 || index.bitSize === 1) c.fault("an index must be one integer");
  if (deref.op === "deref_ptr_as_array") {
    const steps = parent.op !== "deref_var" && parent.op !== "deref_struct";
    return steps ? type : c.fault("the parent of deref_ptr_as_array must be a cast or an element");
  }
  const element = type.kind !== "image" && "element" in type && type.element;
  return element || c.fault("the parent is not an array, a matrix or a vector");
}

export function checkDeref(c: Context, deref: DerefInstr): void {
  const { op, srcs } = deref;
  const count = op === "deref_var" ? 0 : op === "deref_struct" || op === "deref_cast" ? 1 : 2;
  if (srcs.length !== count) {
    c.fault(`${op} takes ${count} sources, not ${srcs.length}`);
    return;
  }
  if (deref.op === "deref_cast") {
    checkType(c, deref.type);
    if (!MODES.includes(deref.mode)) c.fault("the cast's mode is unknown");
    return;
  }
  const from = deref.op === "deref_var" ? deref.variable : (srcs[0].def as DerefInstr);
  let type: Type | false = from.type;
  if (deref.op === "deref_var") {
    const owner = c.variables.get(deref.variable);
    if (!c.variables.has(deref.variable)) c.fault("the variable is not declared");
    else if (owner && owner !== deref.block.fn) c.fault("the variable belongs to another function");
  } else if (srcs[0].def.kind === "deref") {
    type = stepType(c, deref, srcs[0].def);
    c.shape("the result", deref, srcs[0].def.numComponents, srcs[0].def.bitSize);
  } else type = c.fault("the parent is not a deref");
  if (!type) return;
  if (deref.mode !== from.mode) c.fault(`the mode must be ${from.mode}, not ${deref.mode}`);
  if (!typesEqual(deref.type, type)) c.fault("the type is not that of what the deref selects");
}
