import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { printTable, wgslUnder } from "@nir-tools/conformance";
import type { GlslRace } from "../measure/wgsl-to-glsl.js";
import type { Session } from "../session.js";
import { milliseconds, ratio, verdict } from "./format.js";

/** Takes the modules under each folder, or else the inputs of the GLSL writer's expected outputs. */
export function reportWgslToGlsl(session: Session, folders: readonly string[]): void {
  const own = fileURLToPath(new URL("../../../../packages/glsl/test/fixtures/expected", import.meta.url));
  const rows = (folders.length > 0 ? folders : [own]).map((folder) => {
    const file = join(session.folder(), "sources.json");
    writeFileSync(file, JSON.stringify(wgslUnder(folder).map(({ code }) => code)));
    const race: GlslRace = JSON.parse(session.runScript("measure/wgsl-to-glsl.ts", [file]));
    const [ours, naga] = race.times;
    const counts = [race.entryPoints, ...race.translated, race.shared];
    const times = [
      milliseconds(ours.wall),
      milliseconds(naga.wall),
      ratio(ours.wall / naga.wall),
      ratio(ours.cpu / naga.cpu),
    ];
    return [folder, ...counts, ...times, verdict("1.5 ×", ours.wall <= 1.5 * naga.wall)];
  });
  const counts = ["Entry points", "We translate", "naga does", "Both"];
  printTable("WGSL to GLSL ES, warm", ["Set", ...counts, "Ours", "naga", "As long", "By CPU", "Target"], rows);
}
