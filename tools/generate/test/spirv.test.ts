import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GRAMMAR_FOLDER, spirvTables } from "../src/spirv/tables.js";

test.each([...spirvTables()])("%s is what `npm run generate:spirv` writes", (name, text) => {
  expect(readFileSync(new URL(name, GRAMMAR_FOLDER), "utf8")).toBe(text);
});
