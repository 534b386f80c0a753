// What an import gives. The bundler makes no difference to that, so these use the quickest.
import { SourceMap } from "node:module";
import { compile, reflect } from "@nir/compiler";
import nir from "@nir/unplugin/esbuild";
import { describe, expect, test } from "vitest";
import { BUNDLERS, run } from "./bundlers.js";
import { project } from "./project.js";
import { FRAGMENT, tint, WGSL } from "./shaders.js";

const FILES = {
  "lit.wgsl": WGSL,
  "fill.frag": FRAGMENT,
  "lib/tint.glsl": tint(0.25),
  "old.vert": `attribute vec3 position; uniform float scale; varying float a; varying vec2 uv;
    void main() { a = scale; uv = position.xy; gl_Position = vec4(position * scale, 1.0); }`,
  "old.frag": `precision mediump float; uniform float scale; uniform sampler2D map; varying vec2 uv;
    void main() { gl_FragColor = texture2D(map, uv) * scale; }`,
  "vulkan.comp": `#version 450
    layout(constant_id = 7) const float STEP = 1.0;
    layout(push_constant) uniform Push { float bias; } push;
    layout(set = 2, binding = 5) buffer Data { float values[]; } data;
    layout(set = 0, binding = 3) uniform sampler2D curve;
    void main() { data.values[0] += STEP + push.bias + textureLod(curve, vec2(0), 0.0).x; }`,
};

async function attempt(specifier, { files = {}, isProduction = false, ...options } = {}) {
  const folder = project({ ...FILES, ...files, "main.js": `export * as shader from ${JSON.stringify(specifier)};` });
  return { folder, ...(await BUNDLERS.esbuild.build(folder, options, isProduction)) };
}

async function imported(...args) {
  const { folder, error, warnings } = await attempt(...args);
  expect({ error, warnings }).toEqual({ warnings: [] });
  return (await run(folder)).shader;
}

const faultOf = async (...args) => (await attempt(...args)).error.errors[0];

