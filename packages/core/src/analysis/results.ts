// In the IR a function's result goes through a pointer parameter. Other languages return it as a value:
//
//     f(ret, x) { store ret, x + 1 }          f(x) { return x + 1 }
//     call f(&tmp, a);  b = load tmp          b = f(a)
//
// These analyses tell a writer where the two mean the same.
import { effectiveAccess } from "../ir/access.js";
import { blockJump } from "../ir/cursor.js";
import { derefVariable } from "../ir/deref.js";
import type { CallInstr, Def, DerefInstr, Instr, IntrinsicInstr, Src } from "../ir/instr.js";
import type { Block } from "../ir/nodes.js";
import { canReorder } from "../ir/properties.js";
import type { Shader, ShaderFunction } from "../ir/shader.js";
import { uses } from "../ir/uses.js";
import { Access, type Variable } from "../ir/variable.js";
import { forEachInstr } from "../ir/walk.js";
import { typesEqual } from "../types/query.js";
import type { Type } from "../types/types.js";

/** A parameter that can be written as its function's result. */
export interface FunctionResult {
  /** Its position among the parameters. */
  readonly index: number;
  readonly type: Type;
  /** The casts through which the function writes it. Without `values`, they stand for a local that each exit returns. */
  readonly casts: readonly DerefInstr[];
  /**
   * What each block that returns gives, if the result is only stored whole, as the last act of such blocks. A block that
   * has no entry gives an undefined value.
   */
  readonly values: ReadonlyMap<Block, Def> | undefined;
}

/** How the functions of a shader give their results. It holds until the shader changes. */
export interface Results {
  /** The functions whose `isReturn` parameter is only written, and can be reached in no other way while they are. */
  readonly functions: ReadonlyMap<ShaderFunction, FunctionResult>;
  /**
   * The calls whose result needs no memory, each with the loads that read it. Those follow the call in its block, and
   * have its value. After any other call of one of `functions`, store the value through the argument.
   */
  readonly loads: ReadonlyMap<CallInstr, readonly IntrinsicInstr<"load_deref">[]>;
  /** What is then not to be written: the stores behind `values`, the `loads`, and the pointers and locals of both. */
  readonly omitted: ReadonlySet<Instr | Variable>;
}

function isPlain(access: IntrinsicInstr): boolean {
  return !(effectiveAccess(access) & Access.volatile);
}

/** Whether `accepts` holds for every use of a deref, and of the derefs that select from it. */
function everyUse(deref: Def, accepts: (use: Src) => boolean): boolean {
  return uses(deref).every((use) => {
    const { user } = use;
    const selects = user.kind === "deref" && (user.op === "deref_array" || user.op === "deref_struct");
    return selects ? everyUse(user, accepts) : accepts(use);
  });
}

function isWrite(use: Src): boolean {
  const { user } = use;
  if (user.kind !== "intrinsic" || user.srcs[0] !== use) return false;
  return (user.op === "store_deref" || user.op === "copy_deref") && isPlain(user);
}

/** A read, a write, or being given to a call that does not also put its result there. No call can keep a pointer. */
function keepsPrivate(use: Src): boolean {
  const { user } = use;
  if (user.kind === "call") {
    const result = user.srcs.find((_, at) => user.callee.params[at].isReturn);
    if (result === use || result?.def.kind !== "deref") return true;
    return derefVariable(result.def) !== derefVariable(use.def as DerefInstr);
  }
  return user.kind === "intrinsic" && (user.op === "load_deref" || user.op === "copy_deref" || isWrite(use));
}

/** Whether a write stores a whole value, and its function then returns with nothing in between that could tell. */
function isFinal({ user: store }: Src): boolean {
  if (store.kind !== "intrinsic" || store.op !== "store_deref") return false;
  const { block } = store;
  if (store.indices.writeMask !== (1 << store.srcs[1].def.numComponents) - 1) return false;
  let next = store.next;
  while (next && canReorder(next)) next = next.next;
  return next === blockJump(block) && next?.op !== "halt" && block.succs[0] === block.fn.endBlock;
}

