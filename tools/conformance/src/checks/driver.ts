import { compile } from "@nir/compiler";
import { interfaceDifferences } from "../spirv/interface.js";
import { decodeModule, encodeModule } from "../spirv/module.js";
import { swapLastOpcode } from "../spirv/mutate.js";
import { reflect } from "../spirv/reflect.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { judge } from "./agreement.js";
import { fail, type Outcome, PASS, summarize } from "./finding.js";
import { judgeModule } from "./module.js";
import type { Run, Subject } from "./subject.js";

/** Runs the original and `output` on lavapipe, on the same inputs. */
export function checkOnDriver(subject: Subject, output: Uint8Array): Outcome {
  const outcomes: Outcome[] = [];
  for (const run of subject.runs) {
    // The original goes first, so that a crash which both would cause is not blamed on ours.
    subject.reference(run.scene);
    const outcome = judge(subject, run, subject.runOnDriver(output, run.scene, "ours"), "lavapipe");
    if (outcome.status === "fail") return outcome;
    outcomes.push(outcome);
  }
  return summarize(outcomes, subject.info.decisive);
}

/** Runs the operations as `lower-alu` expands them for back ends, against the driver's own. */
export function checkExpanded(subject: Subject): Outcome | undefined {
  if (subject.info.set !== "operations" || !subject.info.own) return undefined;
  const { output } = compile(subject.original, { passes: ["lower-alu"], to: "spirv" });
  const complaint = spirvTools().validate(output);
  return complaint === undefined ? checkOnDriver(subject, output) : fail(`spirv-val: ${complaint}`);
}

/** The cases that mistakes are planted in, with the opcode that is swapped and what it becomes. */
const PLANTED: Record<string, [from: string, to: string] | undefined> = {
  "traps/spec-constant-array.comp": ["IAdd", "ISub"],
  "passes/opt-intrinsics/scan-float-exact.comp": ["FAdd", "FSub"],
  "realistic/histogram.comp": ["AtomicIAdd", "AtomicISub"],
  "realistic/lit.frag": ["FAdd", "FSub"],
  "transitions/wind.frag": ["FSub", "FAdd"],
};

/** Tests the judge: spirv-opt's output must pass, and the same with a mistake planted in it must not. */
export function checkPlantedMistakes(subject: Subject): Outcome | undefined {
  const swap = PLANTED[subject.info.name];
  if (!swap) return undefined;
  const sound = spirvTools().optimize(subject.original);
  const verdict = checkOnDriver(subject, sound);
  if (verdict.status !== "pass") return fail(`spirv-opt's output does not pass: ${verdict.detail}`);
  const wrong = swapLastOpcode(sound, ...swap);
  // Another implementation gets every excuse that lavapipe does, and more.
  const caught = (run: Run): boolean =>
    judge(subject, run, subject.runOnDriver(wrong, run.scene, "ours"), "another").status === "fail";
  if (!subject.runs.some(caught)) return fail(`Op${swap[0]} turned into Op${swap[1]} went unnoticed`);
  const module = decodeModule(subject.original);
  const without = (op: string): Uint8Array => {
    const index = module.instructions.findLastIndex((instruction) => instruction.op === op);
    return encodeModule({ ...module, instructions: module.instructions.toSpliced(index, 1) });
  };
  if (judgeModule(subject, without("Return"), false).status !== "fail") return fail("an invalid module went unnoticed");
  const changes = interfaceDifferences(subject.reflection, reflect(without("MemberDecorate")), false);
  return changes.length > 0 ? PASS : fail("a lost member decoration went unnoticed");
}
