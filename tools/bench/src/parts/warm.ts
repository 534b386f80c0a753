import { percent, printTable } from "@nir-tools/conformance";
import type { Tasks } from "../measure/tasks.js";
import type { Session, ShaderSet } from "../session.js";
import { megabytes, milliseconds, ratio, verdict } from "./format.js";

const TARGET = 4;

const races = new WeakMap<ShaderSet, ReturnType<Tasks["race"]>>();

/** Ours and spirv-opt on a set, measured once for all the parts that need it. */
export function raceOn(session: Session, set: ShaderSet): ReturnType<Tasks["race"]> {
  const result = races.get(set) ?? session.measure("race", set.folder);
  races.set(set, result);
  return result;
}

export function reportWarm(session: Session, sets: readonly ShaderSet[]): void {
  const rows = sets.map((set) => {
    const { ours, theirs } = raceOn(session, set);
    const speed = theirs.wall / ours.wall;
    const times = [theirs.wall, ours.wall].map(milliseconds);
    return [
      set.name,
      set.count,
      ...times,
      ratio(speed),
      ratio(theirs.cpu / ours.cpu),
      verdict(`at least ${TARGET} ×`, speed >= TARGET),
    ];
  });
  const header = [
    "Set",
    "Files",
    `spirv-opt ${raceOn(session, sets[0]).version}`,
    "Ours",
    "Speed",
    "By CPU time",
    "Target",
  ];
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
