// The parts that judge sets of their own, and print their own reports.
import { resolve } from "node:path";
import { extensionModules } from "@nir/shaders";
import type { Part } from "./checks/parts.js";
import { judgeGenerated, withQuickPipelines } from "./generated/judge.js";
import type { Case } from "./sets/case.js";
import { glslSources } from "./sets/glsl.js";
import { judgeInProcess } from "./workers/judge.js";

/** What the command line asked for. */
export interface Request {
  readonly paths: string[];
  readonly filter: string;
  /** The stride of `--every`, or `undefined` in a whole run, which draws only a sample. */
  readonly every: number | undefined;
  readonly sample: { readonly seed: number; readonly programs: number; readonly runs: number };
  readonly mutants: number;
  readonly changes: number;
  readonly verbose: boolean;
  readonly env: NodeJS.ProcessEnv;
  readonly jobs: number;
  /** Applies `--filter` and `--every`. */
  chosen<Item extends { name: string }>(items: Item[]): Item[];
  cases(): Case[];
  /** The bundle of the worker that runs checks. */
  script(): string;
}

/** Says whether the part passed. */
type Judge = (request: Request) => boolean | Promise<boolean>;

/** A whole run draws one in this many of the transitions and of three's programs. */
const DRAWING_STRIDE = 13;

function judgeOfWgsl(part: "minify" | "read"): Judge {
  return async ({ paths, chosen, env }) => {
    const { judgeWgsl, wgslCases } = await import("./minify/judge.js");
    return judgeWgsl(part, chosen(wgslCases(paths)), env);
  };
}

export const STANDALONE: Readonly<Partial<Record<Part, Judge>>> = {
  generated: ({ sample, env, jobs }) => judgeGenerated(sample, { env, jobs }),
  pipelines: ({ env }) => judgeInProcess("pipelines", [], env),
  hlsl: async () => (await import("./hlsl/judge.js")).judgeHlsl(),
  async debug({ paths, chosen, verbose }) {
    const { judgeDebugInfo } = await import("./debug/judge.js");
    // The five passes' cases are a few lines each, and would add only time.
    const sources = glslSources(paths).filter(({ own, name }) => !own || !name.startsWith("passes/"));
    return judgeDebugInfo(chosen(sources), verbose);
  },
  rays({ env }) {
    // glslang makes arrays of workgroup blocks, but spirv-val refuses them from 2026.4 on, so it cannot judge ours.
    const { "arrays of workgroup blocks": _, ...valid } = extensionModules();
    const modules = Object.entries(valid).map(([name, bytes]) => `${name}:${Buffer.from(bytes).toString("base64")}`);
    return judgeInProcess("rays", modules, env);
  },
  lines: async ({ paths, chosen }) => (await import("./lines/judge.js")).judgeLines(chosen(glslSources(paths))),
  minify: judgeOfWgsl("minify"),
  read: judgeOfWgsl("read"),
  webgl: ({ filter, every = DRAWING_STRIDE, env }) => judgeInProcess("webgl", [filter, String(every)], env),
  "to-glsl"({ paths, filter, every = 2 * DRAWING_STRIDE + 1, sample, env }) {
    const folders = paths.map((path) => resolve(process.env.INIT_CWD ?? "", path));
    const numbers = [every, sample.seed, sample.programs].map(String);
    return judgeInProcess("to-glsl", [filter, ...numbers, ...folders], withQuickPipelines(env));
  },
  async mutations({ paths, sample, mutants, env, verbose }) {
    const { judgeMutations } = await import("./mutations/judge.js");
    return judgeMutations(glslSources(paths), { seed: sample.seed, count: mutants, env, verbose });
  },
  async changes({ cases, script, changes, sample, verbose, env, jobs }) {
    const { judgeChanges } = await import("./changes/judge.js");
    const shaders = cases().filter(({ own, set }) => !own || set === "project");
    return judgeChanges(shaders, { count: changes, seed: sample.seed, verbose }, { script: script(), env, jobs });
  },
};
