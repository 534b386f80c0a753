// Judges what the writers make of generated IR. That IR has no types, so unlike a shader that was read from SPIR-V it
// leaves every choice of one to the writers.
import { runPasses } from "@nir/compiler";
import { clone, NirError, print, type Shader } from "@nir/core";
import { writeSpirv } from "@nir/spirv";
import { writeWgsl } from "@nir/wgsl";
import { generatedShaders } from "@nir-tools/fuzz";
import { illConditioned } from "../checks/agreement.js";
import { fail, inconclusive, type Outcome, PASS, summarize } from "../checks/finding.js";
import type { Level } from "../checks/parts.js";
import { Subject } from "../checks/subject.js";
import { interpret } from "../interpreter/run.js";
import { compareResults, describeMismatches } from "../scene/compare.js";
import { outputsOf, type Results, type Scene } from "../scene/scene.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { compileCleanly, Rejection, validated, webgpuDevice } from "../webgpu/device.js";
import { createWebgpuPipeline } from "../webgpu/pipeline.js";
import { runWebgpu } from "../webgpu/run.js";
import type { GeneratedCheck, Program } from "./program.js";

/** Compiling costs far more than running, so each pipeline gets several sets of inputs. */
const TRIALS = [{ seed: 0 }, { seed: 1 }, { seed: 2 }];

function optimized(shader: Shader, optimize: Level): Shader {
  const copy = clone(shader);
  runPasses([copy], { optimize });
  return copy;
}

interface Form {
  readonly label: string;
  readonly level: Level;
  readonly shader: Shader;
}

/** A shader as it was generated, after `-O`, and after `-Os` if that gives something else. */
function formsOf(shader: Shader): Form[] {
  const fast = optimized(shader, true);
  const small = optimized(shader, "size");
  const forms: Form[] = [
    { label: shader.stage, level: false, shader },
    { label: `${shader.stage} with -O`, level: true, shader: fast },
  ];
  if (print(small) !== print(fast)) forms.push({ label: `${shader.stage} with -Os`, level: "size", shader: small });
  return forms;
}

/** A program, with what its checks share. */
export class Generated {
  private readonly forms: readonly Form[];
  private written: Subject | undefined;
  private readonly meanings = new Map<Scene, Results | string>();

  constructor(
    readonly program: Program,
    portable: boolean,
  ) {
    const kinds = program.runs ? (["compute"] as const) : portable ? (["compute", "fragment"] as const) : undefined;
    this.forms = generatedShaders(program.seed, kinds, portable).flatMap(formsOf);
  }

  /** The SPIR-V of the program as it was generated, whose reflection gives the scenes. */
  get subject(): Subject {
    const { name } = this.program;
    this.written ??= new Subject(
      { set: "generated", name, module: writeSpirv(this.forms[0].shader), trials: TRIALS, own: true },
      () => {},
    );
    return this.written;
  }

  /** Judges every form. The program passes only if all of them do. */
  async judge(check: (shader: Shader) => Outcome | Promise<Outcome>): Promise<Outcome> {
    const outcomes: Outcome[] = [];
    for (const { label, level, shader } of this.forms) {
      let outcome: Outcome;
      try {
        outcome = await check(shader);
      } catch (error) {
        if (error instanceof Rejection) outcome = fail(error.message);
        else if (!(error instanceof NirError) || error.kind !== "unsupported") throw error;
        // Where the program itself has something that the target lacks, inlining may happen to fold that away.
        else if (level === "size" && outcomes.every(({ status }) => status !== "refused"))
          outcome = fail(`-O writes it, but -Os says: ${error.message}`);
        else outcome = { status: "refused" };
      }
      if (outcome.status === "fail") return fail(`${label}: ${outcome.detail}`);
      outcomes.push(outcome);
    }
    return outcomes.find(({ status }) => status !== "pass") ?? PASS;
  }

  /** Holds a device's results against what the interpreter makes of the generated IR, which no writer has touched. */
  async compare(run: (scene: Scene) => Results | Promise<Results>): Promise<Outcome> {
    const { subject, meanings } = this;
    const outcomes: Outcome[] = [];
    for (const { trial, scene } of subject.runs) {
      const meant = meanings.get(scene) ?? interpret(this.forms[0].shader, scene);
      meanings.set(scene, meant);
      if (typeof meant === "string") {
        outcomes.push(inconclusive("its behaviour is undefined"));
        continue;
      }
      const outputs = new Map(outputsOf(scene).map((memory) => [memory, meant.get(memory)!]));
      const { mismatches, written } = compareResults(outputs, await run(scene), subject.tolerance);
      if (mismatches.length === 0) outcomes.push(written.length > 0 ? PASS : inconclusive("no defined output"));
      else if (illConditioned(subject, scene, mismatches)) outcomes.push(inconclusive("ill-conditioned"));
      else return fail(`trial ${trial.seed}: ${describeMismatches(mismatches)}`);
    }
    return summarize(outcomes);
  }

  close(): void {
    this.written?.close();
  }
}

function validity(module: Uint8Array): Outcome {
  const complaint = spirvTools().validate(module);
  return complaint === undefined ? PASS : fail(`spirv-val: ${complaint}`);
}

export const checks: Record<GeneratedCheck, (shader: Shader, generated: Generated) => Outcome | Promise<Outcome>> = {
  "spirv-val": (shader) => validity(writeSpirv(shader)),
  async "Dawn accepts"(shader) {
    const { code, reflection } = writeWgsl(shader);
    const device = await webgpuDevice(reflection.features);
    await compileCleanly(device, code);
    return PASS;
  },
  lavapipe(shader, generated) {
    const module = writeSpirv(shader);
    const outcome = validity(module);
    return outcome === PASS
      ? generated.compare((scene) => generated.subject.runOnDriver(module, scene, "ours"))
      : outcome;
  },
  async "Dawn runs"(shader, generated) {
    const { code, reflection } = writeWgsl(shader);
    const translation = { ...reflection, code };
    const [entry] = reflection.entryPoints;
    const device = await webgpuDevice(reflection.features);
    const pipeline = await validated(device, () => createWebgpuPipeline(device, translation, entry));
    return generated.compare((scene) => runWebgpu(device, translation, entry, pipeline, scene));
  },
};
