import { expect, test } from "vitest";
import { properties } from "../src/properties/index.js";
import { testProperty } from "../src/properties/property.js";
import { REWRITES } from "../src/properties/rewrites.js";

for (const property of properties) {
  const rewrites = Object.keys(REWRITES[property.name] ?? {});
  test(`${property.name} on generated shaders`, () => {
    const tally = testProperty(property, { seed: 1, runs: rewrites.length ? 100 : 30 });
    expect(tally.of("conclusive")).toBeGreaterThan(0);
    expect(rewrites.filter((rewrite) => !tally.of(rewrite))).toEqual([]);
  });
}
