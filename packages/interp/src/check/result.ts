// What a check returns, and how it is put into words.
import { describeOrigin, type SourceLocation } from "@nir/core";
import type { Inputs } from "../inputs/format.js";
import { formatJson } from "../inputs/json.js";
import { type Doubt, THE_RUN } from "./trial.js";

/** The first place where the second shader does not give what the first defines. */
export interface Difference {
  /** The rest, as a sentence. */
  readonly message: string;
  /** The pass after which the shader first differs, if passes were watched. */
  readonly pass?: string;
  /** The lane, such as `lane 5, pixel (3, 0)`, unless the difference is a fault or holds for every lane. */
  readonly where?: string;
  /** The source location of the store, the discard or the fault, where the shader has one. */
  readonly origin?: SourceLocation | undefined;
  readonly output: string;
  readonly before: string;
  readonly after: string;
  /** `run` on these, with either shader, shows it, unless it is in what the shaders declare. */
  readonly inputs: Inputs;
}

/** Code that no conclusive trial reached, and that is not shown to be unreachable. */
export interface UnreachedCode {
  /** Such as `block b3 of main`, as `print` numbers them. */
  readonly what: string;
  /** One location for each of its source lines, where the shader has them. */
  readonly lines: readonly SourceLocation[];
  /** Whether it could change a result and is not alike in both shaders, which rules out `same`. */
  readonly differs: boolean;
}

/** What the conclusive trials reached of one shader or linked pair. A total leaves out what cannot be reached. */
export interface Coverage {
  readonly blocks: { readonly reached: number; readonly total: number };
  /** Each `if` has two directions. */
  readonly branches: { readonly reached: number; readonly total: number };
  /** How many more blocks there are, which are shown to be unreachable. */
  readonly unreachableBlocks: number;
  readonly unreached: readonly UnreachedCode[];
}

export interface CheckResult {
  /** `same` needs conclusive trials that reached all the code in which the shaders differ. */
  readonly verdict: "same" | "different" | "undecided";
  /** How many were run. A difference ends the check. */
  readonly trials: number;
  readonly conclusive: number;
  /** How many trials were inconclusive for each reason. */
  readonly doubts: Readonly<Partial<Record<Doubt, number>>>;
  readonly difference?: Difference;
  /** Left out after a difference, and with the option `coverage: false`. */
  readonly coverage?: { readonly before: Coverage; readonly after: Coverage };
  /** All of this for a person to read, in one or more lines. */
  readonly summary: string;
}

const DOUBTS: Readonly<Record<Doubt, string>> = {
  fault: "the first shader faulted",
  budget: "a budget ran out",
  "no-output": "the first shader defined no output",
  "ill-conditioned": "the output hung on rounding",
  race: "the output hung on the order of lanes",
};

/** How many places a summary lists on one line. */
const MAX_LISTED = 8;

export function describeDifference(difference: Omit<Difference, "message">): Difference {
  const { pass, where, origin, output, before, after } = difference;
  const values =
    output === THE_RUN ? `only the second shader faults: ${after}` : `${output} is ${before} before and ${after} after`;
  return {
    ...difference,
    message:
      (pass ? `the pass ${pass} changes the result: ` : "") +
      (origin ? `${describeOrigin(origin)}: ` : "") +
      (where ? `${where}: ` : "") +
      values,
  };
}

/** Source lines as ranges, such as `lit.frag:4-6`, and then the code that has none. */
function listPlaces(code: readonly UnreachedCode[]): string {
  const origins = code.flatMap(({ lines }) => lines);
  const places = [...new Set(origins.map(({ file }) => file))].flatMap((file) => {
    const lines = new Set(origins.flatMap((origin) => (origin.file === file ? origin.line : [])));
    const starts = [...lines].filter((line) => !lines.has(line - 1)).sort((a, b) => a - b);
    return starts.map((line) => {
      let last = line;
      while (lines.has(last + 1)) last++;
      return describeOrigin({ file, line, column: 0 }) + (last > line ? `-${last}` : "");
    });
  });
  if (!places.length) for (const { what } of code) places.push(what.replace(/[^ -~]/g, "?"));
  const more = places.length > MAX_LISTED ? ` and ${places.length - MAX_LISTED} more` : "";
  return places.slice(0, MAX_LISTED).join(", ") + more;
}

function describeCoverage(coverage: NonNullable<CheckResult["coverage"]>): string[] {
  const sides = Object.entries(coverage);
  // Straight-line code is reached whole by any trial.
  if (sides.every(([, { branches, unreached }]) => !branches.total && !unreached.length)) return [];
  return sides.flatMap(([side, { blocks, branches, unreachableBlocks, unreached }]) => {
    const lines = [
      `${side}: reached ${blocks.reached} of ${blocks.total} blocks and ${branches.reached} of ${branches.total} branch directions` +
        (unreachableBlocks
          ? `; ${unreachableBlocks} more ${unreachableBlocks > 1 ? "blocks" : "block"} cannot be reached`
          : ""),
    ];
    for (const differs of [true, false]) {
      const code = unreached.filter((it) => it.differs === differs);
      const remark = differs ? "not alike in both" : "alike in both or without effect";
      if (code.length) lines.push(`  not reached, and ${remark}: ${listPlaces(code)}`);
    }
    return lines;
  });
}

export function summarise(
  result: Omit<CheckResult, "summary">,
  details: ReadonlyMap<Doubt, string> = new Map(),
): CheckResult {
  const { verdict, trials, conclusive, doubts, difference, coverage } = result;
  const ran = `${trials} ${trials === 1 ? "trial" : "trials"}`;
  if (verdict === "same" && !conclusive)
    return { ...result, summary: `same: neither shader wrote anything, in ${ran}` };
  const lines = [`${verdict}: ${conclusive} of ${ran} ${trials === 1 ? "was" : "were"} conclusive`];
  for (const [doubt, count] of difference ? [] : (Object.entries(doubts) as [Doubt, number][]))
    lines.push(`in ${count}, ${DOUBTS[doubt]}${details.has(doubt) ? ` (${details.get(doubt)})` : ""}`);
  if (difference) lines.push(difference.message, `inputs: ${formatJson(difference.inputs, { compact: true })}`);
  else if (coverage?.before.blocks.reached) lines.push(...describeCoverage(coverage));
  return { ...result, summary: lines.join("\n  ") };
}
