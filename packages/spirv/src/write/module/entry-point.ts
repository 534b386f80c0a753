import { evaluateSpecConstant, type Shader, type Variable, type VariableMode } from "@nir/core";
import { BuiltIn, Capability, Decoration, ExecutionMode, Op } from "../../grammar/enums.js";
import { executionModelNeeds, executionModeNeeds } from "../../grammar/needs.js";
import { isSizedByMode } from "../../mapping/forms.js";
import { EXECUTION_MODELS, hasWorkgroups, statedModes } from "../../mapping/modes.js";
import { isRayStage, RAY_CLASSES, RAY_MODELS } from "../../mapping/rays.js";
import { unsupported } from "../code.js";
import type { Module } from "./module.js";
import { specConstantAs } from "./spec-constants.js";
import type { Value } from "./value.js";
import type { Globals } from "./variables.js";

/** The first field without which the stage is not valid, by its key in NIR text and its place in `info`. */
function missingField({ stage, info: { gs, mesh } }: Shader): string | undefined {
  if (stage === "geometry") {
    if (!gs.inputPrimitive) return "input_primitive (info.gs.inputPrimitive)";
    if (!gs.outputPrimitive) return "output_primitive (info.gs.outputPrimitive)";
    if (gs.verticesOut === undefined) return "vertices_out (info.gs.verticesOut)";
  } else if (stage === "mesh") {
    if (!mesh.primitiveType) return "primitive_type (info.mesh.primitiveType)";
    if (mesh.maxVerticesOut === undefined) return "max_vertices_out (info.mesh.maxVerticesOut)";
    if (mesh.maxPrimitivesOut === undefined) return "max_primitives_out (info.mesh.maxPrimitivesOut)";
  }
  return undefined;
}

function executionModel({ stage, info }: Shader): number {
  return info.spirv.executionModel ?? (isRayStage(stage) ? RAY_MODELS[stage] : EXECUTION_MODELS[stage]);
}

export function requireStage({ features }: Module, shader: Shader): void {
  const { stage } = shader;
  const isOfVendor = shader.info.spirv.executionModel !== undefined || (isRayStage(stage) && features.hasSource);
  if (!isOfVendor && (stage === "task" || stage === "mesh" || isRayStage(stage)))
    features.since(4, `a ${stage} shader`);
  features.use(executionModelNeeds(executionModel(shader)));
  const missing = missingField(shader);
  if (missing) throw unsupported(`a ${stage} shader needs ${missing}`);
}

function imply(modes: number[][], mode: ExecutionMode): void {
  for (let i = 0; i < modes.length; i++) if (modes[i][0] === mode) return;
  modes.push([mode]);
}

function executionModes({ features }: Module, shader: Shader, globals: Globals): number[][] {
  const modes = statedModes(shader);
  if (shader.stage === "fragment" && !shader.info.fs.originLowerLeft) imply(modes, ExecutionMode.OriginUpperLeft);
  if (features.hasSource) return modes;
  for (const variable of globals.declared.keys()) {
    if (variable.location === "FRAG_RESULT_DEPTH") imply(modes, ExecutionMode.DepthReplacing);
    if (variable.location === "FRAG_RESULT_STENCIL") imply(modes, ExecutionMode.StencilRefReplacingEXT);
    if (variable.xfbBuffer !== undefined) imply(modes, ExecutionMode.Xfb);
  }
  return modes;
}

/** An entry point may list only one variable of each of these modes. */
const ONE_EACH: readonly VariableMode[] = [
  "push_const",
  "task_payload",
  "ray_payload_in",
  "callable_data_in",
  "ray_hit_attrib",
];

/** Whether a variable that the code does not use may stay in the interface. It may have been meant for another stage. */
function canList(shader: Shader, variable: Variable): boolean {
  const { mode } = variable;
  if (mode === "shared") return hasWorkgroups(shader);
  if (mode === "task_payload" && shader.stage !== "task" && shader.stage !== "mesh") return false;
  if (RAY_CLASSES[mode] && !isRayStage(shader.stage)) return false;
  if (!ONE_EACH.includes(mode)) return true;
  // A push constant block that has a bank is one of several.
  const hasBank = mode === "push_const" && variable.annotations.length > 0;
  return hasBank || !shader.variables.some((other) => other !== variable && other.mode === mode);
}

