import {
  atStart,
  Builder,
  definePass,
  lowerRobustAccess,
  type PassDescriptor,
  resolveOptions,
  type Shader,
  type Variable,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { storeInitializer } from "../variables/initializers.js";
import { Allocator, findPlainVariables, isTransfer, layOut, lowerAccessesTo, removeVariables } from "./variables.js";

export interface VarsToScratchOptions {
  /** Only variables of at least this many bytes are moved. By default, all are. */
  readonly sizeThreshold?: number;
}

/**
 * Moves the local and private variables that are still in memory to the lane's scratch memory, laid out as std430, and
 * leaves its size in `info.scratchSize`. Run `lowerVarsToSsa` first. A variable stays if its address goes to a call, or if
 * its length is a specialisation constant.
 *
 *     %v = @load_deref (&weights[%i])        →        %o = imul %i, 4
 *                                                     %v = @load_scratch (%o)
 */
export function lowerVarsToScratch(shader: Shader, options?: VarsToScratchOptions): boolean {
  checkShader(shader);
  const { sizeThreshold } = resolveOptions(lowerVarsToScratchPass, options);
  const clamped = lowerRobustAccess(shader);
  const wanted = (variable: Variable): boolean =>
    (variable.mode === "function_temp" || variable.mode === "shader_temp") && layOut(variable).size >= sizeThreshold;
  const found = [...findPlainVariables(shader, wanted, isTransfer).keys()];
  if (!found.length) return clamped;
  // Nothing recurses, so each local can have one place for good.
  const memory = new Allocator("scratch memory", shader.info.scratchSize);
  const starts = new Map(found.map((variable) => [variable, memory.take(layOut(variable).size)]));
  for (const fn of shader.functions) {
    const b = new Builder(atStart(fn.body.first));
    for (const variable of fn === shader.entryPoint ? [...shader.variables, ...fn.locals] : fn.locals)
      if (variable.initializer && starts.has(variable)) storeInitializer(b, variable);
  }
  lowerAccessesTo(shader, starts, (b) => ({
    load: (offset, layout) => b.loadScratch(offset, layout),
    store: (value, offset, layout) => b.storeScratch(value, offset, layout),
  }));
  removeVariables(shader, starts);
  shader.info.scratchSize = memory.end;
  return true;
}

export const lowerVarsToScratchPass: PassDescriptor<VarsToScratchOptions> =
  /* @__PURE__ */ definePass<VarsToScratchOptions>({
    name: "lower-vars-to-scratch",
    summary: "Move local and private variables to scratch memory",
    options: {
      sizeThreshold: { type: "integer", default: 0, min: 0, summary: "The least size that is moved, in bytes" },
    },
    run: lowerVarsToScratch,
  });
