// Writes the two stages of a program so that WebGL links them.
import { checkOptionRules, NirError, type Shader } from "@nir/core";
import { inFile, matchVaryings } from "@nir/emit";
import { adoptStructs, StructTable } from "@nir/source";
import { isVarying } from "./interface/ports.js";
import { checkRequest, type WriteGlslOptions } from "./options.js";
import { type GlslReflection, numberings } from "./reflection.js";
import { type GlslResult, writeStage } from "./stage.js";
import { preferCalls, prepareCopy } from "./write-glsl.js";

/** The options of `linkGlsl`, for each stage. `fileName` is what error messages call it. */
export interface LinkGlslOptions {
  readonly vertex?: WriteGlslOptions & { readonly fileName?: string | undefined };
  readonly fragment?: WriteGlslOptions & { readonly fileName?: string | undefined };
}

/** Each stage, with the reflection of that stage alone, and the reflection of the program. */
export interface LinkedGlsl {
  readonly vertex: GlslResult;
  readonly fragment: GlslResult;
  readonly reflection: GlslReflection;
}

function onceEach<Item extends { readonly name: string }>(items: readonly Item[]): Item[] {
  return items.filter((item, i) => items.findIndex(({ name }) => name === item.name) === i);
}

function merge(vertex: GlslReflection, fragment: GlslReflection): GlslReflection {
  const table = new StructTable();
  const blocks = [vertex, fragment].flatMap(({ blocks: own, structs }) => {
    const renamed = adoptStructs(table, structs);
    return own.map((block) => ({ ...block, layout: renamed(block.layout) }));
  });
  return {
    ...fragment,
    ...vertex,
    entryPoints: [...vertex.entryPoints, ...fragment.entryPoints],
    extensions: [...new Set([...vertex.extensions, ...fragment.extensions])],
    outputs: fragment.outputs,
    blocks: onceEach(blocks),
    textures: onceEach([...vertex.textures, ...fragment.textures]),
    uniforms: onceEach([...vertex.uniforms, ...fragment.uniforms]),
    structs: table.structs,
  };
}

/**
 * Writes a vertex and a fragment shader that agree on their varyings, and leaves them as they were. Units and binding points
 * count from 0 for the two together, and a resource that both use has one.
 */
export function linkGlsl(vertex: Shader, fragment: Shader, options: LinkGlslOptions = {}): LinkedGlsl {
  checkOptionRules(options, { vertex: "object", fragment: "object" });
  const stages = [options.vertex, options.fragment].map(({ fileName, ...own } = {}, i) => {
    const shader = i ? fragment : vertex;
    checkRequest(shader, own);
    return { shader, fileName, settings: { ...own, varyingsByName: false } };
  });
  return preferCalls([vertex, fragment], (attempt) => {
    const prepared = stages.map(({ shader, fileName, settings }) =>
      inFile(fileName, () => prepareCopy(shader, settings, attempt)),
    );
    if (vertex.stage !== "vertex" || fragment.stage !== "fragment")
      throw new NirError("usage", "linkGlsl takes a vertex shader and then a fragment shader");
    const [producer, consumer] = prepared.map(({ shader }) => shader);
    const declared = new Set(producer.variables);
    matchVaryings(producer, consumer, prepared[1].settings);
    for (const added of producer.variables)
      if (isVarying(added) && !declared.has(added)) added.initializer = { kind: "zero" };
    const shared = numberings(false);
    const [first, second] = prepared.map((it, i) => inFile(stages[i].fileName, () => writeStage(it, shared)));
    return { vertex: first, fragment: second, reflection: merge(first.reflection, second.reflection) };
  });
}
