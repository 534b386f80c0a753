import { backendPasses } from "@nir/backend";
import { findPass } from "@nir/compiler";
import {
  clone,
  type OptionDescriptor,
  type OptionValue,
  type PassDescriptor,
  PassRunner,
  print,
  type Shader,
  validate,
} from "@nir/core";
import { type CheckOptions, checkPasses } from "@nir/interp";
import { legalizeHlsl, lowerPasses } from "@nir/lower";
import { optPasses } from "@nir/opt";
import { type Dice, times } from "../generate/dice.js";
import { machinePasses } from "./lowering.js";
import { type Case, expectSame, type Property, TRIALS } from "./property.js";
import { REWRITES, rewritesFired } from "./rewrites.js";

type Options = Record<string, OptionValue>;

/** A pipeline also takes the runner for the passes in it. */
interface Runnable extends PassDescriptor {
  readonly pipeline?: boolean;
  run?(shader: Shader, options: object, runner?: PassRunner): boolean;
  link?(producer: Shader, consumer: Shader, options: object, runner?: PassRunner): boolean;
}

/** The shaders on which a pass has the most to do, and what more it promises. What it requires is in its descriptor. */
const TERMS: Readonly<Record<string, Pick<Property, "kinds" | "requires" | "favours"> & { readonly exact?: boolean }>> =
  {
    // Its form for two stages links them.
    optimize: { requires: ["io-variables"] },
    "optimize-size": { requires: ["io-variables"] },
    "preset-amd": { favours: ["io-variables"] },
    "opt-load-store-vectorize": { kinds: ["compute"], favours: ["inlined", "ssa", "io-lowered"], exact: true },
    "convert-to-lcssa": { favours: ["ssa"], exact: true },
    "convert-from-ssa": { favours: ["ssa"], exact: true },
    ...Object.fromEntries(machinePasses().map(({ name }) => [name, { kinds: ["machine"] }])),
    "lower-io-to-scalar": { kinds: ["machine", "linked", "primitives"], favours: ["io-lowered"], exact: true },
    "lower-robust-access": { kinds: ["machine"] },
    "lower-explicit-io": { kinds: ["machine"], exact: true },
    "opt-phi-to-bool": { exact: true },
    "opt-tex-skip-helpers": { kinds: ["fragment"], exact: true },
    "amd-lower-tex": {
      kinds: ["fragment", "fragment", "fragment", "compute"],
      favours: ["inlined", "ssa", "io-lowered"],
    },
    "lower-io-arrays": { kinds: ["linked", "primitives", "fragment"], favours: ["io-variables"], exact: true },
  };

function anyValue(option: OptionDescriptor, dice: Dice): OptionValue {
  if (option.type === "boolean") return dice.percent(75);
  if (option.type === "choice") return dice.pick(option.values);
  const { min = 0, max = Number.POSITIVE_INFINITY, default: usual = min } = option;
  return Math.min(max, dice.pick([usual, usual, 2 * usual, min + dice.below(8)]));
}

function anyOptions(pass: PassDescriptor, dice: Dice): Options {
  return Object.fromEntries(Object.entries(pass.options).map(([name, option]) => [name, anyValue(option, dice)]));
}

/** Picks options and a form, and gives the function that runs the pass so. */
export function invocation(
  pass: Runnable,
  { shaders, dice }: Case,
): [(targets: Shader[], runner: PassRunner) => boolean, Options] {
  const options = anyOptions(pass, dice);
  const linked = shaders.length === 2 && pass.link !== undefined && (!pass.run || dice.percent(80));
  if (linked && "outputsOnly" in options) options.outputsOnly = false;
  const apply = (targets: Shader[], runner: PassRunner): boolean => {
    const [first, second] = targets;
    if (linked)
      return pass.pipeline ? pass.link!(first, second, options, runner) : runner.link(pass, first, second, options);
    const run = (shader: Shader): boolean =>
      pass.pipeline ? pass.run!(shader, options, runner) : runner.run(pass, shader, options);
    return targets.filter(run).length > 0;
  };
  return [apply, options];
}

/** How to compare the result of a pass with these options. */
function comparison(pass: PassDescriptor, { gfxLevel, lowerArrayLayerRoundEven }: Options): CheckOptions {
  return lowerArrayLayerRoundEven ? { hardware: { gfxLevel: gfxLevel as number } } : { exact: TERMS[pass.name]?.exact };
}

