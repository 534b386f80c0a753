import { basename, dirname, join } from "node:path";
import type { CompileResult, InputFormat, OutputFormat } from "@nir/compiler";
import { NirError } from "@nir/core";
import type { Arguments } from "../command-line/arguments.js";
import { outputFormat } from "../command-line/compile-options.js";
import { isTerminal } from "../terminal/streams.js";
import { refuseCollisions, renamedFor } from "./destinations.js";
import { glslStage, type Input, inspect, isFolder, isWgslName } from "./inputs.js";
import { displayName, readBytes } from "./read.js";
import { type Output, STANDARD_STREAM } from "./write.js";

/** Where everything that comes of one input goes. */
export interface Plan extends Input {
  readonly output: string;
  /** `undefined` keeps the input's format. */
  readonly to: OutputFormat | undefined;
  readonly reflection?: string;
  /** Where `--copy-unsupported` puts the file, if the output is a folder. */
  readonly copy?: string;
  /** Whether it shares standard output with others, so that a comment must say where it starts. */
  readonly labelled?: boolean;
}

function isGlslName(path: string): boolean {
  return glslStage(path) !== undefined || /\.(glsl|[vf]sh?)$/i.test(path);
}

/** Whether a plain file holds one of the formats; `undefined` for what cannot be read, or can be read only once. */
async function holds(path: string, ...formats: (InputFormat | undefined)[]): Promise<boolean | undefined> {
  // A run that has only SPIR-V does without the decoders of text.
  const { formatOf } = await import("./load.js");
  try {
    return inspect(path)?.isFile() ? formats.includes(formatOf(path, readBytes(path))) : undefined;
  } catch (error) {
    // The job will fail in the same way, and report it.
    if (!(error instanceof NirError)) throw error;
    return undefined;
  }
}

/** The name of an input that keeps its format, which for GLSL becomes SPIR-V. */
async function keptName({ path, relative }: Input): Promise<string> {
  return !isGlslName(path) || (await holds(path, "glsl")) === false ? relative : renamedFor(relative, "spirv");
}

/** Someone who names a GLSL source as the output, and no format, would lose the source. */
export async function protectSource(output: string, wayOut: string): Promise<void> {
  if (!isGlslName(output) || !(await holds(output, "glsl"))) return;
  const reason = `the output would replace the source ${displayName(output)}`;
  throw new NirError("usage", `${reason}; ${wayOut}`);
}

function isSameFile(path: string, other: string): boolean {
  const source = inspect(path);
  const target = source?.isFile() ? inspect(other) : undefined;
  return target !== undefined && target.dev === source!.dev && target.ino === source!.ino;
}

/** What is written from source text has lost its comments and its form, so it cannot stand in for the source. */
export async function protectInputs(plans: readonly Plan[], wayOut: string): Promise<void> {
  for (const { path, output } of plans) {
    if (!isSameFile(output, path)) continue;
    if (isWgslName(path) || (!/\.(spv|nir)$/i.test(path) && (await holds(path, "wgsl", "glsl"))))
      throw new NirError("usage", `the output would replace the source ${displayName(path)}; ${wayOut}`);
  }
}

/** What a shader includes is known only once it has been read, so this cannot be part of planning. */
export function protectIncludes(outputs: readonly Output[], included: readonly string[]): void {
  const lost = included.find((file) => outputs.some(({ path }) => isSameFile(file, path)));
  if (lost !== undefined)
    throw new NirError("usage", `the output would replace the included file ${displayName(lost)}; give another file`);
}

/** A `.wgsl` file beside an input passes for an earlier output, unless the input's source locations name it. */
export function protectOrigin({ path, output }: Plan, content: Uint8Array): void {
  if (!isWgslName(output) || isWgslName(path) || !isSameFile(output, join(dirname(path), basename(output)))) return;
  // A name ends with a zero in SPIR-V, and with a quote in NIR text.
  if (!["\0", '"'].some((end) => Buffer.from(content).includes(basename(output) + end))) return;
  const reason = `the output would replace ${displayName(output)}, from which ${displayName(path)} was compiled`;
  throw new NirError("usage", `${reason}; give another folder`);
}

