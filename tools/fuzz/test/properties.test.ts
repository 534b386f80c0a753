import { expect, test } from "vitest";
import { properties } from "../src/properties/index.js";
import { testProperty } from "../src/properties/property.js";
import { REWRITES } from "../src/properties/rewrites.js";

const MAX_ROUNDS = 20;

for (const property of properties) {
  const rewrites = Object.keys(REWRITES[property.name] ?? {});
  const runs = rewrites.length || property.name === "optimize" ? 40 : 10;

  test(`${property.name} on generated shaders`, () => {
    // A pass must have changed a shader that could be compared, and each of its listed rewrites must have fired.
    let unseen = ["conclusive", ...rewrites];
    for (let seed = 1; seed <= MAX_ROUNDS && unseen.length; seed++) {
      const tally = testProperty(property, { seed, runs });
      unseen = unseen.filter((event) => !tally.of(event));
    }
    expect(unseen).toEqual([]);
  });
}
