import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { printTable } from "@nir-tools/conformance";
import { medianTiming, type Timing } from "../measure/clock.js";
import { NIR, type Session, type ShaderSet } from "../session.js";
import { milliseconds, ratio, verdict } from "./format.js";

const START_UP_TARGET = 2.5;
const JOBS_TARGET = 1.6;
const BATCH_FILES = 10_000;

export function reportStartUp(session: Session, [{ folder }]: readonly ShaderSet[]): void {
  const files = readdirSync(folder).map((name) => join(folder, name));
  const typical = files.sort((a, b) => statSync(a).size - statSync(b).size)[files.length >> 1];
  const commands = [
    [NIR, "opt", typical, "-O", "-o", join(session.folder(), "out.spv")],
    ["-e", "0"],
  ];
  const rounds = Array.from({ length: 31 }, () => commands.map((args) => session.timeProcess(args)));
  const [ours, node] = commands.map((_, index): Timing => {
    const timings = rounds.map((round) => round[index]);
    // CPU time is too coarse for a median at this scale.
    return { wall: medianTiming(timings).wall, cpu: timings.reduce((sum, { cpu }) => sum + cpu, 0) / timings.length };
  });
  const share = ours.wall / node.wall;
  const times = [node.wall, ours.wall].map(milliseconds);
  const met = verdict(`at most ${START_UP_TARGET} ×`, share <= START_UP_TARGET);
  printTable(
    "One small file through nir opt -O, as a process",
    ["Bytes", "node -e 0", "Ours", "Ratio", "By CPU time", "Target"],
    [[statSync(typical).size, ...times, ratio(share), ratio(ours.cpu / node.cpu), met]],
  );
}

export function reportJobs(session: Session, [set]: readonly ShaderSet[]): void {
  const input = session.folder();
  const sources = readdirSync(set.folder);
  const names = Array.from({ length: BATCH_FILES }, (_, index) => `${index}.spv`);
  for (const [index, name] of names.entries())
    copyFileSync(join(set.folder, sources[index % sources.length]), join(input, name));
  const outputs = [session.folder(), session.folder()];
  const rounds = Array.from({ length: 3 }, () =>
    outputs.map((output, index) =>
      session.timeProcess([NIR, "opt", input, "-O", "-o", output, "--jobs", `${index + 1}`]),
    ),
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
