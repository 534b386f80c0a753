import { evaluateSpecConstant, type Shader, type Variable } from "@nir/core";
import { BuiltIn, Capability, Decoration, ExecutionMode, Op, StorageClass } from "../../grammar/enums.js";
import { executionModelNeeds, executionModeNeeds } from "../../grammar/needs.js";
import { EXECUTION_MODELS, hasWorkgroups, propertyModes } from "../../mapping/modes.js";
import { unsupported } from "../code.js";
import type { Module, Value } from "./module.js";
import { specConstantAs } from "./spec-constants.js";
import type { Globals } from "./variables.js";

/** The properties without which a stage is not valid. */
const REQUIRED: Readonly<Record<string, readonly string[] | undefined>> = {
  geometry: ["input_primitive", "output_primitive", "vertices_out"],
  mesh: ["primitive_type", "max_vertices_out", "max_primitives_out"],
};

export function requireStage({ features }: Module, { stage, info }: Shader): void {
  if (stage === "task" || stage === "mesh") features.since(4, `a ${stage} shader`);
  features.use(executionModelNeeds(EXECUTION_MODELS[stage]));
  const missing = REQUIRED[stage]?.find((key) => !info.properties.has(key));
  if (missing) throw unsupported(`a ${stage} shader needs the property ${missing}`);
}

function executionModes({ features }: Module, shader: Shader, globals: Globals): number[][] {
  const modes = propertyModes(shader.info.properties, shader.stage);
  const imply = (mode: ExecutionMode): void => {
    if (!modes.some(([given]) => given === mode)) modes.push([mode]);
  };
  if (shader.stage === "fragment" && !shader.info.properties.has("origin_lower_left"))
    imply(ExecutionMode.OriginUpperLeft);
  if (features.hasSource) return modes;
  for (const variable of globals.declared.keys()) {
    if (variable.location === "FRAG_RESULT_DEPTH") imply(ExecutionMode.DepthReplacing);
    if (variable.location === "FRAG_RESULT_STENCIL") imply(ExecutionMode.StencilRefReplacingEXT);
    if (variable.xfbBuffer !== undefined) imply(ExecutionMode.Xfb);
  }
  return modes;
}

/** Whether a variable that the code does not use may stay in the interface. It may have been meant for another stage. */
function canList(shader: Shader, variable: Variable): boolean {
  const { mode } = variable;
  if (mode === "shared") return hasWorkgroups(shader);
  if (mode === "task_payload" && shader.stage !== "task" && shader.stage !== "mesh") return false;
  if (mode !== "push_const" && mode !== "task_payload") return true;
  return !shader.variables.some((other) => other !== variable && other.mode === mode);
}

/** Writes a shader's `OpEntryPoint` and its execution modes other than the workgroup size. */
export function writeEntryPoint(module: Module, shader: Shader, id: number, globals: Globals): void {
  const { code, features } = module;
  code.begin(Op.EntryPoint).word(EXECUTION_MODELS[shader.stage]).word(id).string(shader.entryPoint.name);
  for (const [variable, value] of globals.declared) {
    const { storage } = value.type;
    const isIo = storage === StorageClass.Input || storage === StorageClass.Output;
    if (isIo || (features.version > 3 && (globals.used.has(variable) || canList(shader, variable))))
      code.word(value.id);
  }
  code.end(module.entryPoints);
  for (const mode of executionModes(module, shader, globals)) {
    const capability = executionModeNeeds(mode[0])?.[0];
    // These two stand for whichever stage the mode belongs to.
    if (capability !== Capability.Geometry && capability !== Capability.Tessellation)
      features.use(executionModeNeeds(mode[0]));
    code.begin(Op.ExecutionMode).word(id).all(mode).end(module.modes);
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
  if (sized.some(isOpen)) {
    byId = features.version >= 6;
    const sizes = byId
      ? []
      : sized.map((shader) => module.constants.composite(module.types.uint(3), sizeValues(module, shader)));
    byId ||= sizes.some((size) => size !== sizes[0]);
    if (byId) features.since(2, "a module with several workgroup sizes that can be specialised");
    else module.decorate(sizes[0].id, -1, Decoration.BuiltIn, BuiltIn.WorkgroupSize);
  }
  shaders.forEach((shader, i) => {
    if (!hasWorkgroups(shader)) return;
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
