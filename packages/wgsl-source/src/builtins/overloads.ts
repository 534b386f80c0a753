import type { Expression } from "../syntax/tree.js";
import { BOOL, bestScalar, F16, F32, I32, IS_ABSTRACT, U32 } from "../types/types.js";
import { type Binding, type Overload, parseOverloads } from "./signatures.js";
import { builtinFunctions } from "./table.js";

const parsed = /* @__PURE__ */ new Map<string, Overload[]>();

/** The overloads of a built-in function. Its signatures are read when it is first called. */
export function overloadsOf(name: string): readonly Overload[] | undefined {
  let overloads = parsed.get(name);
  if (overloads) return overloads;
  const builtin = builtinFunctions().get(name);
  if (!builtin) return undefined;
  overloads = parseOverloads(name, builtin);
  parsed.set(name, overloads);
  return overloads;
}

/** How many arguments fit before the first that does not. */
function bindArguments({ parameters }: Overload, args: readonly Expression[], binding: Binding): number {
  binding.scalar = undefined;
  binding.count = 0;
  let bound = 0;
  while (bound < args.length && bound < parameters.length && parameters[bound].pattern.bind(args[bound].type, binding))
    bound++;
  return bound;
}

/**
 * The overload that fits, with `binding` set for it. Overloads differ in the shapes of their parameters, so at most
 * one fits, and ranking conversions comes down to choosing S. It stays abstract only in a constant expression.
 */
export function chooseOverload(
  overloads: readonly Overload[],
  args: readonly Expression[],
  isConstant: boolean,
  binding: Binding,
): Overload | undefined {
  for (let i = 0; i < overloads.length; i++) {
    const overload = overloads[i];
    if (overload.parameters.length !== args.length || bindArguments(overload, args, binding) < args.length) continue;
    if (!binding.scalar) return overload;
    const { scalars } = overload.function;
    binding.scalar = bestScalar(binding.scalar, isConstant ? scalars : scalars & ~IS_ABSTRACT);
    if (binding.scalar) return overload;
  }
  return undefined;
}

function describeLetters(overload: Overload): string {
  const { text } = overload;
  const scalars = [F32, F16, I32, U32, BOOL].filter((scalar) => scalar.components & overload.function.scalars);
  const names = scalars.map((scalar) => scalar.name).join(" or ");
  const letters = [
    /\bS\b/.test(text) && `S is ${names}`,
    /\bT\b/.test(text) && `T is ${/\bS\b/.test(text) ? "S" : names}, or a vector of that`,
    /\bI\b/.test(text) && "I is i32 in the shape of T",
    /\bint\b/.test(text) && "int is i32 or u32",
  ].filter(Boolean);
  return letters.length > 0 ? `, where ${letters.join("; ")}` : "";
}

/** The overloads that came closest, each with where it stopped fitting. */
export function describeNearest(
  overloads: readonly Overload[],
  args: readonly Expression[],
  binding: Binding,
): string[] {
  const tried = overloads.map((overload) => {
    const bound = bindArguments(overload, args, binding);
    const { length } = overload.parameters;
    const misfit = bound < Math.min(length, args.length);
    const why = misfit
      ? `argument ${bound + 1} does not fit`
      : length === args.length
        ? `${binding.scalar?.name} is not allowed in`
        : `there are too ${length > args.length ? "few" : "many"} arguments for`;
    const score = 4 * bound - Math.min(Math.abs(length - args.length), 3);
    return { score, text: `${why} ${overload.name}${overload.text}${describeLetters(overload)}` };
  });
  const best = Math.max(...tried.map(({ score }) => score));
  return tried
    .filter(({ score }) => score > best - 4)
    .sort((a, b) => b.score - a.score)
    .slice(0, 3)
    .map(({ text }) => text);
}
