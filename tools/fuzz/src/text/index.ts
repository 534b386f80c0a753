import { readdirSync, readFileSync } from "node:fs";
import { writeShaders } from "@nir/compiler";
import { clone, NirError, parseAll, print, type Shader, validate } from "@nir/core";
import { projectShaders } from "@nir/shaders";
import { readSpirv } from "@nir/spirv";
import { damageFuzzer, optimises, unlessRefused } from "../damage.js";
import type { Fuzzer } from "../fuzzer.js";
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

function exercise(shader: Shader): void {
  const text = print(shader);
  if (print(parseAll(text)[0]) !== text) throw new Error("printing and parsing again changes the text");
  const optimised = clone(shader);
  const forms = optimises([optimised]) ? [shader, optimised] : [shader];
  for (const form of forms) {
    validate(form);
    for (const to of ["spirv", "wgsl"] as const) unlessRefused(() => writeShaders(form, { to }));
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

export const fuzzers: Fuzzer[] = [
  damageFuzzer<string>({
    name: "text",
    summary: "Damaged NIR text is refused, or survives -O and the writers",
    prepare() {
      const mutator = new Mutator(goodTexts());
      return (dice) => mutator.mutant(dice);
    },
    survives: tryText,
    show: (text) => text,
  }),
];
