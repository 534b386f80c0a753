import { forEachInstr, type Shader } from "@nir/core";
import { check } from "@nir/interp";
import { readSpirv } from "@nir/spirv";
import { interpret, readEntry } from "../interpreter/run.js";
import { columnOf, compareResults } from "../scene/compare.js";
import type { Results } from "../scene/scene.js";
import { judge } from "./agreement.js";
import { fail, inconclusive, type Outcome, PASS, summarize } from "./finding.js";
import type { Run, Subject } from "./subject.js";

/** The ALU opcodes of a shader, and its texture operations and their sources as `tex.NAME`. */
function operationsIn(shader: Shader): string[] {
  const names = new Set<string>();
  for (const fn of shader.functions) {
    forEachInstr(fn, (instr) => {
      if (instr.kind === "alu") names.add(instr.op);
      if (instr.kind === "tex")
        for (const name of [instr.op, ...instr.srcs.map(({ kind }) => kind)]) names.add(`tex.${name}`);
    });
  }
  return [...names];
}

/** The members of a result buffer of which the interpreter defined nothing, and which were therefore never compared. */
function uncompared(subject: Subject, { scene }: Run, interpreted: Results): string[] {
  const reference = subject.reference(scene);
  const columns = (results: Results): Set<string> =>
    new Set(compareResults(reference, results, subject.tolerance).written.map(columnOf));
  const compared = columns(interpreted);
  return [...columns(reference)].filter((column) => !compared.has(column));
}

function interpretRun(subject: Subject, run: Run): Outcome {
  const interpreted = interpret(subject.original, run.scene);
  if (typeof interpreted === "string")
    return inconclusive(`fault: ${interpreted.split("\n")[0].replace(/%?\d+/g, "N")}`);
  const missing = subject.info.decisive ? uncompared(subject, run, interpreted) : [];
  return missing.length > 0
    ? fail(`undefined throughout: ${missing.join(" ")}`)
    : judge(subject, run, interpreted, "another");
}

/** Holds our interpreter against lavapipe, so that a mistake which it shares with our constant folder shows. */
export function checkInterpreter(subject: Subject): Outcome {
  const { decisive } = subject.info;
  // Drivers may approximate the level of detail, so mipmaps are left to the shaders that were written for that.
  const runs = subject.runs.filter(({ trial }) => decisive || !trial.mipmaps);
  const [{ scene }] = runs;
  const outcome = summarize(
    runs.map((run) => interpretRun(subject, run)),
    decisive,
  );
  return outcome.status === "pass" && decisive
    ? { ...outcome, covers: operationsIn(readEntry(subject.original, scene)) }
    : outcome;
}

/** What `nir check ORIGINAL OUTPUT` says, for every entry point. The project's own shaders are many, and are not steered. */
export function checkEquivalence(subject: Subject, output: Uint8Array, exact: boolean): Outcome {
  const after = readSpirv(output).shaders;
  const blocks = [0, 0, 0];
  const outcomes = readSpirv(subject.original).shaders.map((before, index): Outcome => {
    const { verdict, summary, difference, coverage } = check(before, after[index], {
      exact,
      coverage: !subject.info.own,
    });
    for (const { blocks: own, unreachableBlocks } of Object.values(coverage ?? {}))
      for (const [i, count] of [own.reached, own.total - own.reached, unreachableBlocks].entries()) blocks[i] += count;
    if (verdict === "different") return fail(difference?.message ?? summary);
    if (verdict === "same") return PASS;
    return inconclusive(
      coverage?.before.blocks.reached ? "code that differs was not reached" : summary.replace(/%?\d+/g, "N"),
    );
  });
  return { ...summarize(outcomes, true), blocks };
}
