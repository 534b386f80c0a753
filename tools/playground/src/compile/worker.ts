import { type OutputFormat, readShaders, runPasses, writeShaders } from "@nir/compiler";
import { clone, NirError, PassRunner, print, type Shader } from "@nir/core";
import { disassemble } from "@nir/shaders/disassemble";
import { isNir, passRequests, type ShaderDocument } from "../state/document.js";
import { serve } from "../state/worker-call.js";
import { compileGlsl } from "./glsl.js";
import type { Compilation, Output, Problem } from "./protocol.js";
import { Recorder } from "./recorder.js";

function problemOf(error: unknown): Problem {
  if (!(error instanceof NirError)) throw error;
  const { line, column } = error.location;
  return { message: line === undefined ? error.message : error.reason, line, column };
}

function write(shader: Shader, to: OutputFormat): Output {
  const warnings: string[] = [];
  try {
    const data = writeShaders(clone(shader), { to, onWarning: (warning) => warnings.push(warning) }).output;
    return { data, text: typeof data === "string" ? data : disassemble(data), warnings };
  } catch (error) {
    return { refusal: problemOf(error).message };
  }
}

async function compileDocument({ source, stage, entry, passes }: ShaderDocument): Promise<Compilation> {
  const warnings: string[] = [];
  const onWarning = (warning: string): number => warnings.push(warning);
  let done: Compilation = { problems: [], warnings, entryPoints: [], steps: [] };
  const input = isNir(source) ? source : await compileGlsl(source, stage);
  if (Array.isArray(input)) return { ...done, problems: input };
  try {
    const started = performance.now();
    const shaders = readShaders(input, { dump: "all", onWarning });
    const shader = shaders[entry] ?? shaders[0];
    const recorder = new Recorder(shader);
    recorder.record("as read", performance.now() - started, true);
    const entryPoints = shaders.map((each) => `${each.entryPoint.name} (${each.stage})`);
    done = { ...done, entryPoints, steps: recorder.steps, input: print(shader) };
    const runner = new PassRunner({
      time: true,
      validate: true,
      afterPass: ({ name, milliseconds, changed }) => recorder.record(name, milliseconds, changed),
    });
    runPasses(shader, { passes: passRequests(passes), runner, onWarning });
    return {
      ...done,
      outputs: { nir: write(shader, "nir"), spirv: write(shader, "spirv"), wgsl: write(shader, "wgsl") },
    };
  } catch (error) {
    return { ...done, problems: [problemOf(error)] };
  }
}

serve(compileDocument);
