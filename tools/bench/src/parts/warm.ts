import { type Cell, percent, printTable } from "@nir-tools/conformance";
import { medianOf, medianTiming, type Timing } from "../measure/clock.js";
import type { Session, ShaderSet } from "../session.js";
import { megabytes, milliseconds, ratio, verdict } from "./format.js";

const FIRST_ROUND_TARGET = 1;
const WARM_TARGET = 7;
const PROCESSES = 5;

const RACE_COLUMNS = ["Set", "Files", "spirv-opt", "Ours", "Speed", "By CPU time", "Target"];

function raceCells({ name, count }: ShaderSet, ours: Timing, theirs: Timing, target: number): Cell[] {
  const speed = theirs.wall / ours.wall;
  const times = [theirs.wall, ours.wall].map(milliseconds);
  const met = verdict(`at least ${target} ×`, speed >= target);
  return [name, count, ...times, ratio(speed), ratio(theirs.cpu / ours.cpu), met];
}

export function reportFirstRound(session: Session, sets: readonly ShaderSet[]): void {
  const rows = sets.map((set) => {
    const rounds = Array.from({ length: PROCESSES }, () => [
      session.firstRound("ours", set),
      session.firstRound("theirs", set),
    ]);
    const [ours, theirs] = [0, 1].map((index) => rounds.map((round) => round[index]));
    const withLoading = (all: typeof ours): number => medianOf(all.map(({ wall, loading }) => wall + loading));
    return [
      ...raceCells(set, medianTiming(ours), medianTiming(theirs), FIRST_ROUND_TARGET),
      milliseconds(medianOf(ours.map(({ loading }) => loading))),
      ratio(withLoading(theirs) / withLoading(ours)),
    ];
  });
  const header = [...RACE_COLUMNS, "Our import", "Speed with both imports"];
  printTable("The first round in a fresh process, bytes to bytes with -O", header, rows);
}

/** `checkout` is another built checkout to race. */
export function reportWarm(session: Session, sets: readonly ShaderSet[], checkout?: string): void {
  const rows = sets.map((set) => {
    const { ours, theirs, other } = session.measure("race", set.folder, checkout);
    const against = other ? [milliseconds(other.wall), ratio(other.wall / ours.wall)] : [];
    return [...raceCells(set, ours, theirs, WARM_TARGET), ...against];
  });
  const header = [...RACE_COLUMNS, ...(checkout ? [checkout, "Our speed against it"] : [])];
  printTable("Warm, bytes to bytes with -O, in one process", header, rows);
}

export function reportBreakdown(session: Session, sets: readonly ShaderSet[]): void {
  for (const { name, folder } of sets) {
    const { phases, passes, peakBytes } = session.measure("breakdown", folder);
    const total = phases.reduce((sum, phase) => sum + phase.milliseconds, 0);
    const slowestFirst = passes.toSorted((a, b) => b.milliseconds - a.milliseconds);
    const rows = [...phases, ...slowestFirst].map((share) => [
      share.runs === undefined ? share.name : `  ${share.name}`,
      milliseconds(share.milliseconds),
      percent(share.milliseconds, total),
      share.runs ?? "",
      share.changes ?? "",
    ]);
    const header = ["Phase or pass", "Time", "Share", "Runs", "Runs that changed"];
    printTable(`Where the time goes on ${name} (peak resident memory ${megabytes(peakBytes)})`, header, rows);
  }
}
