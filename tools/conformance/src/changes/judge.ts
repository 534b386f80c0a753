import { PARTS } from "../checks/parts.js";
import { percent, printTable } from "../report/table.js";
import type { Case } from "../sets/case.js";
import { runChecks } from "../workers/pool.js";
import { type PlantedChange, plantable } from "./check.js";
import { CHANGE_KINDS } from "./plant.js";

/** Of the changes that alter behaviour, the share that must be `different`, and that may be `same`. */
const LEAST_DIFFERENT = 0.95;
const MOST_SAME = 0.01;

export interface ChangeSample {
  readonly count: number;
  readonly seed: number;
  readonly verbose: boolean;
}

type Named = PlantedChange & { readonly name: string };

const alters = ({ evidence }: PlantedChange): boolean => evidence !== "equal code" && evidence !== "none";

function report(changes: readonly Named[], verbose: boolean): boolean {
  const count = (group: readonly Named[], field: "verdict" | "evidence", value: string): number =>
    group.filter((change) => change[field] === value).length;
  const rows = [...CHANGE_KINDS, "all"].map((kind) => {
    const group = changes.filter((change) => kind === "all" || change.kind === kind);
    const altering = group.filter(alters);
    const verdicts = ["different", "undecided", "same"].map((verdict) => count(altering, "verdict", verdict));
    const shares = verdicts.map((n) => `${n} (${percent(n, altering.length)})`);
    return [
      kind,
      group.length,
      count(group, "evidence", "equal code"),
      count(group, "evidence", "none"),
      altering.length,
      ...shares,
    ];
  });
  const header = [
    "Kind",
    "Planted",
    "Equal after -O",
    "No evidence",
    "Alter behaviour",
    "different",
    "undecided",
    "same",
  ];
  printTable("Planted changes", header, rows);
  const listed = changes.filter(
    (it) => it.verdict !== "different" && (alters(it) || (verbose && it.evidence === "none")),
  );
  const missed = listed.map(({ name, what, verdict, evidence }) => [name, what, verdict, evidence]);
  printTable("Changes that were not found", ["Shader", "Change", "Verdict", "Shown by"], missed);
  const altering = changes.filter(alters);
  return (
    altering.length > 0 &&
    count(altering, "verdict", "different") >= LEAST_DIFFERENT * altering.length &&
    count(altering, "verdict", "same") <= MOST_SAME * altering.length
  );
}

/** Spreads single changes evenly over some modules, and returns whether `nir check` finds enough of them. */
export async function judgeChanges(
  all: readonly Case[],
  { count, seed, verbose }: ChangeSample,
  pool: Parameters<typeof runChecks>[2],
): Promise<boolean> {
  const usable = all.filter(({ module, preoptimized }) => !preoptimized && plantable(module));
  const cases = usable.flatMap((info, i) => {
    const [first, end] = [i, i + 1].map((at) => Math.floor((at * count) / usable.length));
    const changeSeeds = Array.from({ length: end - first }, (_, k) => seed + first + k);
    return changeSeeds.length > 0 ? [{ ...info, changeSeeds }] : [];
  });
  const changes: Named[] = [];
  let failures = 0;
  await runChecks(cases, PARTS.changes, pool, ({ name }, { status, detail, changes: own = [] }) => {
    changes.push(...own.map((change) => ({ ...change, name })));
    if (status !== "pass")
      console.log(`${status === "fail" ? "FAIL" : "Left out"} planted changes: ${name}\n     ${detail}`);
    if (status === "fail") failures++;
  });
  return report(changes, verbose) && failures === 0;
}
