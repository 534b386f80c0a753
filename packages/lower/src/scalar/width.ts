// The option that the passes which narrow vectors share.
import { checkOptionRules, type Instr, identitySwizzle, NirError, type OptionDescriptor, type Shader } from "@nir/core";

export interface WidthOptions<T extends Instr> {
  /**
   * The most components that an instruction may keep, or a function that says so for each; 0 leaves it as it is.
   * By default it is the `vectorWidth` of the shader's target, and else 1.
   */
  readonly width?: number | ((instr: T) => number);
}

/** The command line can give only a number. */
export const WIDTH: OptionDescriptor = {
  type: "integer",
  default: 1,
  min: 1,
  max: 16,
  summary: "The most components to keep together",
};

function isWidth(value: unknown): boolean {
  return Number.isInteger(value) && (value as number) >= 0;
}

/** Checks the options, and gives the function that says how wide each instruction may be. */
export function widthLimit<T extends Instr>(shader: Shader, options: WidthOptions<T>): (instr: T) => number {
  checkOptionRules(options, {
    width: ["a whole number or a function", (it) => isWidth(it) || typeof it === "function"],
  });
  const { width = shader.info.target?.vectorWidth ?? 1 } = options;
  return (instr) => {
    const limit = typeof width === "number" ? width : width(instr);
    if (!isWidth(limit))
      throw new NirError("usage", `the function width must give a whole number, not ${String(limit)}`);
    return limit || Infinity;
  };
}

/** The components of a value of `count`, in runs of at most `width`. */
export function runsOf(count: number, width: number): number[][] {
  const all = identitySwizzle(count);
  return all.filter((first) => first % width === 0).map((first) => all.slice(first, first + width));
}
