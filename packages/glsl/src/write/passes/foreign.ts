// What a shader from SPIR-V, GLSL or NIR text needs beyond the passes for WGSL.
import {
  type Builder,
  type Def,
  derefVariable,
  Flag,
  forEachInstr,
  type Instr,
  type IntrinsicInstr,
  instrOrigin,
  instrs,
  isIoMode,
  locateError,
  refreshDerefs,
  removeInstr,
  rewriteIntrinsics,
  type Shader,
  texSrc,
  uncheckedStruct,
  uncheckedVariable,
  type Variable,
  vectorType,
} from "@nir/core";
import {
  chooseDescriptors,
  flattenIoBlocks,
  hidePreciseValues,
  lowerInputAttachments,
  lowerVaryings,
  refuseOpaque,
  removeIdleValues,
  splitDescriptorArrays,
  varyingDescriptors,
} from "@nir/emit";
import { lowerTex, lowerVarsToSsa } from "@nir/lower";
import { isAllowed, NAME_RULES } from "../code/reserved.js";
import { isVarying } from "../interface/ports.js";
import type { Settings } from "../options.js";
import { GLSL, LACKED, lackedVariable, unsupported } from "../unsupported.js";
import { fitAlu } from "./formulas.js";

/** The textures that WebGL2 guarantees a stage. */
const MAX_TEXTURES = 16;

/** GLSL ES 3.00 indexes samplers and blocks only with constants. */
function fixDescriptorIndices(shader: Shader): void {
  const storage = varyingDescriptors(shader).find(({ mode }) => LACKED[mode]);
  if (storage) throw locateError(lackedVariable(derefVariable(storage)!), instrOrigin(storage));
  const feature = `a varying index into a descriptor array with no length or more than ${MAX_TEXTURES} elements`;
  chooseDescriptors(shader, () => unsupported(feature), MAX_TEXTURES);
}

function refuseInstr(instr: Instr): void {
  const { fs } = instr.block.fn.shader.info;
  if (instr.kind === "deref" && instr.mode === "global") throw unsupported("a buffer device address");
  const slot =
    instr.op === "deref_var" ? instr.variable.location : instr.kind === "intrinsic" && instr.info.systemValue;
  const mode = fs.originLowerLeft ? "origin_lower_left" : fs.pixelCenterInteger && "pixel_center_integer";
  if (mode && (slot === "SYSTEM_VALUE_FRAG_COORD" || slot === "VARYING_SLOT_POS"))
    throw unsupported(`the mode ${mode}`, "remove it from the shader");
  if (fs.postDepthCoverage && slot === "SYSTEM_VALUE_SAMPLE_MASK_IN") throw unsupported("the mode post_depth_coverage");
  const isLate =
    slot === "FRAG_RESULT_DEPTH" ||
    slot === "FRAG_RESULT_SAMPLE_MASK" ||
    (instr.kind === "intrinsic" && instr.info.discard);
  if (fs.earlyFragmentTests && isLate) throw unsupported("an early fragment test before a discard or a written depth");
  if (instr.kind === "intrinsic" && !instr.info.srcs[0]?.deref && instr.info.srcs.some((src) => src.address))
    throw unsupported("memory that is lowered for a back end");
}

/** Refuses the modes that WebGL2 lacks, and what the passes could not work on. */
export function refuseForeign(shader: Shader, { acceptLoss, onWarning }: Settings): void {
  const { info } = shader;
  if (info.ioLowered) throw unsupported("I/O that is lowered for a back end");
  if (info.hasTransformFeedbackVaryings) throw unsupported("transform feedback that the shader declares");
  if (Object.values(info.floatControls).some((sizes) => sizes?.includes(32))) {
    if (!acceptLoss?.includes("float-controls"))
      throw unsupported(
        "a float control",
        'remove the execution mode, or drop it with --accept-loss float-controls (acceptLoss: ["float-controls"])',
      );
    onWarning?.("the float controls are dropped, since GLSL ES has none");
  }
  forEachInstr(shader, refuseInstr);
}

