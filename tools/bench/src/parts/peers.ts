import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serialize } from "node:v8";
import { gzipSync } from "node:zlib";
import { tfjsKernels } from "@nir/shaders/tfjs";
import { type Cell, decodeModule, percent, prefixes, printTable, ROOT, wgslMutants } from "@nir-tools/conformance";
import { medianOf, medianTiming, type Timing } from "../measure/clock.js";
import type { Outcome, PeerMeasures } from "../measure/peers.js";
import { type Input, ROUTES, type Route, type RouteName } from "../measure/routes.js";
import type { Session } from "../session.js";
import { megabytes, milliseconds, ratio } from "./format.js";

const MUTANTS = 2000;
const STAGES = { vert: "vertex", frag: "fragment", comp: "compute" } as const;
/** SPIR-V's execution models `Vertex`, `Fragment` and `GLCompute`. */
const WEBGPU_MODELS = [0, 4, 5];

function filesUnder(folder: string, pattern: RegExp): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}

/**
 * The shaders in one language under some folders. GLSL must have a `#version`, since HLSL uses the same extensions,
 * and no `#include`, since naga has none.
 */
function inputsUnder(folders: readonly string[], language: Route["from"]): Input[] {
  const files = (pattern: RegExp): string[] => folders.flatMap((folder) => filesUnder(folder, pattern));
  if (language === "spirv") return files(/\.spv$/).map((file) => ({ source: new Uint8Array(readFileSync(file)) }));
  if (language === "glsl") {
    return files(/\.(vert|frag|comp)$/)
      .map((file) => ({ source: readFileSync(file, "utf8"), stage: STAGES[file.slice(-4) as keyof typeof STAGES] }))
      .filter(({ source }) => /^\s*#\s*version/m.test(source) && !/^\s*#\s*include/m.test(source));
  }
  const found = files(/\.wgsl$/).map((file) => readFileSync(file, "utf8"));
  return (found.length > 0 ? found : tfjsKernels().map(({ code }) => code))
    .filter((source) => /@(vertex|fragment|compute)\b/.test(source))
    .map((source) => ({ source }));
}

function hasWebGpuStages({ source }: Input): boolean {
  if (typeof source === "string") return true;
  return decodeModule(source).instructions.every(
    ({ op, operands }) => op !== "EntryPoint" || WEBGPU_MODELS.includes(operands[0]),
  );
}

function measure<Name extends keyof PeerMeasures>(
  session: Session,
  name: Name,
  route: RouteName,
  inputs: readonly Input[],
  who = "",
): Awaited<ReturnType<PeerMeasures[Name]>> {
  const file = join(session.folder(), "inputs");
  writeFileSync(file, serialize(inputs));
  return JSON.parse(session.runScript("measure/peers.ts", [name, route, file, who]));
}

/** How many inputs a contender takes to valid output, and the size of ours beside it, over those that both take. */
function reachRow(ours: readonly Outcome[], theirs: readonly Outcome[], withSizes: boolean): Cell[] {
  const count = (outcome: Outcome): number => theirs.filter((other) => other === outcome).length;
  const taken = theirs.length - count("refused") - count("invalid");
  const pairs = ours.flatMap((our, index) => {
    const their = theirs[index];
    return typeof our === "object" && typeof their === "object" ? [[our, their]] : [];
  });
  const sizes = (["bytes", "gzipped"] as const).map((size) => {
    const [our, their] = [0, 1].map((who) => pairs.reduce((sum, pair) => sum + pair[who][size], 0));
    return withSizes && their > 0 ? ratio(our / their) : "";
  });
  return [count("refused"), count("invalid"), taken, percent(taken, theirs.length), taken - pairs.length, ...sizes];
}

function timeRows(session: Session, name: RouteName, inputs: readonly Input[]): Cell[][] {
  const names = Object.keys(ROUTES[name].contenders);
  const rounds = Array.from({ length: 5 }, () => names.map((who) => measure(session, "first", name, inputs, who)));
  const first = names.map((_, who) => medianTiming(rounds.map((round) => round[who])));
  const warm = measure(session, "warm", name, inputs);
  const cells = (times: readonly Timing[], who: number): string[] => [
    milliseconds(times[who].wall),
    ratio(times[who].wall / times[0].wall),
    ratio(times[who].cpu / times[0].cpu),
  ];
  return names.map((contender, who) => [
    contender,
    milliseconds(medianOf(rounds.map((round) => round[who].loading))),
    ...cells(first, who),
    ...cells(warm, who),
  ]);
}

function reportRoute(session: Session, name: RouteName, folders: readonly string[], withTimes: boolean): void {
  const { title, from, to, contenders }: Route = ROUTES[name];
  const found = inputsUnder(folders, from);
  const valid = from === "glsl" ? undefined : measure(session, "valid", name, found);
  const inputs = found.filter((input, index) => valid?.[index] !== false && hasWebGpuStages(input));
  if (inputs.length === 0) {
    console.log(`\n${title} is not measured: no folder has input for it`);
    return;
  }
  const names = Object.keys(contenders);
  const outcomes = names.map((who) => measure(session, "outcomes", name, inputs, who));
  printTable(
    `${title}: ${inputs.length} shaders`,
    ["Tool", "Refused", "Invalid output", "Taken", "Share", "Not by us", "Our size", "Gzipped"],
    names.map((who, index) => [who, ...reachRow(outcomes[0], outcomes[index], to !== "verdict")]),
  );
  const shared = inputs.filter((_, index) => outcomes.every((outcome) => typeof outcome[index] === "object"));
  if (!withTimes || shared.length === 0) return;
  printTable(
    `${title}: time for the ${shared.length} that all take`,
    ["Tool", "Loading", "First round", "Our speed", "By CPU", "Warm", "Our speed", "By CPU"],
    timeRows(session, name, shared),
  );
}

/** How often each validator gives Dawn's verdict on damaged WGSL. */
function reportVerdicts(session: Session, folders: readonly string[]): void {
  const mutant = wgslMutants([inputsUnder(folders, "wgsl").map(({ source }) => source as string)], 0);
  const inputs = Array.from({ length: MUTANTS }, (_, index) => ({ source: mutant(index) }));
  const valid = measure(session, "valid", "wgsl-validate", inputs);
  const rows = ["ours", "naga"].map((who) => {
    const outcomes = measure(session, "outcomes", "wgsl-validate", inputs, who);
    const stricter = outcomes.filter((outcome, index) => outcome === "refused" && valid[index]).length;
    const looser = outcomes.filter((outcome, index) => outcome !== "refused" && !valid[index]).length;
    return [who, stricter, looser, percent(MUTANTS - stricter - looser, MUTANTS)];
  });
  const title = `Verdicts on ${MUTANTS} mutations of WGSL, of which Dawn accepts ${valid.filter(Boolean).length}`;
  printTable(title, ["Tool", "Only it refuses", "Only it accepts", "Agrees with Dawn"], rows);
}

/** The files that each tool needs in order to run, without source maps, types or other platforms' binaries. */
function reportDownloads(): void {
  const modules = join(ROOT, "node_modules");
  const tools: Record<string, string[]> = {
    nir: filesUnder(join(ROOT, "packages/cli/dist"), /\.cjs$/),
    "spirv-opt": ["bin/spirv-opt", "lib/libSPIRV-Tools-opt.so", "lib/libSPIRV-Tools.so"].map((file) =>
      join(prefixes.spirvTools, file),
    ),
    "naga-wasm": filesUnder(join(modules, "naga-wasm/dist"), /\.(js|wasm)$/),
    Dawn: [join(modules, `webgpu/dist/linux-${process.arch}/dawn.node`)],
  };
  const rows = Object.entries(tools).map(([name, files]) => {
    const contents = Buffer.concat(files.map((file) => readFileSync(file)));
    return [name, megabytes(contents.length), `${Math.round(gzipSync(contents, { level: 9 }).length / 1000)} KB`];
  });
  printTable("The code of each tool", ["Tool", "Size", "Gzipped"], rows);
}

/** Compares us with naga and Tint on the shaders under the folders: sizes, the share that each takes, and perhaps times. */
export function reportPeers(session: Session, folders: readonly string[], withTimes: boolean): void {
  reportDownloads();
  for (const name of Object.keys(ROUTES) as RouteName[]) reportRoute(session, name, folders, withTimes);
  reportVerdicts(session, folders);
}
