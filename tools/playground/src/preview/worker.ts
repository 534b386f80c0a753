import { runPasses } from "@nir/compiler";
import { clone, NirError, parse, type Shader } from "@nir/core";
import { type CheckResult, checkPasses, type Picture, render } from "@nir/interp";
import { type PassEntry, passRequests } from "../state/document.js";
import { serve } from "../state/worker-call.js";

const SIZE = [112, 112];

export interface PreviewRequest {
  /** NIR text. */
  readonly input: string;
  readonly passes: readonly PassEntry[];
}

export interface Preview extends Pick<CheckResult, "verdict" | "summary"> {
  /** Before and after, for a fragment shader: each a picture, or why there is none. */
  readonly pictures: readonly (Picture | string)[];
}

function draw(shader: Shader): Picture | string {
  try {
    return render(shader, { size: SIZE });
  } catch (error) {
    if (error instanceof NirError) return error.message;
    throw error;
  }
}

serve(({ input, passes }: PreviewRequest): Preview => {
  const before = parse(input);
  const options = { passes: passRequests(passes) };
  const { verdict, summary } = checkPasses(before, (copy, runner) => runPasses(copy, { ...options, runner }));
  if (before.stage !== "fragment") return { verdict, summary, pictures: [] };
  const after = clone(before);
  runPasses(after, options);
  return { verdict, summary, pictures: [draw(before), draw(after)] };
});
