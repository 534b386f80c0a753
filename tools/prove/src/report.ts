// Puts the judgements of a run into words.
import type { Job } from "./jobs.js";
import type { Judgement } from "./judge.js";

export type Judged = readonly [job: Job, judgement: Judgement];

const NOUNS = { rules: "Rewrite rules", identities: "Identities behind passes" } as const;

/** Why a job fails the run, if it does. */
export function complaintOf([{ kind }, { name, outcome, detail }]: Judged): string | undefined {
  if (kind === "falseRules")
    return outcome === "false"
      ? undefined
      : `NOT REFUTED, though it is false on purpose: ${name}\n  ${detail || outcome}`;
  if (outcome === "proved" || outcome === "tested") return undefined;
  return `${outcome === "false" ? "FALSE" : "NOT PROVED"}: ${name}\n  ${detail}`;
}

export function judgementsOf(
  all: readonly Judged[],
  kinds: readonly Job["kind"][],
  outcome?: Judgement["outcome"],
): Judgement[] {
  return all.flatMap(([job, one]) =>
    kinds.includes(job.kind) && one.outcome === (outcome ?? one.outcome) ? [one] : [],
  );
}

function section(title: string, judgements: readonly Judgement[]): string[] {
  const lines = judgements.flatMap(({ name, detail }) => [`  ${name}`, ...(detail ? [`    ${detail}`] : [])]);
  return lines.length ? [title, ...lines, ""] : [];
}

function totals(all: readonly Judged[]): string[] {
  const count = (kind: Job["kind"], outcome?: Judgement["outcome"]): number =>
    judgementsOf(all, [kind], outcome).length;
  const lines = (["rules", "identities"] as const).flatMap((kind) => {
    const rest = [
      [count(kind, "tested"), "tested where the solver cannot decide"],
      [count(kind, "false"), "false"],
      [count(kind, "open"), "neither proved nor tested"],
    ].flatMap(([number, what]) => (number ? `, ${number} ${what}` : []));
    return count(kind)
      ? `${NOUNS[kind]}: ${count(kind, "proved")} of ${count(kind)} proved at every bit size${rest.join("")}`
      : [];
  });
  if (count("falseRules"))
    lines.push(`Rules that are false on purpose: ${count("falseRules", "false")} of ${count("falseRules")} refuted`);
  const opcodes = new Set(all.flatMap(([job]) => (job.kind === "meanings" ? [job.op] : [])));
  if (opcodes.size)
    lines.push(
      `The solver's meanings of ${opcodes.size} ${opcodes.size > 1 ? "opcodes" : "opcode"}: ` +
        `${count("meanings", "tested")} of ${count("meanings")} comparisons with the constant folder agree`,
    );
  return lines;
}

/** With `verbose`, it also names what was proved and refuted. */
export function describeRun(all: readonly Judged[], verbose: boolean): string {
  const theorems = ["rules", "identities"] as const;
  return [
    ...section("Proved at every bit size:", verbose ? judgementsOf(all, theorems, "proved") : []),
    ...section(
      "False on purpose, to show that a proof can fail, and refuted:",
      verbose ? judgementsOf(all, ["falseRules"], "false") : [],
    ),
    ...section(
      "Tested with the constant folder where the solver cannot decide (32x3 is a vector of three, and 64/32 has values of both sizes):",
      judgementsOf(all, theorems, "tested"),
    ),
    ...totals(all),
  ].join("\n");
}
