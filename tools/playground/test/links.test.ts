// Links that a release made. A folder of fixtures is never edited: see docs/releasing.md.
import { readdirSync, readFileSync } from "node:fs";
import { findPass } from "@nir/compiler";
import { resolveOptions } from "@nir/core";
import { expect, test } from "vitest";
import { decodeLink, encodeLink } from "../src/state/link.js";

const FIXTURES = new URL("fixtures/", import.meta.url);
const read = (name) => readFileSync(new URL(name, FIXTURES), "utf8");
const stems = readdirSync(FIXTURES, { recursive: true }).flatMap((name) => /.*(?=\.link$)/.exec(name) ?? []);

test.each(stems)("%s.link opens as the same document, whose passes and options still exist", async (stem) => {
  const document = await decodeLink(read(`${stem}.link`).trim());
  expect(document).toMatchObject(JSON.parse(read(`${stem}.json`)));
  expect(document.passes.map(({ name }) => name).filter((name) => !findPass(name)?.run)).toEqual([]);
  for (const { name, options } of document.passes)
    expect(resolveOptions(findPass(name), options)).toMatchObject(options);
  expect(await decodeLink(await encodeLink(document))).toEqual(document);
});
