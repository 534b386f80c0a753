import { NirError } from "@nir/core";
import { interfaceDifferences } from "../spirv/interface.js";
import { reflect } from "../spirv/reflect.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { fail, inconclusive, type Outcome, PASS } from "./finding.js";
import type { Level } from "./parts.js";
import type { Subject } from "./subject.js";

/** Whether `output` is valid and a drop-in replacement for the subject's original. */
export function judgeModule(subject: Subject, output: Uint8Array, optimized: boolean): Outcome {
  const complaint = spirvTools().validate(output);
  if (complaint !== undefined) return fail(`spirv-val: ${complaint}`);
  const differences = interfaceDifferences(subject.reflection, reflect(output), optimized);
  return differences.length === 0 ? PASS : fail(differences.slice(0, 12).join("\n"));
}

/** A refusal is right for an invalid module, and for a valid one if it names a capability that the module declares. */
function judgeRefusal(subject: Subject, { kind, message, reason }: NirError): Outcome {
  const wrong = fail(`refused as ${kind}: ${message}`);
  if (subject.info.own || (kind !== "input" && kind !== "unsupported")) return wrong;
  if (subject.info.source) return kind === "unsupported" ? { status: "refused", detail: reason.split("\n")[0] } : wrong;
  if (subject.complaint !== undefined) return { status: "refused", detail: "invalid input" };
  const words = message.split(/\W+/);
  const named = [...subject.reflection.capabilities].find((name) => name !== "Shader" && words.includes(name));
  return kind === "unsupported" && named ? { status: "refused", detail: named } : wrong;
}

export function checkModule(subject: Subject, optimize: Level): Outcome {
  let output: Uint8Array;
  try {
    output = subject.ours(optimize);
  } catch (error) {
    if (!(error instanceof NirError)) throw error;
    if (optimize === "size" && validOutput(subject, true)) return fail(`-O writes it, but -Os says: ${error.message}`);
    return judgeRefusal(subject, error);
  }
  if (subject.complaint !== undefined) return inconclusive(`spirv-val rejects the input: ${subject.complaint}`);
  return judgeModule(subject, output, optimize !== false);
}

/** For a module that is itself what the writer is expected to give. */
export function checkExpectedOutput({ info, complaint }: Subject): Outcome | undefined {
  if (!info.own || info.set !== "outputs") return undefined;
  return complaint === undefined ? PASS : fail(`spirv-val: ${complaint}`);
}

/** Our output if it is fit to hand to a driver. Where it is not, `checkModule` says why. */
export function validOutput(subject: Subject, optimize: Level): Uint8Array | undefined {
  if (subject.complaint !== undefined) return undefined;
  try {
    const output = subject.ours(optimize);
    return spirvTools().validate(output) === undefined ? output : undefined;
  } catch {
    return undefined;
  }
}
