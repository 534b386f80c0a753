// Files are polled, since events are lost on network folders and in containers, and editors save in too many ways.
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { NirError } from "@nir/core";
import { describeFailure } from "../failure.js";
import { inspect } from "../files/inputs.js";
import type { Plan } from "../files/plan.js";
import { displayName } from "../files/read.js";
import { STANDARD_STREAM } from "../files/write.js";
import { counted } from "../terminal/columns.js";
import { printMessage } from "../terminal/streams.js";

const PAUSE_MS = 200;

/** What `nir opt` does in one round. */
export interface Watched {
  /** The jobs that the command line now stands for, and the errors in finding them. */
  plan(): Promise<[jobs: Plan[], errors: readonly unknown[]]>;
  run(jobs: readonly Plan[], all: readonly Plan[]): Promise<number>;
  /** The files that a job read or looked for when it last ran. */
  filesOf(job: Plan): readonly string[];
}

function stampOf(path: string): string {
  const stats = inspect(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : "";
}

function checkWatchable(jobs: readonly Plan[]): void {
  for (const { path, output } of jobs) {
    if (path === STANDARD_STREAM) throw new NirError("usage", "--watch cannot watch standard input");
    if (output !== STANDARD_STREAM && resolve(path) === resolve(output))
      throw new NirError("usage", `with --watch, ${displayName(path)} cannot be its own output; give another -o`);
  }
}

/** Does each job, and again whenever one of its files changes, until the process is ended. */
export async function watch(watched: Watched): Promise<never> {
  const stamps = new Map<string, Map<string, string>>();
  const isStale = ({ path }: Plan): boolean =>
    !stamps.has(path) || [...stamps.get(path)!].some(([file, stamp]) => stampOf(file) !== stamp);
  let complaint = "";
  const complain = (errors: readonly unknown[]): void => {
    const text = errors.map((error) => describeFailure(error).message).join("");
    if (text && text !== complaint) printMessage(text);
    complaint = text;
  };
  for (let isFirst = true; ; isFirst = false) {
    const started = performance.now();
    let pause = PAUSE_MS;
    try {
      const [all, errors] = await watched.plan();
      checkWatchable(all);
      complain(errors);
      const jobs = all.filter(isStale);
      // Looking at a large tree must not keep a core busy.
      pause = Math.max(pause, 4 * (performance.now() - started));
      if (jobs.length > 0) {
        // A file that is saved while its job runs must count as changed.
        const before = new Map(jobs.flatMap((job) => watched.filesOf(job)).map((file) => [file, stampOf(file)]));
        const status = await watched.run(jobs, all);
        for (const job of jobs)
          stamps.set(job.path, new Map(watched.filesOf(job).map((file) => [file, before.get(file) ?? stampOf(file)])));
        printMessage(`${counted(jobs.length, "file")} done${status ? ", with errors" : ""}; watching for changes\n`);
      }
    } catch (error) {
      if (isFirst) throw error;
      complain([error]);
    }
    await setTimeout(pause);
  }
}
