import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { arrayLayout, generateJavaScript, generateTypeScript, StructTable } from "@nir/source";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";

// biome-ignore lint/suspicious/noTemplateCurlyInString: the placeholder must stay text.
const ODD = 'a"`${b}*/</script>«\u2028\n//# sourceMappingURL=x';

function makeReflection() {
  const table = new StructTable();
  const float = { type: "f32", size: 4 };
  const light = table.add("Light", 32, [
    { name: "color", offset: 0, type: "vec3f", size: 12 },
    { name: "glow", offset: 12, type: "f16", size: 2 },
    { name: ODD, offset: 16, type: "i32", size: 4 },
    { name: "__proto__", offset: 24, type: "u64", size: 8 },
  ]);
  const scene = table.add("DataView", 176, [
    { name: "turn", offset: 0, type: "mat3x3f", size: 48, stride: 16 },
    { name: "rows", offset: 48, type: "mat2x3f", size: 48, stride: 16, rowMajor: true },
    { name: "lights", offset: 96, ...arrayLayout(light, 2, 32) },
    { name: "rest", offset: 160, ...arrayLayout(arrayLayout(float, 2, 8), 0, 16) },
  ]);
  const buffer = (name, binding, layout) => ({
    name,
    originalName: ODD,
    group: 0,
    binding,
    kind: "buffer",
    entryPoints: ["main"],
    layout,
  });
  return {
    features: [],
    entryPoints: [
      { name: "main", originalName: ODD, stage: "compute", workgroupSize: [8, 1, 1], inputs: [], outputs: [] },
    ],
    bindGroups: [[{ binding: 0, visibility: 4, buffer: { type: "storage", minBindingSize: 176 } }]],
    bindings: [buffer("scene", 0, scene), buffer("halves", 1, arrayLayout({ type: "f16", size: 2 }, 0, 2))],
    overrides: [
      { id: 4, name: "shadows", originalName: "", type: "bool", default: false },
      { name: "gain", originalName: "gain", type: "f32", default: -1 },
    ],
    structs: table.structs,
  };
}

const reflection = makeReflection();
const javaScript = generateJavaScript(reflection, { code: ODD });
const shader = await import(`data:text/javascript,${encodeURIComponent(javaScript.code)}`);
const light = (n) => ({ color: [n, n + 1, n + 2], glow: 1, [ODD]: -n, ["__proto__"]: 5n });
const scene = {
  turn: [1, 2, 3, 4, 5, 6, 7, 8, 9],
  rows: [1, 2, 3, 4, 5, 6],
  lights: [light(10), light(20)],
  rest: [
    [1, 2],
    [3, 4],
  ],
};

test("values land at their offsets", () => {
  const floats = new Float32Array(1 + shader.sizeOfDataView_1(2) / 4);
  shader.writeDataView_1(floats.subarray(1), scene);
  expect([...floats.subarray(1, 25)]).toEqual([1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 1, 4, 0, 0, 2, 5, 0, 0, 3, 6, 0, 0]);
  const second = new DataView(floats.buffer, 4 + 128);
  expect([
    second.getFloat32(8, true),
    second.getUint16(12, true),
    second.getInt32(16, true),
    second.getBigUint64(24, true),
  ]).toEqual([22, 0x3c00, -20, 5n]);
  expect([...floats.subarray(41)]).toEqual([1, 0, 2, 0, 3, 0, 4, 0]);

  const padded = new Float32Array(floats.length);
  shader.writeDataView_1(padded.buffer, { ...scene, turn: [1, 2, 3, -1, 4, 5, 6, -1, 7, 8, 9, -1] }, 4);
  expect(padded).toEqual(floats);
});

test("a value of the wrong length is an error", () => {
  const write = (change) => () => shader.writeDataView_1(new ArrayBuffer(192), { ...scene, ...change });
  expect(write({ turn: [1, 2] })).toThrow("expected 9 components, got 2");
  expect(write({ lights: [1, 2, 3].map(light) })).toThrow("expected at most 2 elements, got 3");
  expect(write({ lights: [{ ...light(1), color: [1, 2, 3, 4] }] })).toThrow("expected 3 components, got 4");
  expect(write({ rest: [[1], [2], [3]] })).toThrow(RangeError);
});

