import { readdirSync, readFileSync } from "node:fs";
import { checkWgsl, formatDiagnostics } from "@nir/wgsl-source";
import { damageFuzzer } from "../damage.js";
import type { Fuzzer } from "../fuzzer.js";
import { mutateWgsl, tokenize } from "./mutate.js";

/** The tour of the language, and the WGSL writer's expected outputs. */
export function goodWgsl(): string[] {
  const folder = new URL("../../../../packages/wgsl/test/fixtures/expected/", import.meta.url);
  const written = readdirSync(folder).filter((name) => name.endsWith(".wgsl"));
  const files = [new URL("tour.wgsl", import.meta.url), ...written.sort().map((name) => new URL(name, folder))];
  return files.map((file) => readFileSync(file, "utf8"));
}

/** Says whether the source is valid. Throws if checking does, or if a diagnostic points outside the source. */
export function tryWgsl(source: string): boolean {
  const { module, diagnostics } = checkWgsl(source);
  const ofPipeline = module ? checkWgsl(source, { constants: {} }).diagnostics : [];
  const all = [...diagnostics, ...ofPipeline].flatMap((diagnostic) => [diagnostic, ...diagnostic.notes]);
  const astray = all.find(({ offset, length }) => !(offset >= 0 && length >= 0 && offset + length <= source.length));
  if (astray) throw new Error(`"${astray.message}" points outside the source`);
  if (!module && formatDiagnostics(diagnostics) === "") throw new Error("it is refused without a word");
  return module !== undefined;
}

export const fuzzers: readonly Fuzzer[] = [
  damageFuzzer<string>({
    name: "wgsl-source",
    summary: "damaged WGSL is valid or gets diagnostics",
    prepare() {
      const [tour, ...others] = goodWgsl().map(tokenize);
      return (dice) => {
        const source = mutateWgsl(dice.percent(50) ? tour : dice.pick(others), dice, dice.pick([1, 1, 1, 2, 4, 20]));
        if (dice.percent(90)) return source;
        const cut = dice.below(source.length);
        return (
          source.slice(0, cut) +
          dice.pick(["", "/*", "\ud800", "é", "\u2028", "0x"]) +
          source.slice(cut + dice.below(4000))
        );
      };
    },
    survives: tryWgsl,
    show: (source) => source,
  }),
];
