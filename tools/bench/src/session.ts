import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleWorker, ROOT, spirvToolsEnvironment } from "@nir-tools/conformance";
import type { Timing } from "./measure/clock.js";
import type { Tasks } from "./measure/tasks.js";
import type { ShapeName } from "./shapes/shapes.js";

/** Valid, supported shaders in a flat scratch folder. */
export interface ShaderSet {
  readonly name: string;
  readonly folder: string;
  readonly count: number;
}

/** The built `nir` command. */
export const NIR: string = join(ROOT, "packages/cli/bin/nir.js");

const MEMORY_CAP_KIB = 4 * 1024 * 1024;
const MILLISECONDS_PER_TICK = 10;

/** The CPU time of the children that have ended, in milliseconds. */
function childrenCpu(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return (Number(fields[13]) + Number(fields[14])) * MILLISECONDS_PER_TICK;
}

/** Times a whole Node process. Its CPU time comes in steps of 10 ms. The command keeps its bytecode in `cache`. */
export function timeProcess(args: readonly string[], cache: string): Timing {
  const [cpu, start] = [childrenCpu(), performance.now()];
  const { status, stderr } = spawnSync(process.execPath, args, {
    // Reading extra certificates doubles the time of `node -e 0`, which would flatter every ratio to it.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NIR_CACHE_DIR: cache },
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
    maxBuffer: 2 ** 28,
  });
  const wall = performance.now() - start;
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed:\n${stderr.slice(-2000)}`);
  return { wall, cpu: childrenCpu() - cpu };
}

/** One run of the benchmarks: its scratch files, and the processes that measure. */
export class Session {
  private readonly env = spirvToolsEnvironment();
  private readonly script = bundleWorker(fileURLToPath(new URL("measure/worker.ts", import.meta.url)));
  private readonly scratch = mkdtempSync(join(tmpdir(), "nir-bench-"));
  private readonly shapes = new Set<string>();

  constructor() {
    process.on("exit", () => rmSync(this.scratch, { recursive: true, force: true }));
  }

  /** A new, empty folder. */
  folder(): string {
    return mkdtempSync(join(this.scratch, "folder-"));
  }

  /** Runs a task, giving up with `undefined` when it needs more CPU time than `seconds` or more than 4 GiB. */
  capped<Name extends keyof Tasks>(
    seconds: number,
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): ReturnType<Tasks[Name]> | undefined {
    const limits = `ulimit -c 0; ulimit -t ${seconds}; ulimit -d ${MEMORY_CAP_KIB}; exec "$@"`;
    const command = [process.execPath, "--expose-gc", this.script, name, JSON.stringify(args)];
    const { status, signal, stdout, stderr } = spawnSync("sh", ["-c", limits, "sh", ...command], {
      env: this.env,
      encoding: "utf8",
    });
    if (status === 0) return JSON.parse(stdout);
    if (signal === "SIGKILL" || signal === "SIGXCPU" || /bad_alloc|out of memory/.test(stderr)) return undefined;
    throw new Error(`${name}(${args.join(", ")}) failed with ${signal ?? `status ${status}`}:\n${stderr.slice(-2000)}`);
  }

  measure<Name extends keyof Tasks>(name: Name, ...args: Parameters<Tasks[Name]>): ReturnType<Tasks[Name]> {
    const result = this.capped(600, name, ...args);
    if (result === undefined) throw new Error(`${name}(${args.join(", ")}) ran out of time or memory`);
    return result;
  }

  /** Writes modules out as a set, without those that are invalid or unsupported. */
  shaderSet(name: string, modules: readonly Uint8Array[]): ShaderSet {
    const folder = this.folder();
    for (const [index, module] of modules.entries()) writeFileSync(join(folder, `${index}.spv`), module);
    const count = this.measure("prune", folder);
    if (count === 0) throw new Error(`${name} has no valid, supported SPIR-V files`);
    return { name, folder, count };
  }

  /** The path of a huge shader. */
  shape(name: ShapeName, size: number, folder: string = this.scratch): string {
    const path = join(folder, `${name}-${size}.spv`);
    mkdirSync(folder, { recursive: true });
    if (!this.shapes.has(path)) this.measure("assemble", name, size, path);
    this.shapes.add(path);
    return path;
  }
}
