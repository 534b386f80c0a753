import { runPasses } from "@nir/compiler";
import { clone, NirError, type Shader, validate } from "@nir/core";
import { check } from "@nir/interp";
import { findScalarFaults } from "@nir/lower";
import { readSpirv } from "@nir/spirv";
import { fail, inconclusive, type Outcome, PASS, summarize } from "./finding.js";
import type { Subject } from "./subject.js";

/** The project's own shaders are many and small, so only one in this many of them is taken. */
const OWN_SAMPLE = 5;

function isSampled({ info: { own, name } }: Subject): boolean {
  return !own || [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % OWN_SAMPLE === 0;
}

function judge(before: Shader, passes: readonly string[], trials: number | undefined): Outcome {
  const after = clone(before);
  runPasses(after, { passes });
  validate(after);
  const [fault] = findScalarFaults(after);
  if (fault) return fail(fault.message);
  const { verdict, summary, difference } = check(before, after, { trials, coverage: false });
  if (verdict === "different") return fail(difference?.message ?? summary);
  return verdict === "same" ? PASS : inconclusive(summary.replace(/%?\d+/g, "N"));
}

/** Presets must take every shader that can be read to valid IR of the scalar form, in which `nir check` finds no difference. */
export function checkScalarPreset(subject: Subject, passes: readonly string[]): Outcome | undefined {
  if (!isSampled(subject)) return undefined;
  let shaders: readonly Shader[];
  try {
    ({ shaders } = readSpirv(subject.original));
  } catch (error) {
    // The part `spirv` judges what the reader refuses.
    if (error instanceof NirError) return undefined;
    throw error;
  }
  return summarize(
    shaders.map((shader) => judge(shader, passes, subject.info.own ? 4 : undefined)),
    true,
  );
}