/** Mesa's dumps read system values with intrinsics. */
function loadSystemValue(b: Builder, { info, numComponents, bitSize }: IntrinsicInstr): Def | undefined {
  const location = info.systemValue;
  if (!location) return undefined;
  const { variables } = b.shader;
  const type = vectorType(bitSize === 1 ? "bool" : (info.result?.type ?? "uint"), bitSize, numComponents);
  if (!variables.some((it) => it.location === location))
    variables.push(uncheckedVariable("system", type, "", { location }));
  const deref = b.derefVar(variables.find((it) => it.location === location)!);
  return b.loadDeref(deref.type.kind === "array" ? b.derefArray(deref, 0) : deref);
}

function lowerIntrinsics(shader: Shader, { onWarning }: Settings): void {
  rewriteIntrinsics(shader, (b, intrinsic) => {
    if (intrinsic.op !== "debug_printf") return loadSystemValue(b, intrinsic);
    onWarning?.("debug printf is dropped, since GLSL ES has none");
    removeInstr(intrinsic);
    return true;
  });
}

/** Whether an instruction uses a texture in a way that the writer has no spelling for. */
function lacksForm(tex: Instr): boolean {
  if (tex.kind !== "tex") return false;
  if (texSrc(tex, "projector") || tex.params.gatherOffsets || (tex.op === "txf" && texSrc(tex, "offset"))) return true;
  return tex.info.implicitDerivatives && tex.block.fn.shader.stage !== "fragment";
}

/** Runs a pass that does not see the variables that are `kept`. */
function sparing(shader: Shader, kept: (variable: Variable) => boolean, pass: typeof lowerVaryings): boolean {
  const spared = shader.variables.filter(kept);
  shader.variables = shader.variables.filter((it) => !spared.includes(it));
  const changed = pass(shader, GLSL);
  shader.variables.unshift(...spared);
  return changed;
}

/** The members of a varying struct will be matched by name, so each takes the name of the whole as well. */
function qualifyMembers(shader: Shader): void {
  for (const variable of shader.variables) {
    const { mode, type, name } = variable;
    if (!isIoMode(mode) || type.kind !== "struct" || type.block) continue;
    variable.type = uncheckedStruct(
      type.name,
      type.members.map((member) => ({ ...member, name: `${name}_${member.name}` })),
    );
  }
  for (const fn of shader.functions) refreshDerefs(fn);
}

/** Leaves plain inputs and outputs, and single descriptors. The shader has been flattened. */
export function lowerForeign(shader: Shader, settings: Settings): void {
  const { keepInterface = false, varyingsByName } = settings;
  lowerIntrinsics(shader, settings);
  // Folding makes constants of the indices into varyings and descriptor arrays.
  fitAlu(shader);
  removeIdleValues(shader);
  refuseOpaque(shader, GLSL);
  if (varyingsByName) qualifyMembers(shader);
  flattenIoBlocks(shader, GLSL);
  const staysWhole = (it: Variable): boolean =>
    isVarying(it) ? varyingsByName : keepInterface && it.mode === "shader_in" && it.type.kind === "matrix";
  if (sparing(shader, staysWhole, lowerVaryings)) lowerVarsToSsa(shader);
  fixDescriptorIndices(shader);
  const staysArray = ({ type, name }: Variable): boolean =>
    keepInterface &&
    type.kind === "array" &&
    type.element.kind === "image" &&
    type.element.usage === "combined" &&
    isAllowed(NAME_RULES, name);
  sparing(shader, staysArray, splitDescriptorArrays);
  lowerInputAttachments(shader, GLSL);
  if (instrs(shader).some(lacksForm)) lowerTex(shader, { gradients: false, sizes: false });
  // GLSL ES 3.00 has `invariant`, but no `precise`.
  if (instrs(shader).some(({ flags }) => flags & Flag.noContraction)) hidePreciseValues(shader);
}
