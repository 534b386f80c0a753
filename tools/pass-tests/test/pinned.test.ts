// The fixtures are the five packages exactly as a release built them. They are never edited or built again.
import { forEachBlock, instrs, nextNode, print } from "@nir/core";
import { describe, expect, test } from "vitest";
import { checkReferenceCase, referenceCases } from "../src/index.js";
import { applyCase, readCase } from "../src/reference.js";

const PASSES = ["amd-lower-tex", "lower-io-arrays", "opt-intrinsics", "opt-phi-to-bool", "opt-tex-skip-helpers"];
const casesOf = (name) => referenceCases(new URL(`../../../packages/${name}/test/fixtures/`, import.meta.url));

/** Gives everything in a shader a line of its own. */
function locate(shader) {
  const located = [...shader.variables, ...shader.functions, ...instrs(shader)];
  forEachBlock(shader, (block) => nextNode(block) && located.push(nextNode(block)));
  for (const [i, subject] of located.entries()) subject.origin = { file: "a.glsl", line: i + 1, column: 0 };
  return shader;
}

test("there are 81 reference cases", () => {
  expect(PASSES.flatMap(casesOf)).toHaveLength(81);
});

describe.each(PASSES)("%s, pinned at 0.1.0, decides on this core as the reference does", async (name) => {
  const { default: pass } = await import(`./fixtures/0.1.0/${name}/index.js`);
  test.each(casesOf(name))("$name", (entry) => checkReferenceCase(pass, entry));

  test("and keeps source locations, which change nothing", () => {
    for (const entry of casesOf(name)) {
      const [plain, located] = [readCase(entry, "before"), readCase(entry, "before").map(locate)];
      applyCase(pass, entry, plain);
      applyCase(pass, entry, located);
      expect(located.map((shader) => print(shader, { stripLocations: true }))).toEqual(
        plain.map((shader) => print(shader)),
      );
      const lost = located.flatMap((shader) => instrs(shader)).filter(({ origin, op }) => !origin && op !== "undef");
      expect(lost.map(({ op }) => `${entry.name}: ${op}`)).toEqual([]);
    }
  });
});
