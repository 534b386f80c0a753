import { readFileSync } from "node:fs";
import { aluOps, intrinsicOps, texOps, texSrcKinds } from "@nir/core";
import { expect, test } from "vitest";
import { opcodePage, PAGE } from "../src/opcodes/page.js";

test("docs/opcodes.md is what `npm run generate:opcodes` writes", () => {
  expect(readFileSync(PAGE, "utf8")).toBe(opcodePage());
});

test("it names every operation", () => {
  const named = new Set(opcodePage().match(/(?<=`)\w+(?=`)/g));
  expect([...aluOps(), ...intrinsicOps(), ...texOps(), ...texSrcKinds()].filter((op) => !named.has(op))).toEqual([]);
});
