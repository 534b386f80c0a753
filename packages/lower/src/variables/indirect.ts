import {
  type ArrayType,
  type Builder,
  constIndex,
  type Def,
  type DerefInstr,
  definePass,
  derefPath,
  derefVariable,
  type Instr,
  lowerRobustAccess,
  type PassDescriptor,
  removeWithSources,
  replaceInstr,
  resolveOptions,
  rewriteIntrinsics,
  type Shader,
  type Variable,
} from "@nir/core";
import { findPlainVariables, isTransfer } from "../memory/variables.js";
import { checkShader } from "../require-core.js";
import { expandCopies } from "./copies.js";

export interface IndirectDerefsOptions {
  /** A variable is left alone if one access to it may reach more places than this. Default 16. */
  readonly maxLength?: number;
}

function isIndirect(step: DerefInstr): boolean {
  return step.op === "deref_array" && constIndex(step.srcs[1].def) === undefined;
}

/** The elements, columns or components that an array step chooses among. */
function lengthAt(step: DerefInstr): number {
  return ((step.srcs[0].def as DerefInstr).type as ArrayType).length as number;
}

function placeCount(deref: DerefInstr): number {
  return derefPath(deref).reduce((count, step) => (isIndirect(step) ? count * lengthAt(step) : count), 1);
}

function mostPlaces(variable: Variable, users: readonly Instr[]): number {
  let most = 1;
  for (const { srcs } of users)
    for (const { def } of srcs)
      if (def.kind === "deref" && derefVariable(def) === variable) most = Math.max(most, placeCount(def));
  return most;
}

/** Calls `visit` with each place that the steps may lead to from `parent`, and with the condition that they do. */
function forEachPlace(
  b: Builder,
  parent: DerefInstr,
  [step, ...rest]: readonly DerefInstr[],
  isChosen: Def | undefined,
  visit: (place: DerefInstr, isChosen: Def) => void,
): void {
  if (!step) visit(parent, isChosen!);
  else if (!isIndirect(step)) forEachPlace(b, b.derefLike(parent, step), rest, isChosen, visit);
  else {
    for (let i = 0; i < lengthAt(step); i++) {
      const matches = b.ieq(step.srcs[1].def, i);
      forEachPlace(b, b.derefArray(parent, i), rest, isChosen ? b.iand(isChosen, matches) : matches, visit);
    }
  }
}

/**
 * Turns run-time indices into local and private variables into selects among constant ones, so that `lowerVarsToSsa`
 * can take those variables out of memory. A store writes every place, with the old value in all but the chosen one.
 *
 *     %v = @load_deref (&pair[%i])        →        %a = @load_deref (&pair[0])
 *                                                  %b = @load_deref (&pair[1])
 *                                                  %c = ieq %i, 1
 *                                                  %v = bcsel %c, %b, %a
 */
export function lowerIndirectDerefs(shader: Shader, options?: IndirectDerefsOptions): boolean {
  checkShader(shader);
  const { maxLength } = resolveOptions(lowerIndirectDerefsPass, options);
  const clamped = lowerRobustAccess(shader);
  const found = findPlainVariables(
    shader,
    ({ mode }) => mode === "function_temp" || mode === "shader_temp",
    isTransfer,
  );
  for (const [variable, users] of found) if (mostPlaces(variable, users) > maxLength) found.delete(variable);
  const isLowered = (deref: DerefInstr): boolean =>
    found.has(derefVariable(deref)!) && derefPath(deref).some(isIndirect);
  const expanded = expandCopies(shader, isLowered);
  const lowered = rewriteIntrinsics(shader, (b, access) => {
    if (access.op !== "load_deref" && access.op !== "store_deref") return false;
    const deref = access.srcs[0].def as DerefInstr;
    if (!isLowered(deref)) return false;
    const [root, ...steps] = derefPath(deref);
    let loaded: Def | undefined;
    forEachPlace(b, root, steps, undefined, (place, isChosen) => {
      const old = b.loadDeref(place, { access: access.indices.access });
      if (access.op === "store_deref") b.storeDeref(place, b.bcsel(isChosen, access.srcs[1], old), access.indices);
      else loaded = loaded ? b.bcsel(isChosen, old, loaded) : old;
    });
    if (loaded) replaceInstr(access, loaded);
    removeWithSources(access);
    return true;
  });
  return expanded || lowered || clamped;
}

export const lowerIndirectDerefsPass: PassDescriptor<IndirectDerefsOptions> =
  /* @__PURE__ */ definePass<IndirectDerefsOptions>({
    name: "lower-indirect-derefs",
    summary: "Turn run-time indices into small locals into selects",
    options: {
      maxLength: { type: "integer", default: 16, min: 0, summary: "The most places that one access may choose among" },
    },
    run: lowerIndirectDerefs,
  });
