import { type AluOp, aluInfo, type BitSize } from "@nir/core";
import { allRules } from "@nir/opt/rules";
import { loweringTheorems } from "./claims/lowerings.js";
import { passTheorems } from "./claims/passes.js";
import { ruleTheorem } from "./claims/rules.js";
import { THEORIES } from "./decide.js";
import { falseRules } from "./false-rules.js";
import { type Judgement, judge } from "./judge.js";
import { findWrongMeaning } from "./meanings.js";
import type { Theorem } from "./program.js";
import type { Solve } from "./solver.js";
import { UNDECIDED } from "./undecided.js";

export const THEOREMS = {
  identities: [...passTheorems(), ...loweringTheorems()],
  rules: allRules().map(ruleTheorem),
  falseRules: falseRules().map(ruleTheorem),
} as const;

export interface TheoremJob {
  readonly kind: keyof typeof THEOREMS;
  readonly index: number;
  /** Ask the solver about what is listed as undecided, too. */
  readonly retry: boolean;
}

export interface MeaningJob {
  readonly kind: "meanings";
  readonly op: AluOp;
  readonly size: BitSize;
  readonly theory: keyof typeof THEORIES;
}

export type Job = TheoremJob | MeaningJob;

/** A job for each opcode that some theorems use, at each size and in each theory. */
export function meaningJobs(theorems: readonly Theorem[]): MeaningJob[] {
  const jobs = new Map<string, MeaningJob>();
  const add = (op: AluOp, size: BitSize, theory: MeaningJob["theory"]): unknown =>
    jobs.set(`${op} ${size} ${theory}`, { kind: "meanings", op, size, theory });
  for (const { grade, program } of theorems.flatMap(({ claims }) => claims()))
    for (const { op, size } of program.steps) {
      // Over the reals, doubles stand for every size.
      if (grade === "reals") add(op, size > 1 && aluInfo(op).output.bitSize <= 1 ? 64 : size, "reals");
      else for (const theory of ["bits", "integers"] as const) add(op, size, theory);
    }
  return [...jobs.values()];
}

export async function runJob(job: Job, solve: Solve): Promise<Judgement> {
  if (job.kind !== "meanings") {
    const theorem = THEOREMS[job.kind][job.index];
    return judge(theorem, solve, job.retry ? undefined : UNDECIDED[theorem.name], job.kind !== "identities");
  }
  const { op, size, theory } = job;
  const operands = await findWrongMeaning(op, size, THEORIES[theory], solve);
  return {
    name: `The meaning of ${op} at ${size} bits in the theory of ${theory}`,
    outcome: operands ? "false" : "tested",
    detail: operands ? `the folder differs for ${operands}` : "",
  };
}
