import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tfjsKernels } from "@nir/shaders/tfjs";
import { printTable, wgslUnder } from "@nir-tools/conformance";
import { medianOf, medianTiming, type Timing } from "../measure/clock.js";
import type { WgslMeasures } from "../measure/wgsl-validation.js";
import type { Session } from "../session.js";
import { WGSL_SHAPES } from "../shapes/wgsl.js";
import { megabytes, milliseconds, ratio, verdict } from "./format.js";

function measure<Name extends keyof WgslMeasures>(
  session: Session,
  name: Name,
  sources: readonly string[],
  who = "",
): Awaited<ReturnType<WgslMeasures[Name]>> {
  const file = join(session.folder(), "sources.json");
  writeFileSync(file, JSON.stringify(sources));
  return JSON.parse(session.runScript("measure/wgsl-validation.ts", [name, file, who]));
}

function compare(ours: Timing, naga: Timing): string[] {
  return [milliseconds(ours.wall), milliseconds(naga.wall), ratio(naga.wall / ours.wall), ratio(naga.cpu / ours.cpu)];
}

/** The modules under each folder, or else the kernels of TensorFlow.js. */
function setsOf(folders: readonly string[]): [string, string[]][] {
  return folders.length > 0
    ? folders.map((folder) => [folder, wgslUnder(folder).map(({ code }) => code)])
    : [["TensorFlow.js", tfjsKernels().map(({ code }) => code)]];
}

/** On the modules that both accept and that have an entry point. */
export function reportWgslRoundTrip(session: Session, folders: readonly string[]): void {
  const rows = setsOf(folders).map(([name, all]) => {
    const accepted = measure(session, "accepted", all);
    const sources = all.filter((code, index) => accepted[index] && /@(vertex|fragment|compute)\b/.test(code));
    const [ours, naga] = measure(session, "roundTrip", sources);
    const times = [
      milliseconds(ours.wall),
      milliseconds(naga.wall),
      ratio(ours.wall / naga.wall),
      ratio(ours.cpu / naga.cpu),
    ];
    return [name, `${sources.length} of ${all.length}`, ...times, verdict("1.5 ×", ours.wall <= 1.5 * naga.wall)];
  });
  const header = ["Set", "Modules", "Ours, with -O", "naga", "As long", "By CPU", "Target"];
  printTable("WGSL to WGSL, warm", header, rows);
}

/** On the modules that both accept. */
export function reportWgslValidation(session: Session, folders: readonly string[]): void {
  const firstRows: (string | number)[][] = [];
  const warmRows: (string | number)[][] = [];
  for (const [name, all] of setsOf(folders)) {
    const accepted = measure(session, "accepted", all);
    const sources = all.filter((_, index) => accepted[index]);
    const set = [name, `${sources.length} of ${all.length}`];
    const rounds = Array.from({ length: 5 }, () =>
      ["ours", "theirs"].map((who) => measure(session, "first", sources, who)),
    );
    const [ours, naga] = [0, 1].map((who) => medianTiming(rounds.map((pair) => pair[who])));
    const imports = [0, 1].map((who) => milliseconds(medianOf(rounds.map((pair) => pair[who].loading))));
    firstRows.push([...set, ...compare(ours, naga), ...imports, verdict("1 ×", ours.wall <= naga.wall)]);
    const [warm, warmNaga] = measure(session, "warm", sources);
    warmRows.push([...set, ...compare(warm, warmNaga), verdict("1.5 ×", 1.5 * warm.wall <= warmNaga.wall)]);
  }
  const header = ["Set", "Modules", "Ours", "naga", "As fast", "By CPU"];
  printTable("Validating WGSL, first pass", [...header, "Our import", "naga's", "Target"], firstRows);
  printTable("Validating WGSL, warm", [...header, "Target"], warmRows);
}

export function reportWgslScaling(session: Session): void {
  const rows = Object.entries(WGSL_SHAPES).map(([name, shape]) => {
    const sources = [shape(1000), shape(10_000)];
    const [small, large] = measure(session, "scaling", sources);
    const times = [milliseconds(small.time.cpu), milliseconds(large.time.cpu), ratio(large.time.cpu / small.time.cpu)];
    return [
      name,
      ...sources.map(({ length }) => length),
      ...times,
      megabytes(large.bytes),
      ratio(large.bytes / small.bytes),
    ];
  });
  const header = ["Shape", "Bytes", "Ten times", "CPU time", "Ten times", "Growth", "Its tree", "Growth"];
  printTable("Validating WGSL at two sizes", header, rows);
}
