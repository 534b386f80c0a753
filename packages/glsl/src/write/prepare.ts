// The passes that every shader needs on its way to GLSL. One that was read from WGSL needs no others.
import {
  aboutVariable,
  type DerefInstr,
  derefParent,
  derefVariable,
  forEachInstr,
  instrs,
  isIoMode,
  locateError,
  lowerRobustAccess,
  NirError,
  replaceUses,
  type Shader,
  type SpecConstant,
  specDependencies,
  type TexInstr,
  type Type,
  texSrc,
  type Variable,
} from "@nir/core";
import { describeStage, fitCalls, lowerToWords, quote, removeIdleValues, usedVariables } from "@nir/emit";
import {
  freezeSpecConstants,
  lowerContinueConstructs,
  lowerGlobalVarsToLocal,
  lowerVarCopies,
  lowerVarsToSsa,
} from "@nir/lower";
import { fits, haveSameNames, isPlain } from "./code/std140.js";
import { isBlock, isLoose } from "./interface/blocks.js";
import { fitAlu } from "./passes/formulas.js";
import { GLSL, unsupported } from "./unsupported.js";

export function refuseStage({ stage, entryPoint }: Shader): void {
  if (stage === "vertex" || stage === "fragment") return;
  const error = unsupported(describeStage(stage), `${quote(entryPoint.name)} is one`);
  throw locateError(error, entryPoint.origin ?? instrs(entryPoint).find((it) => it.origin)?.origin);
}

/** GLSL has no overrides, so each takes its default. */
function freezeOverrides(shader: Shader): void {
  if (!shader.specConstants.length) return;
  const loaded: SpecConstant[] = [];
  forEachInstr(shader, (instr) => instr.op === "load_spec_constant" && loaded.push(instr.indices.specConstant));
  for (const constant of specDependencies(loaded, true)) {
    if (constant.kind !== "spec" || !constant.required) continue;
    const key = constant.byName ? constant.name : constant.id;
    const wayOut = `give it a value with --spec ${key}=VALUE (spec: { ${key}: VALUE })`;
    throw new NirError("usage", `the override ${quote(constant.name)} has no default, and GLSL needs one; ${wayOut}`);
  }
  freezeSpecConstants(shader);
}

/** Whether GLSL can assign the whole of what a deref points to, or assign that to a variable. */
function isAssignable(deref: DerefInstr): boolean {
  const { mode, type } = deref;
  if (isIoMode(mode) || mode === "system") return false;
  if (!isBlock(deref)) return true;
  const variable = derefVariable(deref);
  if (!variable || deref.op === "deref_var") return false;
  if (isLoose(variable)) return true;
  // A struct in an array is padded to the array's stride.
  const declared = deref.op === "deref_array" && type.kind === "struct" ? derefParent(deref)!.type : type;
  return variable.type.kind === "struct" && fits(variable.type) && isPlain(declared);
}

function expandUnlikeCopies(shader: Shader): void {
  const unlike = new Set<DerefInstr>();
  forEachInstr(shader, (copy) => {
    if (copy.op !== "copy_deref") return;
    const [to, from] = copy.srcs.map(({ def }) => def as DerefInstr);
    if (!isAssignable(to) || !isAssignable(from) || !haveSameNames(to.type, from.type)) unlike.add(from);
  });
  if (unlike.size) lowerVarCopies(shader, { only: (deref) => unlike.has(deref) });
}

/** Leaves the functions, the loops and the copies that GLSL can have. */
export function flatten(shader: Shader): void {
  freezeOverrides(shader);
  fitCalls(shader, () => false);
  lowerGlobalVarsToLocal(shader);
  lowerContinueConstructs(shader);
  expandUnlikeCopies(shader);
  lowerVarsToSsa(shader);
}

/** WebGL cannot count a texture's levels, and needs no clamp for one: a fetch from a level that is missing gives zero. */
function clampAccesses(shader: Shader, textures: readonly TexInstr[]): void {
  const levels = textures.flatMap((tex) => {
    const lod = tex.op === "txf" && texSrc(tex, "lod");
    return lod ? { lod, given: lod.def } : [];
  });
  lowerRobustAccess(shader);
  for (const { lod, given } of levels) if (lod.def !== given) replaceUses(lod.def, given);
}

/** Leaves the instructions and the blocks that GLSL can have. Gives the old types of the blocks that have become words. */
export function fitInstructions(shader: Shader): Map<Variable, Type> {
  const textures: TexInstr[] = [];
  if (shader.variables.some(({ mode }) => mode === "uniform"))
    forEachInstr(shader, (it) => it.kind === "tex" && textures.push(it));
  clampAccesses(shader, textures);
  fitAlu(shader);
  removeIdleValues(shader);
  const misfits = shader.variables.filter(
    (it) => isBlock(it) && !isLoose(it) && it.type.kind === "struct" && !fits(it.type),
  );
  const used = misfits.length ? usedVariables(shader) : undefined;
  const originalTypes = new Map(misfits.filter((it) => used!.has(it)).map((it) => [it, it.type]));
  for (const block of originalTypes.keys()) aboutVariable(shader, block, () => lowerToWords(shader, block, GLSL));
  return originalTypes;
}
