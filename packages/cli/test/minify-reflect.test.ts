import { expect, test } from "vitest";
import { sandbox, VERT } from "./sandbox.js";

const WGSL = `struct Params { tint: vec4<f32> }
@group(0) @binding(0) var<uniform> params: Params;
@fragment fn main() -> @location(0) vec4<f32> { return params.tint; }\n`;
const SHORT =
  "struct A{a:vec4f}@group(0)@binding(0)var<uniform>B:A;@fragment fn main()->@location(0)vec4f{return B.a;}";

test("minify writes a folder of WGSL with maps, and goes on after a bad file", () => {
  const box = sandbox({ "in/a.wgsl": `\ufeff${WGSL}`, "in/a.spv": VERT, "in/deep/bad.wgsl": "fn f() {\n  g();\n}" });
  const { status, err } = box.nir("minify in -o out --source-map --reflect out");
  expect([status, box.list("out")]).toEqual([1, ["a.wgsl", "a.wgsl.json", "a.wgsl.map"]]);
  expect(err).toMatch(/bad\.wgsl:2:3: /);
  expect(box.text("out/a.wgsl")).toBe(SHORT);
  expect(JSON.parse(box.text("out/a.wgsl.map")).sources).toEqual(["../in/a.wgsl"]);
  expect(JSON.parse(box.text("out/a.wgsl.json")).bindings[0].name).toBe("params");
});

test("minify replaces no source, and takes only WGSL", () => {
  const box = sandbox({ "a.wgsl": WGSL, "b.spv": VERT, "empty.wgsl": "" });
  expect(box.nir("minify a.wgsl -o ./a.wgsl")).toMatchObject({
    status: 2,
    err: expect.stringMatching(/would replace the source/),
  });
  expect(box.nir("minify b.spv")).toMatchObject({
    status: 1,
    err: expect.stringMatching(/nir opt --to wgsl --minify/),
  });
  expect(box.nir("minify empty.wgsl")).toMatchObject({ status: 1, err: expect.stringMatching(/is empty/) });
  expect(box.nir("minify - --keep params", { input: WGSL }).out).toContain("return params.tint;");
});

test("reflect gives one shape for WGSL and SPIR-V, and TypeScript by the output's name", () => {
  const box = sandbox({ "a.wgsl": WGSL, "b.spv": VERT });
  const [wgsl, spirv] = ["a.wgsl", "b.spv"].map((name) => JSON.parse(box.nir(["reflect", name]).out));
  expect(Object.keys(wgsl).sort()).toEqual(Object.keys(spirv).sort());
  expect(wgsl.structs[0].members).toEqual([{ name: "tint", offset: 0, type: "vec4f", size: 16 }]);
  expect(box.nir("reflect a.wgsl -o a.ts").status).toBe(0);
  expect(box.text("a.ts")).toContain("export function writeParams(");
  expect(box.nir("reflect b.spv -o a.wgsl").status).toBe(2);
  expect(box.text("a.wgsl")).toBe(WGSL);
});
