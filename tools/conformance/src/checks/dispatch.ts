import { checkChanges } from "../changes/check.js";
import { checkExpanded, checkOnDriver, checkPlantedMistakes } from "./driver.js";
import type { Outcome } from "./finding.js";
import { checkEquivalence, checkInterpreter } from "./interpreter.js";
import { checkExpectedOutput, checkModule, validOutput } from "./module.js";
import type { CheckName, Level } from "./parts.js";
import { measureOnRadv, measureSize, measureSmallest } from "./quality.js";
import { checkScalarPreset } from "./scalar.js";
import type { Subject } from "./subject.js";
import { checkWgslAccepted, checkWgslResults, repeatsWgsl } from "./wgsl.js";

/** Returns nothing where the check does not apply, as for a vertex shader on the driver. */
type Check = (subject: Subject) => Outcome | undefined | Promise<Outcome | undefined>;

const ALL_LOWERED =
  "preset-scalar:lowerInt64,lowerBitSize,lowerIntegers,lowerBool,lowerSubgroups,lowerTex,descriptors=index,maxSelects=0";

function onOutput(optimize: Level, check: (subject: Subject, output: Uint8Array) => Outcome | undefined): Check {
  return (subject) => {
    const output = validOutput(subject, optimize);
    return output && check(subject, output);
  };
}

/** What `-Os` writes just as `-O` does is judged once, as that of `-O`. */
function onSmallOutput(check: (subject: Subject, output: Uint8Array) => Outcome): Check {
  return onOutput("size", (subject, output) => {
    const fast = validOutput(subject, true);
    return fast && Buffer.compare(fast, output) === 0 ? undefined : check(subject, output);
  });
}

function onSmallWgsl(check: typeof checkWgslAccepted): Check {
  return (subject) => (repeatsWgsl(subject) ? undefined : check(subject, "size"));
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
  "spirv-val, interface -Os": (subject) => checkModule(subject, "size"),
  "spirv-val, expected output": checkExpectedOutput,
  lavapipe: ifRunnable(onOutput(false, checkOnDriver)),
  "lavapipe -O": ifRunnable(onOutput(true, checkOnDriver)),
  "lavapipe -Os": ifRunnable(onSmallOutput(checkOnDriver)),
  "lavapipe, lower-alu": checkExpanded,
  "interpreter on lavapipe": ifAccepted(ifRunnable(checkInterpreter)),
  "nir check": onOutput(false, (subject, output) => checkEquivalence(subject, output, true)),
  "nir check -O": onOutput(true, (subject, output) => checkEquivalence(subject, output, false)),
  "nir check -Os": onSmallOutput((subject, output) => checkEquivalence(subject, output, false)),
  "nir check, planted changes": checkChanges,
  "preset scalar": (subject) => checkScalarPreset(subject, ["preset-scalar"]),
  "presets amd, scalar": (subject) => checkScalarPreset(subject, ["preset-amd", "preset-scalar"]),
  "preset scalar, all lowered": (subject) => checkScalarPreset(subject, [ALL_LOWERED]),
  "Dawn accepts": (subject) => checkWgslAccepted(subject, false),
  "Dawn accepts -O": (subject) => checkWgslAccepted(subject, true),
  "Dawn accepts -Os": onSmallWgsl(checkWgslAccepted),
  "Dawn runs": ifRunnable((subject) => checkWgslResults(subject, false)),
  "Dawn runs -O": ifRunnable((subject) => checkWgslResults(subject, true)),
  "Dawn runs -Os": ifRunnable(onSmallWgsl(checkWgslResults)),
  size: onOutput(true, measureSize),
  "size -Os": onOutput(true, measureSmallest),
  RADV: ifRunnable(onOutput(true, measureOnRadv)),
  "GLSL: spirv-val, interface": (subject) => checkModule(subject, false),
  "GLSL: lavapipe": ifRunnable(onOutput(false, checkOnDriver)),
  "GLSL: lavapipe -O": ifRunnable(onOutput(true, checkOnDriver)),
  // A vertex shader does not run on the driver here, nor one that follows seeded addresses.
  "GLSL: nir check": onOutput(false, (subject, output) =>
    subject.runnableEntries.length > 0 && !subject.reflection.capabilities.has("PhysicalStorageBufferAddresses")
      ? undefined
      : checkEquivalence(subject, output, false),
  ),
  "planted mistakes": checkPlantedMistakes,
};
