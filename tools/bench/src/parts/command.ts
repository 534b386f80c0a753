import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Cell, printTable } from "@nir-tools/conformance";
import { medianTiming, type Timing } from "../measure/clock.js";
import { NIR, type Session, type ShaderSet, timeProcess } from "../session.js";
import { milliseconds, ratio, verdict } from "./format.js";
import { raceOn } from "./warm.js";

const START_UP_TARGET = 2.5;
const JOBS_TARGET = 1.6;
const BATCH_FILES = 10_000;

function timeBatch(input: string, output: string, jobs: number, cache: string): Timing {
  return timeProcess([NIR, "opt", input, "-O", "-o", output, "--jobs", `${jobs}`], cache);
}

function row(what: string, ours: Timing, against: string, other: Timing, limit: number): Cell[] {
  const share = ours.wall / other.wall;
  const cells = [milliseconds(ours.wall), against, milliseconds(other.wall), ratio(share), ratio(ours.cpu / other.cpu)];
  return [what, ...cells, verdict(`at most ${limit} ×`, share <= limit)];
}

function startUp(session: Session, { folder }: ShaderSet): Cell[][] {
  const files = readdirSync(folder).map((name) => join(folder, name));
  const typical = files.sort((a, b) => statSync(a).size - statSync(b).size)[files.length >> 1];
  const command = [NIR, "opt", typical, "-O", "-o", join(session.folder(), "out.spv")];
  const cache = session.folder();
  const rounds = Array.from({ length: 41 }, () => [
    timeProcess(command, cache),
    timeProcess(command, ""),
    timeProcess(["-e", "0"], ""),
  ]);
  const [ours, uncached, node] = rounds[0].map((_, index): Timing => {
    const timings = rounds.map((round) => round[index]);
    // CPU time is too coarse for a median at this scale.
    return { wall: medianTiming(timings).wall, cpu: timings.reduce((sum, { cpu }) => sum + cpu, 0) / timings.length };
  });
  return [
    row(`one shader of ${statSync(typical).size} bytes`, ours, "node -e 0", node, START_UP_TARGET),
    row("the same, with no cache of bytecode", uncached, "node -e 0", node, START_UP_TARGET),
  ];
}

export function reportCold(session: Session, sets: readonly ShaderSet[]): void {
  const batches = sets.map((set) => {
    const cache = session.folder();
    const ours = medianTiming(Array.from({ length: 9 }, () => timeBatch(set.folder, session.folder(), 1, cache)));
    return row(`${set.name}, ${set.count} files`, ours, "spirv-opt in process", raceOn(session, set).theirs, 1);
  });
  const header = ["Input", "Ours", "Against", "Its time", "Ratio", "By CPU time", "Target"];
  printTable("One cold nir opt -O process on one thread", header, [...batches, ...startUp(session, sets[0])]);
}

export function reportJobs(session: Session, [set]: readonly ShaderSet[]): void {
  const input = session.folder();
  const sources = readdirSync(set.folder);
  const names = Array.from({ length: BATCH_FILES }, (_, index) => `${index}.spv`);
  for (const [index, name] of names.entries())
    copyFileSync(join(set.folder, sources[index % sources.length]), join(input, name));
  const [cache, ...outputs] = [session.folder(), session.folder(), session.folder()];
  const rounds = Array.from({ length: 3 }, () =>
    outputs.map((output, index) => timeBatch(input, output, index + 1, cache)),
  );
  const [one, two] = outputs.map((_, index) => medianTiming(rounds.map((round) => round[index])));
  const differing = names.find(
    (name) => !readFileSync(join(outputs[0], name)).equals(readFileSync(join(outputs[1], name))),
  );
  if (differing) throw new Error(`one job and two gave different bytes for ${differing}`);
  const speed = one.wall / two.wall;
  const times = [one.wall, two.wall, one.cpu, two.cpu].map(milliseconds);
  printTable(
    "Two jobs against one, with the same bytes out",
    ["Files", "From", "--jobs 1", "--jobs 2", "CPU, 1", "CPU, 2", "Speed", "Target"],
    [[BATCH_FILES, set.name, ...times, ratio(speed), verdict(`at least ${JOBS_TARGET} ×`, speed >= JOBS_TARGET)]],
  );
}
