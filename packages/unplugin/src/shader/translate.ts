// Chooses the route from a shader's files to the code that is exported.
import {
  type CompileOptions,
  type CompileResult,
  compile,
  detectFormat,
  link,
  minify,
  readShaders,
  reflect,
  runPasses,
  startsWithPipeline,
  type WriteResult,
  writeShaders,
} from "@nir/compiler";
import { NirError, type Shader, suggestion } from "@nir/core";
import type { GlslReflection } from "@nir/glsl";
import type { Override, Reflection, SourceMap } from "@nir/source";
import { compilerOptions, type ShaderOptions } from "../options.js";
import type { Files, Input } from "./files.js";
import { glslInterface, type Interface, joinInterfaces, spirvInterface, withStructs } from "./interface.js";
import { carryOrigins, type Origins, placedByValues, traced } from "./origins.js";
import { identityMap, lineMap } from "./source-maps.js";

export type Code = string | Uint8Array;

/** What a module is generated from. */
export interface Translation {
  /** That of one module, or of several stages by name. */
  readonly code: Code | Readonly<Record<string, Code>>;
  /** What the module exports as `reflection`. */
  readonly reflection: object;
  /** What its other exports are made from. */
  readonly described: Interface;
  /** From the code to its source, by the same names, if the places are known. */
  readonly map?: SourceMap | Readonly<Record<string, SourceMap>>;
}

type Stage = Translation & { readonly code: Code; readonly map?: SourceMap };

/** One import to compile. */
export interface Job {
  /** The shader, and any that it is linked with. */
  readonly inputs: readonly Input[];
  readonly options: ShaderOptions;
  /** By name or id, of which the last for each override counts. */
  readonly constants: readonly (readonly [key: string, value: number | boolean])[];
  /** The options that the import itself gives. Unlike those for all shaders, each must apply to this one. */
  readonly asked: ShaderOptions;
  readonly files: Files;
  readonly onWarning: (warning: string) => void;
}

function isIn(language: string, { content, fileName }: Input): boolean {
  return detectFormat(content, fileName) === language;
}

function reading({ fileName, stage }: Input, { options, files }: Job): CompileOptions {
  return { ...compilerOptions(options), fileName, stage, include: files.include };
}

/** Those of the constants that the shader has. */
function ownConstants(job: Job): NonNullable<CompileOptions["spec"]> {
  if (job.constants.length === 0) return {};
  const overrides = job.inputs.flatMap(
    (input) => reflect(input.content, { ...reading(input, job), optimize: false }).overrides,
  );
  const keysOf = ({ originalName, id }: Override): string[] =>
    id === undefined ? [originalName] : [originalName, `${id}`];
  const keys = overrides.flatMap(keysOf);
  const unknown = Object.keys(job.asked.constants ?? {}).find((key) => !keys.includes(key));
  if (unknown === undefined)
    return Object.fromEntries(
      overrides.flatMap((it) => job.constants.filter(([key]) => keysOf(it).includes(key)).slice(-1)),
    );
  const reason = `it has no override or specialisation constant ${JSON.stringify(unknown)}${suggestion(unknown, keys)}`;
  throw new NirError("usage", reason);
}

function refuseIdleOptions({ inputs, asked }: Job): void {
  if (inputs.some((input) => isIn("glsl", input))) return;
  if (Object.keys(asked.defines ?? {}).length > 0)
    throw new NirError("usage", "only GLSL has macros to define; set an override with ?constant=NAME=VALUE");
  if (asked.stage) throw new NirError("usage", "only GLSL takes a stage; choose an entry point with ?entry=NAME");
}

/** WGSL that nothing changes is only checked, and so keeps its comments, or is minified as text. */
function asWritten({ content, fileName }: Input, { options, onWarning }: Job): Translation {
  const { code, reflection, map, warnings } = minify(content, { fileName, keep: options.keep });
  for (const { line, column, message } of warnings) onWarning(`${fileName}:${line}:${column}: ${message}`);
  const text = options.minify ? { code, map } : { code: content, map: identityMap(fileName, content as string) };
  return { ...text, reflection, described: reflection };
}

function describe(
  { format, output, reflection }: WriteResult,
  shaders: readonly Shader[],
  options: CompileOptions,
): Stage {
  if (format === "wgsl") return { code: output, reflection: reflection!, described: reflection as Reflection };
  if (format === "glsl")
    return { code: output, reflection: reflection!, described: glslInterface(reflection as GlslReflection) };
  // The names must be read before they are stripped.
  const own = reflect(output);
  const stripping = { targetEnv: options.targetEnv, stripNames: true, stripLocations: true, stripNonSemantic: true };
  const code = options.minify ? writeShaders(shaders, { to: "spirv", ...stripping }).output : output;
  return { code, reflection: own, described: spirvInterface(own) };
}

/** Whether the code is text that is made from text, and so can have a map. */
function isMappable({ inputs, options }: Job): boolean {
  return options.to !== "spirv" && inputs.every(({ content }) => typeof content === "string");
}

/** Adds the map of a stage that was written in lines. WGSL is then minified as text, which keeps track of them. */
function withMap(stage: Stage, origins: Origins, { fileName }: Input, { options, files }: Job): Stage {
  const code = stage.code as string;
  const short = options.minify && options.to !== "glsl" ? minify(code, { from: "wgsl" }) : undefined;
  const places = options.optimize ? placedByValues(code, origins) : origins;
  return { ...stage, code: short?.code ?? code, map: lineMap(code, places, fileName, files.texts, short?.map) };
}

