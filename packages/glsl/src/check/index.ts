import { limits, NirError } from "@nir/core";
import { Dialect, type GlslStage } from "../language/dialect.js";
import { Qualifier } from "../language/keywords.js";
import { isUnsized, setLength } from "../language/types.js";
import { type PreprocessOptions, Preprocessor } from "../preprocess/preprocessor.js";
import { Report } from "../preprocess/report.js";
import { checkOffsets } from "./blocks.js";
import { Checker } from "./checker.js";
import { declaration } from "./declarations.js";
import { checkTypeSize } from "./expressions.js";
import { walkCalls } from "./functions.js";
import { workgroupSize } from "./names.js";
import { recovering, statements } from "./statements.js";
import type { CheckedShader, Statement, UserFunction, Variable } from "./tree.js";

export interface CheckOptions extends PreprocessOptions {
  readonly stage: GlslStage;
}

/** Of `gl_ClipDistance` and `gl_CullDistance`. No built-in array is longer. */
const MAX_DISTANCES = 8;
const OTHER_STAGES = /^(geom|tes|task|mesh|ray|any.?hit|closest|miss|intersection|callable)/;

function globalDeclaration(c: Checker, out: Statement[]): void {
  if (c.accept(";")) c.require("460", c.previousAt, 'a ";" on its own outside functions');
  else declaration(c, out, statements);
}

function checkFragmentOutputs(c: Checker): void {
  const outputs = c.variables.filter(({ storage }) => storage === "out");
  const own = outputs.filter(({ isBuiltin }) => !isBuiltin);
  const isColour = ({ name, isBuiltin }: Variable): boolean => isBuiltin && /Color|Data/.test(name);
  const [first, second] = [...outputs.filter(isColour), ...own].filter(({ isUsed }) => isUsed);
  if (second && first.isBuiltin) c.error(second.at, `a shader cannot use both "${first.name}" and "${second.name}"`);
  const unplaced = c.dialect.es && own.length > 1 && own.find(({ layout }) => layout.location === undefined);
  if (unplaced) c.error(unplaced.at, "with more than one output, each needs a location");
}

/** The functions that can run need bodies. Recursion is an error even among the others. */
function checkCalls(c: Checker, main: UserFunction | undefined): void {
  const order = new Set<UserFunction>();
  walkCalls(c, c.globalCalls, order);
  if (main) walkCalls(c, new Map([[main, main.at]]), order);
  for (const { body, name, at } of order) if (!body) c.error(at, `"${name}" is called, but has no body`);
  walkCalls(c, new Map(c.functions.map((each) => [each, each.at])), order);
}

/** Preprocesses, parses and checks a shader. Throws a `GlslError` with all that is wrong with it. */
export function checkGlsl(source: string, options: CheckOptions): CheckedShader {
  const { stage, file } = options;
  if (stage !== "vertex" && stage !== "fragment" && stage !== "compute") {
    if (!OTHER_STAGES.test(stage)) throw new NirError("usage", 'GLSL needs a stage: "vertex", "fragment" or "compute"');
    throw new NirError("unsupported", `GLSL for the ${stage} stage is not supported`, { file });
  }
  if (source.length > limits.inputBytes)
    throw new NirError("input", `larger than ${limits.inputBytes} bytes`, { file });
  const dialect = new Dialect(stage);
  const report = new Report();
  const input = new Preprocessor(source, options, dialect, report);
  const c = new Checker(input, dialect);
  const { highp, mediump, lowp } = Qualifier;
  const ofNumbers = stage === "fragment" ? { int: mediump } : { int: highp, float: highp };
  c.scopes.precisions = {
    sampler2D: lowp,
    samplerCube: lowp,
    sampler: lowp,
    samplerShadow: lowp,
    ...(ofNumbers as Record<string, number>),
  };

  c.advance();
  if (stage === "compute" && !c.require("es310 420 ARB_compute_shader", 0, "a compute shader")) throw report.failure();
  while (c.kind !== "end") recovering(c, [], globalDeclaration);

  for (const array of c.unsizedArrays) {
    if (isUnsized(array) && array.neededLength !== Infinity) setLength(array, array.neededLength);
    checkTypeSize(c, array, 0);
  }
  for (const { isBuiltin, name, type, at } of c.variables)
    if (isBuiltin && type.length > MAX_DISTANCES) c.error(at, `"${name}" has at most ${MAX_DISTANCES} elements`);
  for (const block of c.blocks) checkOffsets(c, block);
  if (stage === "fragment") checkFragmentOutputs(c);
  if (input.makesAllInvariant)
    for (const variable of c.variables) if (variable.storage === "out") variable.flags |= Qualifier.invariant;
  const main = c.functions.find(({ name, body }) => name === "main" && body);
  checkCalls(c, main);
  if (report.errorCount > 0) throw report.failure();
  return {
    dialect,
    workgroupSize: workgroupSize(c, 0),
    variables: c.variables,
    main,
    earlyFragmentTests: Boolean(c.defaults.get(Qualifier.in)?.early_fragment_tests),
    perVertex: c.claimed.has('the block "gl_PerVertex"'),
    warnings: report.diagnostics,
    origin: (at) => report.locations.origin(at),
    refuse: (kind, at, message, note) => report.stop(kind, at, message, note),
  };
}