describe("targets", () => {
  test("WGSL with several entry points gives GLSL for each, and writers for the buffers of both", async () => {
    const shader = await imported("./lit.wgsl?to=glsl&renderTarget=texture");
    for (const entry of ["vs", "fs"]) {
      const { output, reflection } = compile(WGSL, { to: "glsl", entry, renderTarget: "texture" });
      expect([shader.default[entry], shader.reflection[entry]]).toEqual([output, reflection]);
    }
    expect(shader.bindings).toEqual({
      light: { group: 0, binding: 1 },
      picture: { group: 1, binding: 0 },
      linear: { group: 1, binding: 1 },
    });
    expect(Object.keys(shader).filter((name) => name.startsWith("write"))).toEqual(["writeLight", "writeVertex"]);
  });

  test("one entry point gives one string, and WebGL's buffers are whole multiples of 16 bytes", async () => {
    const files = {
      "t.wgsl": `@group(0) @binding(0) var<uniform> time: f32;
        @fragment fn fs() -> @location(0) vec4f { return vec4f(time); }
        @compute @workgroup_size(1) fn cs() {}`,
    };
    const shader = await imported("./t.wgsl?to=glsl&entry=fs", { files });
    expect([shader.default.slice(0, 15), shader.sizeOfTime()]).toEqual(["#version 300 es", 16]);
    expect(await faultOf("./t.wgsl?to=glsl", { files })).toMatchObject({
      text: expect.stringContaining('the compute shader "cs"; list the others with ?entry='),
      location: { file: "t.wgsl", line: 3 },
    });
  });

  test("linked GLSL agrees on varyings and shares its uniforms", async () => {
    const { default: code, reflection, ...rest } = await imported("./old.vert?link=./old.frag");
    expect(Object.keys(code)).toEqual(["vertex", "fragment"]);
    const [vertex, fragment] = [code.vertex, code.fragment].map((wgsl) => reflect(wgsl).entryPoints[0]);
    expect(vertex.outputs.map((it) => [it.location, it.type])).toEqual([[0, "vec2f"]]);
    expect(fragment.inputs.map((it) => [it.location, it.type])).toEqual([[0, "vec2f"]]);
    expect(reflection.uniforms.map(({ name }) => name)).toEqual(["scale"]);
    expect(Object.keys(rest)).toContain("writeLooseUniforms");

    const files = { "v.glsl": FILES["old.vert"], "f.glsl": FILES["old.frag"] };
    expect((await imported("./v.glsl?link=f.glsl", { files })).default).toEqual(code);

    const glsl = await imported("./old.vert?link=old.frag&to=glsl");
    expect(glsl.default.fragment).toContain("scale");
    expect(glsl.reflection.textures.map(({ name }) => name)).toEqual(["map"]);
  });

  test("SPIR-V has its own sets and bindings, and loses its names but not its writers in production", async () => {
    const shader = await imported("./vulkan.comp?to=spirv", { isProduction: true });
    expect(shader.bindings).toEqual({ data: { group: 2, binding: 5 }, curve: { group: 0, binding: 3 } });
    expect([shader.sizeOfData(3), shader.sizeOfPush(), shader.constants({ STEP: 2 })]).toEqual([12, 4, { 7: 2 }]);
    expect(Buffer.from(shader.default).includes("values")).toBe(false);

    const back = await imported("./v.spv", { files: { "v.spv": shader.default } });
    expect(reflect(back.default).entryPoints).toMatchObject([{ stage: "compute" }]);
  });

  test.each([
    "./lit.wgsl",
    "./lit.wgsl?optimize",
    "./lit.wgsl?to=glsl",
    "./old.vert?link=old.frag",
    "./vulkan.comp?to=spirv",
  ])("minifying %s changes its code and nothing else", async (specifier) => {
    const { default: long, ...plain } = await imported(specifier);
    const { default: short, ...minified } = await imported(specifier, { minify: true });
    expect(JSON.stringify(short).length).toBeLessThan(JSON.stringify(long).length);
    expect(Object.keys(minified)).toEqual(Object.keys(plain));
    expect(JSON.stringify(minified)).toBe(JSON.stringify(plain));
  });

  test("optimising keeps the exports, and the names that a pipeline is made with", async () => {
    const [plain, optimised] = [
      await imported("./lit.wgsl"),
      await imported("./lit.wgsl", { optimize: true, minify: true }),
    ];
    expect(Object.keys(optimised)).toEqual(Object.keys(plain));
    expect([optimised.bindings, optimised.entryPoints]).toEqual([plain.bindings, plain.entryPoints]);
    expect(optimised.reflection.structs).toEqual(plain.reflection.structs);
    expect(optimised.constants({ gain: 2 })).toEqual({ gain: 2 });
    expect(optimised.default).toContain("override gain");
    expect(optimised.default.match(/\bfn\b/g)).toHaveLength(2);
  });
});