function byName(stages: readonly (readonly [name: string, stage: Stage])[]): Translation {
  return {
    code: Object.fromEntries(stages.map(([name, { code }]) => [name, code])),
    reflection: Object.fromEntries(stages.map(([name, { reflection }]) => [name, reflection])),
    described: joinInterfaces(stages.map(([, { described }]) => described)),
    map: stages[0][1].map && Object.fromEntries(stages.map(([name, { map }]) => [name, map!])),
  };
}

/** `link` tells no lines, so the stage is written once more alone. One that can be written only with its partner has none. */
function linkedOrigins({ output, shaders }: CompileResult, options: CompileOptions): Origins {
  try {
    const [alone, origins] = traced((tracing) => writeShaders(shaders, { ...options, ...tracing, onWarning() {} }));
    return carryOrigins(alone.output as string, origins, output as string);
  } catch (error) {
    if (error instanceof NirError && error.kind !== "internal") return [];
    throw error;
  }
}

function linked([first, second]: readonly Input[], job: Job, options: CompileOptions): Translation {
  const [entry, nextEntry = entry] = [job.options.entry ?? []].flat();
  const { producer, consumer, reflection } = link(first.content, second.content, {
    ...options,
    producer: { fileName: first.fileName, stage: first.stage, entry },
    consumer: { fileName: second.fileName, stage: second.stage, entry: nextEntry },
    stage: undefined,
  });
  const stageOf = (result: CompileResult, input: Input): [string, Stage] => {
    const stage = describe(result, result.shaders, options);
    const hasLines = isMappable(job) && !options.minify;
    return [result.shaders[0].stage, hasLines ? withMap(stage, linkedOrigins(result, options), input, job) : stage];
  };
  const pair = byName([stageOf(producer, first), stageOf(consumer, second)]);
  if (!reflection) return pair;
  return { ...pair, reflection, ...(options.to === "wgsl" && { described: reflection as Reflection }) };
}

function chosen(shaders: readonly Shader[], entry: ShaderOptions["entry"]): readonly Shader[] {
  if (shaders.length === 0)
    throw new NirError("input", "the module has no entry point, so there is nothing to compile");
  if (entry === undefined) return shaders;
  const wanted = [entry].flat();
  const names = shaders.map(({ entryPoint }) => entryPoint.name);
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown === undefined) return shaders.filter(({ entryPoint }) => wanted.includes(entryPoint.name));
  const hint = suggestion(unknown, names) || `; it has ${names.map((name) => JSON.stringify(name)).join(", ")}`;
  throw new NirError("usage", `it has no entry point ${JSON.stringify(unknown)}${hint}`);
}

/** GLSL has one entry point to a string. Stages of SPIR-V may share a name, and are then told apart by their stage. */
function glslStages(shaders: readonly Shader[], write: (shaders: readonly Shader[]) => Stage): Translation {
  const lacked = shaders.find(({ stage }) => stage !== "vertex" && stage !== "fragment");
  if (lacked) {
    const { name, origin } = lacked.entryPoint;
    const reason = `WebGL2 cannot run the ${lacked.stage} shader ${JSON.stringify(name)}; list the others with ?entry=A,B`;
    throw new NirError("unsupported", reason, { origin });
  }
  const names = shaders.map(({ entryPoint }) => entryPoint.name);
  const areDistinct = new Set(names).size === names.length;
  return byName(shaders.map((it, i) => [areDistinct ? names[i] : `${names[i]}_${it.stage}`, write([it])]));
}

function compiled(input: Input, job: Job, options: CompileOptions): Translation {
  const mapped = (make: (options: CompileOptions) => Stage): Stage => {
    if (!isMappable(job) || options.minify) return make(options);
    return withMap(...traced((tracing) => make({ ...options, ...tracing })), input, job);
  };
  // Only `compile` gives GLSL's own names, and keeps the conventions of WebGL.
  if (isIn("glsl", input))
    return mapped((own) => {
      const result = compile(input.content, own);
      return describe(result, chosen(result.shaders, job.options.entry), own);
    });
  const read = readShaders(input.content, { ...options, simplify: startsWithPipeline(options) });
  const shaders = chosen(read, job.options.entry);
  runPasses(shaders, options);
  const write = (some: readonly Shader[]): Stage => mapped((own) => describe(writeShaders(some, own), some, own));
  return options.to === "glsl" && shaders.length > 1 ? glslStages(shaders, write) : write(shaders);
}

export function translate(job: Job): Translation {
  const { inputs, options, onWarning } = job;
  const [input] = inputs;
  const { to = "wgsl", optimize, entry, flipY, bindingMap } = options;
  refuseIdleOptions(job);
  const spec = ownConstants(job);
  const isChanged = optimize || entry || flipY || bindingMap || inputs.length > 1 || Object.keys(spec).length > 0;
  if (to === "wgsl" && !isChanged && isIn("wgsl", input)) return asWritten(input, job);

  // A writer that minifies cannot tell where its code came from.
  const needsLines = options.sourceMap && isMappable(job);
  const all = { ...reading(input, job), to, spec, minify: options.minify && !needsLines, onWarning };
  const { code, map, reflection, described } = inputs.length > 1 ? linked(inputs, job, all) : compiled(input, job, all);
  const declared = inputs
    .filter((it) => isIn("wgsl", it))
    .map(({ content, fileName }) => reflect(content, { fileName }).structs);
  return {
    code,
    map,
    reflection: to === "wgsl" ? declared.reduce(withStructs, reflection as Reflection) : reflection,
    described: declared.reduce(withStructs, joinInterfaces([described])),
  };
}
