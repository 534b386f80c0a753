import { NirError, type ShaderFunction } from "@nir/core";
import { checkShader } from "../require-core.js";

/** Gives a function that keeps the result of `compute` for each function, for as long as `basis` gives the same. */
export function cachedAnalysis<Result>(
  basis: (fn: ShaderFunction) => unknown,
  compute: (fn: ShaderFunction) => Result,
): (fn: ShaderFunction) => Result {
  const cache = new WeakMap<ShaderFunction, readonly [basis: unknown, result: Result]>();
  return (fn) => {
    if (fn?.kind !== "function") throw new NirError("usage", "an analysis takes a function, such as shader.entryPoint");
    checkShader(fn.shader);
    const now = basis(fn);
    if (cache.get(fn)?.[0] !== now) cache.set(fn, [now, compute(fn)]);
    return cache.get(fn)![1];
  };
}
