import { runPasses } from "@nir/compiler";
import { clone, NirError, parse, print, type Shader, validate } from "@nir/core";
import { readSpirv, writeSpirv } from "@nir/spirv";
import { type Case, expectSame, type Property } from "./property.js";

export const textRoundTrip: Property = {
  name: "text-round-trip",
  summary: "Printing and parsing gives the same text and the same behaviour",
  holds(given: Case): void {
    const { shaders, dice } = given;
    if (dice.percent(30)) for (const shader of shaders) runPasses([shader], { preset: "amd" });
    const parsed = shaders.map((shader) => {
      const text = print(shader);
      const copy = parse(text);
      validate(copy);
      if (print(copy) !== text) throw new Error(`the text changed to:\n${print(copy)}`);
      return copy;
    });
    expectSame(given, shaders, parsed, { exact: true, trials: 1 });
  },
};

function throughSpirv(shader: Shader, simplify: boolean): Shader | undefined {
  let bytes: Uint8Array;
  try {
    bytes = writeSpirv([clone(shader)]);
  } catch (error) {
    // The generator also uses opcodes that only a driver has.
    if (error instanceof NirError && error.kind === "unsupported") return undefined;
    throw error;
  }
  const [copy] = readSpirv(bytes, { simplify }).shaders;
  validate(copy);
  return copy;
}

export const spirvRoundTrip: Property = {
  name: "spirv-round-trip",
  summary: "Writing SPIR-V, with or without -O, and reading it, simplified or not, gives the same behaviour",
  requires: ["io-variables"],
  holds(given: Case): void {
    const { shaders, dice, tally } = given;
    if (dice.percent(50)) for (const shader of shaders) runPasses([shader], { optimize: true });
    const simplify = dice.percent(50);
    const copies = shaders.flatMap((shader) => throughSpirv(shader, simplify) ?? []);
    if (copies.length < shaders.length) tally.count("unsupported");
    else expectSame(given, shaders, copies);
  },
};
