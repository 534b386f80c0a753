import {
  after,
  atStart,
  Builder,
  before,
  beforeJump,
  blockJump,
  type CallInstr,
  type Cursor,
  callGraph,
  cloneInstr,
  type Def,
  type DerefInstr,
  findResults,
  forEachInstr,
  hasInvariantOutputs,
  hasUses,
  type IntrinsicInstr,
  instrsEqual,
  isNumericType,
  type Parameter,
  prevInstr,
  removeInstr,
  removeWithSources,
  replaceInstr,
  type Shader,
  type ShaderFunction,
  type Src,
  setIndices,
  typesEqual,
  uncheckedVariable,
  uses,
  type Variable,
} from "@nir/core";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";
import { isInBounds } from "../values/speculation.js";
import { findUsage, isLocal, stepIndex, type Usage } from "../variables/usage.js";
import { type Effects, effectsOf, localOf, origin, Summaries } from "./effects.js";

type Load = IntrinsicInstr<"load_param">;

/** The loads of each parameter. */
function loadsOf(fn: ShaderFunction): Load[][] {
  const loads = fn.params.map((): Load[] => []);
  forEachInstr(fn, (instr) => instr.op === "load_param" && loads[instr.indices.paramIdx].push(instr));
  return loads;
}

/** Whether something is a pointer of just the kind that a parameter declares. */
function fits(def: Src["user"], { mode, type }: Parameter): boolean {
  return def.kind === "deref" && def.mode === mode && !!type && typesEqual(def.type, type);
}

/** Whether two values are one constant, or one place outside all functions. */
function isSame(a: Def, b: Def): boolean {
  if (a.op !== "deref_array" && a.op !== "deref_struct")
    return (a.kind === "load_const" || a.kind === "undef" || a.op === "deref_var") && !localOf(a) && instrsEqual(a, b);
  return a.op === b.op && stepIndex(a) === stepIndex(b) && a.srcs.every(({ def }, i) => isSame(def, b.srcs[i].def));
}

function rebuild(def: Def, cursor: Cursor): Def {
  return cloneInstr(
    def,
    cursor,
    def.srcs.map((src) => rebuild(src.def, cursor)),
  );
}

/** Gives a function its own copy of each argument that all its calls agree on. */
function moveArguments(fn: ShaderFunction, calls: readonly CallInstr[]): boolean {
  return (
    loadsOf(fn).filter((loads, i) => {
      const param = fn.params[i];
      const { def } = calls[0].srcs[i];
      if (param.isReturn || !calls.every((call) => isSame(def, call.srcs[i].def))) return false;
      if (def.kind === "deref" ? !fits(def, param) : param.mode) return false;
      for (const load of loads) replaceInstr(load, rebuild(def, before(load)));
      return loads.length;
    }).length > 0
  );
}

/** Whether an argument is a local that may be copied in and out, because the callee cannot tell the difference. */
function canCopy({ srcs }: CallInstr, i: number, { read, written }: Effects): boolean {
  const local = localOf(srcs[i].def);
  const isApart = ({ def }: Src, j: number): boolean =>
    j === i ||
    !(written.has(j) || (written.has(i) && read.has(j))) ||
    (localOf(def) !== local && origin(def).kind !== "phi");
  return !!local && isInBounds(srcs[i].def as DerefInstr) && srcs.every(isApart);
}

/** Whether something stores a whole value through a pointer. */
function isStore(user: Src["user"], pointer: Def): boolean {
  if (user.kind !== "intrinsic" || user.op !== "store_deref" || user.srcs[0].def !== pointer) return false;
  return user.indices.writeMask === (1 << user.srcs[1].def.numComponents) - 1;
}

/** Whether an argument is filled in just for this call, as the copy of an `in` parameter is. */
function isFresh(call: CallInstr, i: number): boolean {
  for (
    let instr = prevInstr(call);
    instr && (instr.kind !== "call" || instr.callee !== call.callee);
    instr = prevInstr(instr)
  )
    if (isStore(instr, call.srcs[i].def)) return true;
  return false;
}

function addLocal(fn: ShaderFunction, { type, name }: Parameter): Variable {
  const local = uncheckedVariable("function_temp", type!, name);
  fn.locals.push(local);
  return local;
}

/** Points what goes through a parameter at a new local. */
function localise(fn: ShaderFunction, param: Parameter, loads: readonly Load[]): Variable {
  const local = addLocal(fn, param);
  for (const load of loads) {
    for (const { user } of uses(load)) replaceInstr(user as Def, new Builder(before(user)).derefVar(local));
    removeInstr(load);
  }
  return local;
}

function loadParameter(b: Builder, paramIdx: number, { numComponents, bitSize }: Parameter): Def {
  return b.intrinsic("load_param", [], { paramIdx, numComponents, bitSize });
}

/** Stores a local through a parameter as the last act on each way out. */
function giveResult(fn: ShaderFunction, local: Variable, paramIdx: number, param: Parameter): void {
  for (const block of fn.endBlock.preds) {
    if (blockJump(block)?.op === "halt") continue;
    const b = new Builder(beforeJump(block));
    b.storeDeref(b.derefCast(loadParameter(b, paramIdx, param), local.mode, local.type), b.loadVar(local));
  }
}