describe("variants", () => {
  test("a shader takes the constants that it has, and the query wins", async () => {
    const constants = { gain: 3.5, STEP: 6.5 };
    expect((await imported("./lit.wgsl", { constants })).default).toContain("3.5");
    expect((await imported("./vulkan.comp", { constants })).default).toContain("6.5");
    const { default: code, reflection } = await imported("./lit.wgsl?constant=gain=1.25e+1", { constants });
    expect([code.includes("12.5"), code.includes("3.5"), reflection.overrides]).toEqual([true, false, []]);
    expect((await imported("./vulkan.comp?constant=7=8.5", { constants })).default).toContain("8.5");
    expect((await imported("./lit.wgsl", { constants: { STEP: 1 }, defines: { A: 1 } })).default).toBe(WGSL);
  });

  test("perFile comes between the options and the query", async () => {
    const options = {
      defines: { ALPHA: 0.125 },
      perFile: (path) => (path === "fill.frag" ? { to: "glsl", defines: { ALPHA: 0.375 } } : undefined),
    };
    expect((await imported("./fill.frag", options)).default).toMatch(/^#version.*0\.375/s);
    expect((await imported("./fill.frag?to=wgsl&define=ALPHA=0.625", options)).default).toMatch(/@fragment.*0\.625/s);
  });

  test("options for all shaders pass over those that they do not fit", async () => {
    const shader = await imported("./old.vert?to=spirv", { stage: "fragment", sourceMap: true });
    expect([shader.entryPoints.main.stage, shader.sourceMap]).toEqual(["vertex", undefined]);
    expect((await faultOf("./old.vert?sourceMap&to=spirv")).text).toContain("only for WGSL");
  });

  test("other extensions, include folders and excluded files", async () => {
    const files = { "deep/fill.fs": FRAGMENT.replace("lib/", ""), "vendor.wgsl": "" };
    const options = { files, extensions: [".fs"], includeFolders: ["lib"] };
    expect((await imported("./deep/fill.fs?stage=fragment&define=ALPHA", options)).default).toContain("0.25");
    expect((await faultOf("./vendor.wgsl", { files, exclude: /vendor\.wgsl$/ })).text).toContain("No loader");
  });

  test.each([
    ["./lit.wgsl?optimise", 'no key "optimise"; did you mean "optimize"?'],
    ["./fill.frag?ALPHA=1", "it takes to, stage"],
    ["./lit.wgsl?to=hlsl", '"wgsl", "glsl" or "spirv", not "hlsl"'],
    ["./lit.wgsl?to", "needs a value"],
    ["./lit.wgsl?to=glsl&to=wgsl", "gives to twice"],
    ["./lit.wgsl?minify=0", "must be true or false"],
    ["./lit.wgsl?constant=gian=2", 'did you mean "gain"?'],
    ["./lit.wgsl?constant=gain", "needs a number"],
    ["./lit.wgsl?define=A", "only GLSL has macros"],
    ["./lit.wgsl?stage=vertex", "only GLSL takes a stage"],
    ["./lit.wgsl?entry=vs,main", 'no entry point "main"'],
    ["./fill.frag?define=ALPHA=5%2", "write it as %25"],
    ["./lib/tint.glsl", "?stage=fragment"],
    ["./old.vert?link=main.js", "must name a shader's file"],
    ["./old.vert?link=new.frag", "new.frag: no such file"],
  ])("%s is refused", async (specifier, words) => {
    expect((await faultOf(specifier)).text).toContain(words);
  });

  test.each([
    [{ minfy: true }, 'did you mean "minify"?'],
    [{ optimize: "yes" }, 'true, false or "size"'],
    [{ extensions: ["wgsl"] }, "a list such as"],
    [null, "must be an object"],
  ])("the options %j are refused before any build", (options, words) => {
    expect(() => nir(options)).toThrow(words);
  });
});

describe("files", () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

  test.each([
    ["a byte-order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", utf16],
    ["big-endian UTF-16", (text) => utf16(text).swap16()],
  ])("%s changes nothing", async (_, save) => {
    const files = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, save(text)]));
    expect((await imported("./lit.wgsl", { files })).default).toBe(WGSL);
    const specifier = "./fill.frag?define=ALPHA";
    expect((await imported(specifier, { files })).default).toBe((await imported(specifier)).default);
  });

  test("an invalid shader is refused in development too, and so is an empty or a damaged one", async () => {
    const files = {
      "lit.wgsl": WGSL.replace("light.power", "light.powr"),
      "empty.wgsl": "",
      "wide.wgsl": Buffer.from(WGSL, "utf16le"),
      "cut.spv": Buffer.from([3, 2, 35, 7, 0]),
    };
    expect((await faultOf("./lit.wgsl", { files })).location).toMatchObject({ file: "lit.wgsl", line: 12, column: 54 });
    expect((await faultOf("./empty.wgsl", { files })).text).toBe("empty.wgsl: the input is empty");
    expect((await faultOf("./wide.wgsl", { files })).text).toContain("UTF-16");
    expect((await faultOf("./cut.spv", { files })).text).toMatch(/^cut\.spv: /);
  });

  test("what a target lacks is placed in the included file that uses it", async () => {
    const files = {
      "lib/tint.glsl":
        "layout(binding = 0) uniform sampler2DMS many;\nvec3 tint() {\n  return texelFetch(many, ivec2(0), 1).rgb;\n}",
    };
    const { text, location } = await faultOf("./fill.frag?to=glsl&define=ALPHA", { files });
    expect(text).toContain("multisampled");
    expect(location).toMatchObject({ file: "lib/tint.glsl", lineText: expect.stringContaining("many") });
  });

  test.each([`"\`\${a}*/}\n//`, "__proto__", "</script>", "a\u2028b«»"])(
    "the name %j in SPIR-V stays text",
    async (odd) => {
      const length = Buffer.byteLength(odd);
      const bytes = Buffer.from(
        compile(FILES["vulkan.comp"].replaceAll("values", "x".repeat(length)), { stage: "compute", to: "spirv" })
          .output,
      );
      bytes.write(odd, bytes.indexOf("x".repeat(length)));
      const { folder } = await attempt("./odd.spv?optimize", { files: { "odd.spv": bytes } });
      const { writeData, reflection } = (await run(folder)).shader;
      expect(reflection.structs.flatMap(({ members }) => members.map(({ name }) => name))).toContain(odd);
      expect(folder.read("odd.spv.variants.d.ts")).not.toMatch(/<\/script|\u2028/);
      const floats = new Float32Array(2);
      writeData(floats, { [odd]: [1, 2] });
      expect([...floats]).toEqual([1, 2]);
    },
  );
});

