import { NirError, type Shader } from "@nir/core";
import { linkGlsl, withGlslNames } from "@nir/glsl";
import { stageFeeds } from "@nir/opt";
import { linkWgsl, type Reflection } from "@nir/wgsl";
import { type CompileResult, checkRequest } from "./compile.js";
import { aboutFile, collectWarnings } from "./diagnostics.js";
import type { ShaderInput } from "./input/bytes.js";
import { describeEntryPoints } from "./input/entry-points.js";
import { type ReadInput, readInputs } from "./input/read.js";
import {
  type CompileOptions,
  checkOptionTypes,
  type OutputFormat,
  type PassOptions,
  type ReadOptions,
  type WriteOptions,
} from "./options.js";
import { startsWithPipeline } from "./passes/requests.js";
import { runLinkedPasses } from "./passes/run.js";
import { glslOptions, type ReflectionOf, type WriteResult, wgslOptions, writeInput } from "./write.js";

/** The options of `link`: those of `compile`, and any that differ between the stages. */
export interface LinkOptions<Format extends OutputFormat = OutputFormat> extends CompileOptions<Format> {
  readonly producer?: ReadOptions & WriteOptions<Format>;
  readonly consumer?: ReadOptions & WriteOptions<Format>;
}

/** What `link` gives. */
export interface LinkResult<Format extends OutputFormat = OutputFormat> {
  readonly producer: CompileResult<Format>;
  readonly consumer: CompileResult<Format>;
  /** When both stages are written as WGSL, or both as GLSL, what an application needs to make their pipeline. */
  readonly reflection: ReflectionOf<Format>;
}

/** The options that concern both stages at once. */
const SHARED: readonly string[] = [
  "spec",
  "optimize",
  "preset",
  "passes",
  "removeUnused",
  "runner",
] satisfies (keyof PassOptions)[];

/** The options that one stage sets for itself. */
function ownOptions<Options extends object>(own: Options | undefined): Partial<Options> {
  if (own === undefined) return {};
  checkOptionTypes(own);
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  const shared = given.find(([name]) => SHARED.includes(name));
  if (!shared) return Object.fromEntries(given) as Partial<Options>;
  throw new NirError("usage", `the option ${shared[0]} is for both stages; give it outside producer and consumer`);
}

function feeds(producer: Shader, consumer: Shader): boolean {
  return stageFeeds(producer.stage, consumer.stage);
}

/** The one shader of each list such that the first can feed the second. Throws unless there is exactly one such pair. */
export function pairStages(
  producers: readonly Shader[],
  consumers: readonly Shader[],
): [producer: Shader, consumer: Shader] {
  if (!Array.isArray(producers) || !Array.isArray(consumers))
    throw new NirError("usage", "pairStages takes two lists of shaders, such as readShaders gives");
  const pairs = producers.flatMap((a) => consumers.filter((b) => feeds(a, b)).map((b): [Shader, Shader] => [a, b]));
  if (pairs.length === 1) return pairs[0];
  const both = `the producer has ${describeEntryPoints(producers)} and the consumer ${describeEntryPoints(consumers)}`;
  if (pairs.length > 1) throw new NirError("usage", `name the entry points to link: ${both}`);
  const swapped = consumers.some((a) => producers.some((b) => feeds(a, b)));
  throw new NirError(
    "input",
    `these stages do not follow each other: ${both}${swapped ? "; give the earlier stage first" : ""}`,
  );
}

function writePair(
  pair: readonly ReadInput[],
  settings: readonly CompileOptions[],
): [WriteResult[], WriteResult["reflection"]] {
  if (settings.every(({ to }) => to === "glsl")) {
    const [vertex, fragment] = settings.map((own, i) => ({
      ...glslOptions(own, pair[i].isWebGl),
      fileName: own.fileName,
    }));
    const linked = linkGlsl(pair[0].shaders[0], pair[1].shaders[0], { vertex, fragment });
    const stages = [linked.vertex, linked.fragment];
    return [stages.map(({ code, reflection }) => ({ format: "glsl", output: code, reflection })), linked.reflection];
  }
  if (settings.some(({ to }) => to !== "wgsl"))
    return [settings.map((own, i) => aboutFile(own.fileName, () => writeInput(pair[i], own))), undefined];
  const [vertex, fragment] = settings.map((own) => ({ ...wgslOptions(own), fileName: own.fileName }));
  const linked = linkWgsl(pair[0].shaders[0], pair[1].shaders[0], { vertex, fragment });
  const named = (reflection: Reflection, stages: readonly ReadInput[]): Reflection =>
    stages.some(({ format }) => format === "glsl")
      ? withGlslNames(
          reflection,
          stages.flatMap(({ shaders }) => shaders),
        )
      : reflection;
  const written = [linked.vertex, linked.fragment].map(
    ({ code, reflection }, i): WriteResult => ({
      format: "wgsl",
      output: code,
      reflection: named(reflection, [pair[i]]),
    }),
  );
  return [written, named(linked.reflection, pair)];
}

/**
 * Compiles two consecutive stages together. With `optimize`, varyings that the consumer does not read are removed,
 * so each result works only with the other. As WGSL or GLSL, the stages are made to agree on their varyings and resources.
 */
export function link<Format extends OutputFormat = "nir">(
  producerInput: ShaderInput,
  consumerInput: ShaderInput,
  options: LinkOptions<Format> = {},
): LinkResult<Format> {
  if (typeof options !== "object" || !options) checkOptionTypes(options);
  const { producer, consumer, ...shared } = options;
  checkRequest(shared);
  if ([shared, producer, consumer].some((it) => it?.onLine))
    throw new NirError("usage", "the option onLine is for one file, so link does not take it");
  const sides = [producer, consumer].map(ownOptions).map((own) => {
    const [warnings, onWarning] = collectWarnings(own.onWarning ?? shared.onWarning);
    const simplify = own.simplify ?? shared.simplify ?? startsWithPipeline(shared);
    return { warnings, settings: { ...shared, ...own, onWarning, simplify } };
  });
  const settings = sides.map((side) => side.settings);
  const read = readInputs([producerInput, consumerInput], settings);
  const pair = pairStages(read[0].shaders, read[1].shaders);
  runLinkedPasses(...pair, settings[0]);
  const chosen = read.map((input, index) => {
    if (input.shaders.length > 1)
      settings[index].onWarning(`only the entry point ${describeEntryPoints([pair[index]])} is linked and written`);
    return { ...input, shaders: [pair[index]] };
  });
  const [written, reflection] = writePair(chosen, settings);
  const [first, second] = chosen.map(({ shaders, includedFiles = [] }, index) => ({
    ...written[index],
    shaders,
    warnings: sides[index].warnings,
    includedFiles,
  }));
  return { producer: first, consumer: second, reflection } as unknown as LinkResult<Format>;
}
