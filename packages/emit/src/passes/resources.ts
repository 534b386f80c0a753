import {
  type ArrayType,
  arrayLength,
  type BaseType,
  type Builder,
  constIndex,
  type Def,
  type DerefInstr,
  derefPath,
  derefVariable,
  dimInfo,
  type ImageType,
  type IntrinsicInstr,
  identitySwizzle,
  imageType,
  isResourceMode,
  refreshDerefs,
  rewriteInstrs,
  rewriteIntrinsics,
  rewriteTex,
  type Shader,
  type Slot,
  samplerType,
  scalarType,
  setSrc,
  texSrc,
  uncheckedStruct,
  uncheckedVariable,
  type Variable,
  vectorType,
  withoutArrays,
} from "@nir/core";
import { lowerVarCopies } from "@nir/lower";
import { type Target, unsupportedIn } from "../target.js";
import { checkAccesses } from "./check.js";
import { removeIdleValues } from "./derefs.js";

/** Where, in set 0, the uniform buffers are that stand for the draw parameters and the push constants. */
export const DRAW_PARAMETERS_BINDING = 998;
export const PUSH_CONSTANTS_BINDING = 999;

function refresh(shader: Shader): true {
  removeIdleValues(shader);
  for (const fn of shader.functions) refreshDerefs(fn);
  return true;
}

/** An index that is out of range, as an unrolled loop may leave, is the last one: beyond it nothing can be bound. */
function elementIndex(deref: DerefInstr, target: Target): number {
  let element = 0;
  for (const step of derefPath(deref).slice(1)) {
    const index = constIndex(step.srcs[1].def);
    const length = arrayLength((step.srcs[0].def as DerefInstr).type as ArrayType);
    if (index === undefined) throw unsupportedIn(target, "a varying index into a descriptor array");
    element = element * length + Math.min(index, (length || Infinity) - 1);
  }
  return element;
}

/** Gives each used element of an array of descriptors its own variable, whose `index` says which element it is. */
export function splitDescriptorArrays(shader: Shader, target: Target): boolean {
  checkAccesses(shader, "split-descriptor-arrays", target);
  const arrays = new Map(
    shader.variables
      .filter((it) => isResourceMode(it.mode) && it.type.kind === "array")
      .map((it) => [it, new Map<number, Variable>()]),
  );
  if (!arrays.size) return false;
  rewriteInstrs(shader, (b, deref) => {
    const variable = deref.op === "deref_array" && deref.type.kind !== "array" ? derefVariable(deref) : undefined;
    const elements = variable && arrays.get(variable);
    if (!elements) return false;
    const index = elementIndex(deref as DerefInstr, target);
    if (!elements.has(index))
      elements.set(
        index,
        uncheckedVariable(variable.mode, withoutArrays(variable.type), `${variable.name}_${index}`, {
          ...variable,
          index,
        }),
      );
    return b.derefVar(elements.get(index)!);
  });
  shader.variables = shader.variables.flatMap((variable) => [...(arrays.get(variable)?.values() ?? [variable])]);
  return refresh(shader);
}

/** Turns each combined sampler into a texture and a sampler at the same set and binding. Split arrays of them first. */
export function splitCombinedSamplers(shader: Shader, target: Target): boolean {
  checkAccesses(shader, "split-combined-samplers", target);
  const samplers = new Map<Variable | undefined, Variable>();
  shader.variables = shader.variables.flatMap((variable) => {
    const { type } = variable;
    if (type.kind !== "image" || type.usage !== "combined") return [variable];
    variable.type = imageType("texture", type.dim, type);
    samplers.set(variable, uncheckedVariable("uniform", samplerType(), `${variable.name}_sampler`, variable));
    return [variable, samplers.get(variable)!];
  });
  rewriteTex(shader, (b, tex) => {
    const src = texSrc(tex, "sampler_deref");
    const sampler = src?.def.kind === "deref" && samplers.get(derefVariable(src.def));
    if (sampler) setSrc(src, b.derefVar(sampler));
    return false;
  });
  return samplers.size > 0 && refresh(shader);
}

/** glslang declares an HLSL texture twice if it is both compared and read. The two become one. */
function mergeDepthTwins(shader: Shader): boolean {
  const firsts = new Map<string, Variable>();
  const twins = new Map<Variable, Variable>();
  for (const variable of shader.variables) {
    const { type, name, descriptorSet, binding, index } = variable;
    if (type.kind !== "image" || type.usage !== "texture") continue;
    const key = [name, descriptorSet, binding, index, type.dim, type.arrayed, type.element.base].join();
    const first = firsts.get(key);
    if (!first) firsts.set(key, variable);
    else if ((first.type as ImageType).shadow !== type.shadow) twins.set(variable, first);
  }
  if (!twins.size) return false;
  rewriteInstrs(
    shader,
    (b, it) => it.op === "deref_var" && twins.has(it.variable) && b.derefVar(twins.get(it.variable)!),
  );
  shader.variables = shader.variables.filter((it) => !twins.has(it));
  return true;
}

/** Makes a texture a depth texture exactly when something compares with it, whatever its declaration said. */
export function inferDepthTextures(shader: Shader, target: Target): boolean {
  checkAccesses(shader, "infer-depth-textures", target);
  const hasMerged = mergeDepthTwins(shader);
  return markDepthTextures(shader) || (hasMerged && refresh(shader));
}

