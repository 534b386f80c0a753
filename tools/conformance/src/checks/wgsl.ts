import { NirError } from "@nir/core";
import { specValues } from "../scene/scene.js";
import { compileCleanly, Rejection, validated, webgpuDevice } from "../webgpu/device.js";
import { createWebgpuPipeline, type WebgpuPipeline } from "../webgpu/pipeline.js";
import { runWebgpu } from "../webgpu/run.js";
import { type Translation, translate } from "../webgpu/translation.js";
import { judge } from "./agreement.js";
import { fail, type Outcome, PASS, summarize } from "./finding.js";
import type { Level } from "./parts.js";
import type { Subject } from "./subject.js";

const WEBGPU_MODELS = ["Vertex", "Fragment", "GLCompute"];

/** Our WGSL, or the refusal. A refusal is counted by its feature, without the names and numbers of one shader. */
export function attempt(subject: Subject, optimize: Level): Translation | Outcome {
  try {
    return subject.wgsl(optimize);
  } catch (error) {
    if (!(error instanceof NirError) || error.kind !== "unsupported" || subject.info.portable) throw error;
    if (optimize === "size" && !("status" in attempt(subject, true)))
      return fail(`-O writes it, but -Os says: ${error.message}`);
    return {
      status: "refused",
      detail: error.reason
        .split(/[:;(]| cannot be written/)[0]
        .replace(/["`'][^"`' ]*["`']/g, "…")
        .trim(),
    };
  }
}

export function appliesTo(subject: Subject): boolean {
  return (
    subject.complaint === undefined &&
    subject.reflection.entryPoints.every(({ model }) => WEBGPU_MODELS.includes(model))
  );
}

/** Whether `-Os` gives the WGSL that `-O` does, and so has nothing new to show. */
export function repeatsWgsl(subject: Subject): boolean {
  if (!appliesTo(subject)) return false;
  const [fast, small] = [attempt(subject, true), attempt(subject, "size")];
  return "code" in fast && JSON.stringify(fast) === JSON.stringify(small);
}

/** Whether Dawn accepts our WGSL, as a module with no warning and in a pipeline for each entry point; if optimised, also minified. */
export async function checkWgslAccepted(subject: Subject, optimize: Level): Promise<Outcome | undefined> {
  if (!appliesTo(subject)) return undefined;
  const translation = attempt(subject, optimize);
  if ("status" in translation) return translation;
  const device = await webgpuDevice(translation.features);
  try {
    await compileCleanly(device, translation.code);
    for (const entry of translation.entryPoints)
      await validated(device, () => createWebgpuPipeline(device, translation, entry));
    if (optimize) await compileCleanly(device, translate(subject.original, optimize, true, subject.info.wgsl).code);
  } catch (error) {
    if (error instanceof Rejection) return fail(error.message);
    throw error;
  }
  return translation.entryPoints.length === subject.reflection.entryPoints.length
    ? PASS
    : fail("an entry point was lost");
}

/** Whether our WGSL on Dawn gives what the original gives on Vulkan. */
export async function checkWgslResults(subject: Subject, optimize: Level): Promise<Outcome | undefined> {
  const translation = appliesTo(subject) ? attempt(subject, optimize) : undefined;
  if (!translation || "status" in translation) return undefined;
  const device = await webgpuDevice(translation.features);
  const pipelines = new Map<string, WebgpuPipeline>();
  const outcomes: Outcome[] = [];
  try {
    for (const run of subject.runs) {
      const { scene } = run;
      const values = specValues(scene);
      const overridden = translation.overrides.filter(({ id }) => values.has(id!));
      // A constant that WGSL cannot override has been frozen, with a note.
      if (overridden.length < values.size) continue;
      const constants = Object.fromEntries(overridden.map(({ id }) => [id, Number(values.get(id!))]));
      const entry = translation.entryPoints[scene.reflection.entryPoints.indexOf(scene.entryPoint)];
      const key = JSON.stringify([entry.name, constants]);
      const locations = scene.varyings.map(({ location }) => location);
      const pipeline =
        pipelines.get(key) ??
        (await validated(device, () => createWebgpuPipeline(device, translation, entry, constants, locations)));
      pipelines.set(key, pipeline);
      subject.reference(scene);
      outcomes.push(judge(subject, run, await runWebgpu(device, translation, entry, pipeline, scene), "another"));
    }
  } catch (error) {
    if (error instanceof Rejection) return fail(error.message);
    throw error;
  }
  return summarize(outcomes, subject.info.decisive);
}