/** `returned` holds the functions that store their result only as they return. It and `calls` are kept up to date. */
function reshape(
  fn: ShaderFunction,
  calls: CallInstr[],
  effects: Effects,
  returned: Set<ShaderFunction>,
  locals: Map<Variable, Usage>,
): boolean {
  const { read, written } = effects;
  const loads = loadsOf(fn);
  const canLocalise = fn.params.map(
    (param, i) =>
      param.mode === "function_temp" &&
      loads[i].flatMap(uses).every(({ user }) => fits(user, param) && (user as Def).op === "deref_cast") &&
      calls.every((call) => fits(call.srcs[i].def, param) && canCopy(call, i, effects)),
  );
  const isValue = (i: number): boolean => canLocalise[i] && isNumericType(fn.params[i].type!);
  // What is written there matters neither to the callers nor to a later call.
  const isScratch = fn.params.map((_, i) => {
    const given = new Set(calls.map((call) => call.srcs[i]));
    const isBlind = (use: Src): boolean => given.has(use) || isStore(use.user, use.def);
    const owners = new Set(calls.map((call) => localOf(call.srcs[i].def)!));
    return (
      canLocalise[i] &&
      [...owners].every((local) => locals.get(local)?.derefs.flatMap(uses).every(isBlind)) &&
      (!read.has(i) || calls.every((call) => isFresh(call, i)))
    );
  });
  const results = fn.params.filter((param) => param.isReturn).length;
  const out = results ? -1 : fn.params.findIndex((_, i) => written.has(i) && !isScratch[i] && isValue(i));
  const params: Parameter[] = [];
  const args = calls.map((): Def[] => []);
  const pass = (param: Parameter, argument: (call: CallInstr) => Def): number => {
    for (const [i, call] of calls.entries()) args[i].push(argument(call));
    return params.push(param) - 1;
  };
  if (out >= 0) {
    returned.add(fn);
    pass({ ...fn.params[out], name: undefined, isReturn: true, precision: undefined }, (call) => {
      const result = addLocal(call.block.fn, fn.params[out]);
      const b = new Builder(after(call));
      b.storeDeref(call.srcs[out].def as DerefInstr, b.loadVar(result));
      return new Builder(before(call)).derefVar(result);
    });
  }
  const changes = fn.params.filter((param, i) => {
    const given = (call: CallInstr): Def => call.srcs[i].def;
    const { type, name, isReturn } = param;
    if (!loads[i].some(hasUses)) loads[i].forEach(removeInstr);
    else if (isScratch[i] && !read.has(i)) localise(fn, param, loads[i]);
    else if (!isReturn && isValue(i) && isNumericType(type!) && (i === out || isScratch[i] || !written.has(i))) {
      const local = localise(fn, param, loads[i]);
      // What the function leaves alone of a result must come back with all its bits.
      const precision = i === out ? undefined : param.precision;
      const value = { numComponents: type.components, bitSize: type.bitSize, type, name, precision };
      const position = pass(value, (call) => new Builder(before(call)).loadDeref(given(call) as DerefInstr));
      const b = new Builder(atStart(fn.body.first));
      b.storeVar(local, loadParameter(b, position, value));
      if (i === out) giveResult(fn, local, 0, param);
    } else {
      const paramIdx = pass(param, given);
      if (isReturn && results === 1 && !returned.has(fn) && isValue(i) && !read.has(i)) {
        giveResult(fn, localise(fn, param, loads[i]), paramIdx, param);
        returned.add(fn);
        return true;
      }
      if (paramIdx !== i) for (const load of loads[i]) setIndices(load, { paramIdx });
      return false;
    }
    return true;
  });
  if (!changes.length) return false;
  fn.params = params;
  for (const [i, call] of calls.entries()) {
    calls[i] = new Builder(before(call)).call(fn, args[i]);
    removeWithSources(call);
  }
  return true;
}

/**
 * Gives functions the parameters that their source had. A pointer to a scalar, a vector or a matrix becomes a value
 * if no caller sees it change, and otherwise the result of a function that has none. An argument that is the same
 * constant or resource at every call moves into the callee. Unused parameters, results and functions go.
 * It leaves locals for `lowerVarsToSsa`, and casts for `optSimplify`.
 *
 *     f(&a, &b, 2) { *b = *a * k }        →        b = f(a) { return a * 2 }
 */
export function optParameters(shader: Shader): boolean {
  checkShader(shader);
  return untilStable(() => {
    const { functions } = shader;
    if (functions.length === 1) return false;
    const graph = callGraph(shader);
    shader.functions = functions.filter((fn) => graph.has(fn));
    graph.delete(shader.entryPoint);
    const returned = new Set([...findResults(shader).functions].flatMap(([fn, { values }]) => (values ? fn : [])));
    const locals = findUsage(shader, isLocal);
    const summaries = new Summaries();
    // A constant that folds may round otherwise, and other calls must have no bearing on an invariant output.
    const mayMove = !hasInvariantOutputs(shader);
    let changed = false;
    // What is unused comes up from the callees. Constants, and locals in place of pointers, come down from the callers.
    for (const [fn, calls] of [...graph, ...[...graph].reverse()]) {
      const isFree = fn.control !== "callback";
      if (isFree && mayMove && moveArguments(fn, calls)) changed = true;
      if (isFree && reshape(fn, calls, effectsOf(fn, summaries), returned, locals)) changed = true;
      summaries.set(fn, effectsOf(fn, summaries));
    }
    return changed || shader.functions.length < functions.length;
  });
}
