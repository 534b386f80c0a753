// Writes the two stages of a render pipeline so that WebGPU accepts them together.

import { checkOptionRules, type ImageType, NirError, refreshDerefs, type Shader } from "@nir/core";
import { inFile, matchVaryings } from "@nir/emit";
import { adoptStructs, type Binding, type LayoutEntry, type Override, type Reflection, StructTable } from "@nir/source";
import { settleAccess } from "./access.js";
import { descriptorKey, SEPARATE } from "./bindings.js";
import { type Attempt, deferWarnings, preferCalls } from "./calls.js";
import { mergeImmediates } from "./native/entry-point.js";
import { mergeBindings } from "./reflection.js";
import { FROM_GLSL } from "./routes.js";
import { prepareEntries, type WgslResult, type WriteWgslOptions, writeEntries, writeLean } from "./write.js";

/** How to write one stage of a pipeline. */
export interface WgslStageOptions extends WriteWgslOptions {
  /** What error messages call the stage. */
  readonly fileName?: string;
}

/** The options of `linkWgsl`, for each stage. */
export interface LinkWgslOptions {
  readonly vertex?: WgslStageOptions;
  readonly fragment?: WgslStageOptions;
}

/** A module for each stage, with the reflection of that stage alone. */
export interface LinkedWgsl {
  readonly vertex: WgslResult;
  readonly fragment: WgslResult;
  /** What the pipeline needs for both stages. Its entry points are the vertex shader's and then the fragment shader's. */
  readonly reflection: Reflection;
}

/** A layout has one sample type for a texture, so one that either stage compares with is a depth texture in both. */
function matchDepthTextures(shaders: readonly Shader[]): void {
  const textures = shaders.flatMap(({ variables }) => variables.filter(({ type }) => type.kind === "image"));
  const compared = new Set(textures.filter(({ type }) => (type as ImageType).shadow).map(descriptorKey));
  for (const texture of textures) {
    const type = texture.type as ImageType;
    if (type.usage === "texture" && compared.has(descriptorKey(texture))) texture.type = { ...type, shadow: true };
  }
  for (const shader of compared.size ? shaders : []) shader.functions.forEach(refreshDerefs);
}

function mergeReflections(stages: readonly Reflection[]): Reflection {
  const table = new StructTable();
  const placed = stages.flatMap(({ bindings, bindGroups, structs }) => {
    const renamed = adoptStructs(table, structs);
    return bindings.map((binding): [Binding, LayoutEntry] => [
      binding.layout ? { ...binding, layout: renamed(binding.layout) } : binding,
      bindGroups[binding.group].find((entry) => entry.binding === binding.binding)!,
    ]);
  });
  const overrides = stages.flatMap((stage) => stage.overrides);
  const keyOf = ({ id, name }: Override): number | string => id ?? name;
  const immediates = mergeImmediates(stages.flatMap((stage) => stage.immediates ?? []));
  return {
    features: [...new Set(stages.flatMap((stage) => stage.features))].sort(),
    entryPoints: stages.flatMap((stage) => stage.entryPoints),
    ...mergeBindings(placed, "the two stages", SEPARATE),
    overrides: overrides.filter((it, i) => overrides.findIndex((other) => keyOf(other) === keyOf(it)) === i),
    ...(immediates.length > 0 && { immediates }),
    structs: table.structs,
  };
}

function checkStages(vertex: Shader, fragment: Shader): void {
  if (vertex.stage !== "vertex" || fragment.stage !== "fragment")
    throw new NirError("usage", "linkWgsl takes a vertex shader and then a fragment shader");
}

function link(vertex: Shader, fragment: Shader, options: LinkWgslOptions, attempt: Attempt): LinkedWgsl {
  const stages = [options.vertex, options.fragment].map(({ fileName, ...own } = {}, i) => {
    checkOptionRules({ fileName }, { fileName: "string" });
    return { fileName, own, entries: inFile(fileName, () => prepareEntries([i ? fragment : vertex], own, attempt)) };
  });
  checkStages(vertex, fragment);
  const shaders = stages.map(({ entries }) => entries[0].shader);
  matchVaryings(shaders[0], shaders[1], deferWarnings(stages[1].own, attempt));
  matchDepthTextures(shaders);
  // Only a vertex shader can be refused here.
  inFile(stages[0].fileName, () => settleAccess(shaders));
  const [first, second] = stages.map(({ fileName, own, entries }, i) => {
    // An id that this stage has frozen must stay unknown to it, so that setting it fails.
    const ids = new Set(entries[0].specConstants.map((it) => it.kind === "spec" && it.id));
    const foreign = shaders[1 - i].specConstants.filter((it) => it.kind === "spec" && !ids.has(it.id));
    return inFile(fileName, () => writeEntries(entries, own, foreign));
  });
  return { vertex: first, fragment: second, reflection: mergeReflections([first.reflection, second.reflection]) };
}

/**
 * Writes a vertex and a fragment shader as two modules that agree on their varyings and resources, and leaves the shaders
 * as they were. Each module also declares the overrides that only the other has, so one set of constants serves both.
 */
export function linkWgsl(vertex: Shader, fragment: Shader, options: LinkWgslOptions = {}): LinkedWgsl {
  checkOptionRules(options, { vertex: "object", fragment: "object" });
  return preferCalls([vertex, fragment], (attempt) => link(vertex, fragment, options, attempt));
}

/**
 * `writeWgslLean` for shaders that come from `readGlsl`. Two are a vertex and a fragment shader, which are linked as by
 * `linkWgsl` and become one module.
 */
export function writeWgslFromGlsl(shaders: readonly Shader[], options: WriteWgslOptions = {}): WgslResult {
  return writeLean(shaders, options, FROM_GLSL, () => {
    if (shaders.length === 1) return;
    const [vertex, fragment] = shaders;
    checkStages(vertex, fragment);
    matchVaryings(vertex, fragment, options);
    matchDepthTextures(shaders);
  });
}
