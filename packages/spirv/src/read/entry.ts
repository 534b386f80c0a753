import type { Constant, Shader, ShaderFunction, Variable } from "@nir/core";
import { Op, StorageClass } from "../grammar/enums.js";
import type { FunctionInfo, Module } from "./module/module.js";
import type { TypeInfo } from "./module/types.js";
import { readVariable } from "./module/variables.js";

/** What a callee must know of a pointer, image or sampler argument beyond its type. */
export interface Argument {
  readonly nonUniform: boolean;
  /** Bits of `Access`. */
  readonly access: number;
  /** It is the texture or the sampler of an `OpSampledImage`. */
  readonly isPaired: boolean;
}

/** A function that is called, and whose body is still to be read. */
export interface Waiting {
  readonly source: FunctionInfo;
  readonly fn: ShaderFunction;
  /** One for each of the IR's parameters. */
  readonly args: readonly (Argument | undefined)[];
}

/** One entry point's shader while it is built. */
export interface Entry {
  readonly m: Module;
  readonly shader: Shader;
  /** The global variables so far, by id. */
  readonly variables: Map<number, Variable>;
  /** The variables that hold constant arrays. */
  readonly tables: Map<Constant | TypeInfo, Variable>;
  /** The functions so far, by id and by the kinds of their arguments. */
  readonly functions: Map<string, ShaderFunction>;
  readonly called: Set<FunctionInfo>;
  readonly waiting: Waiting[];
  /** The sum of the float sizes whose rounding, denormals or special values the shader sets. */
  exactSizes: number;
}

/** A global variable of the entry point. */
export function globalVariable({ m, variables, shader }: Entry, id: number): Variable {
  let variable = variables.get(id);
  if (!variable) {
    const at = m.offsetOf(id);
    const isGlobal = (m.words[at] & 0xffff) === Op.Variable && m.words[at + 3] !== StorageClass.Function;
    variable =
      m.full?.variable(at, shader.stage) ??
      (isGlobal ? readVariable(m, at, shader.stage) : m.expected(id, "a global variable, or one of this function"));
    variables.set(id, variable);
  }
  return variable;
}
