// Each shader in fixtures/expected stands beside its GLSL ES, so that a review shows what a change does to the output.
// `npm run update:glsl` rewrites them, and the conformance run draws them with WebGL2.
import { readdirSync, readFileSync } from "node:fs";
import { compile, readShaders, wgslToGlsl } from "@nir/compiler";
import { expect, test } from "vitest";

const folder = new URL("fixtures/expected/", import.meta.url);
const files = readdirSync(folder);
const inputs = files.filter((name) => !name.endsWith(".glsl"));

test.each(inputs)("%s", async (fileName) => {
  const source = readFileSync(new URL(fileName, folder), "utf8");
  for (const { stage, entryPoint } of readShaders(source, { fileName })) {
    const entry = entryPoint.name;
    const { output } = compile(source, { fileName, entry, to: "glsl" });
    await expect(output).toMatchFileSnapshot(`fixtures/expected/${fileName}.${stage.slice(0, 4)}.glsl`);
    if (fileName.endsWith(".wgsl")) expect(wgslToGlsl(source, { entry }).output).toBe(output);
  }
});

test("every output has an input", () => {
  expect(files.filter((name) => !inputs.includes(name.replace(/\.(vert|frag)\.glsl$/, "")))).toEqual([]);
});