function checkDestination(output: string, to: OutputFormat | undefined, several: boolean): void {
  if (output !== STANDARD_STREAM) {
    if (!several || inspect(output)?.isDirectory() !== false) return;
    throw new NirError(
      "usage",
      `with several inputs or a folder, -o must be a folder, but ${displayName(output)} is not`,
    );
  }
  if (to !== "spirv") return;
  if (several) throw new NirError("usage", "several SPIR-V files cannot share standard output; give -o DIR");
  if (isTerminal(1))
    throw new NirError("usage", "SPIR-V is binary, and is not written to a terminal; give -o FILE or redirect it");
}

function namesFolder(path: string): boolean {
  return /[/\\]$/.test(path) || isFolder(path);
}

/** Whether the value of `--reflect` is one file whatever the number of outputs. */
export function namesJsonFile(path: string | undefined): boolean {
  return path !== undefined && /\.json$|^-$/i.test(path) && !isFolder(path);
}

function checkReflection(path: string, several: boolean): void {
  const isJson = namesJsonFile(path);
  if (several && isJson) throw new NirError("usage", "with several outputs, --reflect takes a folder");
  // When the file name is forgotten, the option takes the input after it.
  if (!isJson && inspect(path)?.isFile() && !path.startsWith("/dev/")) {
    throw new NirError(
      "usage",
      `--reflect would replace ${displayName(path)}, which is not a .json file; nothing was written`,
    );
  }
}

/**
 * Decides where each input's results go, from `--output`, `--to` and `--reflect`. Throws a usage error, before any
 * work is done, if something would be lost. `several` says that `--output` is a folder even if it does not exist.
 * With `merged`, the inputs have one reflection between them, which is in the first plan.
 */
export async function planOutputs(
  inputs: readonly Input[],
  args: Arguments,
  several: boolean,
  merged = false,
): Promise<Plan[]> {
  const output = args.string("output")?.replace(/^\/dev\/stdout$/, STANDARD_STREAM) ?? STANDARD_STREAM;
  const reflect = args.string("reflect");
  const intoFolder = output !== STANDARD_STREAM && (several || namesFolder(output));
  const isAllWgsl = inputs.length > 0 && inputs.every(({ path }) => isWgslName(path));
  const to = outputFormat(args, intoFolder, isAllWgsl ? "wgsl" : "spirv");
  checkDestination(output, to, several);
  // A .glsl file that is no input is taken for what an earlier run wrote.
  if (!args.has("to") && to !== "glsl") await protectSource(output, "give another file, or --to");
  if (reflect !== undefined) checkReflection(reflect, several && !merged);
  const plans: Plan[] = [];
  for (const input of inputs) {
    const name = to === undefined ? await keptName(input) : renamedFor(input.relative, to);
    const own = reflect && (several || namesFolder(reflect) ? join(reflect, `${name}.json`) : reflect);
    plans.push({
      ...input,
      output: intoFolder ? join(output, name) : output,
      to,
      reflection: !merged ? own : plans.length === 0 ? reflect : undefined,
      copy: intoFolder && args.has("copy-unsupported") ? join(output, await keptName(input)) : undefined,
      labelled: several && !intoFolder,
    });
  }
  if (intoFolder || !args.has("to"))
    await protectInputs(plans, intoFolder ? "give another folder" : "give another file, or --to");
  const claims = plans.map(({ path, output, reflection, copy }) => ({
    input: path,
    outputs: [output, reflection, copy === output ? undefined : copy].filter((claimed) => claimed !== undefined),
  }));
  const bindingMap = args.string("binding-map");
  // Each worker thread reads the map for itself.
  if (bindingMap === STANDARD_STREAM) throw new NirError("usage", "--binding-map takes a file, not standard input");
  if (bindingMap !== undefined) claims.push({ input: bindingMap, outputs: [] });
  const depfile = args.string("depfile");
  if (depfile !== undefined) claims.push({ input: "--depfile", outputs: [depfile] });
  if (claims.length > 1 || reflect !== undefined) refuseCollisions(claims);
  return plans;
}

/** The files that a result makes under its plan. */
export function plannedOutputs(
  plan: Plan,
  { output, reflection }: Pick<CompileResult, "output" | "reflection">,
): Output[] {
  const data = plan.labelled ? `// ${displayName(plan.path)}\n${(output as string).trimEnd()}\n\n` : output;
  const outputs: Output[] = [{ path: plan.output, data }];
  if (plan.reflection) outputs.push({ path: plan.reflection, data: `${JSON.stringify(reflection, null, 2)}\n` });
  return outputs;
}
