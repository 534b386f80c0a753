import {
  type CallInstr,
  type Def,
  type Instr,
  instrs,
  type Parameter,
  type Shader,
  type ShaderFunction,
  type Src,
  typesEqual,
  uses,
} from "@nir/core";
import { inlineFunctions } from "@nir/lower";
import { optParameters } from "@nir/opt";
import { findSignatures, rootOf } from "../body/calls.js";
import { checkShader } from "./check.js";

/** Inlining a function can spoil the calls that it makes. After this many rounds of that, all are inlined. */
const MAX_ROUNDS = 16;

/** Whether something is the pointer to a local that a parameter declares, or with no such declaration is no pointer. */
function fits(def: Src["user"], { mode, type }: Parameter): boolean {
  if (def.kind !== "deref") return !mode;
  return mode === "function_temp" && def.mode === mode && !!type && typesEqual(def.type, type);
}

/** Whether a call's pointers can be copied in, and those that are `written` stand for whole variables that no other does. */
function canPass({ callee, srcs }: CallInstr, written: ReadonlySet<number>): boolean {
  const roots = srcs.map(({ def }) => rootOf(def));
  return srcs.every(({ def }, at) => {
    if (!fits(def, callee.params[at]) || (def.kind === "deref" && roots[at] === undefined)) return false;
    const isWhole = def.op === "deref_var" || def.op === "deref_cast";
    return !written.has(at) || (isWhole && roots.indexOf(roots[at]) === roots.lastIndexOf(roots[at]));
  });
}

function isUsedPlainly(load: Def, param: Parameter): boolean {
  return uses(load).every(({ user }) => ((user as Instr).op === "deref_cast" ? fits(user, param) : !param.mode));
}

/**
 * Leaves the functions that source text can have, with values for the parameters that can be values. It inlines those
 * that are given a pointer to anything but a local, that write through one to a part of a variable or to an aliased one,
 * and those that would run a `halt` or an instruction that `needsEntry` accepts.
 */
export function fitCalls(shader: Shader, needsEntry: (instr: Instr) => boolean): boolean {
  checkShader(shader);
  let changed = false;
  for (let round = 0; shader.functions.length > 1; round++) {
    if (optParameters(shader)) changed = true;
    const ending = new Set<ShaderFunction>();
    const chosen = new Set<ShaderFunction>();
    const ends = (it: Instr): boolean =>
      it.kind === "call" ? ending.has(it.callee) : it.op === "halt" || needsEntry(it);
    for (const [fn, { calls, written }] of findSignatures(shader)) {
      const all = instrs(fn);
      if (all.some(ends)) ending.add(fn);
      const stays =
        round < MAX_ROUNDS &&
        !ending.has(fn) &&
        calls.every((call) => canPass(call, written)) &&
        all.every((it) => it.op !== "load_param" || isUsedPlainly(it, fn.params[it.indices.paramIdx]));
      if (!stays) chosen.add(fn);
    }
    if (!inlineFunctions(shader, { only: (fn) => chosen.has(fn) })) break;
    changed = true;
  }
  return changed;
}
