import { expect, test } from "vitest";
import { extremeTexts } from "../src/text/extremes.js";
import { fuzzers, goodTexts, tryText } from "../src/text/index.js";

test("the undamaged texts are valid, and survive -O and the writers", () => {
  expect(goodTexts().filter((text) => !tryText(text))).toEqual([]);
});

test("damaged texts are refused or survive, and many do each", () => {
  const [refused, valid] = fuzzers[0].run({ seed: 1, runs: 800 }).match(/\d+/g).map(Number);
  expect(Math.min(refused, valid)).toBeGreaterThan(80);
});

test.each(Object.entries(extremeTexts()))("%s is valid, and survives or is refused by each later step", (_, text) => {
  expect(tryText(text)).toBe(true);
});
