import { readdirSync, readFileSync } from "node:fs";
import { runLinkedPasses, runPasses } from "@nir/compiler";
import { parse } from "@nir/core";
import { check, checkPasses } from "@nir/interp";
import { describe, expect, test } from "vitest";

describe.each([
  ["amd-lower-tex", 1],
  ["lower-io-arrays", 0],
  ["opt-intrinsics", 0],
  ["opt-phi-to-bool", 0],
  ["opt-tex-skip-helpers", 3],
])("the reference cases of %s", (folder, miscompilations) => {
  const fixtures = new URL(`../../${folder}/test/fixtures/`, import.meta.url);
  const text = (file) => readFileSync(new URL(file, fixtures), "utf8");

  test.each(JSON.parse(text("cases.json")))(
    "$name is the same after Mesa's pass and after ours",
    ({ name, pass, pair }) => {
      const load = (when) =>
        pair
          ? ["producer", "consumer"].map((side) => parse(text(`${name}.${side}.${when}.nir`)))
          : parse(text(`${name}.${when}.nir`));
      const ours = (copy, runner) =>
        pair ? runLinkedPasses(...copy, { passes: [pass], runner }) : runPasses(copy, { passes: [pass], runner });
      expect(check(load("before"), load("after")).summary).toMatch(/^same/);
      expect(checkPasses(load("before"), ours).summary).toMatch(/^same/);
    },
  );

  test(`hold ${miscompilations} miscompilations, each found from any seed`, () => {
    const wrong = readdirSync(fixtures).filter((file) => file.endsWith(".wrong.nir"));
    expect(wrong).toHaveLength(miscompilations);
    for (const file of wrong) {
      const [before, after] = [file.replace("wrong", "before"), file].map((name) => parse(text(name)));
      for (let seed = 0; seed < 8; seed++)
        expect(check(before, after, { seed }).verdict, `${file} ${seed}`).toBe("different");
    }
  });
});
