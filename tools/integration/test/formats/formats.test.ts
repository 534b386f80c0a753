// What a release promised to go on reading. A folder of fixtures is never edited: see docs/releasing.md.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse, print } from "@nir/core";
import { describe, expect, test } from "vitest";
import { vocabulary } from "./vocabulary.js";

const NIR = fileURLToPath(new URL("../../../../packages/cli/bin/nir.js", import.meta.url));
const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

describe.each(readdirSync(FIXTURES))("what was stored by %s", (release) => {
  const path = (name) => join(FIXTURES, release, name);
  const read = (name) => readFileSync(path(name), "utf8");
  const names = readdirSync(path("."), { recursive: true }).sort();
  const stems = (ending) => names.filter((name) => name.endsWith(ending)).map((name) => name.slice(0, -ending.length));

  test.each(stems(".nir"))("%s.nir is read as the same shader", (stem) => {
    const warnings = [];
    const shader = parse(read(`${stem}.nir`), { onWarning: (warning) => warnings.push(warning) });
    expect(print(shader)).toBe(read(existsSync(path(`${stem}.printed`)) ? `${stem}.printed` : `${stem}.nir`));
    expect(warnings.filter((warning) => !warning.includes("vendor_thing"))).toEqual([]);
  });

  // A release that adds no operation leaves no list.
  test.each(names.filter((name) => name === "vocabulary.txt"))(
    "every operation keeps its name, its sources and its indices",
    (name) => {
      const current = new Set(vocabulary());
      expect(
        read(name)
          .trimEnd()
          .split("\n")
          .filter((line) => !current.has(line)),
      ).toEqual([]);
    },
  );

  // Seeded data may change between releases, so a stored result must not depend on it.
  test.each(stems(".inputs.json"))("%s.inputs.json gives the same result, whatever the seed", (stem) => {
    for (const seed of [[], ["--seed", "6"]]) {
      const args = [NIR, "run", path(`${stem}.nir`), "--inputs", path(`${stem}.inputs.json`), ...seed];
      const output = execFileSync(process.execPath, args, { encoding: "utf8" });
      expect(JSON.parse(output)).toMatchObject(JSON.parse(read(`${stem}.result.json`)));
    }
  });
});
