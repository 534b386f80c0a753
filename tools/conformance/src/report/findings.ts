import type { Finding, Status } from "../checks/finding.js";
import { PARTS } from "../checks/parts.js";
import type { Case } from "../sets/case.js";
import { groupBy, percent, printTable } from "./table.js";

/** A finding with the case that it is about. */
export interface Entry extends Finding {
  readonly info: Case;
}

/** The share of the project's own shaders that each check must decide. */
const LEAST_CONCLUSIVE = 0.9;
const ORDER: readonly string[] = Object.values(PARTS).flat();

/** Prints the counts, and the reasons for what was refused or undecided. Returns what fails the run as a whole. */
export function reportFindings(unsorted: readonly Entry[], verbose: boolean): string[] {
  const entries = unsorted.toSorted(
    (a, b) => ORDER.indexOf(a.check) - ORDER.indexOf(b.check) || (a.info.name < b.info.name ? -1 : 1),
  );
  const count = (group: readonly Entry[], status: Status): number =>
    group.filter((entry) => entry.status === status).length;
  const rows = [...groupBy(entries, ({ check, info }) => `${check} ${info.set}`).values()].map((group) => {
    const counts = (["pass", "fail", "inconclusive", "refused"] as const).map((status) => count(group, status));
    return [
      group[0].check,
      group[0].info.set,
      ...counts,
      percent(counts[0], group.length - counts[3]),
      percent(counts[3], group.length),
      `${group.reduce((sum, { seconds = 0 }) => sum + seconds, 0).toFixed(1)} s`,
    ];
  });
  printTable(
    "Checks",
    ["Check", "Set", "Passed", "Failed", "Inconclusive", "Refused", "Passed, of accepted", "Refused, of all", "CPU"],
    rows,
  );

  const measured = entries.filter(({ blocks }) => blocks?.some(Boolean));
  const reach = [...groupBy(measured, ({ check }) => check)].map(([check, group]) => {
    const [reached, missed, unreachable] = [0, 1, 2].map((i) => group.reduce((sum, { blocks }) => sum + blocks![i], 0));
    return [check, reached, missed, unreachable, percent(reached, reached + missed + unreachable)];
  });
  printTable("Blocks", ["Check", "Reached", "Not reached", "Unreachable", "Reached, of all"], reach);

  const undecided = entries.filter(({ status }) => status === "inconclusive" || status === "refused");
  const reasons = [...groupBy(undecided, ({ check, status, detail }) => `${check} ${status} ${detail}`).values()].map(
    (group) => {
      const [{ check, status, detail = "" }] = group;
      const names = group.slice(0, verbose ? undefined : 1).map(({ info }) => info.name);
      return [check, `${status}: ${detail.split("\n")[0].slice(0, 100)}`, group.length, names.join(" ")];
    },
  );
  printTable("Refused and inconclusive", ["Check", "Reason", "Files", verbose ? "Names" : "For example"], reasons);

  const own = entries.filter(({ info, status }) => info.own && status !== "refused");
  return [...groupBy(own, ({ check }) => check)]
    .filter(([, group]) => group.length >= 100 && count(group, "inconclusive") > (1 - LEAST_CONCLUSIVE) * group.length)
    .map(([check]) => `${check} decided fewer than ${percent(LEAST_CONCLUSIVE, 1)} of the project's shaders`);
}