/** The loads that follow each call that is given a local, if that is all that is done with the local. */
function readers(derefs: readonly DerefInstr[], results: Results["functions"]): Results["loads"] | undefined {
  const all = derefs.flatMap(uses);
  const users = new Set(all.map((use) => use.user));
  const found = new Map<CallInstr, IntrinsicInstr<"load_deref">[]>();
  let left = all.length;
  for (const use of all) {
    const call = use.user;
    if (call.kind !== "call" || call.srcs[results.get(call.callee)?.index ?? -1] !== use) continue;
    const loads: IntrinsicInstr<"load_deref">[] = [];
    found.set(call, loads);
    left--;
    for (let next = call.next; next && left; next = next.next) {
      if (!users.has(next)) continue;
      if (next.op !== "load_deref" || !isPlain(next)) break;
      loads.push(next);
      left--;
    }
  }
  return left ? undefined : found;
}

/** Finds which functions can return their results as values, and which calls can take them so. */
export function findResults(shader: Shader): Results {
  const functions = new Map<ShaderFunction, FunctionResult>();
  const loads = new Map<CallInstr, readonly IntrinsicInstr<"load_deref">[]>();
  const omitted = new Set<Instr | Variable>();
  // The calls and the result's `load_param`s of each function, and the derefs of each local.
  const calls = new Map<ShaderFunction, CallInstr[]>();
  const pointers = new Map<ShaderFunction, Def[]>();
  const roots = new Map<Variable, DerefInstr[]>();
  const receivers = new Set<Variable>();
  const add = <Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): unknown =>
    lists.get(key)?.push(item) ?? lists.set(key, [item]);
  if (shader.functions.length > 1) {
    forEachInstr(shader, (instr) => {
      const { fn } = instr.block;
      if (instr.kind === "call") add(calls, instr.callee, instr);
      else if (instr.op === "deref_var" && instr.mode === "function_temp") add(roots, instr.variable, instr);
      else if (instr.op === "load_param" && fn.params[instr.indices.paramIdx].isReturn) add(pointers, fn, instr);
    });
  }
  const isPrivate = (pointer: Def): boolean =>
    pointer.op === "deref_var" && !!roots.get(pointer.variable)?.every((root) => everyUse(root, keepsPrivate));
  for (const fn of shader.functions) {
    const [param, another] = fn.params.filter((it) => it.isReturn);
    if (!param?.type || param.mode !== "function_temp" || another) continue;
    const { type } = param;
    const index = fn.params.indexOf(param);
    const fits = (it: Src["user"]): boolean =>
      it.kind === "deref" && it.mode === param.mode && typesEqual(it.type, type);
    const args = (calls.get(fn) ?? []).map((call) => call.srcs[index].def);
    const params = pointers.get(fn) ?? [];
    const casts = params.flatMap(uses).map((use) => use.user) as DerefInstr[];
    if (!args.every(fits) || !casts.every((cast) => cast.op === "deref_cast" && fits(cast) && everyUse(cast, isWrite)))
      continue;
    const writes = casts.flatMap(uses);
    const stores = writes.every(isFinal) ? writes.map((use) => use.user as IntrinsicInstr) : undefined;
    // An earlier write could be seen through another pointer.
    if (!stores && !args.every(isPrivate)) continue;
    const values = stores && new Map(stores.map((store) => [store.block, store.srcs[1].def]));
    functions.set(fn, { index, type, casts, values });
    for (const arg of args) if (arg.op === "deref_var") receivers.add(arg.variable);
    for (const instr of stores ? [...params, ...casts, ...stores] : params) omitted.add(instr);
  }
  for (const local of receivers) {
    const derefs = roots.get(local)!;
    const found = readers(derefs, functions);
    if (!found) continue;
    for (const [call, reads] of found) loads.set(call, reads);
    omitted.add(local);
    for (const items of [derefs, ...found.values()]) for (const item of items) omitted.add(item);
  }
  return { functions, loads, omitted };
}
