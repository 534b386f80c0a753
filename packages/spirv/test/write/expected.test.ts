// Each NAME.spvasm of fixtures/expected is what the writer makes of the other files of that NAME, written together.
// An input's line `// options: JSON` gives `passes` to run first, and the writer's options.
// `npm run update:spirv` rewrites the outputs, and spirv-val judges them in the conformance run.
import { readdirSync, readFileSync } from "node:fs";
import { readShaders, runPasses } from "@nir/compiler";
import { compileGlsl, type Stage } from "@nir/shaders";
import { disassemble } from "@nir/shaders/disassemble";
import { expect, test } from "vitest";
import { written } from "./inspect.js";
import { nameIds } from "./name-ids.js";

const folder = new URL("../fixtures/expected/", import.meta.url);
const files = readdirSync(folder).sort();
const stemOf = (file: string): string => file.split(".")[0];

test.each([...new Set(files.map(stemOf))])("%s", async (name) => {
  const inputs = files
    .filter((file) => stemOf(file) === name && !file.endsWith(".spvasm"))
    .map((file) => ({ kind: file.split(".").at(-1), text: readFileSync(new URL(file, folder), "utf8") }));
  const { passes, ...options } = JSON.parse(/^\/\/ options: (.*)/m.exec(inputs[0].text)?.[1] ?? "{}");
  const read = () =>
    inputs.flatMap(({ kind, text }) => readShaders(kind === "nir" ? text : compileGlsl(text, kind as Stage)));
  const shaders = read();
  runPasses(shaders, { passes });
  const { bytes } = written(shaders, options, read());
  await expect(`${nameIds(disassemble(bytes))}\n`).toMatchFileSnapshot(`../fixtures/expected/${name}.spvasm`);
});
