// What the page makes of a shader: its outputs, its errors, and the way from a line to its code.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { compile, readShaders } from "@nir/compiler";
import { minifyWgsl } from "@nir/wgsl-source";
import { expect, test } from "vitest";
import { fragment, GRADIENT, inRepository, linkTo, open } from "./page.js";

const read = (path) => readFileSync(inRepository(path), "utf8");
const PLANET = read("tools/playground/src/examples/planet.wgsl");

const WGSL = `@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let a = sin(uv.x);
  let b = exp2(uv.y);
  return vec4f(a, a, b, b);
}`;
const GLSL = fragment("float a = sin(uv.x);\nfloat b = exp2(uv.y);\ncolor = vec4(a, a, b, b);");
const NIR = compile(GLSL, { stage: "fragment", optimize: true, stripLocations: true }).output;

test("the page as it starts, and GLSL, are saved in each format as the compiler writes them", async () => {
  const ui = await open();
  for (const source of [PLANET, read("examples/lit.frag")]) {
    if (source !== PLANET) await ui.type(source);
    const written = (to) => compile(source, { to, stage: "fragment", optimize: true, stripLocations: true });
    const expected = {
      wgsl: ["shader.wgsl", written("wgsl").output, /struct|@group/],
      minified: ["shader.min.wgsl", minifyWgsl(written("wgsl").output).code, /@fragment fn/],
      glsl: ["shader.glsl", written("glsl").output, /^#version 300 es/],
      spirv: ["shader.spv", written("spirv").output, /OpEntryPoint Fragment/],
    };
    await ui.show("output");
    for (const [format, [name, output, shown]] of Object.entries(expected)) {
      const bytes = Buffer.from(output);
      await ui.show(format);
      expect(await ui.text("#viewer .cm-line")).toMatch(shown);
      expect(await ui.save()).toEqual({ name, bytes });
      expect(await ui.text("#formats label:has(:checked) small")).toBe(`${bytes.length} B`);
      await expect.poll(() => ui.text("#caption")).toContain("gzipped");
      const gzipped = Number(/(\d+) gzipped/.exec(await ui.text("#caption"))[1]);
      expect(gzipped / gzipSync(bytes).length).toBeCloseTo(1, 1);
    }
    await ui.show("nir");
    expect(readShaders((await ui.save()).bytes)).toMatchObject([{ stage: "fragment" }]);
    await ui.show("reflection");
    for (const format of ["glsl", "wgsl"]) {
      await ui.show(format);
      expect(JSON.parse((await ui.save()).bytes)).toEqual(JSON.parse(JSON.stringify(written(format).reflection)));
    }
    if (source === PLANET) expect(await ui.text("#sheet td")).toContain("ambient\nf32\n12\n4");
    await ui.screenshot("reflection");
  }
});

test("a line lights its IR and its output, and they light the line", async () => {
  const ui = await open(linkTo(WGSL, ["optimize"]));
  for (const source of [WGSL, GLSL, NIR]) {
    if (source !== WGSL) await ui.type(source);
    for (const [view, format] of [
      ["ir"],
      ...["wgsl", "glsl", "spirv", "nir", "minified"].map((it) => ["output", it]),
    ]) {
      await ui.show(view);
      if (format) await ui.show(format);
      const lit = (panel) => async () => (await ui.text(`${panel} .lit`)).toLowerCase().match(/sin|exp2/g);
      const where = `${format ?? view} from ${source.slice(0, 8)}`;
      for (const name of ["exp2", "sin"]) {
        await ui.clickText("#source .cm-line", name);
        await expect.poll(lit("#viewer"), { message: where }).toEqual([name]);
      }
      const code = await ui.page.$("#viewer .lit");
      await ui.clickText("#source .cm-line", "exp2");
      if (format === "minified") await ui.clickText("#viewer .lit", "exp2");
      else await code.click();
      await expect.poll(lit("#source"), { message: where }).toEqual([format === "minified" ? "exp2" : "sin"]);
    }
  }
});

test("errors and warnings are shown, on their lines", async () => {
  const ui = await open(linkTo(GRADIENT));
  const warned =
    "@diagnostic(warning, derivative_uniformity) @fragment\nfn main(@location(0) x: f32) {\nif x > 0 {\n_ = dpdx(x);\n}\n}";
  for (const [source, severity, line, marked] of [
    [fragment("color = missing;"), "error", 5, "missing"],
    [WGSL.replace("exp2", "exp3"), "error", 4, "exp3"],
    ["shader: fragment\nimpl main {\n%a = fmull %b, %c\n}", "error", 3, "fmull"],
    [warned, "warning", 4, "dpdx"],
    [GRADIENT.replace("\n", "\n#extension GL_EXT_unheard_of : enable\n"), "warning", 2, "unheard"],
  ]) {
    await ui.type(source);
    expect(await ui.text(`#status .${severity}`)).toMatch(new RegExp(`^${severity} on line ${line}: `, "i"));
    expect(await ui.text(`#source .cm-line:has(.cm-lintRange-${severity})`)).toContain(marked);
    await ui.click("#status button");
    expect(await ui.text("#source .lit")).toContain(marked);
    await ui.screenshot(severity);
  }
  await ui.type(GRADIENT);
  expect([await ui.text("#status"), await ui.texts(".cm-lintRange")]).toEqual(["No problems.", []]);
});

test("languages are told apart as the command tells them", async () => {
  const ui = await open(linkTo(GRADIENT));
  for (const text of ["", "asdf qwer", '{ "name": "a" }', "<!doctype html>\n<p>Not found</p>"]) {
    await ui.type(text);
    const message = (await ui.text("#status")).replace("Error: ", "");
    expect(() => readShaders(text)).toThrow(expect.objectContaining({ message }));
  }
  for (const [source, language] of [
    [`/*\nshader: a gradient\n*/\n${GRADIENT}`, "GLSL"],
    [`// shader: MESA_SHADER_FRAGMENT\n${WGSL}`, "WGSL"],
    [NIR, "NIR"],
    ["precision mediump float;\nvoid main() { gl_FragColor = vec4(1); }", "GLSL"],
  ]) {
    await ui.type(source);
    expect([await ui.text("#language"), await ui.text("#status")]).toEqual([language, "No problems."]);
  }
});

test("files open in any encoding, with their stage, and SPIR-V becomes NIR", async () => {
  const ui = await open(linkTo(GRADIENT));
  const vertex = "#version 450\n// façade\nvoid main() { gl_Position = vec4(gl_VertexIndex); }";
  for (const encoding of ["utf8", "utf16le"]) {
    await ui.openFile(`${encoding}.vert`, Buffer.from(`\ufeff${vertex.replaceAll("\n", "\r\n")}`, encoding));
    expect([await ui.source(), await ui.text("#status")]).toEqual([vertex, "No problems."]);
  }
  const drop = (content, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "lit.vert.spv"));
    content.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
  };
  const spirv = [...readFileSync(inRepository("examples/lit.vert.spv"))];
  await ui.opening(() => ui.page.$eval("#source .cm-content", drop, spirv));
  expect(await ui.source()).toMatch(/^shader: MESA_SHADER_VERTEX/);
  expect(await ui.verdict()).toBe("same");
});

