import { readFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { mapParallel } from "../process.js";
import { filesUnder } from "../workspace.js";
import { failingExamples } from "./examples.js";

/** An entry of `breaks.json`: an example that a later change broke on purpose. */
interface IntendedBreak {
  /** Its page and line, as in `0.1.0/docs/ir.md:12`. */
  readonly example: string;
  /** The changeset that has the upgrade step, without `.md`. */
  readonly changeset: string;
  /** Words of that step. A release deletes the changeset, and they then show that a changelog has the step. */
  readonly step: string;
}

function hasUpgradeStep(root: string, { changeset, step }: IntendedBreak): boolean {
  return [
    ...filesUnder(join(root, ".changeset"), /\.md$/).filter((file) => basename(file, ".md") === changeset),
    ...filesUnder(join(root, "packages"), /^CHANGELOG\.md$/),
  ].some((file) => readFileSync(file, "utf8").includes(step));
}

/**
 * Runs the examples of earlier releases' pages, which are stored under `folder`, against the built packages. Exactly
 * those in its `breaks.json` must fail, and each of them must have an upgrade step in the workspace at `root`.
 */
export async function checkReleasedExamples(folder: string, root: string): Promise<string[]> {
  const breaks: IntendedBreak[] = JSON.parse(readFileSync(join(folder, "breaks.json"), "utf8"));
  const pages = filesUnder(folder, /\.md$/);
  if (pages.length === 0) return [`there are no pages under ${folder}`];
  const results = await mapParallel(pages, async (page) => {
    const name = relative(folder, page).replaceAll(sep, "/");
    return [...(await failingExamples(page))].map(([line, fault]) => [`${name}:${line}`, fault] as const);
  });
  const failing = new Map<string, string>(results.flat());
  const faults = breaks.flatMap((intended) => {
    const { example, changeset, step } = intended;
    if (!failing.delete(example)) return `${example} is listed as broken, but no example fails there`;
    return hasUpgradeStep(root, intended) ? [] : `neither the changeset ${changeset} nor a changelog says "${step}"`;
  });
  return [...faults, ...failing.values()];
}
