// Writes a shader that the passes have made fit.
import {
  aboutVariable,
  genericIndex,
  isIoMode,
  isNumericType,
  runsPerSample,
  type Shader,
  type Type,
  type Variable,
} from "@nir/core";
import { Calls, formatStatements, type Language, Layouts, type Statement } from "@nir/emit";
import { FunctionWriter, type Program } from "./code/function.js";
import { Memory } from "./code/memory.js";
import { Module } from "./code/module.js";
import { Precisions } from "./code/precision.js";
import { Types } from "./code/types.js";
import { declareBlock, declareLoose, isBlock, isLoose } from "./interface/blocks.js";
import { Boundary } from "./interface/boundary.js";
import { declareBuiltIn, finishVertex } from "./interface/built-ins.js";
import { declarePort, isVarying, MAX_COLORS } from "./interface/ports.js";
import { Samplers } from "./interface/samplers.js";
import type { Settings } from "./options.js";
import type { GlslReflection, Numberings } from "./reflection.js";
import { surveyShader } from "./survey.js";
import { LACKED, lackedVariable } from "./unsupported.js";

export interface GlslResult {
  readonly code: string;
  readonly reflection: GlslReflection;
}

/** A shader on its way to GLSL. */
export interface Prepared {
  readonly shader: Shader;
  readonly settings: Settings;
  /** The types of the blocks that have been redeclared as words. */
  readonly originalTypes: ReadonlyMap<Variable, Type>;
}

/** An output is declared even if it is never written, since the next stage or a draw buffer may ask for it. */
function isDeclared({ shader, survey }: Boundary, variable: Variable): boolean {
  const { mode, location, initializer, type } = variable;
  if (survey.used.has(variable)) return true;
  if (mode !== "shader_out") return mode === "shader_in" && variable.sample;
  const index = genericIndex(location);
  // An initialiser writes a built-in, but for those that only come along in a vertex shader's block.
  if (index === undefined) return !!initializer && (shader.stage === "fragment" || location === "VARYING_SLOT_POS");
  return (
    !!initializer || ((isVarying(variable) || index < MAX_COLORS) && (!isNumericType(type) || type.bitSize === 32))
  );
}

function declareInterface(boundary: Boundary, { originalTypes }: Prepared): Samplers {
  const { shader } = boundary;
  const layouts = new Layouts();
  const variables = shader.variables.filter((it) => isDeclared(boundary, it));
  const each = (chosen: (variable: Variable) => unknown, declare: (variable: Variable) => void): void => {
    for (const variable of variables.filter(chosen)) aboutVariable(shader, variable, () => declare(variable));
  };
  const isPort = ({ mode }: Variable): boolean => isIoMode(mode) || mode === "system";
  const isNumbered = (variable: Variable): boolean => genericIndex(variable.location) !== undefined;
  const numbered = (variable: Variable): void => declarePort(boundary, variable, genericIndex(variable.location)!);
  each(
    (it) => LACKED[it.mode] || (isPort(it) && !it.location),
    (it) => {
      throw lackedVariable(it);
    },
  );
  // Those whose names the other stage or the application depends on choose first.
  each(isVarying, numbered);
  each(isLoose, (it) => declareLoose(boundary, it));
  each((it) => isNumbered(it) && !isVarying(it) && it.mode === "shader_in", numbered);
  const samplers = new Samplers(boundary);
  each(
    (it) => isBlock(it) && !isLoose(it),
    (it) => declareBlock(boundary, it, originalTypes.get(it) ?? it.type, layouts),
  );
  each((it) => isNumbered(it) && !isVarying(it) && it.mode === "shader_out", numbered);
  each(
    (it) => isPort(it) && !isNumbered(it),
    (it) => declareBuiltIn(boundary, it),
  );
  boundary.reflection.structs.push(...layouts.table.structs);
  if (shader.stage === "vertex") finishVertex(boundary);
  // What made the shader run once for each sample may be unread, or flat.
  const hasCause = variables.some(
    (it) => (it.sample && it.interpolation !== "flat") || /SAMPLE_(ID|POS)$/.test(`${it.location}`),
  );
  if (!hasCause && !shader.info.fromWgsl && runsPerSample(shader)) {
    boundary.enable("OES_sample_variables");
    boundary.start.push("gl_SampleID;");
  }
  return samplers;
}

function writeMain(program: Program, { shader, start, end }: Boundary): Statement[] {
  const { module, memory, calls, demoted } = program;
  const names = module.names.scope();
  start.push(...memory.declareGlobals(names));
  for (const fn of calls?.signatures.keys() ?? []) new FunctionWriter(program, fn, module.names.scope()).declare();
  let body = new FunctionWriter(program, shader.entryPoint, names).body();
  if (demoted) end.push(`if (${demoted}) { discard; }`);
  // What comes last must also follow an early return.
  if (end.length && /\breturn;/.test(`${body}`)) {
    const name = module.names.make(shader.entryPoint.name.replace(/^main$/, ""), "run");
    module.functions.push(`void ${name}() {`, body, "}", "");
    body = [`${name}();`];
  }
  return ["void main() {", [...start, ...body, ...end], "}"];
}

export function writeStage(prepared: Prepared, numberings: Numberings, trace?: Language["trace"]): GlslResult {
  const { shader, settings } = prepared;
  const { minify = false, keepInterface = false, renderTarget = "canvas" } = settings;
  const calls = shader.functions.length > 1 ? new Calls(shader) : undefined;
  const survey = surveyShader(shader);
  for (const item of calls?.results.omitted ?? []) survey.used.delete(item as Variable);
  const module = Object.assign(new Module(minify), { trace });
  const types = new Types(module, keepInterface || shader.variables.some(isLoose));
  const memory = new Memory(module, types, shader, survey);
  const boundary = new Boundary(shader, survey, settings, numberings, module, types, memory);
  const samplers = declareInterface(boundary, prepared);
  const demoted = survey.needsHelpers ? module.names.make("discarded", "") : undefined;
  if (demoted) memory.globals.push(`bool ${demoted} = false;`);
  const precisions = survey.relaxes ? new Precisions() : undefined;
  const isUpsideDown = renderTarget === "canvas";
  const main = writeMain(
    { module, types, memory, samplers, calls, callees: new Map(), precisions, demoted, isUpsideDown },
    boundary,
  );
  const { blocks, uniforms, ports } = boundary;
  const statements: Statement[] = ["precision highp float;", "precision highp int;", ""];
  for (const section of [types.declarations, blocks, uniforms, ports, memory.globals, module.functions, main])
    if (section.length) statements.push(...section, "");
  const directives = ["#version 300 es\n", ...[...boundary.directives].map((name) => `#extension ${name} : require\n`)];
  return { code: directives.join("") + formatStatements(statements, minify), reflection: boundary.reflection };
}