test("each entry point of a WGSL module can be chosen, and the module is saved whole", async () => {
  const ui = await open(linkTo(`@vertex fn corner() -> @builtin(position) vec4f { return vec4f(1); }\n${WGSL}`));
  expect(String((await ui.save()).bytes).match(/@vertex|@fragment/g)).toHaveLength(2);
  await ui.show("glsl");
  expect(await ui.text("#viewer")).toContain("gl_Position");
  await ui.choose("#entry", "main (fragment)");
  expect(await ui.text("#viewer")).toContain("exp2");
});

test("Save never gives the result of an earlier source or of earlier passes", async () => {
  const ui = await open(linkTo(fragment("color = vec4(0.25);")));
  await ui.page.evaluate(() => {
    const save = document.getElementById("save");
    window.whileBusy = new Set();
    new MutationObserver(() => {
      if (document.body.dataset.state !== "busy") return;
      // Another view is drawn from the old result.
      for (const tab of ["reflection", "output"]) {
        whileBusy.add(save.disabled);
        document.querySelector(`[value="${tab}"]`).click();
      }
    }).observe(document.body, { attributes: true });
  });
  await ui.type(fragment("color = vec4(0.75);"));
  await ui.choose("#preset", "Optimise (-O)");
  expect(await ui.page.evaluate(() => [...whileBusy])).toEqual([true]);
  expect(String((await ui.save()).bytes)).toContain("0.75");
  await ui.type(fragment("color = ;"));
  expect(await ui.page.$eval("#save", (it) => it.disabled)).toBe(true);
});

test("a format that cannot hold the result names the pass at fault, and a way out that works", async () => {
  const ui = await open(linkTo(GRADIENT, ["opt-dce", "optimize", "lower-io", "opt-dce"]));
  await ui.click("#passes li:first-child input");
  for (const format of ["minified", "glsl", "spirv", "wgsl"]) {
    await ui.show(format);
    expect(await ui.text(".refusal")).toContain("the pass lower-io made it so");
  }
  await ui.screenshot("refusal");
  await ui.click(".refusal button");
  expect(await ui.passes()).toEqual(["optimize"]);
  expect(String((await ui.save()).bytes)).toContain("@fragment");
});

test("text from a shader, a link or a file's name is never treated as HTML", async () => {
  const markup = "<b id=injected>x";
  const source = `shader: fragment\ndecl_var shader_out float "${markup}" (FRAG_RESULT_DATA0)\nimpl main {\n%a = deref_var &"${markup}"\n%b = load_const (1.0)\n@store_deref (%a, %b) (wrmask=x)\n}`;
  const ui = await open(linkTo(source, [markup]));
  const shows = async (...parts) => {
    for (const part of parts) expect(await ui.text(part)).toContain(markup);
    expect(await ui.page.$("#injected")).toBeNull();
  };
  await ui.show("ir");
  await shows("#source", "#passes", "#status", "#viewer");
  await ui.choose("#preset", "None");
  await ui.show("reflection");
  await shows("#sheet");
  await ui.openFile(markup, GRADIENT);
  await shows("#example", "#notice");
});
