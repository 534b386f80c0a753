import {
  Access,
  type Builder,
  type Def,
  type DerefInstr,
  definePass,
  derefParent,
  derefPath,
  derefVariable,
  dimInfo,
  type ExplicitIntrinsics,
  effectiveAccess,
  explicitAccess,
  Flag,
  findSizedType,
  hasUses,
  type ImageType,
  type Indices,
  type IntrinsicInfo,
  type IntrinsicInstr,
  lowerRobustAccess,
  type PassDescriptor,
  removeWithSources,
  replaceInstr,
  resolveOptions,
  rewriteIntrinsics,
  rewriteTex,
  type Shader,
  type SizedType,
  setTexParams,
  setTexSrc,
  type TexInstr,
  type Type,
  texSrc,
  type Variable,
  withoutArrays,
} from "@nir/core";
import { keepAllBits, withPrecisionOf } from "../alu/expansion.js";
import { checkShader } from "../require-core.js";
import { descriptorCount, descriptorIndex } from "./descriptor-index.js";

export interface DescriptorOptions {
  /**
   * A `"handle"`, the default, is what `load_vulkan_descriptor` gives for a set, a binding and an element. An `"index"`
   * counts through all the variables of the kind. One with no binding always gets an index, and an array whose length is
   * open always a handle.
   */
  readonly by?: "handle" | "index";
}

type DescriptorMode = "uniform" | "image";

function hasFixedCount(type: Type): boolean {
  return type.kind !== "array" || (typeof type.length === "number" && type.length > 0 && hasFixedCount(type.element));
}

function isDescriptor({ type }: Variable): boolean {
  const { kind } = withoutArrays(type);
  return kind === "image" || kind === "sampler";
}

/** Mesa casts a descriptor to the part of it that is used, as a combined one to its sampler. That selects nothing. */
function withoutCasts(deref: DerefInstr): DerefInstr {
  const parent = deref.op === "deref_cast" && derefParent(deref);
  return parent && parent.type.kind !== "array" ? withoutCasts(parent) : deref;
}

/** Gives every variable of a mode its first index, unless that has been done. */
function assignIndices({ info, variables }: Shader, mode: DescriptorMode): void {
  const field = mode === "image" ? "imageSlots" : "textureSlots";
  if (info[field] !== undefined) return;
  let count = 0;
  for (const variable of variables) {
    if (variable.mode !== mode || !isDescriptor(variable) || !hasFixedCount(variable.type)) continue;
    variable.driverLocation = count;
    count += descriptorCount(variable.type);
  }
  info[field] = count;
}

/** The variable that a chain selects a descriptor of, and whether by index, if it can be reached without the chain. */
function reach(deref: DerefInstr, mode: DescriptorMode, by: DescriptorOptions["by"]): [Variable, boolean] | [] {
  const variable = derefVariable(deref);
  if (!variable || !isDescriptor(variable)) return [];
  const { type, binding } = variable;
  const hasHandle = binding !== undefined && hasFixedCount(type.kind === "array" ? type.element : type);
  const hasIndex = variable.mode === mode && hasFixedCount(type);
  if (!hasIndex || (hasHandle && by === "handle")) return hasHandle ? [variable, false] : [];
  assignIndices(deref.block.fn.shader, mode);
  return [variable, true];
}

/** Mesa's name for the `VkDescriptorType`. */
function descriptorType(type: Type): string {
  if (type.kind !== "image") return "sampler";
  if (dimInfo(type.dim).subpass) return "input-att";
  if (type.dim === "Buf") return type.usage === "storage" ? "image-buffer" : "texture-buffer";
  return { storage: "image", texture: "texture", combined: "texture+sampler" }[type.usage];
}

function handleOf(b: Builder, deref: DerefInstr, { descriptorSet: descSet, binding }: Variable): Def {
  const descType = descriptorType(deref.type);
  const element = descriptorIndex(b, derefPath(deref).slice(1)).build();
  return b.loadVulkanDescriptor(b.vulkanResourceIndex(element, { descSet, binding, descType }), { descType });
}

function isNonUniform(deref: DerefInstr): boolean {
  return derefPath(deref).some((step) => (step.flags | (step.srcs[1]?.def.flags ?? 0)) & Flag.nonUniform);
}

