import { type ChildProcess, fork } from "node:child_process";
import { readFileSync } from "node:fs";
import { type Finding, fail, inconclusive, type Outcome, type Step } from "../checks/finding.js";
import type { Reply, Request } from "./protocol.js";

/** Seeded inputs can make a loop endless. The limit is on CPU time, so that a busy machine fails nothing. */
const CPU_SECONDS: Record<Step, number> = { original: 10, ours: 60 };
/** For a process that waits for ever without using the CPU. */
const WALL_SECONDS = 900;
const TICKS_PER_SECOND = 100;

interface Named {
  readonly name: string;
}

function cpuSeconds(pid: number | undefined): number {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
  } catch {
    // It has just ended, which its `close` event reports.
    return 0;
  }
}

/** One worker process at a time, replaced when it dies. */
class Lane {
  private child: ChildProcess | undefined;
  private fatal: { readonly name: string; readonly why: string } | undefined;

  constructor(
    private readonly script: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  request(request: Request<Named, string>): Promise<Outcome | undefined> {
    this.child ??= fork(this.script, {
      env: this.env,
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const { child } = this;
    return new Promise((resolve) => {
      let step: Step = "ours";
      let log = "";
      let late = false;
      let stepStart: number | undefined;
      let seconds = 0;
      const timer = setInterval(() => {
        const used = cpuSeconds(child.pid);
        stepStart ??= used;
        late ||= used - stepStart > CPU_SECONDS[step] || ++seconds > WALL_SECONDS;
        if (late) child.kill("SIGKILL");
      }, 1000);
      const collect = (text: Buffer): void => {
        log = (log + text).slice(-1500);
      };
      const finish = (outcome: Outcome | undefined): void => {
        clearInterval(timer);
        child.removeAllListeners("message").removeAllListeners("close").stderr?.off("data", collect);
        resolve(outcome);
      };
      child.stderr?.on("data", collect);
      child.on("message", (reply: Reply) => {
        if ("step" in reply) [step, stepStart] = [reply.step, undefined];
        else finish(reply.outcome);
      });
      child.on("close", (status, signal) => {
        this.child = undefined;
        const how = late ? "it does not end" : (signal ?? `exit status ${status}`);
        if (step === "original")
          this.fatal = { name: request.info.name, why: `the original brings the driver down (${how})` };
        finish(step === "ours" ? fail(`${how}\n${log}`) : inconclusive(`not run: ${this.fatal?.why}`));
      });
      child.send({ ...request, unrunnable: this.fatal?.name === request.info.name ? this.fatal.why : undefined });
    });
  }

  close(): void {
    this.child?.disconnect();
  }
}

/** Where and how widely checks run. */
export interface PoolOptions {
  readonly script: string;
  readonly env: NodeJS.ProcessEnv;
  readonly jobs: number;
}

/** Runs each check on each case in worker processes, and hands over the findings as they come. */
export async function runChecks<Info extends Named>(
  cases: readonly Info[],
  checks: readonly string[],
  { script, env, jobs }: PoolOptions,
  record: (info: Info, finding: Finding) => void,
): Promise<void> {
  const queue = cases.values();
  const work = async (): Promise<void> => {
    const lane = new Lane(script, env);
    for (const info of queue) {
      for (const check of checks) {
        const outcome = await lane.request({ info, check });
        if (outcome) record(info, { check, ...outcome });
      }
    }
    lane.close();
  };
  await Promise.all(Array.from({ length: jobs }, work));
}
