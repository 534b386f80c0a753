// Finding out what the passes did.
import { listPasses, type PassOptions, resolvePass, stableNumbers } from "@nir/compiler";
import { NirError, PassRunner, print, type Shader, suggestion } from "@nir/core";
import type { Arguments } from "../command-line/arguments.js";
import { TRACE_OPTIONS } from "../command-line/shared-options.js";
import { displayName } from "../files/read.js";
import { unifiedDiff } from "../terminal/diff.js";

/** Makes the runner for one file, which adds its dumps to a log; or nothing, if no option needs one. */
export type Tracer = (target: { log: string }, path: string) => PassRunner | undefined;

/** The passes that `--print-after` names. */
function watchedPasses(args: Arguments, { passes = [] }: PassOptions): string[] {
  const names = args.strings("print-after").flatMap((list) => list.split(","));
  const all = [...listPasses(), ...passes.map((request) => resolvePass(request)[0])];
  const known = ["all", ...all.map(({ name }) => name)];
  for (const name of names) {
    if (all.some((pass) => pass.name === name && "pipeline" in pass))
      throw new NirError("usage", `--print-after: ${name} is a pipeline; name one of the passes in it, or all`);
    if (!known.includes(name))
      throw new NirError("usage", `--print-after: there is no pass "${name}"${suggestion(name, known)}`);
  }
  return names.length === 0 && args.has("diff") ? ["all"] : names;
}

/** Reads {@link TRACE_OPTIONS}. */
export function tracer(args: Arguments, options: PassOptions): Tracer {
  if (!Object.keys(TRACE_OPTIONS).some((name) => args.has(name))) return () => undefined;
  const watched = watchedPasses(args, options);
  const diffs = args.has("diff");
  const isWatched = (name: string): boolean => watched.includes(name) || watched.includes("all");
  return (target, path) => {
    const before = new Map<Shader, string>();
    const numbered = { number: stableNumbers() };
    return new PassRunner({
      validate: args.has("validate-each"),
      time: args.has("time-passes"),
      beforePass(name, shaders) {
        if (diffs && isWatched(name)) for (const shader of shaders) before.set(shader, print(shader, numbered));
      },
      afterPass({ name, shaders, changed }) {
        if (!(changed ? isWatched(name) : watched.includes(name))) return;
        for (const shader of shaders) {
          const text = diffs ? unifiedDiff(before.get(shader)!, print(shader, numbered)) : print(shader);
          target.log += `// ${displayName(path)}: ${shader.stage} shader after ${name}${changed ? "" : " (no change)"}\n${text}\n`;
        }
      },
    });
  };
}