function lowerSource(b: Builder, tex: TexInstr, role: "texture" | "sampler", by: DescriptorOptions["by"]): boolean {
  const source = texSrc(tex, `${role}_deref`)?.def as DerefInstr | undefined;
  if (!source || texSrc(tex, `${role}_offset`)) return false;
  const deref = withoutCasts(source);
  const [variable, isIndexed] = reach(deref, "uniform", by);
  if (!variable) return false;
  keepAllBits(b);
  if (isNonUniform(deref)) setTexParams(tex, { [`${role}NonUniform`]: true });
  if (isIndexed) {
    const element = descriptorIndex(b, derefPath(deref).slice(1));
    setTexParams(tex, { [`${role}Index`]: variable.driverLocation + (element.isConstant ? element.constant : 0) });
    if (!element.isConstant) setTexSrc(tex, `${role}_offset`, element.build());
  } else setTexSrc(tex, `${role}_handle`, handleOf(b, deref, variable));
  setTexSrc(tex, `${role}_deref`, undefined);
  if (!hasUses(source)) removeWithSources(source);
  return true;
}

/**
 * Makes texture instructions name their texture and sampler by handle, or by index and offset, in place of a deref.
 * Indices are left in the variables' `driverLocation`, and their count in `info.textureSlots`. Inline functions first.
 *
 *     tex &pages[%i] (texture_deref), …        →        tex %i (texture_offset), …, 4 (texture)
 */
export function lowerSamplers(shader: Shader, options?: DescriptorOptions): boolean {
  checkShader(shader);
  const { by } = resolveOptions(lowerSamplersPass, options);
  const clamped = lowerRobustAccess(shader);
  const lowered = rewriteTex(shader, (b, tex) =>
    [lowerSource(b, tex, "texture", by), lowerSource(b, tex, "sampler", by)].includes(true),
  );
  return lowered || clamped;
}

/** What an image's type and variable said must now be in the intrinsic. */
function imageIndices(access: IntrinsicInstr, deref: DerefInstr, variable: Variable): Partial<Indices> {
  const { dim, arrayed, format, element } = (access.srcs[0].def as DerefInstr).type as ImageType;
  const { indices } = access;
  const asElement = (type: SizedType | undefined): SizedType | undefined =>
    type && `${element.base}${findSizedType(type)!.bitSize}`;
  return {
    ...indices,
    imageDim: dim,
    imageArray: arrayed,
    format: format === "none" ? indices.format : format,
    access: effectiveAccess(access) | variable.access | (isNonUniform(deref) ? Access.nonUniform : 0),
    destType: asElement(indices.destType),
    srcType: asElement(indices.srcType),
  };
}

/**
 * Turns `image_deref_load` and its kin into `bindless_image_load`, which takes a handle, or `image_load`, which takes an
 * index. Indices are left in the variables' `driverLocation`, and their count in `info.imageSlots`. Inline functions first.
 */
export function lowerImages(shader: Shader, options?: DescriptorOptions): boolean {
  checkShader(shader);
  const { by } = resolveOptions(lowerImagesPass, options);
  const clamped = lowerRobustAccess(shader);
  const lowered = rewriteIntrinsics(shader, (b, access) => {
    if (!access.op.startsWith("image_deref_") || access.info.opaque) return false;
    const deref = withoutCasts(access.srcs[0].def as DerefInstr);
    const [variable, isIndexed] = reach(deref, "image", by);
    if (!variable) return false;
    keepAllBits(b);
    const op = access.op.replace("image_deref_", isIndexed ? "image_" : "bindless_image_");
    const info: IntrinsicInfo = explicitAccess(op as keyof ExplicitIntrinsics);
    const rangeBase = isIndexed ? variable.driverLocation : undefined;
    const image = isIndexed
      ? descriptorIndex(b, derefPath(deref).slice(1)).build(rangeBase)
      : handleOf(b, deref, variable);
    const { numComponents, bitSize } = access;
    const indices = { ...imageIndices(access, deref, variable), rangeBase, numComponents, bitSize };
    replaceInstr(access, withPrecisionOf(access, b.intrinsic(info, [image, ...access.srcs.slice(1)], indices)));
    removeWithSources(access);
    return true;
  });
  return lowered || clamped;
}

function describe(name: string, summary: string, run: typeof lowerImages): PassDescriptor<DescriptorOptions> {
  return definePass<DescriptorOptions>({
    name,
    summary,
    options: {
      by: {
        type: "choice",
        default: "handle",
        values: ["handle", "index"],
        summary: "What takes the place of a deref",
      },
    },
    run,
  });
}

export const lowerSamplersPass: PassDescriptor<DescriptorOptions> = /* @__PURE__ */ describe(
  "lower-samplers",
  "Reach textures and samplers by handle or index",
  lowerSamplers,
);

export const lowerImagesPass: PassDescriptor<DescriptorOptions> = /* @__PURE__ */ describe(
  "lower-images",
  "Reach storage images by handle or index",
  lowerImages,
);
