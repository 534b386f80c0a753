import { decide } from "./decide.js";
import type { Claim, Theorem } from "./program.js";
import type { Solve } from "./solver.js";
import { sample, thoroughTest } from "./testing.js";

export interface Judgement {
  readonly name: string;
  /** `tested` is for a theorem of which some claims are proved and the rest, being listed, pass their tests. */
  readonly outcome: "proved" | "tested" | "false" | "open";
  readonly claims: number;
  /** The counterexample, how much was only tested, or why it is open. */
  readonly detail: string;
}

/**
 * `listed` matches the variants that are not put to the solver. With `needsThorough`, they count as tested only if the theorem
 * can be tried on all inputs at 8 bits, or on every half.
 */
export async function judge(
  { name, claims: makeClaims }: Theorem,
  solve: Solve,
  listed?: RegExp,
  needsThorough = true,
): Promise<Judgement> {
  const claims = makeClaims();
  const judgement = (outcome: Judgement["outcome"], detail = ""): Judgement => ({
    name,
    outcome,
    claims: claims.length,
    detail,
  });
  if (!claims.length) return judgement("open", "it applies at no size");
  const isListed = ({ variant }: Claim): boolean => listed?.test(variant) ?? false;
  const unproved = claims.filter(isListed);
  if (listed && !unproved.length)
    return judgement("open", `no variant matches ${listed}, which is listed as undecided`);

  const open: string[] = [];
  for (const claim of claims.filter((one) => !isListed(one))) {
    const verdict = await decide(claim, solve);
    if (verdict.kind === "refuted") return judgement("false", `at ${claim.variant}, ${verdict.counterexample}`);
    if (verdict.kind === "proved") continue;
    open.push(`"${claim.variant}" (${verdict.reason})`);
    unproved.push(claim);
  }
  if (!unproved.length) return judgement("proved");

  const narrow = claims.find(thoroughTest);
  for (const claim of new Set(narrow ? [narrow, ...unproved] : unproved)) {
    const counterexample = (claim === narrow ? thoroughTest(claim)! : sample)(claim);
    if (counterexample) return judgement("false", `at ${claim.variant}, ${counterexample}`);
  }
  if (open.length) return judgement("open", `undecided, and not listed in undecided.ts: ${open.join(", ")}`);
  if (needsThorough && !narrow) return judgement("open", "it has too many inputs to be tested in place of a proof");
  return judgement("tested", `${unproved.length} of ${claims.length} claims`);
}
