import { runPasses } from "@nir/compiler";
import { clone, NirError, parse, type Shader } from "@nir/core";
import { type CheckResult, checkPasses, type Inputs, type Picture, render } from "@nir/interp";
import { SIZE } from "../live/scene.js";
import { type PassEntry, passRequests } from "../state/document.js";
import { serve } from "../state/worker-call.js";

export interface PreviewRequest {
  /** The check and the pictures are asked for apart, so that a slow one does not cost the other. */
  readonly wanted: "verdict" | "pictures";
  /** NIR text. */
  readonly input: string;
  readonly passes: readonly PassEntry[];
  /** The scene that the browser draws. Without it, all is seeded. */
  readonly inputs?: Inputs;
}

export interface Verdict extends Pick<CheckResult, "verdict" | "summary"> {
  /** The editor's lines that hold code which the check did not reach, before or after the passes. */
  readonly unreached: readonly number[];
}

/** Before and after: each a picture, or why there is none. */
export type Pictures = readonly (Picture | string)[];

function draw(shader: Shader, inputs: Inputs): Picture | string {
  try {
    return render(shader, inputs);
  } catch (error) {
    if (error instanceof NirError) return error.message;
    throw error;
  }
}

function unreachedLines({ coverage }: CheckResult): number[] {
  const origins = Object.values(coverage ?? {}).flatMap(({ unreached }) => unreached.flatMap(({ lines }) => lines));
  return [...new Set(origins.filter(({ file }) => file === "").map(({ line }) => line))].sort((a, b) => a - b);
}

serve(({ wanted, input, passes, inputs = { size: [SIZE, SIZE] } }: PreviewRequest): Verdict | Pictures => {
  const before = parse(input);
  const options = { passes: passRequests(passes) };
  if (wanted === "verdict") {
    const result = checkPasses(before, (copy, runner) => runPasses(copy, { ...options, runner }));
    return { verdict: result.verdict, summary: result.summary, unreached: unreachedLines(result) };
  }
  const after = clone(before);
  runPasses(after, options);
  return [draw(before, inputs), draw(after, inputs)];
});
