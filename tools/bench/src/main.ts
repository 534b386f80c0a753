import { availableParallelism, cpus, loadavg } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { transitions } from "@nir/shaders";
import { folderCases } from "@nir-tools/conformance";
import { SUBJECTS } from "./measure/subjects.js";
import { reportJobs, reportStartUp } from "./parts/command.js";
import { reportGlsl } from "./parts/glsl.js";
import { reportPeers } from "./parts/peers.js";
import { reportRegisters } from "./parts/registers.js";
import {
  reportBatchMemory,
  reportHuge,
  reportMemory,
  reportScaling,
  reportSpirvOptScaling,
  SIZES,
} from "./parts/scaling.js";
import { reportBreakdown, reportFirstRound, reportWarm } from "./parts/warm.js";
import { reportWgslToGlsl } from "./parts/wgsl-to-glsl.js";
import { reportWgslRoundTrip, reportWgslScaling, reportWgslValidation } from "./parts/wgsl-validation.js";
import { Session, type ShaderSet } from "./session.js";
import { SHAPE_NAMES } from "./shapes/shapes.js";

const DEFAULT_PARTS = ["first", "warm", "start-up", "huge", "memory"] as const;
const EXTRA_PARTS = [
  "breakdown",
  "jobs",
  "batch-memory",
  "registers",
  "scaling",
  "spirv-opt-scaling",
  "glsl",
  "wgsl-validate",
  "wgsl-scaling",
  "wgsl-round-trip",
  "wgsl-to-glsl",
  "peers",
  "peers-untimed",
] as const;
const PARTS = [...DEFAULT_PARTS, ...EXTRA_PARTS];

const USAGE = `Usage: npm run bench -- [DIR…] [options]

Times the product beside spirv-opt, on the valid, supported .spv files under each DIR and on the transitions.

  --only PART,…       ${DEFAULT_PARTS.join(", ")}; only on request: ${EXTRA_PARTS.join(", ")}
  --node PATH         measure under this Node executable
  --against DIR       race another built checkout too, in the warm part
  --shapes NAME,…     ${SHAPE_NAMES.join(", ")}
  --subjects=NAME,…   ${SUBJECTS.join(", ")}
  --save-shapes DIR   write the huge shaders there, for a profiler, and measure nothing`;

function choose<Name extends string>(list: string | undefined, names: readonly Name[]): readonly Name[] {
  const chosen = (list?.split(",") ?? names) as Name[];
  const unknown = chosen.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is not one of ${names.join(", ")}`);
  return chosen;
}

/** npm runs a script from the root of the checkout. */
function fromCaller(path: string): string {
  return resolve(process.env.INIT_CWD ?? "", path);
}

function main(): void {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: text,
      node: text,
      against: text,
      shapes: text,
      subjects: text,
      "save-shapes": text,
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return;
  }
  const parts = values.only ? choose(values.only, PARTS) : DEFAULT_PARTS;
  const shapes = choose(values.shapes, SHAPE_NAMES);
  const subjects = choose(values.subjects, SUBJECTS);
  const session = new Session(values.node ? fromCaller(values.node) : process.execPath);
  if (values["save-shapes"]) {
    const folder = fromCaller(values["save-shapes"]);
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
    first: () => reportFirstRound(session, sets()),
    warm: () => reportWarm(session, sets(), values.against && fromCaller(values.against)),
    "start-up": () => reportStartUp(session, sets()),
    huge: () => reportHuge(session, shapes),
    memory: () => reportMemory(session, shapes),
    glsl: () => reportGlsl(session, positionals.map(fromCaller)),
    "wgsl-validate": () => reportWgslValidation(session, positionals.map(fromCaller)),
    "wgsl-round-trip": () => reportWgslRoundTrip(session, positionals.map(fromCaller)),
    "wgsl-to-glsl": () => reportWgslToGlsl(session, positionals.map(fromCaller)),
    peers: () => reportPeers(session, positionals.map(fromCaller), true),
    "peers-untimed": () => reportPeers(session, positionals.map(fromCaller), false),
    "wgsl-scaling": () => reportWgslScaling(session),
    breakdown: () => reportBreakdown(session, sets()),
    jobs: () => reportJobs(session, sets()),
    "batch-memory": () => reportBatchMemory(session, sets()),
    registers: () => reportRegisters(session, sets()),
    scaling: () => reportScaling(session, shapes, subjects),
    "spirv-opt-scaling": () => reportSpirvOptScaling(session, shapes),
  };
  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores, ${session.measure("versions")}, load ${loadavg()[0].toFixed(1)}`,
  );
  for (const part of parts) reports[part]();
}

try {
  main();
} catch (error) {
  console.error(`bench: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
