// What must hold in every bundler.
import { readFileSync, utimesSync } from "node:fs";
import { SourceMap } from "node:module";
import { basename } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BUNDLERS, run } from "./bundlers.js";
import { project } from "./project.js";
import { FRAGMENT, tint, WGSL } from "./shaders.js";

const SPIRV = readFileSync(new URL("../../../examples/histogram.comp.spv", import.meta.url));
const ODD = `\`\${x}\` "'\\ */ </script> <!-- //# sourceMappingURL=x «é» process.env.NODE_ENV import.meta.env.MODE 🙂`;

describe.each(Object.entries(BUNDLERS))("%s", (name, { build }) => {
  test("a production build has minified code, and only the functions that it calls", async () => {
    const folder = project({
      "lit.wgsl": WGSL,
      "fill.frag": FRAGMENT,
      "lib/tint.glsl": tint(0.25),
      "count.spv": SPIRV,
      "main.js": `export { default as code, writeLight, sizeOfLight } from "./lit.wgsl";
        export { default as half } from "./fill.frag?define=ALPHA=0.5";
        export { default as glsl } from "./fill.frag?to=glsl";
        export { default as binary } from "./count.spv?to=spirv";
        export { sizeOfVertex } from "./lit.wgsl?minify=false";`,
    });
    expect(await build(folder, { defines: { ALPHA: 0.75 } }, true)).toEqual({ warnings: [] });
    const { code, half, glsl, binary, writeLight, sizeOfLight } = await run(folder);
    expect(code).toMatch(/^[^\n]*@vertex fn vs\([^\n]*$/);
    expect(code).not.toMatch(/comment|brighten/);
    expect(half).toMatch(/\.25.*\.5/s);
    expect(glsl).toMatch(/^#version 300 es\n.*\.75/s);
    expect(new Uint32Array(binary.buffer)[0]).toBe(0x07230203);
    const floats = new Float32Array(sizeOfLight() / 4);
    writeLight(floats, { direction: [1, 2, 3], power: 4, color: [5, 6, 7] });
    expect([...floats]).toEqual([1, 2, 3, 4, 5, 6, 7, 0]);
    const bundle = folder.read("out/main.mjs");
    expect(bundle).not.toMatch(/A comment|writeVertex|storeVertex|\.weight|bindGroups|NirError/);
    expect(bundle).not.toContain(folder.root);
  });

  test("a development build has the text as it is, with its warnings and a source map", async () => {
    const source = `// ${ODD}\n${WGSL}fn early() {\n  return;\n  let never = 1;\n}\n`;
    const folder = project({ "a b.wgsl": source, "main.js": 'export { default as code } from "./a b.wgsl";' });
    const { error, warnings } = await build(folder, {}, false);
    expect(error).toBeUndefined();
    expect(warnings).toEqual([expect.stringMatching(/a b\.wgsl:20:3: .*(unreachable|reached)/)]);
    expect((await run(folder)).code).toBe(source);

    const map = JSON.parse(folder.read("out/main.mjs.map"));
    const lines = folder.read("out/main.mjs").split("\n");
    const line = lines.findIndex((text) => text.includes("A comment that"));
    const { originalSource } = new SourceMap(map).findEntry(line, lines[line].indexOf("A comment that"));
    expect(decodeURI(originalSource)).toMatch(/a b\.wgsl$/);
    expect(map.sourcesContent).toContain(source);
  });

  test("the source map leads from translated code to the lines of a shader and of its includes", async () => {
    const folder = project({
      "lit.wgsl": WGSL,
      "fill.frag": FRAGMENT,
      "lib/tint.glsl": tint("sinh(gl_FragCoord.x)"),
      "main.js": `export { default as wgsl } from "./fill.frag?define=ALPHA=%21true?0.5:0.75";
        export { default as glsl } from "./lit.wgsl?to=glsl";`,
    });
    expect(await build(folder, {}, false)).toEqual({ warnings: [] });
    const map = new SourceMap(JSON.parse(folder.read("out/main.mjs.map")));
    const lines = folder.read("out/main.mjs").split("\n");
    const places = ["sinh(", "0.75)", "texture("].map((word) => {
      const line = lines.findIndex((text) => text.includes(word));
      const { originalSource, originalLine } = map.findEntry(line, lines[line].indexOf(word));
      return `${basename(originalSource)}:${originalLine + 1}`;
    });
    expect(places).toEqual(["tint.glsl:3", "fill.frag:4", "lit.wgsl:15"]);
  });

  // Vite and webpack cannot build even plain JavaScript below a folder with a question mark.
  const parents = ["a b é 日本 $& 100%", "C#", ...(name === "vite" || name === "webpack" ? [] : ["why?"])];
  test.each(parents)("a project may be in a folder called %s", async (parent) => {
    const files = {
      "é 1/lit.wgsl": WGSL,
      "é 1/fill.frag": FRAGMENT.replace("lib/", "#?/"),
      "é 1/#?/tint.glsl": tint(0.25),
      "main.js": `export { default as code } from "./é 1/lit.wgsl";
        export { default as half } from "./é 1/fill.frag?define=ALPHA=0.5";`,
    };
    const folder = project(files, undefined, parent);
    expect(await build(folder, {}, false)).toEqual({ warnings: [] });
    const bundle = await import(
      /* @vite-ignore */ `data:text/javascript,${encodeURIComponent(folder.read("out/main.mjs"))}`
    );
    expect(bundle).toMatchObject({ code: WGSL, half: expect.stringMatching(/\.25.*\.5/s) });
    expect(folder.read("é 1/lit.wgsl.d.ts")).toContain("writeLight");
  });

  test("a fault in an included file fails the build, at its place", async () => {
    const folder = project({
      "fill.frag": FRAGMENT,
      "lib/tint.glsl": tint("/* é */ missing"),
      "main.js": 'export { default } from "./fill.frag?define=ALPHA";',
    });
    const { error } = await build(folder, {}, true);
    expect(error.message).toContain('lib/tint.glsl:3:23: "missing" is not declared');
    expect(error.message).not.toMatch(/packages\/(compiler|glsl)/);
    if (name === "esbuild")
      expect(error.errors[0].location).toMatchObject({ file: "lib/tint.glsl", line: 3, column: 23 });
    else expect(error.message).toContain("3 |   return vec3(/* é */ missing);");
  });
});

test.each(["vite", "webpack", "rspack"])(
  "%s still gives a file that is no whole shader as text or by URL",
  async (name) => {
    const url =
      name === "vite"
        ? 'export { default as url } from "./part.wgsl?url";'
        : 'export const url = () => new URL("./part.wgsl", import.meta.url);';
    const folder = project({
      "part.wgsl": "return $a;",
      "main.js": `export { default } from "./part.wgsl?raw"; ${url}`,
    });
    expect(await BUNDLERS[name].build(folder, {}, false)).toEqual({ warnings: [] });
    const exported = await run(folder);
    expect(exported.default).toBe("return $a;");
    if (name === "vite") expect(atob(exported.url.split(",")[1])).toBe("return $a;");
    else expect(readFileSync(exported.url(), "utf8")).toBe("return $a;");
  },
);

test.each([
  ["webpack", (directory) => ({ type: "filesystem", cacheDirectory: directory })],
  ["rspack", (directory) => ({ type: "persistent", storage: { type: "filesystem", directory } })],
])("the cache that %s keeps on disk never gives the code of other options or files", async (name, cacheIn) => {
  const main = 'export { default } from "./fill.frag";';
  const folder = project({ "fill.frag": FRAGMENT, "lib/tint.glsl": tint(0.25), "main.js": main });
  // A file that is too new is not trusted by the cache.
  for (const file of ["fill.frag", "lib/tint.glsl", "main.js"]) utimesSync(folder.path(file), 1e9, 1e9);
  const settings = { cache: cacheIn(folder.path("cache")) };
  const code = async () => (await run(folder)).default;
  for (const ALPHA of [0.125, 0.375]) {
    await BUNDLERS[name].build(folder, { perFile: () => ({ defines: { ALPHA } }) }, false, settings);
    expect(await code()).toContain(`${ALPHA}`);
  }

  onTestFinished(await BUNDLERS[name].watch(folder, { defines: { ALPHA: 0.625 } }, () => {}, settings));
  await expect.poll(code, { timeout: 20_000 }).toContain("0.625");
  folder.write("lib/tint.glsl", tint(0.875));
  await expect.poll(code, { timeout: 20_000 }).toContain("0.875");
});

test("Vite compiles the shaders of a worker too", async () => {
  const folder = project({
    "lit.wgsl": WGSL,
    "worker.js": 'import code from "./lit.wgsl"; postMessage(code);',
    "main.js": 'export { default } from "./worker.js?worker&inline";',
  });
  expect(await BUNDLERS.vite.build(folder, {}, true)).toEqual({ warnings: [] });
  expect(folder.read("out/main.mjs")).toContain("@vertex fn vs(");
  expect(folder.read("out/main.mjs")).not.toContain("brighten");
});
