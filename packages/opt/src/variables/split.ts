import {
  Builder,
  before,
  childType,
  type DerefInstr,
  firstUse,
  removeInstr,
  replaceInstr,
  rewriteFunctions,
  type Shader,
  type ShaderFunction,
  uncheckedVariable,
  type Variable,
} from "@nir/core";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";
import { findUsage, isLocal, stepIndex, type Usage } from "./usage.js";

/** A variable that is copied whole is split only if it has at most this many parts. */
const MAX_COPIED_PARTS = 16;

function partCount({ type }: Variable): number {
  return type.kind === "struct"
    ? type.members.length
    : type.kind === "array" && typeof type.length === "number"
      ? type.length
      : 0;
}

function isFirstStep(deref: DerefInstr): boolean {
  return deref.op !== "deref_var" && deref.srcs[0].def.op === "deref_var";
}

function canSplit(variable: Variable, { escapes, derefs, reads, writes }: Usage): boolean {
  const count = partCount(variable);
  if (escapes || !count || derefs.some((deref) => isFirstStep(deref) && !((stepIndex(deref) ?? count) < count)))
    return false;
  const copies = [...reads, ...writes].filter(({ deref }) => deref.op === "deref_var");
  // The alignment of a copy through a device address would not hold for its parts.
  if (copies.some(({ instr }) => instr.indices.alignMul)) return false;
  // Splitting pays only if some part is used alone.
  return !copies.length || (count <= MAX_COPIED_PARTS && derefs.some(isFirstStep));
}

function split(fn: ShaderFunction, variable: Variable, { derefs }: Usage): void {
  const { type, initializer } = variable;
  const parts = new Map<number, Variable>();
  const part = (index: number): Variable => {
    const member = type.kind === "struct" ? type.members[index] : undefined;
    const made =
      parts.get(index) ??
      uncheckedVariable("function_temp", member?.type ?? childType(type), `${variable.name}_${member?.name || index}`, {
        precision: member?.qualifiers?.precision ?? variable.precision,
        initializer: initializer?.kind === "composite" ? initializer.elements[index] : initializer,
      });
    parts.set(index, made);
    return made;
  };
  for (const root of derefs.filter((deref) => deref.op === "deref_var")) {
    for (let use = firstUse(root); use; use = firstUse(root)) {
      const { user } = use;
      const b = new Builder(before(user));
      if (user.kind === "deref") replaceInstr(user, b.derefVar(part(stepIndex(user)!)));
      else if (user.kind === "intrinsic" && user.op === "copy_deref") {
        for (let i = 0; i < partCount(variable); i++) {
          const [to, from] = user.srcs.map(({ def }) =>
            type.kind === "struct" ? b.derefStruct(def as DerefInstr, i) : b.derefArray(def as DerefInstr, i),
          );
          b.copyDeref(to, from, user.indices);
        }
        removeInstr(user);
      }
    }
    removeInstr(root);
  }
  for (const made of parts.values()) fn.locals.push(made);
}

function splitLocals(shader: Shader, kind: "struct" | "array"): boolean {
  return rewriteFunctions(shader, (fn) =>
    untilStable(() => {
      if (!fn.locals.some((local) => local.type.kind === kind)) return false;
      const chosen = [...findUsage(fn, (variable) => isLocal(variable) && variable.type.kind === kind)].filter(
        (entry) => canSplit(...entry),
      );
      for (const [variable, usage] of chosen) split(fn, variable, usage);
      const gone = new Set(chosen.map(([variable]) => variable));
      fn.locals = fn.locals.filter((local) => !gone.has(local));
      return gone.size > 0;
    }),
  );
}

/** Gives each member of a local struct its own variable, so that one member with a varying index holds no other in memory. */
export function splitStructVars(shader: Shader): boolean {
  checkShader(shader);
  return splitLocals(shader, "struct");
}

/** Gives each element of a local array its own variable, where the outermost index is always a constant. */
export function splitArrayVars(shader: Shader): boolean {
  checkShader(shader);
  return splitLocals(shader, "array");
}
