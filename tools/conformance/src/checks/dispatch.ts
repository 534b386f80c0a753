import { checkExpanded, checkOnDriver, checkPlantedMistakes } from "./driver.js";
import type { Outcome } from "./finding.js";
import { checkEquivalence, checkInterpreter } from "./interpreter.js";
import { checkModule, validOutput } from "./module.js";
import type { CheckName } from "./parts.js";
import { measureOnRadv, measureSize } from "./quality.js";
import type { Subject } from "./subject.js";
import { checkWgslAccepted, checkWgslResults } from "./wgsl.js";

/** Returns nothing where the check does not apply, as for a vertex shader on the driver. */
type Check = (subject: Subject) => Outcome | undefined | Promise<Outcome | undefined>;

function onOutput(optimize: boolean, check: (subject: Subject, output: Uint8Array) => Outcome): Check {
  return (subject) => {
    const output = validOutput(subject, optimize);
    return output && check(subject, output);
  };
}

function ifRunnable(check: Check): Check {
  return (subject) =>
    subject.complaint === undefined && subject.runnableEntries.length > 0 ? check(subject) : undefined;
}

function ifAccepted(check: Check): Check {
  return (subject) => validOutput(subject, false) && check(subject);
}

export const checks: Record<CheckName, Check> = {
  "spirv-val, interface": (subject) => checkModule(subject, false),
  "spirv-val, interface -O": (subject) => checkModule(subject, true),
  lavapipe: ifRunnable(onOutput(false, checkOnDriver)),
  "lavapipe -O": ifRunnable(onOutput(true, checkOnDriver)),
  "lavapipe, lower-alu": checkExpanded,
  "interpreter on lavapipe": ifAccepted(ifRunnable(checkInterpreter)),
  "nir check": onOutput(false, (subject, output) => checkEquivalence(subject, output, true)),
  "nir check -O": onOutput(true, (subject, output) => checkEquivalence(subject, output, false)),
  "Dawn accepts": (subject) => checkWgslAccepted(subject, false),
  "Dawn accepts -O": (subject) => checkWgslAccepted(subject, true),
  "Dawn runs": ifRunnable((subject) => checkWgslResults(subject, false)),
  "Dawn runs -O": ifRunnable((subject) => checkWgslResults(subject, true)),
  size: onOutput(true, measureSize),
  RADV: ifRunnable(onOutput(true, measureOnRadv)),
  "planted mistakes": checkPlantedMistakes,
};