test.each(["./lit.wgsl?sourceMap", "./lit.wgsl?sourceMap&minify"])(
  "%s leads from the code to the source",
  async (specifier) => {
    const { default: code, sourceMap } = await imported(specifier);
    const lines = code.split("\n");
    const line = lines.findIndex((text) => text.includes("textureSample"));
    expect(new SourceMap(sourceMap).findEntry(line, lines[line].indexOf("textureSample"))).toMatchObject({
      originalSource: "lit.wgsl",
      originalLine: 14,
      originalColumn: 24,
    });
  },
);

describe.each(["", "&optimize", "&minify", "&to=glsl", "&to=glsl&optimize&minify"])(
  "the map of ?sourceMap%s",
  (query) => {
    const files = {
      "a.vert": `#version 300 es
      in vec4 position; uniform float scale; out float unread; out float wave;
      void main() {
        unread = tanh(scale);
        wave = cosh(position.x);
        gl_Position = position * exp2(scale);
      }`,
      "a.frag": `#version 300 es
      precision highp float; in float wave; out vec4 color;
      #include "lib/bend.glsl"
      void main() {
        if (bend(wave) > 2.0) discard;
        color = vec4(atan(wave));
      }`,
      "lib/bend.glsl": "\ufeff// 🙂\r\nfloat bend(float x) {\r\n\treturn sinh(x);\r\n}\r\n",
      "far.frag": FRAGMENT.replace("void main", "#line 900\nvoid main"),
    };
    const placeOf = (code, map, word) => {
      const before = code.slice(0, code.indexOf(word)).split("\n");
      expect(code).toContain(word);
      const { originalSource, originalLine } = new SourceMap(map).findEntry(before.length - 1, before.at(-1).length);
      return `${originalSource}:${originalLine + 1}`;
    };
    // An expression that is folded into a statement leads to that statement.
    const bend = query.includes("optimize") ? "a.frag:5" : "lib/bend.glsl:3";

    test("leads from translated code to its files", async () => {
      const { default: code, sourceMap } = await imported(`./a.frag?sourceMap${query}`, { files });
      const places = ["sinh(", "discard", "atan("].map((word) => placeOf(code, sourceMap, word));
      expect(places).toEqual([bend, "a.frag:5", "a.frag:6"]);
      expect(code.includes("\n")).toBe(query !== "&minify");
    });

    test("is one for each linked stage", async () => {
      const { default: code, sourceMap } = await imported(`./a.vert?link=a.frag&sourceMap${query}`, { files });
      const words = { "cosh(": "vertex", "exp2(": "vertex", "sinh(": "fragment", "atan(": "fragment" };
      const places = Object.entries(words).map(([word, stage]) => placeOf(code[stage], sourceMap[stage], word));
      expect(places).toEqual(["a.vert:5", "a.vert:6", bend, "a.frag:6"]);
    });

    test("leads from WGSL that is compiled to its source", async () => {
      const { default: code, sourceMap } = await imported(`./lit.wgsl?sourceMap&entry=vs,fs${query}`);
      const place = query.includes("glsl")
        ? placeOf(code.fs, sourceMap.fs, "texture(")
        : placeOf(code, sourceMap, "textureSample(");
      expect(place).toBe("lit.wgsl:15");
    });

    test("names no line that the file lacks", async () => {
      const { default: code, sourceMap } = await imported(`./far.frag?define=ALPHA=0.75&sourceMap${query}`, { files });
      expect(placeOf(code, sourceMap, ".75")).toBe("far.frag:1");
    });
  },
);
