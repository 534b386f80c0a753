import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleWorker, ROOT, spirvToolsEnvironment } from "@nir-tools/conformance";
import type { Timing } from "./measure/clock.js";
import type { Contender, FirstRound } from "./measure/first-round.js";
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

/** What a task returns. */
export type Result<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

function bundle(script: string): string {
  return bundleWorker(fileURLToPath(new URL(script, import.meta.url)), join(ROOT, "tools/bench"));
}

/** One run of the benchmarks: its scratch files, and the processes that measure. Node's compile cache is off in those. */
export class Session {
  private readonly env = {
    ...spirvToolsEnvironment(),
    // Reading extra certificates doubles the time of `node -e 0`, which would flatter every ratio to it.
    NODE_EXTRA_CA_CERTS: undefined,
    NODE_DISABLE_COMPILE_CACHE: "1",
  };
  private readonly script = bundle("measure/worker.ts");
  private readonly firstRoundScript = bundle("measure/first-round.ts");
  private readonly scratch = mkdtempSync(join(tmpdir(), "nir-bench-"));
  private readonly scripts = new Map<string, string>();
  private readonly shapes = new Set<string>();

  /** `node` is the executable that is measured. */
  constructor(private readonly node: string) {
    process.on("exit", () => rmSync(this.scratch, { recursive: true, force: true }));
  }

  private output(args: readonly string[], env: NodeJS.ProcessEnv): string {
    const { status, error, stdout, stderr } = spawnSync(this.node, args, { env, encoding: "utf8", maxBuffer: 2 ** 28 });
    if (status !== 0) throw error ?? new Error(`node ${args.join(" ")} failed:\n${stderr.slice(-2000)}`);
    return stdout;
  }

  /** Times a whole Node process. Its CPU time comes in steps of 10 ms. */
  timeProcess(args: readonly string[]): Timing {
    const [cpu, start] = [childrenCpu(), performance.now()];
    // The search of SPIRV-Tools' folders for libraries would be added to both sides of a ratio.
    this.output(args, { ...this.env, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH });
    return { wall: performance.now() - start, cpu: childrenCpu() - cpu };
  }

  firstRound(who: Contender, { folder }: ShaderSet): FirstRound {
    return JSON.parse(this.output([this.firstRoundScript, who, folder], this.env));
  }

  /** Runs a script of this tool in a fresh process, and gives what it prints. */
  runScript(script: string, args: readonly string[]): string {
    const bundled = this.scripts.get(script) ?? bundle(script);
    this.scripts.set(script, bundled);
    return this.output(["--expose-gc", bundled, ...args], this.env);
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
  ): Result<Name> | undefined {
    const limits = `ulimit -c 0; ulimit -t ${seconds}; ulimit -d ${MEMORY_CAP_KIB}; exec "$@"`;
    const command = [this.node, "--expose-gc", this.script, name, JSON.stringify(args)];
    const { status, signal, stdout, stderr } = spawnSync("sh", ["-c", limits, "sh", ...command], {
      env: this.env,
      encoding: "utf8",
    });
    if (status === 0) return JSON.parse(stdout);
    if (signal === "SIGKILL" || signal === "SIGXCPU" || /bad_alloc|out of memory/.test(stderr)) return undefined;
    throw new Error(`${name}(${args.join(", ")}) failed with ${signal ?? `status ${status}`}:\n${stderr.slice(-2000)}`);
  }

  measure<Name extends keyof Tasks>(name: Name, ...args: Parameters<Tasks[Name]>): Result<Name> {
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
