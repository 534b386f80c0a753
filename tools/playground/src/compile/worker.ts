import { runPasses } from "@nir/compiler";
import { clone, PassRunner, print } from "@nir/core";
import { liveShader } from "../live/shader.js";
import type { ShaderDocument } from "../state/document.js";
import { serve } from "../state/worker-call.js";
import { writeAll } from "./outputs.js";
import { problemOfWarning, problemsOf } from "./problems.js";
import type { Compilation, Problem, Request } from "./protocol.js";
import { Recorder } from "./recorder.js";
import { readDocument, readFile } from "./source.js";

function compileDocument(document: ShaderDocument): Compilation {
  const warnings = new Set<string>();
  const onWarning = (warning: string): void => void warnings.add(warning);
  const withWarnings = (errors: Problem[]): Problem[] => [...errors, ...[...warnings].map(problemOfWarning)];
  let read: Omit<Compilation, "problems"> = { entryPoints: [], steps: [] };
  try {
    const started = performance.now();
    const job = readDocument(document, onWarning);
    const { shader, shaders } = job;
    const recorder = new Recorder(shader);
    recorder.record("as read", performance.now() - started, true);
    const entryPoints = shaders.map(({ entryPoint, stage }) => `${entryPoint.name} (${stage})`);
    read = { entryPoints, steps: recorder.steps };
    const before = clone(shader);
    const runner = new PassRunner({
      time: true,
      validate: true,
      afterPass: ({ name, milliseconds, changed }) => recorder.record(name, milliseconds, changed),
    });
    runPasses(shader, { passes: job.module.passes, runner, onWarning });
    const live = shader.stage === "fragment" ? liveShader(before, shader) : undefined;
    return { ...read, problems: withWarnings([]), results: { input: print(before), ...writeAll(job), live } };
  } catch (error) {
    return { ...read, problems: withWarnings(problemsOf(error)) };
  }
}

serve<Request, unknown>((request) => (request instanceof File ? readFile(request) : compileDocument(request)));