test("what would be written as NaN or 0, or in the wrong place, is an error", () => {
  const write = (change, offset) => () => shader.writeLight(new ArrayBuffer(64), { ...light(1), ...change }, offset);
  expect(write({ glow: undefined })).toThrow("the member Light.glow is missing");
  expect(write({ color: null })).toThrow("the member Light.color is missing");
  expect(write({ [ODD]: undefined })).toThrow(`the member Light.${ODD} is missing`);
  expect(write({ [ODD]: [1, 2] })).toThrow("expected a number for byte 16, got object");
  expect(write({ color: new Array(3) })).toThrow("expected a number for byte 0, got undefined");
  for (const offset of [NaN, 0.5, "4"]) expect(write({}, offset)).toThrow("expected a whole offset");
  for (const length of [undefined, -1, 1.5]) expect(() => shader.sizeOfHalves(length)).toThrow(RangeError);
  expect(() => shader.constants({ gian: 2 })).toThrow("the shader has no override gian");
  expect(write({ glow: 0, [ODD]: false })).not.toThrow();
});

test("a struct keeps its own name, whichever comes first", async () => {
  const table = new StructTable();
  table.add("light", 4, [{ name: "a", offset: 0, type: "f32", size: 4 }]);
  table.add("Light", 16, [{ name: "a", offset: 0, type: "vec4f", size: 16 }]);
  const { code } = generateJavaScript({ ...reflection, bindings: [], structs: table.structs });
  const { sizeOfLight, sizeOfLight_1 } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  expect([sizeOfLight(), sizeOfLight_1()]).toEqual([16, 4]);
});

test("every half is written exactly, and a tie goes to the even one", () => {
  const valueOfHalf = (bits) => (bits < 1024 ? bits : 1024 + (bits & 1023)) * 2 ** (Math.max(bits >> 10, 1) - 25);
  const values = [-0, -2, Infinity, NaN];
  const expected = [0x8000, 0xc000, 0x7c00, 0x7e00];
  for (let bits = 0; bits < 0x7c00; bits++) {
    const tie = (valueOfHalf(bits) + valueOfHalf(bits + 1)) / 2;
    values.push(valueOfHalf(bits), tie * (1 - 2 ** -50), tie, tie * (1 + 2 ** -50));
    expected.push(bits, bits, bits + (bits & 1), bits + 1);
  }
  const halves = new Uint16Array(values.length);
  shader.writeHalves(halves, values);
  expect(expected.findIndex((bits, i) => halves[i] !== bits)).toBe(-1);
  expect(shader.sizeOfHalves(3)).toBe(8);
});

test("text stays text, and overrides get their keys", () => {
  expect(shader.default).toBe(ODD);
  expect(shader.reflection).toEqual(reflection);
  expect(javaScript.code).not.toMatch(/<\/script|\/\/#/);
  expect(shader.constants({ shadows: true, gain: 0 })).toEqual({ 4: 1, gain: 0 });
  expect(shader.constants()).toEqual({});
});

test("a bundle holds only what is called", async () => {
  const contents = `${javaScript.code.replace(/^export (default code;)?/gm, "")} export { writeLight };`;
  const { outputFiles } = await build({ stdin: { contents }, bundle: true, write: false, format: "esm" });
  expect(outputFiles[0].text).toContain("function setVector");
  expect(outputFiles[0].text).not.toMatch(/setMatrix|setArray|minBindingSize/);
});

test("TypeScript accepts both forms, and refuses a misspelt name", () => {
  const folder = mkdtempSync(join(tmpdir(), "nir-generate-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const user = (name) => `import code, { bindings, constants, entryPoints, reflection, writeLight } from "./${name}.js";
    const light = { color: new Float32Array(3), glow: 1, ${JSON.stringify(ODD)}: 1, ["__proto__"]: 1n };
    writeLight(new ArrayBuffer(32), light);
    export const known: [string, 1, 8, "storage"] = [code, bindings.halves.binding, entryPoints.main.workgroupSize[0], reflection.bindGroups[0][0].buffer.type];
    // @ts-expect-error
    writeLight(new ArrayBuffer(32), { ...light, colour: [1, 2, 3] });
    // @ts-expect-error
    constants({ shadow: true });
    // @ts-expect-error
    bindings.scenes;`;
  const compilerOptions = {
    strict: true,
    noEmit: true,
    noUncheckedIndexedAccess: true,
    noUnusedLocals: true,
    target: "es2022",
    module: "preserve",
    lib: ["es2022"],
    types: [],
  };
  const files = {
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    "whole.ts": generateTypeScript(reflection, { code: ODD }),
    "declared.d.ts": javaScript.declarations,
    "use-whole.ts": user("whole"),
    "use-declared.ts": user("declared"),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const tsc = fileURLToPath(new URL("../../../node_modules/typescript/bin/tsc", import.meta.url));
  const { stdout, status } = spawnSync(process.execPath, [tsc, "-p", folder], { encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
});
