// Rules in the syntax of make, which Ninja and CMake read too.
import { inspect } from "./inputs.js";
import { STANDARD_STREAM } from "./write.js";

/** The files that a job writes, and those that it has read or looked for. */
export interface Dependencies {
  readonly outputs: readonly string[];
  readonly read: readonly string[];
}

function escaped(path: string): string {
  return path.replace(/[ #]/g, "\\$&").replaceAll("$", () => "$$");
}

function rule(targets: readonly string[], files: Iterable<string>): string {
  return `${targets.map(escaped).join(" ")}:${[...files].map((file) => ` ${escaped(file)}`).join("")}\n`;
}

/** A rule for each job, or with `target` one for them all. `inputs` are the files that were asked for by name. */
export function depfileText(
  jobs: readonly Dependencies[],
  inputs: ReadonlySet<string>,
  target: string | undefined,
): string {
  const found = jobs.map(({ outputs, read }) => ({
    targets: outputs.filter((path) => path !== STANDARD_STREAM),
    files: new Set(read.filter((path) => inspect(path)?.isFile() && !outputs.includes(path))),
  }));
  const all = new Set(found.flatMap(({ files }) => [...files]));
  const rules =
    target === undefined ? found.filter(({ targets }) => targets.length) : [{ targets: [target], files: all }];
  // Without a rule of its own, an included file that is deleted would stop make.
  const included = [...all].filter((file) => !inputs.has(file)).map((file) => rule([file], []));
  return [...rules.map(({ targets, files }) => rule(targets, files)), ...included].join("");
}
