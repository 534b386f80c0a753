import { readdirSync, readFileSync } from "node:fs";
import { runPasses, writeShaders } from "@nir/compiler";
import { clone, NirError, parseAll, print, type Shader, validate } from "@nir/core";
import { projectShaders } from "@nir/shaders";
import { readSpirv } from "@nir/spirv";
import type { Fuzzer, FuzzSettings } from "../fuzzer.js";
import { Dice } from "../generate/dice.js";
import { Mutator } from "./mutate.js";

const PACKAGES = new URL("../../../../packages/", import.meta.url);
const FIXTURES = ["core", "amd-lower-tex", "lower-io-arrays", "opt-intrinsics", "opt-phi-to-bool"];

/** Mesa's dumps, and what our printer makes of the project's shaders. */
export function goodTexts(): string[] {
  const dumps = FIXTURES.flatMap((name) => {
    const folder = new URL(`${name}/test/fixtures/`, PACKAGES);
    const files = readdirSync(folder).filter((file) => /\.(nir|log)$/.test(file) && !/\.(after|wrong)\./.test(file));
    return files.sort().map((file) => readFileSync(new URL(file, folder), "utf8"));
  });
  return dumps.concat(
    projectShaders().flatMap((source) => readSpirv(source.spirv()).shaders.map((shader) => print(shader))),
  );
}

/** Runs a step that may refuse its input, and says whether it went through. Anything but a refusal is thrown on. */
function accepts(step: () => unknown): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if (error instanceof NirError && (error.kind === "input" || error.kind === "unsupported")) return false;
    throw error;
  }
}

function exercise(shader: Shader): void {
  const text = print(shader);
  if (print(parseAll(text)[0]) !== text) throw new Error("printing and parsing again changes the text");
  const optimised = clone(shader);
  const forms = accepts(() => runPasses(optimised, { optimize: true })) ? [shader, optimised] : [shader];
  for (const form of forms) {
    validate(form);
    for (const to of ["spirv", "wgsl"] as const) accepts(() => writeShaders(form, { to }));
  }
}

/** Says whether a text is valid, and throws unless it is either refused with a place or survives all that follows. */
export function tryText(text: string): boolean {
  let shaders: Shader[];
  try {
    shaders = parseAll(text);
  } catch (error) {
    const { location, reason } = error as NirError;
    const isClear =
      error instanceof NirError && location.line && location.column && !/\p{C}|too malformed/u.test(reason);
    if (isClear && (error.kind === "input" || error.kind === "unsupported")) return false;
    throw error;
  }
  shaders.forEach(exercise);
  return true;
}

function run({ seed, runs }: FuzzSettings): string {
  const mutator = new Mutator(goodTexts());
  const dice = new Dice(seed);
  let valid = 0;
  let slowest = 0;
  for (let index = 0; index < runs; index++) {
    const text = mutator.mutant(dice);
    const start = performance.now();
    try {
      valid += Number(tryText(text));
    } catch (error) {
      throw new Error(`text, case ${index}: ${(error as Error).stack}\n${text}`, { cause: error });
    }
    slowest = Math.max(slowest, performance.now() - start);
  }
  return `${runs - valid} texts refused, ${valid} valid; the slowest took ${Math.ceil(slowest)} ms`;
}

export const fuzzers: Fuzzer[] = [
  { name: "text", summary: "Damaged NIR text is refused, or survives -O and the writers", run },
];
