import { type ChildProcess, fork } from "node:child_process";
import { type Finding, fail, inconclusive, type Outcome, type Step } from "../checks/finding.js";
import type { CheckName } from "../checks/parts.js";
import type { Case } from "../sets/case.js";
import type { Reply, Request } from "./protocol.js";

const CHECK_TIMEOUT_SECONDS = 180;

/** One worker process at a time, replaced when it dies. */
class Lane {
  private child: ChildProcess | undefined;

  constructor(
    private readonly script: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  request(request: Request): Promise<Outcome | undefined> {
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
      const timer = setTimeout(() => {
        late = true;
        child.kill("SIGKILL");
      }, CHECK_TIMEOUT_SECONDS * 1000);
      const collect = (text: Buffer): void => {
        log = (log + text).slice(-1500);
      };
      const finish = (outcome: Outcome | undefined): void => {
        clearTimeout(timer);
        child.removeAllListeners("message").removeAllListeners("close").stderr?.off("data", collect);
        resolve(outcome);
      };
      child.stderr?.on("data", collect);
      child.on("message", (reply: Reply) => {
        if ("step" in reply) step = reply.step;
        else finish(reply.outcome);
      });
      child.on("close", (status, signal) => {
        this.child = undefined;
        const how = late ? `no answer in ${CHECK_TIMEOUT_SECONDS} s` : (signal ?? `exit status ${status}`);
        finish(step === "ours" ? fail(`${how}\n${log}`) : inconclusive(`the original brings the driver down (${how})`));
      });
      child.send(request);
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
export async function runChecks(
  cases: readonly Case[],
  checks: readonly CheckName[],
  { script, env, jobs }: PoolOptions,
  record: (info: Case, finding: Finding) => void,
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