const textOf = (shaders: readonly Shader[]): string => shaders.map((shader) => print(shader)).join("\n");

/** Compares, and on a difference asks the checker which pass made it. */
export function expectSameOrBlame(
  name: string,
  given: Case,
  before: Shader[],
  apply: (targets: Shader[], runner: PassRunner) => unknown,
  options: CheckOptions,
): void {
  const seed = given.dice.below(2 ** 30);
  try {
    expectSame(given, before, given.shaders, { ...options, seed });
  } catch (error) {
    const subject = before.length === 2 ? (before as [Shader, Shader]) : before[0];
    const { difference } = checkPasses(subject, (copy, runner) => apply([copy].flat(), runner), {
      trials: TRIALS,
      coverage: false,
      ...options,
      seed,
    });
    throw new Error(`after ${difference?.pass ?? name}, ${(error as Error).message}`);
  }
}

/**
 * A pass leaves valid IR in the states that it declares, which behaves as before. It says whether it changed
 * anything, and has nothing left to do.
 */
export function passProperty(pass: Runnable): Property {
  return {
    name: pass.name,
    summary: pass.summary,
    requires: pass.requires,
    ...(pass.run ? TERMS[pass.name] : { kinds: ["linked", "primitives"] }),
    holds(given: Case): void {
      const { shaders, tally } = given;
      const [apply, options] = invocation(pass, given);
      const before = shaders.map((shader) => clone(shader));
      const changed = apply(shaders, new PassRunner({ validate: true }));
      const said = `with ${JSON.stringify(options)}`;
      if (!changed && textOf(shaders) !== textOf(before))
        throw new Error(`${said} it changed the shader but returned false`);
      if (!changed) return;
      tally.count("changed");
      for (const rewrite of rewritesFired(pass.name, before, shaders)) tally.count(rewrite);
      expectSameOrBlame(pass.name, given, before, apply, comparison(pass, options));
      // A pipeline stops at a cap, and the preset's last passes must stay last.
      if (pass.pipeline) return;
      if (apply(shaders, new PassRunner())) throw new Error(`${said} a second run found more to do`);
    },
  };
}

const legalStaysAlone: Property = {
  name: "legalize-hlsl",
  summary: "A shader that is already legal is left as it is",
  holds({ shaders, tally }: Case): void {
    const before = textOf(shaders);
    if (shaders.some((shader) => legalizeHlsl(shader)) || textOf(shaders) !== before)
      throw new Error("it changed a legal shader");
    tally.count("conclusive");
  },
};

// `lower-for-target` needs a target, which its own property gives it. The generator makes nothing to legalise.
const general = [...lowerPasses, ...optPasses].filter(
  ({ name }) => name !== "lower-for-target" && name !== "legalize-hlsl",
);

/** Passes also have to be right on what the others leave, in orders that no pipeline uses. */
const anyOrder: Property = {
  name: "any-order",
  summary: "Up to twelve general passes in a random order",
  holds(given: Case): void {
    const { shaders, dice } = given;
    const pool = general.filter((pass) => pass.run);
    const steps = times(dice.between(2, 12), () => invocation(dice.pick(pool), given)[0]);
    const apply = (targets: Shader[], runner: PassRunner): unknown => steps.map((step) => step(targets, runner));
    const before = shaders.map((shader) => clone(shader));
    for (const shader of before) validate(shader);
    apply(shaders, new PassRunner({ validate: true }));
    expectSameOrBlame("the passes", given, before, apply, {});
  },
};

/** A property for each published pass, each pipeline and each pass of `@nir/lower`, `@nir/opt` and `@nir/backend`. */
export const passProperties: readonly Property[] = [
  ...[...Object.keys(REWRITES), "optimize", "optimize-size", "preset-amd"].map((name) => passProperty(findPass(name)!)),
  ...general.map(passProperty),
  // Generated shaders have no registers; the property `back-end` makes some for the pass that removes them.
  ...backendPasses.filter((pass) => pass.name !== "lower-reg-intrinsics-to-ssa").map(passProperty),
  legalStaysAlone,
  anyOrder,
];
