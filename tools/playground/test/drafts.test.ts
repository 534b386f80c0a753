// Drafts that a release stored. A folder of fixtures is never edited: see docs/releasing.md.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeDraft, encodeDraft } from "../src/state/drafts.js";

const read = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

test("a stored draft opens as the same document", () => {
  const draft = decodeDraft("id", read("0.2/wgsl.draft"));
  expect(draft).toEqual({ id: "id", name: "a.wgsl", time: 1e12, document: JSON.parse(read("0.2/wgsl.json")) });
  expect(decodeDraft("id", encodeDraft(draft))).toEqual(draft);
});

test("a draft of a later version is not taken for one of this", () => {
  expect(() => decodeDraft("id", read("0.2/wgsl.draft").replace('"version":1', '"version":2'))).toThrow("version");
});
