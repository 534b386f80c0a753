// Each shader in fixtures/expected stands beside its WGSL, so that a review shows what a change does to the output.
// `npm run update:wgsl` rewrites them, and Dawn compiles them in the conformance run.
import { readdirSync, readFileSync } from "node:fs";
import { compile } from "@nir/compiler";
import { compileGlsl } from "@nir/shaders";
import { expect, test } from "vitest";

const folder = new URL("fixtures/expected/", import.meta.url);
const files = readdirSync(folder);
const inputs = files.filter((name) => !name.endsWith(".wgsl"));
const OPTIMIZE = { none: false, "-O": true, "-Os": "size" };

test.each(inputs)("%s", async (name) => {
  const source = readFileSync(new URL(name, folder), "utf8");
  const optimize = OPTIMIZE[/^\/\/ Options: (none|-Os?)$/m.exec(source)[1]];
  const { output } = compile(compileGlsl(source, name.slice(-4)), { optimize, to: "wgsl" });
  await expect(output).toMatchFileSnapshot(`fixtures/expected/${name}.wgsl`);
});

test("every output has an input", () => {
  expect(files.filter((name) => name.endsWith(".wgsl") && !inputs.includes(name.slice(0, -5)))).toEqual([]);
});
