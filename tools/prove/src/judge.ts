import { decide } from "./decide.js";
import type { Claim, Grade, Theorem } from "./program.js";
import type { Solve } from "./solver.js";
import { sample, thoroughTest } from "./testing.js";

export interface Judgement {
  readonly name: string;
  /** `tested` is for a theorem of which some claims are proved and the rest, being listed, pass their tests. */
  readonly outcome: "proved" | "tested" | "false" | "open";
  /** How it holds, the counterexample, what was only tested, or why it is open. */
  readonly detail: string;
}

const GRADES: Readonly<Record<Grade, string>> = {
  bits: "bit for bit",
  zeroSign: "apart from the sign of a zero",
  reals: "over the real numbers",
};

function describeRefutation(claim: Claim, counterexample: string): string {
  return `does not hold ${GRADES[claim.grade]}: ${describeVariants([claim])}, ${counterexample}`;
}

/** Such as `at bit sizes 16, 32x3`. Variants that say more than sizes are quoted. */
function describeVariants(claims: readonly Claim[]): string {
  const variants = [...new Set(claims.map(({ variant }) => variant))];
  if (!variants.every((variant) => /^[\dx ]+$/.test(variant)))
    return `in the case ${variants.map((variant) => `"${variant}"`).join(", ")}`;
  // Booleans beside numbers go without saying, and so do scalars beside vectors of their size.
  const sizes = variants.map((variant) => {
    const parts = variant.split(" ").filter((size) => !/^1(x|$)/.test(size));
    return parts.filter((size) => !parts.some((other) => other.startsWith(`${size}x`))).join("/") || "1";
  });
  return `at bit ${sizes.length > 1 ? "sizes" : "size"} ${sizes.join(", ")}`;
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
    if (verdict.kind === "refuted") return judgement("false", describeRefutation(claim, verdict.counterexample));
    if (verdict.kind === "proved") continue;
    open.push(`${describeVariants([claim])} (its variant "${claim.variant}"), ${verdict.reason}`);
    unproved.push(claim);
  }
  const grades = new Set(claims.map(({ grade }) => GRADES[grade]));
  if (!unproved.length) return judgement("proved", `holds ${[...grades].join(", or ")}`);

  const narrow = claims.find(thoroughTest);
  for (const claim of new Set(narrow ? [narrow, ...unproved] : unproved)) {
    const counterexample = (claim === narrow ? thoroughTest(claim)! : sample)(claim);
    if (counterexample) return judgement("false", describeRefutation(claim, counterexample));
  }
  if (open.length)
    return judgement("open", `${open.join("; ")}. To have it tested instead, list it in tools/prove/src/undecided.ts.`);
  if (needsThorough && !narrow) return judgement("open", "it has too many inputs to be tested in place of a proof");
  const proved = claims.filter((claim) => !unproved.includes(claim));
  return judgement(
    "tested",
    `tested ${describeVariants(unproved)}${proved.length ? `; proved ${describeVariants(proved)}` : ""}`,
  );
}