/** Writes a shader's `OpEntryPoint` and its execution modes other than the workgroup size. */
export function writeEntryPoint(module: Module, shader: Shader, id: number, globals: Globals): void {
  const { code, features } = module;
  code.begin(Op.EntryPoint, executionModel(shader), id).string(shader.entryPoint.name);
  if (globals.used) {
    const unlisted = new Set(globals.used);
    globals.declared.forEach((value, variable) => {
      if (unlisted.delete(value) || canList(shader, variable)) code.word(value.id);
    });
    for (const value of unlisted) code.word(value.id);
  } else code.all(globals.inputsAndOutputs);
  code.end(module.entryPoints);
  const modes = executionModes(module, shader, globals);
  for (let i = 0; i < modes.length; i++) {
    const needs = executionModeNeeds(modes[i][0]);
    // These two stand for whichever stage the mode belongs to.
    if (needs && needs[0] !== Capability.Geometry && needs[0] !== Capability.Tessellation) features.use(needs);
    code.emit(module.modes, Op.ExecutionMode, id, modes[i][0], modes[i][1]);
  }
  writeFastMathDefaults(module, shader, id);
}

function writeFastMathDefaults(module: Module, { info: { spirv } }: Shader, id: number): void {
  if ((spirv.fastMath16 ?? spirv.fastMath32 ?? spirv.fastMath64) === undefined) return;
  module.features.since(2, "FPFastMathDefault");
  module.features.require(Capability.FloatControls2);
  for (const size of [16, 32, 64] as const) {
    const mask = spirv[`fastMath${size}`];
    if (mask === undefined) continue;
    const operands = [module.types.numeric("float", size, 1).id, module.constants.uint(mask).id];
    module.code.begin(Op.ExecutionModeId, id, ExecutionMode.FPFastMathDefault).all(operands).end(module.modes);
  }
}

function sizeValues(module: Module, { info }: Shader): Value[] {
  return (info.workgroupSize ?? [1, 1, 1]).map((length) =>
    typeof length === "number" ? module.constants.uint(length) : specConstantAs(module, length, module.types.uint()),
  );
}

/**
 * Writes every shader's workgroup size. One that can be specialised is the `WorkgroupSize` built-in where possible,
 * since `LocalSizeId` needs a device feature before Vulkan 1.3; but that built-in holds for the whole module.
 */
export function writeWorkgroupSizes(module: Module, shaders: readonly Shader[], ids: readonly number[]): void {
  const { code, features } = module;
  const isOpen = (shader: Shader): boolean => !!shader.info.workgroupSize?.some((length) => typeof length !== "number");
  const sized = shaders.filter(hasWorkgroups);
  let byId = false;
  const isTiled = (shader: Shader): boolean => features.keepsDeclared && isSizedByMode(shader);
  // A mode may rule out `LocalSize`, and leave only the built-in to state a size.
  const needsBuiltIn = sized.some((shader) => isTiled(shader) && shader.info.workgroupSize);
  if (needsBuiltIn || sized.some(isOpen)) {
    byId = features.version >= 6 && !needsBuiltIn;
    const sizes = byId
      ? []
      : sized.map((shader) => module.constants.composite(module.types.uint(3), sizeValues(module, shader)));
    byId ||= sizes.some((size) => size !== sizes[0]);
    if (byId) features.since(2, "a module with several workgroup sizes that can be specialised");
    else module.decorate(sizes[0].id, -1, Decoration.BuiltIn, BuiltIn.WorkgroupSize);
  }
  shaders.forEach((shader, i) => {
    if (!hasWorkgroups(shader) || isTiled(shader)) return;
    if (byId && isOpen(shader)) {
      code.begin(Op.ExecutionModeId).word(ids[i]).word(ExecutionMode.LocalSizeId);
      for (const length of sizeValues(module, shader)) code.word(length.id);
    } else {
      code.begin(Op.ExecutionMode).word(ids[i]).word(ExecutionMode.LocalSize);
      for (const length of shader.info.workgroupSize ?? [1, 1, 1]) {
        code.word(typeof length === "number" ? length : Number(evaluateSpecConstant(length)[0]));
      }
    }
    code.end(module.modes);
  });
}
