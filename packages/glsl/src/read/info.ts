// What is known of a shader as a whole.
import type { DepthLayout } from "@nir/core";
import { withoutArrays } from "../language/types.js";
import type { Module } from "./module.js";

const DESCRIPTORS =
  "UniformBuffer SampledImage StorageBuffer StorageImage InputAttachment UniformTexelBuffer StorageTexelBuffer";

/**
 * The capabilities that a writer of SPIR-V declares only where the source did. Without `Float16`, for one, it keeps to
 * loading, storing and converting halves, as the shader had to.
 */
function capabilities({ checked: { dialect, variables } }: Module): string[] {
  const names = new Set<string>();
  for (const extension of dialect.extensions) {
    const type = /(?:arithmetic_types|gpu_shader)_(int(?:8|16|64)|float16)$/.exec(extension)?.[1];
    if (type) names.add(type[0].toUpperCase() + type.slice(1));
    if (extension === "GL_EXT_buffer_reference") names.add("PhysicalStorageBufferAddresses");
    if (extension !== "GL_EXT_nonuniform_qualifier") continue;
    for (const kind of DESCRIPTORS.split(" ")) {
      names.add(`${kind}ArrayNonUniformIndexing`);
      if (/Texel|Input/.test(kind)) names.add(`${kind}ArrayDynamicIndexing`);
    }
  }
  for (const { name, type, isBuiltin, isUsed } of variables) {
    const { opaque } = withoutArrays(type);
    if (isBuiltin && isUsed && name.endsWith("Distance")) names.add(name.slice("gl_".length));
    if (opaque?.dim === "Cube" && opaque.arrayed)
      names.add(opaque.usage === "storage" ? "ImageCubeArray" : "SampledCubeArray");
  }
  return [...names];
}

export function describeShader(module: Module): void {
  const { checked, shader } = module;
  const { info } = shader;
  const declared = capabilities(module);
  // The version of Vulkan 1.1, which is the first to have subgroup operations.
  info.spirv.version = "1.3";
  if (declared.length > 0) info.spirv.capabilities = declared;
  if (shader.stage === "compute")
    info.workgroupSize = checked.workgroupSize.map((size) =>
      size.kind === "constant" ? Number(size.value[0]) : module.specialised(size),
    );
  if (shader.stage !== "fragment") return;
  const depth = checked.variables.find(({ isBuiltin, name }) => isBuiltin && name.startsWith("gl_FragDepth"));
  const layout = depth?.layout.depth?.slice("depth_".length) as DepthLayout | undefined;
  info.fs.originUpperLeft = true;
  if (checked.earlyFragmentTests) info.fs.earlyFragmentTests = true;
  if (depth) info.fs.depthReplacing = true;
  if (layout && layout !== "any") info.fs.depthLayout = layout;
}
