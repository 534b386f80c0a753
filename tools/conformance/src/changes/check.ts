// Asks `check` about changes planted in one module, and looks elsewhere for evidence of which of them alter behaviour.
import { runPasses, writeShaders } from "@nir/compiler";
import { clone, NirError, type Shader, validate } from "@nir/core";
import { type CheckResult, check, type Difference, formatJson, parseInputs, run, ShaderFault } from "@nir/interp";
import { readSpirv } from "@nir/spirv";
import { checkOnDriver } from "../checks/driver.js";
import { fail, type Outcome, PASS } from "../checks/finding.js";
import type { Subject } from "../checks/subject.js";
import { seededRandom } from "../scene/random.js";
import { NotRunnable } from "../scene/textures.js";
import { VulkanError } from "../vulkan/api.js";
import { CHANGE_KINDS, type ChangeKind, possibleChanges } from "./plant.js";

/** What shows that a change alters behaviour, or that it does not (`equal code`); or `none`. */
export type Evidence = "replay" | "lavapipe" | "longer search" | "equal code" | "none";

export interface PlantedChange {
  readonly kind: ChangeKind;
  readonly what: string;
  readonly verdict: CheckResult["verdict"];
  readonly evidence: Evidence;
}

/** The seeds of the further checks. */
const OTHER_SEEDS = [1, 2];
/** More than a check allows, so that a shader that it saw ending ends here too. */
const REPLAY_STEPS = 2_000_000;

/** Whether plain runs on the printed inputs leave different results. Without a seed, the difference is in what is declared. */
function replays(before: Shader, after: Shader, { inputs }: Difference): boolean {
  const [first, second] = [before, after].map((shader) => {
    try {
      return formatJson(run(shader, parseInputs(formatJson(inputs)), { maxSteps: REPLAY_STEPS }), { compact: true });
    } catch (error) {
      if (error instanceof ShaderFault) return error.fault;
      throw error;
    }
  });
  return first !== second || inputs.seed === undefined;
}

function spirvOf(shader: Shader, optimize: boolean): Uint8Array {
  const copy = clone(shader);
  runPasses(copy, { optimize });
  return writeShaders([copy], { to: "spirv", stripNames: optimize }).output;
}

function differsOnDriver(subject: Subject, changed: Shader): boolean {
  if (subject.complaint !== undefined || subject.runnableEntries.length === 0) return false;
  try {
    return checkOnDriver(subject, spirvOf(changed, false)).status === "fail";
  } catch (error) {
    if (error instanceof NotRunnable || error instanceof VulkanError) return false;
    throw error;
  }
}

function evidenceFor(subject: Subject, before: Shader, after: Shader): Evidence {
  if (Buffer.compare(spirvOf(before, true), spirvOf(after, true)) === 0) return "equal code";
  if (differsOnDriver(subject, after)) return "lavapipe";
  const findsMore = OTHER_SEEDS.some((seed) => {
    subject.announce("ours");
    const { difference } = check(before, after, { seed });
    return difference && replays(before, after, difference);
  });
  return findsMore ? "longer search" : "none";
}

/** The one shader of a module, if it has just one, which can be read and has something to change. */
export function plantable(module: Uint8Array): Shader | undefined {
  try {
    const { shaders } = readSpirv(module);
    return shaders.length === 1 && Object.values(possibleChanges(shaders[0])).some((it) => it.length)
      ? shaders[0]
      : undefined;
  } catch (error) {
    if (error instanceof NirError) return undefined;
    throw error;
  }
}

export function checkChanges(subject: Subject): Outcome {
  const before = plantable(subject.original)!;
  const changes: PlantedChange[] = [];
  for (const seed of subject.info.changeSeeds ?? []) {
    subject.announce("ours");
    const random = seededRandom(seed);
    const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
    const after = clone(before);
    const possible = possibleChanges(after);
    const kind = pick(CHANGE_KINDS.filter((it) => possible[it].length));
    const change = pick(possible[kind]);
    const what = `${change()} (${kind} ${possible[kind].indexOf(change)})`;
    validate(after);
    let result: CheckResult;
    try {
      result = check(before, after);
    } catch (error) {
      if (error instanceof NirError && error.kind === "unsupported")
        return { status: "refused", detail: error.message };
      throw error;
    }
    const { verdict, difference, summary } = result;
    if (difference && !replays(before, after, difference))
      return fail(`${what}, and the inputs do not replay: ${summary}`);
    changes.push({ kind, what, verdict, evidence: difference ? "replay" : evidenceFor(subject, before, after) });
  }
  return { ...PASS, changes };
}
