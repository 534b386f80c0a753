import { availableParallelism, cpus, loadavg } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { transitions } from "@nir/shaders";
import { folderCases } from "@nir-tools/conformance";
import { SUBJECTS } from "./measure/subjects.js";
import { reportCold, reportJobs } from "./parts/command.js";
import { reportMemory, reportScaling, reportSpirvOptScaling, SIZES } from "./parts/scaling.js";
import { reportBreakdown, reportWarm } from "./parts/warm.js";
import { Session, type ShaderSet } from "./session.js";
import { SHAPE_NAMES } from "./shapes/shapes.js";

const PARTS = ["warm", "breakdown", "cold", "jobs", "memory", "scaling", "spirv-opt-scaling"] as const;

const USAGE = `Usage: npm run bench -- [DIR…] [options]

Times the product beside spirv-opt, on the valid, supported .spv files under each DIR and on the transitions.

  --only PART,…       ${PARTS.join(", ")}
  --shapes NAME,…     ${SHAPE_NAMES.join(", ")}
  --subjects=NAME,…   ${SUBJECTS.join(", ")}
  --save-shapes DIR   write the huge shaders there, for a profiler, and measure nothing`;

function choose<Name extends string>(list: string | undefined, names: readonly Name[]): readonly Name[] {
  const chosen = (list?.split(",") ?? names) as Name[];
  const unknown = chosen.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${names.join(", ")}`);
  return chosen;
}

function main(): void {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { only: text, shapes: text, subjects: text, "save-shapes": text, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(USAGE);
    return;
  }
  const parts = choose(values.only, PARTS);
  const shapes = choose(values.shapes, SHAPE_NAMES);
  const subjects = choose(values.subjects, SUBJECTS);
  const session = new Session();
  if (values["save-shapes"]) {
    const folder = resolve(process.env.INIT_CWD ?? "", values["save-shapes"]);
    for (const shape of shapes) for (const size of SIZES) console.log(session.shape(shape, size, folder));
    return;
  }

  let loaded: ShaderSet[] | undefined;
  const sets = (): ShaderSet[] => {
    loaded ??= [
      ...positionals.map((path) =>
        session.shaderSet(
          path,
          folderCases(path).map(({ module }) => module),
        ),
      ),
      session.shaderSet(
        "gl-transitions",
        transitions().map(({ spirv }) => spirv()),
      ),
    ];
    return loaded;
  };
  const reports: Record<(typeof PARTS)[number], () => void> = {
    warm: () => reportWarm(session, sets()),
    breakdown: () => reportBreakdown(session, sets()),
    cold: () => reportCold(session, sets()),
    jobs: () => reportJobs(session, sets()),
    memory: () => reportMemory(session, shapes, sets()),
    scaling: () => reportScaling(session, shapes, subjects),
    "spirv-opt-scaling": () => reportSpirvOptScaling(session, shapes),
  };
  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`,
  );
  for (const part of parts) reports[part]();
}

try {
  main();
} catch (error) {
  console.error(`bench: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
