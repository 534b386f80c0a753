import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, renameSync, statSync, utimesSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ShaderError, writeDeclarations } from "@nir/unplugin";
import { expect, test } from "vitest";
import { BUNDLERS } from "./bundlers.js";
import { project } from "./project.js";
import { FRAGMENT, tint, WGSL } from "./shaders.js";

const TSC = fileURLToPath(new URL("../../../node_modules/typescript/bin/tsc", import.meta.url));
const { build } = BUNDLERS.esbuild;

/** What TypeScript has against a project. */
function complaints({ root, write }, options = {}) {
  const strict = {
    strict: true,
    noEmit: true,
    types: [],
    lib: ["ES2022"],
    module: "ESNext",
    moduleResolution: "bundler",
  };
  write("tsconfig.json", JSON.stringify({ compilerOptions: { ...strict, ...options }, include: ["src"] }));
  const { stdout, stderr, status } = spawnSync(process.execPath, [TSC], { cwd: root, encoding: "utf8" });
  return status === 0 ? "" : `failed: ${stdout}${stderr}`;
}

const USER = `import code, { bindings, constants, type Light, writeLight } from "./lit.wgsl";
import glsl, { reflection } from "./lit.wgsl?to=glsl";
import binary from "./lit.wgsl?to=spirv&entry=fs";
// import gone from "./lit.wgsl?nonsense";
const light: Light = { direction: [0, 0, 1], power: 1, color: [1, 1, 1] };
writeLight(new ArrayBuffer(32), light);
export const all: [string, string, Uint8Array, 1, string] = [code, glsl.fs, binary, bindings.light.binding, reflection.fs.blocks[0].name];
export const later = async (): Promise<string> => (await import("./fill.frag?define=ALPHA=1%2A2")).default;
// @ts-expect-error
writeLight(new ArrayBuffer(32), { ...light, colour: [1, 1, 1] });
// @ts-expect-error
constants({ gian: 1 });
// @ts-expect-error
glsl.main;
`;

const FILES = { "src/lit.wgsl": WGSL, "src/fill.frag": FRAGMENT, "src/lib/tint.glsl": tint(1), "src/main.ts": USER };

test("imports are typed before any build, with or without a query or an alias", () => {
  const folder = project({
    ...FILES,
    "src/deep/other.wgsl": WGSL,
    "src/types.ts": 'import type {\n  Vertex,\n} from "@/deep/other.wgsl";\nexport type Weight = Vertex["weight"];',
  });
  expect(writeDeclarations({ root: folder.root })).toEqual([]);
  expect(complaints(folder, { paths: { "@/*": ["./src/*"] } })).toBe("");
});

test("they can be named for Node's module resolution", () => {
  const folder = project({ ...FILES, "package.json": '{ "type": "module" }' });
  writeDeclarations({ root: folder.root, declarations: "nodenext" });
  expect(complaints(folder, { module: "NodeNext", moduleResolution: "NodeNext", allowArbitraryExtensions: true })).toBe(
    "",
  );
});

test("a build writes the same files, and leaves them alone when they are right", async () => {
  const [built, scanned] = [0, 1].map(() => project({ ...FILES, "main.js": 'export * from "./src/main.ts";' }));
  const names = ["src/lit.wgsl.d.ts", "src/lit.wgsl.variants.d.ts", "src/fill.frag.variants.d.ts"];
  await build(built, {}, true);
  writeDeclarations({ root: scanned.root });
  expect(names.map(built.read)).toEqual(names.map(scanned.read));

  for (const name of names) {
    built.write(name, built.read(name).replaceAll("\n", "\r\n"));
    utimesSync(built.path(name), 1000, 1000);
  }
  // This build comes to only one of the variants.
  built.write("main.js", 'export * from "./src/lit.wgsl"; export { default } from "./src/lit.wgsl?to=glsl";');
  expect(await build(built, {}, false)).toEqual({ warnings: [] });
  expect(names.map((name) => statSync(built.path(name)).mtimeMs)).toEqual([1e6, 1e6, 1e6]);

  built.write("src/main.ts", "");
  writeDeclarations({ root: built.root });
  expect(built.read(names[1]).match(/declare module .*/g)).toEqual(['declare module "*/lit.wgsl?to=glsl" {']);
});

test("shaders with one name never get each other's types", () => {
  const folder = project({
    "src/sea/shader.wgsl": WGSL,
    "src/sky/shader.wgsl": WGSL.replaceAll("Light", "Sun"),
    "src/sea/index.ts":
      'export { writeLight } from "../sea/shader.wgsl?to=glsl";\n// @ts-expect-error\nexport * from "./shader.wgsl?to=glsl";',
    "src/sky/index.ts":
      'export { writeSun } from "../sky/shader.wgsl?to=glsl";\nexport { sizeOfSun } from "./shader.wgsl";',
  });
  expect(writeDeclarations({ root: folder.root }).join()).toContain('write "../sky/shader.wgsl?to=glsl"');
  expect(writeDeclarations({ root: folder.root })).toEqual([]);
  expect(complaints(folder)).toBe("");
});

test("nothing is written over the user's own file, into node_modules, or when it is turned off", async () => {
  const own = "export default '';";
  const folder = project({
    "mine.wgsl": WGSL,
    "mine.wgsl.d.ts": own,
    "lit.wgsl": WGSL,
    "node_modules/kit/lit.wgsl": WGSL,
    "main.js": 'import "./mine.wgsl"; import "./lit.wgsl"; import "kit/lit.wgsl";',
  });
  expect(await build(folder, { declarations: false })).toEqual({ warnings: [] });
  expect(existsSync(folder.path("lit.wgsl.d.ts"))).toBe(false);
  expect(await build(folder, {})).toEqual({ warnings: [expect.stringContaining("mine.wgsl.d.ts was not generated")] });
  expect(folder.read("mine.wgsl.d.ts")).toBe(own);
  expect(existsSync(folder.path("node_modules/kit/lit.wgsl.d.ts"))).toBe(false);
});

test("a faulty shader is reported, and the others are still declared", () => {
  const folder = project({ ...FILES, "src/lib/tint.glsl": tint("oops") });
  expect(() => writeDeclarations({ root: folder.root })).toThrow(ShaderError);
  expect(() => writeDeclarations({ root: folder.root })).toThrow(/^src\/lib\/tint\.glsl:3:15: /);
  expect(folder.read("src/lit.wgsl.d.ts")).toContain("writeLight");
});

test("generated files go with their shader or its last variant, and the user's own stay", () => {
  const folder = project({ ...FILES, "src/own.wgsl.d.ts": "", "src/own.variants.d.ts": "" });
  const declared = () => readdirSync(folder.path("src")).filter((name) => name.endsWith(".d.ts"));
  writeDeclarations({ root: folder.root });
  renameSync(folder.path("src/lit.wgsl"), folder.path("src/new.wgsl"));
  folder.write("src/main.ts", '/*\nimport "./fill.frag?define=ALPHA";\n*/ import "./new.wgsl";');
  writeDeclarations({ root: folder.root });
  expect(declared().sort()).toEqual(["new.wgsl.d.ts", "own.variants.d.ts", "own.wgsl.d.ts"]);
});
