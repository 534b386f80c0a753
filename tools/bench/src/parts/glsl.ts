import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { transitions } from "@nir/shaders";
import { glslSources, printTable } from "@nir-tools/conformance";
import { medianOf, medianTiming, type Timing } from "../measure/clock.js";
import type { GlslMeasures, GlslShader } from "../measure/glsl.js";
import type { Session } from "../session.js";
import { milliseconds, ratio, verdict } from "./format.js";

const WARM_TARGET = 3;
const PROCESSES = 5;
const STAGES: Readonly<Record<string, GlslShader["stage"]>> = { vert: "vertex", frag: "fragment", comp: "compute" };

function measure<Name extends keyof GlslMeasures>(
  session: Session,
  name: Name,
  shaders: readonly GlslShader[],
  who = "",
): Awaited<ReturnType<GlslMeasures[Name]>> {
  const file = join(session.folder(), "shaders.json");
  writeFileSync(file, JSON.stringify(shaders));
  return JSON.parse(session.runScript("measure/glsl.ts", [name, file, who]));
}

function cells(ours: Timing, theirs: Timing, target: number): string[] {
  const speed = theirs.wall / ours.wall;
  return [
    milliseconds(theirs.wall),
    milliseconds(ours.wall),
    ratio(speed),
    ratio(theirs.cpu / ours.cpu),
    verdict(`at least ${target} ×`, speed >= target),
  ];
}

/** On the GLSL under each folder and on the transitions, as far as both compile them. */
export function reportGlsl(session: Session, folders: readonly string[]): void {
  const sets = [
    ...folders.map((folder) => [folder, glslSources([folder])] as const),
    ["gl-transitions", transitions()] as const,
  ];
  const rows = sets.flatMap(([name, sources]) => {
    const all = sources.flatMap(({ glsl, stage }): GlslShader[] =>
      STAGES[stage] ? [{ glsl, stage: STAGES[stage] }] : [],
    );
    const accepted = measure(session, "accepted", all);
    const shaders = all.filter((_, index) => accepted[index]);
    const count = `${shaders.length} of ${all.length}`;
    const rounds = Array.from({ length: PROCESSES }, () =>
      ["ours", "theirs"].map((who) => measure(session, "first", shaders, who)),
    );
    const [ours, theirs] = [0, 1].map((who) => rounds.map((pair) => pair[who]));
    const imports = [theirs, ours].map((all) => milliseconds(medianOf(all.map(({ loading }) => loading)))).join(", ");
    const [warm, warmTheirs] = measure(session, "warm", shaders);
    return [
      [name, count, "first", ...cells(medianTiming(ours), medianTiming(theirs), 1), imports],
      [name, count, "warm", ...cells(warm, warmTheirs, WARM_TARGET), ""],
    ];
  });
  const header = [
    "Set",
    "Files",
    "Round",
    "glslang",
    "Ours",
    "Speed",
    "By CPU time",
    "Target",
    "Loading: glslang, ours",
  ];
  printTable("GLSL to SPIR-V, against npm's glslang", header, rows);
}
