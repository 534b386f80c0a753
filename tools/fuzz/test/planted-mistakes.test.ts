// Puts one plausible mistake at a time into the source of a pass, and expects the generator and the checker to find it.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import * as core from "@nir/core";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { passProperty } from "../src/properties/passes.js";
import { testProperty } from "../src/properties/property.js";

const MISTAKES = {
  "opt-phi-to-bool": [
    ["inot keeps every form", "forms.ts", "formsOf(srcs[0].def) & MASK;", "formsOf(srcs[0].def);"],
    ["narrowing does not spread", "forms.ts", "work.push(user);", ""],
    ["a mask is rebuilt as 0 or 1", "index.ts", "b.int(-1, bitSize)", "b.int(1, bitSize)"],
  ],
  "opt-tex-skip-helpers": [
    ["conditions are not needed", "needs.ts", "need(next.condition)", "{}"],
    ["terminate is taken for demote", "needs.ts", 'info.discard !== "demote"', "false"],
    ["stores to variables are not needed", "needs.ts", "!SHARED_MEMORY.includes(memory)", "false"],
    ["outputs are never read again", "needs.ts", "outputReads.sees(store)", "false"],
  ],
  "opt-intrinsics": [
    ["the shuffles may read two values", "select-of-shuffles.ts", "x.def !== y.def ||", ""],
    ["the scan's operation is not compared", "inclusive-scan.ts", "user.op !== scan.indices.reductionOp ||", ""],
    ["a vote need not read every lane", "quad-vote.ts", "seen !== 0b1111", "!seen"],
    ["the third source is multiplied", "front-face.ts", "Fsign(), select.srcs[1]", "Fsign(), select.srcs[2]"],
    ["the helper flag is inverted", "sample-mask.ts", 'compare.op === "ieq"', 'compare.op === "ine"'],
  ],
  "amd-lower-tex": [
    [
      "the major gradient loses its sign",
      "cube.ts",
      "b.fmul(b.fmul(dma, k), st)",
      "b.fmul(b.fmul(b.fabs(dma), k), st)",
    ],
    ["GFX8 does not clamp the layer", "coordinates.ts", "options.gfxLevel <= 8", "false"],
    ["the layer is floored", "coordinates.ts", "b.froundEven(", "b.ffloor("],
    ["a hoisted load forgets its component", "movable.ts", "(indices.component ?? 0) + component", "indices.component"],
    ["a hoisted sample loses its offset", "hoist.ts", 'texSrc(tex, "offset")?.def', "undefined"],
  ],
  "lower-io-arrays": [
    ["every element takes one location", "split.ts", "element * locations", "element"],
    ["nested indices are added", "survey.ts", "element * lengths[level] + index", "element + index"],
    [
      "an indirect index counts as zero",
      "survey.ts",
      "constIndex(steps[first + level].srcs[1].def)",
      "constIndex(steps[first + level].srcs[1].def) ?? 0",
    ],
  ],
};

async function withMistake(pass, file, right, wrong) {
  const source = fileURLToPath(new URL(`../../../packages/${pass}/src/`, import.meta.url));
  const text = readFileSync(source + file, "utf8");
  expect(text).toContain(right);
  const load = ({ path }) =>
    basename(path) === file ? { contents: text.replace(right, wrong), loader: "ts" } : undefined;
  const { outputFiles } = await build({
    entryPoints: [`${source}index.ts`],
    bundle: true,
    write: false,
    format: "cjs",
    external: ["@nir/core"],
    plugins: [{ name: "mistake", setup: (bundler) => bundler.onLoad({ filter: /\.ts$/ }, load) }],
  });
  const module = { exports: {} };
  new Function("require", "module", outputFiles[0].text)(() => core, module);
  return module.exports.default;
}

describe.each(Object.entries(MISTAKES))("%s", (pass, mistakes) => {
  test.each(mistakes)("%s", async (_, ...edit) => {
    const { holds, ...terms } = passProperty(await withMistake(pass, ...edit));
    const property = {
      ...terms,
      holds(given) {
        try {
          holds(given);
        } catch (error) {
          // A mistake may also leave work for a second run, which is not how it has to be found.
          if (!error.message.includes("a second run")) throw error;
        }
      },
    };
    // Only a difference in behaviour is blamed on a pass in these words.
    expect(() => testProperty(property, { seed: 1, runs: 2000 }, false)).toThrow(`fails: after ${pass}, `);
  });
});