/** `inferDepthTextures` for a shader whose accesses are checked, and which declares each texture once. */
export function markDepthTextures(shader: Shader): boolean {
  const compared = new Set<Variable | undefined>();
  rewriteTex(shader, (_, tex) => {
    const texture = texSrc(tex, "texture_deref")?.def;
    if (tex.params.isShadow && texture?.kind === "deref" && !tex.info.query) compared.add(derefVariable(texture));
    return false;
  });
  const wrong = shader.variables.filter((it) => it.type.kind === "image" && it.type.shadow !== compared.has(it));
  for (const variable of wrong) variable.type = { ...(variable.type as ImageType), shadow: compared.has(variable) };
  return wrong.length > 0 && refresh(shader);
}

/** Turns the push constants into a uniform buffer at set 0, binding 999. */
export function lowerPushConstants(shader: Shader, target: Target): boolean {
  checkAccesses(shader, "lower-push-constants", target);
  const blocks = shader.variables.filter((variable) => variable.mode === "push_const");
  for (const variable of blocks)
    Object.assign(variable, { mode: "ubo", descriptorSet: 0, binding: PUSH_CONSTANTS_BINDING });
  return blocks.length > 0 && refresh(shader);
}

type NameOf<Name> = Name extends `SYSTEM_VALUE_${infer Rest}` ? Lowercase<Rest> : never;

/** A system value's slot in lower case and without its prefix, such as `frag_coord`. */
export type SystemValueName = NameOf<Slot>;

/** The `system` variable of a slot, which is made if there is none. */
export function systemVariable(shader: Shader, name: SystemValueName, components: number, base: BaseType): Variable {
  const location = `SYSTEM_VALUE_${name.toUpperCase()}` as Slot;
  const found = shader.variables.find((it) => it.location === location);
  if (found) return found;
  const variable = uncheckedVariable("system", vectorType(base, base === "bool" ? 1 : 32, components), name, {
    location,
  });
  shader.variables.push(variable);
  return variable;
}

const DRAW_PARAMETERS = ["SYSTEM_VALUE_FIRST_VERTEX", "SYSTEM_VALUE_BASE_INSTANCE", "SYSTEM_VALUE_DRAW_ID"];

/** Reads the base vertex, base instance and draw index from three `i32`s in a uniform buffer at set 0, binding 998. */
export function lowerDrawParameters(shader: Shader, target: Target): boolean {
  checkAccesses(shader, "lower-draw-parameters", target);
  const members = ["base_vertex", "base_instance", "draw_index"].map((name, i) => ({
    name,
    type: scalarType("int"),
    offset: 4 * i,
  }));
  const buffer = uncheckedVariable("ubo", uncheckedStruct("DrawParameters", members, true), "draw", {
    descriptorSet: 0,
    binding: DRAW_PARAMETERS_BINDING,
  });
  const isParameter = ({ mode, location, type }: Variable): boolean =>
    mode === "system" && type.kind === "scalar" && DRAW_PARAMETERS.includes(location!);
  if (!shader.variables.some(isParameter)) return false;
  lowerVarCopies(shader, { only: (deref) => deref.mode === "system" });
  rewriteInstrs(
    shader,
    (b, deref) =>
      deref.op === "deref_var" &&
      isParameter(deref.variable) &&
      b.derefStruct(b.derefVar(buffer), DRAW_PARAMETERS.indexOf(deref.variable.location!)),
  );
  shader.variables = [...shader.variables.filter((variable) => !isParameter(variable)), buffer];
  return true;
}

function fetchAttachment(b: Builder, load: IntrinsicInstr): Def {
  const [image, offset, sample] = load.srcs.map((src) => src.def);
  const pixel = b.f2i32({ def: b.loadVar(systemVariable(b.shader, "frag_coord", 4, "float")), swizzle: [0, 1] });
  const coord =
    constIndex(offset, 0) === 0 && constIndex(offset, 1) === 0
      ? pixel
      : b.iadd(pixel, { def: offset, swizzle: [0, 1] });
  const isMultisampled = ((image as DerefInstr).type as ImageType).dim === "2D-MSAA";
  const texel = isMultisampled
    ? b.tex("txf_ms", { texture_deref: image, coord, ms_index: sample })
    : b.tex("txf", { texture_deref: image, coord, lod: 0 });
  return b.swizzle(texel, identitySwizzle(load.numComponents));
}

/** Turns input attachments into textures that are read at the fragment's position. Split arrays of them first. */
export function lowerInputAttachments(shader: Shader, target: Target): boolean {
  checkAccesses(shader, "lower-input-attachments", target);
  const attachments = shader.variables.filter(({ type }) => type.kind === "image" && dimInfo(type.dim).subpass);
  if (!attachments.length) return false;
  for (const variable of attachments) {
    const type = variable.type as ImageType;
    Object.assign(variable, {
      mode: "uniform",
      inputAttachmentIndex: undefined,
      type: imageType("texture", type.dim === "Subpass" ? "2D" : "2D-MSAA", type),
    });
  }
  refresh(shader);
  rewriteIntrinsics(
    shader,
    (b, load) =>
      load.op === "image_deref_load" && (load.srcs[0].def as DerefInstr).mode === "uniform" && fetchAttachment(b, load),
  );
  return true;
}
