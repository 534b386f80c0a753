import {
  type CallInstr,
  callGraph,
  canEliminate,
  canReorder,
  type Def,
  type DerefInstr,
  forEachBlock,
  forEachInstr,
  type IntrinsicInstr,
  nextNode,
  type Shader,
  type ShaderFunction,
  type Variable,
} from "@nir/core";
import { canBePolled, isFence, isOrdered } from "../variables/alias.js";

/** What a function may do, itself or through its callees, that its caller could notice. */
export interface Effects {
  /** It does more than compute and write through its parameters: it stores elsewhere, discards, waits or never returns. */
  acts: boolean;
  /** It reads memory that can change, other than through its parameters. */
  looks: boolean;
  /** The positions of the parameters that it reads through, and of those that it writes through. */
  readonly read: Set<number>;
  readonly written: Set<number>;
}

/** The effects of functions, and what follows for their calls. A function that has no entry may do anything. */
export class Summaries extends Map<ShaderFunction, Effects> {
  /** The pointers that a call writes through, each as a whole, since the callee may step from one element to another. */
  written(call: CallInstr): Def[] {
    return argumentsAt(call, this.get(call.callee)?.written ?? []).map(origin);
  }

  /** The locals that a call writes, if it does nothing else. */
  onlyWrites(call: CallInstr): (Variable | undefined)[] | undefined {
    const locals = this.written(call).map(localOf);
    return this.get(call.callee)?.acts === false && !locals.includes(undefined) ? locals : undefined;
  }

  /** Whether a call neither reads nor writes what a deref points to, nor does anything that makes a store to it show. */
  ignores(call: CallInstr, deref: DerefInstr): boolean {
    const effects = this.get(call.callee);
    if (!effects) return false;
    const given = argumentsAt(call, [...effects.read, ...effects.written]).map(localOf);
    const local = localOf(deref);
    if (given.includes(undefined) || given.includes(local)) return false;
    return !!local || (!effects.acts && !effects.looks && origin(deref).kind !== "phi");
  }
}

/** Where a pointer comes from, through any casts: a variable, a parameter, a phi, an address or a descriptor. */
export function origin(pointer: Def): Def {
  let def = pointer;
  while (def.kind === "deref" && def.op !== "deref_var" && def.mode !== "global") def = def.srcs[0].def;
  return def;
}

/** The local that a pointer leads into, if that is known. No callee can reach a local that it is not given. */
export function localOf(pointer: Def): Variable | undefined {
  const def = origin(pointer);
  return def.op === "deref_var" && def.mode === "function_temp" ? def.variable : undefined;
}

/** The arguments of a call at some positions. */
function argumentsAt({ srcs }: CallInstr, positions: Iterable<number>): Def[] {
  return [...positions].map((i) => srcs[i].def);
}

/** The effects of a function, given those of all its callees. */
export function effectsOf(fn: ShaderFunction, callees: Summaries): Effects {
  const effects: Effects = { acts: false, looks: false, read: new Set(), written: new Set() };
  const touch = (pointer: Def, writes: boolean): void => {
    const def = origin(pointer);
    const positions = writes ? effects.written : effects.read;
    if (def.op === "load_param") positions.add(def.indices.paramIdx);
    else if (!localOf(def)) effects[writes ? "acts" : "looks"] = true;
    if (def.kind === "phi") for (const i of fn.params.keys()) positions.add(i);
  };
  const access = (instr: IntrinsicInstr): void => {
    const isWrite = instr.op === "store_deref" || instr.op === "copy_deref";
    const { access = 0, srcAccess = 0, dstAccess = 0 } = instr.indices;
    effects.acts ||= !(isWrite || canEliminate(instr)) || isFence(instr) || canBePolled(instr);
    effects.looks ||= instr.info.memory !== "deref" && instr.info.memory !== "none" && !canReorder(instr);
    instr.srcs.forEach(({ def }, i) => {
      if (def.kind !== "deref" && !instr.info.opaque) return;
      effects.acts ||= instr.info.opaque || isOrdered(def as DerefInstr, access | srcAccess | dstAccess);
      if ((!isWrite || i) && !(canReorder(instr) && origin(def).op === "deref_var")) touch(def, false);
      if (isWrite ? !i : !instr.info.canEliminate) touch(def, true);
    });
  };
  forEachInstr(fn, (instr) => {
    if (instr.kind === "intrinsic") access(instr);
    else if (instr.op === "halt") effects.acts = true;
    else if (instr.kind === "call") {
      const { acts, looks, read, written } = callees.get(instr.callee)!;
      effects.acts ||= acts;
      effects.looks ||= looks;
      for (const pointer of argumentsAt(instr, read)) touch(pointer, false);
      for (const pointer of argumentsAt(instr, written)) touch(pointer, true);
    }
  });
  forEachBlock(fn, (block) => {
    const next = nextNode(block);
    effects.acts ||= next?.kind === "loop" && !nextNode(next).preds.length;
  });
  return effects;
}

/** Runs `pass` on every function, callees first, so that it knows what each call does once its callee has been rewritten. */
export function rewriteWithEffects(
  shader: Shader,
  pass: (fn: ShaderFunction, callees?: Summaries) => boolean,
): boolean {
  const { functions, entryPoint } = shader;
  if (functions.length === 1) return pass(entryPoint);
  const all = new Summaries();
  const graph = callGraph(shader);
  let changed = false;
  for (const fn of new Set([...graph.keys(), ...functions])) {
    if (pass(fn, all)) changed = true;
    if (graph.get(fn)?.length) all.set(fn, effectsOf(fn, all));
  }
  return changed;
}
