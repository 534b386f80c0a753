import { clone, NirError, PassRunner, type PassRunnerOptions, type Shader, validate } from "@nir/core";
import { type CheckOptions, check, type Subject, shadersOf } from "./check.js";
import { type CheckResult, describeDifference, summarise } from "./result.js";

export interface PassCheckOptions extends CheckOptions {
  /** Also compares with the original after every pass, to catch a mistake that a later pass hides. Slower. */
  readonly eachPass?: boolean;
}

/** Runs passes on `subject`, through `runner` so that each can be told apart. */
export type Transform<S extends Subject> = (subject: S, runner: PassRunner) => unknown;

/** Ends a transform early. */
class Guilty extends NirError {
  constructor(readonly result: CheckResult) {
    super("internal", result.summary);
  }
}

function transformCopy<S extends Subject>(
  subject: S,
  transform: Transform<S>,
  watch: (copy: S) => PassRunnerOptions,
): S {
  const copies: Shader[] = shadersOf(subject).map((shader) => clone(shader));
  const copy = (Array.isArray(subject) ? copies : copies[0]) as S;
  transform(copy, new PassRunner(watch(copy)));
  return copy;
}

/** Transforms a copy again, checking after each pass. Gives the first difference, with its pass. */
function findGuilty<S extends Subject>(
  subject: S,
  transform: Transform<S>,
  options: CheckOptions,
): CheckResult | undefined {
  try {
    transformCopy(subject, transform, (copy) => ({
      validate: true,
      afterPass({ name, changed }) {
        // One trial is cheap enough not to take a pass's word that it changed nothing.
        if (!changed && options.inputs?.seed === undefined) return;
        const result = check(subject, copy, options);
        if (result.difference)
          throw new Guilty(
            summarise({ ...result, difference: describeDifference({ ...result.difference, pass: name }) }),
          );
      },
    }));
  } catch (error) {
    if (error instanceof Guilty) return error.result;
    throw error;
  }
  return undefined;
}

/**
 * Checks a shader or a linked pair against a copy that `transform` has run passes on. On a difference, `transform` is
 * called again on another copy, to name the first pass after which the shader differs. The subject is not changed.
 */
export function checkPasses<S extends Subject>(
  subject: S,
  transform: Transform<S>,
  options: PassCheckOptions = {},
): CheckResult {
  if (typeof transform !== "function") throw new NirError("usage", "checkPasses takes a function that runs the passes");
  const { eachPass, ...checkOptions } = options;
  const transformed = transformCopy(subject, transform, () => ({}));
  try {
    for (const shader of shadersOf(transformed)) validate(shader);
  } catch (error) {
    // Validating after each pass names the one at fault.
    transformCopy(subject, transform, () => ({ validate: true }));
    throw error;
  }
  const result = check(subject, transformed, checkOptions);
  // Before it is lowered, a shader is not meant to suit the hardware.
  const portable = { ...checkOptions, hardware: undefined };
  if (!result.difference) return (eachPass && findGuilty(subject, transform, portable)) || result;
  const guilty = findGuilty(subject, transform, { ...portable, coverage: false, inputs: result.difference.inputs });
  return guilty ? summarise({ ...result, difference: guilty.difference }) : result;
}
