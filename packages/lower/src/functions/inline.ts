import {
  atStart,
  Builder,
  before,
  type CallInstr,
  callGraph,
  checkOptionRules,
  cloneCf,
  type Def,
  type DerefCastInstr,
  type DerefInstr,
  derefPath,
  derefVariable,
  firstUse,
  forEachInstr,
  InstrMap,
  type IntrinsicInstr,
  insertCf,
  instrsOfKind,
  isNumericType,
  isReadOnlyMode,
  nextUse,
  refreshDerefs,
  removeInstr,
  type Shader,
  type ShaderFunction,
  sameStructure,
  typesEqual,
  uncheckedVariable,
  type Variable,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { storeInitializer } from "../variables/initializers.js";
import { inlinedAt } from "./call-site.js";
import { checkGrowth } from "./growth.js";
import { lowerReturnsIn } from "./returns.js";

/** A function that is ready to be copied into its callers. */
interface Template {
  readonly params: IntrinsicInstr<"load_param">[];
  /** Those of a parameter, which the argument's own deref replaces. */
  readonly casts: DerefCastInstr[];
  /** The roots of the derefs that are stored to. */
  readonly written: Set<DerefInstr>;
  /** The locals that each call needs its own copy of. */
  readonly locals: Variable[];
}

/** The initialised locals that something may write. */
function writtenLocals(fn: ShaderFunction): Set<Variable | undefined> {
  const written = new Set<Variable | undefined>();
  forEachInstr(fn, (deref) => {
    if (deref.kind !== "deref" || deref.mode !== "function_temp") return;
    for (let use = firstUse(deref); use; use = nextUse(use)) {
      const { user } = use;
      if (user.kind === "if" || (user.kind === "deref" && user.op !== "deref_cast") || user.op === "load_deref")
        continue;
      if (user.op !== "copy_deref" || user.srcs[0] === use) written.add(derefVariable(deref));
    }
  });
  return written;
}

/**
 * Makes every call start its locals afresh. Constant tables move to where all calls share them: to `into`, or out of all
 * functions if several stay.
 */
function lowerInitializers(fn: ShaderFunction, into: ShaderFunction | undefined): Variable[] {
  if (!fn.locals.some((local) => local.initializer)) return fn.locals;
  const written = writtenLocals(fn);
  const b = new Builder(atStart(fn.body.first));
  const share = (table: Variable): void => {
    if (!into) table.mode = "constant";
    (into?.locals ?? fn.shader.variables).push(table);
  };
  const locals = fn.locals.filter((local) => {
    if (!local.initializer) return true;
    if (!written.has(local)) {
      share(local);
      return false;
    }
    if (isNumericType(local.type)) storeInitializer(b, local);
    else {
      const table = uncheckedVariable("function_temp", local.type, local.name, local);
      share(table);
      b.copyDeref(b.derefVar(local), b.derefVar(table));
      local.initializer = undefined;
    }
    return true;
  });
  if (!into) refreshDerefs(fn);
  return locals;
}

function prepare(fn: ShaderFunction, into: ShaderFunction | undefined): Template {
  lowerReturnsIn(fn);
  const template: Template = { params: [], casts: [], written: new Set(), locals: lowerInitializers(fn, into) };
  forEachInstr(fn, (instr) => {
    if (instr.op === "load_param") template.params.push(instr);
    else if (instr.op === "deref_cast" && instr.srcs[0].def.op === "load_param") template.casts.push(instr);
    else if (instr.kind === "intrinsic" && instr.info.memory === "deref" && !instr.info.canEliminate)
      template.written.add(derefPath(instr.srcs[0].def as DerefInstr)[0]);
  });
  return template;
}

/** Whether all that the callee does through a cast of its parameter can be done to the argument itself. */
function canStandFor({ mode, type }: DerefInstr, cast: DerefInstr, { written }: Template): boolean {
  if (mode === "global" || (cast.mode === "shader_in" && mode !== cast.mode)) return false;
  return !(isReadOnlyMode(mode) && written.has(cast)) && sameStructure(type, cast.type);
}

/** Returns whether derefs now need their types refreshed. New calls are pushed onto `calls`. */
function inlineCall(call: CallInstr, template: Template, calls: CallInstr[]): boolean {
  const { callee } = call;
  const { fn } = call.block;
  const values = new InstrMap<Def>(callee);
  const variables = new Map<Variable, Variable>();
  const origins = call.origin && inlinedAt(call.origin);
  let retyped = false;
  for (const param of template.params) values.set(param, call.srcs[param.indices.paramIdx].def);
  for (const cast of template.casts) {
    const argument = values.get(cast.srcs[0].def)!;
    if (argument.kind !== "deref" || !canStandFor(argument, cast, template)) continue;
    values.set(cast, argument);
    retyped ||=
      argument.mode !== cast.mode ||
      argument.numComponents !== cast.numComponents ||
      !typesEqual(argument.type, cast.type);
  }
  for (const local of template.locals) {
    const copy = uncheckedVariable("function_temp", local.type, local.name, local);
    if (origins) copy.origin = origins(local.origin);
    variables.set(local, copy);
    fn.locals.push(copy);
  }
  const body = cloneCf(callee.body, fn, { values, variables, origins });
  for (const inner of instrsOfKind(body, "call")) calls.push(inner);
  insertCf(before(call), body);
  removeInstr(call);
  return retyped;
}

export interface InlineOptions {
  /** A function is inlined, at all its calls, if this accepts it. By default all are, whatever their hints. */
  readonly only?: (fn: ShaderFunction, calls: readonly CallInstr[]) => boolean;
}

/** Inlines every call, or those that `only` chooses, and removes the functions that are then not called. */
export function inlineFunctions(shader: Shader, options: InlineOptions = {}): boolean {
  checkShader(shader);
  checkOptionRules(options, { only: "function" });
  const { entryPoint, functions } = shader;
  if (functions.length === 1) return false;
  const graph = callGraph(shader);
  const chosen = new Set<ShaderFunction>();
  for (const [fn, calls] of graph)
    if (fn !== entryPoint && fn.control !== "callback" && (!options.only || options.only(fn, calls))) chosen.add(fn);
  checkGrowth(graph.keys(), chosen);
  const kept = functions.filter((fn) => graph.has(fn) && !chosen.has(fn));
  const templates = new Map<ShaderFunction, Template>();
  for (const fn of kept) {
    const calls = instrsOfKind(fn, "call");
    let retyped = false;
    // The last call goes first, so that splitting its block never moves the same instructions again.
    for (let call = calls.pop(); call; call = calls.pop()) {
      if (!chosen.has(call.callee)) continue;
      const template = templates.get(call.callee) ?? prepare(call.callee, kept.length > 1 ? undefined : fn);
      templates.set(call.callee, template);
      if (inlineCall(call, template, calls)) retyped = true;
    }
    if (retyped) refreshDerefs(fn);
  }
  shader.functions = kept;
  return kept.length < functions.length;
}
