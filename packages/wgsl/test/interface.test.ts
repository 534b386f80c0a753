// What the text and the reflection say of a shader's interface. The `pipelines` part of the conformance run builds them on Dawn.
import { readShaders, runPasses } from "@nir/compiler";
import { type Constant, type Shader, scalarType, validate } from "@nir/core";
import { compileGlsl, type Stage } from "@nir/shaders";
import { type WgslResult, widenColorOutputs, writeWgsl } from "@nir/wgsl";
import { describe, expect, test } from "vitest";

const A_AND_B = "layout(binding = 0) buffer A { uint a[]; }; layout(binding = 1) buffer B { uint b[]; };";
const COLOR = "layout(location = 0) out vec4 o;";

function parse(stage: Stage, declarations: string, body: string): Shader {
  return readShaders(compileGlsl(`#version 450\n${declarations}\nvoid main() { ${body} }`, stage))[0];
}

function modes({ reflection }: WgslResult): (string | undefined)[] {
  return reflection.bindGroups[0].map((entry) => entry.buffer?.type ?? entry.storageTexture?.access);
}

describe.each([false, true])("with optimize %s", (optimize) => {
  function read(stage: Stage, declarations: string, body: string): Shader {
    const shader = parse(stage, declarations, body);
    runPasses(shader, { optimize });
    return shader;
  }
  const write = (stage: Stage, declarations: string, body: string): WgslResult =>
    writeWgsl(read(stage, declarations, body));

  describe("access modes", () => {
    test("copies in both directions have one layout", () => {
      const [there, back] = ["b[0] = a[0];", "a[0] = b[0];"].map((body) => write("comp", A_AND_B, body));
      expect(modes(there)).toEqual(["storage", "storage"]);
      expect(back.reflection.bindGroups).toEqual(there.reflection.bindGroups);
      expect(there.code.match(/read_write/g)).toHaveLength(2);
    });

    test.each([
      ["readonly buffer A { uint a; } x;", "x.a", "read-only-storage"],
      ["readonly buffer A { uint a; } x[2];", "x[0].a", "read-only-storage"],
      ["readonly buffer A { uint a; vec3 odd[]; } x;", "x.a", "read-only-storage"],
      ["buffer A { readonly uint a; uint other; } x;", "x.a", "storage"],
    ])("%s", (declaration, value, mode) => {
      const declarations = `layout(binding = 0) ${declaration} layout(binding = 1) buffer B { uint b; };`;
      expect(modes(write("comp", declarations, `b = ${value};`))).toEqual([mode, "storage"]);
    });

    test.each([
      ["r32f) uniform", "imageLoad(i, ivec2(0)).x", "read-write"],
      ["r32f) readonly uniform", "imageLoad(i, ivec2(0)).x", "read-only"],
      ["rgba8) writeonly uniform", "imageSize(i).x", "write-only"],
      ["rgba8) uniform", "imageLoad(i, ivec2(0)).x", "read-only"],
      ["rgba8) uniform", "1; imageStore(i, ivec2(0), vec4(1))", "write-only"],
    ])("an image declared (%s, for %s, is %s and needs no feature", (declaration, value, mode) => {
      const declarations = `layout(binding = 0, ${declaration} image2D i; layout(binding = 1) buffer B { float b; };`;
      const result = write("comp", declarations, `b = ${value};`);
      expect([modes(result)[0], result.reflection.features]).toEqual([mode, []]);
    });

    test("only a buffer that a barrier depends on stays read-only", () => {
      const declarations = `${A_AND_B} layout(binding = 2) buffer C { uint c[]; };`;
      const result = write("comp", declarations, "if (a[0] < c.length()) { barrier(); b[0] = c[0]; }");
      expect(modes(result)).toEqual(["read-only-storage", "storage", "storage"]);
    });

    test("what a vertex shader reads is read-only in the whole module", () => {
      const vertex = read("vert", A_AND_B, "gl_Position = vec4(a[0]);");
      const fragment = read("frag", A_AND_B + COLOR, "o = vec4(a[0] + b[0]);");
      expect(modes(writeWgsl([fragment, vertex]))).toEqual(["read-only-storage", "storage"]);
    });

    test("one entry point may write what another only reads", () => {
      const shaders = ["b[0] = a[0];", "a[0] = b[0];"].map((body) => read("comp", A_AND_B, body));
      expect(modes(writeWgsl(shaders))).toEqual(["storage", "storage"]);
    });

    test("an image that one entry point declares writeonly has the other's wider layout", () => {
      const shaders = ["writeonly", ""].map((qualifier) =>
        read("comp", `layout(binding = 0, r32f) ${qualifier} uniform image2D i;`, "imageStore(i, ivec2(0), vec4(1));"),
      );
      for (const order of [shaders, shaders.toReversed()]) expect(modes(writeWgsl(order))).toEqual(["read-write"]);
    });
  });

  describe("outputs", () => {
    const types = ({ reflection }: WgslResult): string[] =>
      reflection.entryPoints[0].outputs.map(({ location, type }) => `${location} ${type}`).sort();

    test("a colour that is never written is declared", () => {
      const declarations = `${COLOR} layout(location = 1) out vec4 n; layout(location = 2) out uvec2 ids[2];`;
      expect(types(write("frag", declarations, "o = vec4(1);"))).toEqual(["0 vec4f", "1 vec4f", "2 vec4u", "3 vec4u"]);
    });

    test("a narrow colour is opaque", () => {
      const declarations =
        "layout(location = 0) in vec3 v; layout(location = 0) out vec3 o; layout(location = 1) out int n;";
      const { code } = write("frag", declarations, "o = v; n = int(v.x);");
      expect(code).toContain("out.o = vec4f(v, 1.0);");
      expect(code).toMatch(/out\.n = vec4i\(.*, 0, 0, 1\);/);
    });

    test("a varying that is never written is declared", () => {
      const declarations = "layout(location = 0) out vec2 v; layout(location = 1) out Block { float w[2]; };";
      expect(types(write("vert", declarations, "gl_Position = vec4(1);"))).toEqual(["0 vec2f", "1 f32", "2 f32"]);
    });

    test("a path that does not write the sample mask keeps its samples", () => {
      const { code } = write("frag", COLOR, "if (gl_FragCoord.x > 1) gl_SampleMask[0] = 1;");
      expect(code).toContain("out.sample_mask = 0xffffffffu;");
      expect(write("frag", COLOR, "o = vec4(1);").code).not.toMatch(/sample_mask|frag_depth/);
    });
  });

  test.each([
    ["an unread sample id", "", "int force = gl_SampleID;", 1],
    ["an unread sample position", "", "vec2 force = gl_SamplePosition;", 1],
    ["an unread sample input", "layout(location = 0) sample in float v;", "", 1],
    ["a flat sample input", "layout(location = 0) flat sample in int v;", "o.x = v;", 1],
    ["a sample id that is read", "", "o.x = gl_SampleID;", 1],
    ["a sample input that is read", "layout(location = 0) sample in float v;", "o.x = v;", 0],
    ["neither", "layout(location = 0) centroid in float v;", "o.x = v;", 0],
  ])("sample_index is declared as needed for %s", (_, declarations, body, count) => {
    const { code } = write("frag", COLOR + declarations, body);
    expect(code.split("@builtin(sample_index)").length - 1).toBe(count);
  });

  describe("specialisation constants", () => {
    const ids = ({ reflection }: WgslResult): number[] => reflection.overrides.map(({ id }) => id).sort();
    const N = `${A_AND_B} layout(constant_id = 0) const int N = 4;`;

    // The glslang of npm writes such a length before its definition, and GLSL cannot copy such an array.
    function sized(copy: string): Shader {
      const [shader] = readShaders(`shader: MESA_SHADER_COMPUTE
decl_spec_const uint $N id=0 = 0x00000001
decl_spec_const uvec3 $size = vec3 $N, uint { 0x00000001 }, uint { 0x00000001 }
decl_spec_const uint $x = mov $size.x
decl_spec_const uint $UNUSED id=1 = 0x00000003
workgroup_size: $N, 1, 1
decl_struct B block {
  uint b offset=0
}
decl_var ssbo B out (~0, 0, 0)
decl_var shared uint[$x] s
decl_var shared uint[$x] t
impl main {
  %i = @load_local_invocation_index
  %s = deref_var &s
  %t = deref_var &t
  %element = deref_array &(*%s)[%i]
  %out = deref_var &out
  %b = deref_struct &%out->b
  ${copy}
  %value = @load_deref (%element)
  @store_deref (%b, %value) (wrmask=x)
}`);
      runPasses(shader, { optimize });
      return shader;
    }

    test("a shared array that is copied whole freezes its length", () => {
      expect(ids(writeWgsl(sized("@copy_deref (%s, %t)")))).toEqual([1]);
    });

    test("a shared array follows the workgroup size, and an unused id stays", () => {
      const result = writeWgsl(sized(""));
      expect(ids(result)).toEqual([0, 1]);
      expect(result.code).toContain("var<workgroup> s: array<u32, N>;");
      expect(result.code).toContain("@workgroup_size(N, 1, 1)");
      expect(result.code).toContain("@id(1) override UNUSED: u32 = 3u;");
    });

    test("a constant index is hidden, since an override may shorten the array", () => {
      const { code } = write("comp", `${N} shared uint s[N + 1];`, "s[a[0]] = 1; barrier(); if (N > 2) b[0] = s[3];");
      expect(code).toMatch(/override (\w+) = u32\(N\) \+ .*array<u32, \1>.*s\[runtime_\w+\(3u?\)\]/s);
    });

    test("an inner length freezes its constant", () => {
      const shader = read("comp", `${N} shared uint s[2][N];`, "s[a[0]][a[1]] = 1; barrier(); b[0] = s[1][a[2]];");
      const warnings: string[] = [];
      const result = writeWgsl(shader, { onWarning: (note) => warnings.push(note) });
      expect([ids(result), warnings]).toEqual([[], [expect.stringContaining('0 ("N") is frozen')]]);
    });

    test("an id that one entry point freezes cannot be set for the module", () => {
      const shaders = ["b[0] = N;", "uint t[N]; t[a[0]] = 1; b[0] = t[a[1]];"].map((body) => read("comp", N, body));
      expect(ids(writeWgsl(shaders[0]))).toEqual([0]);
      expect(writeWgsl(shaders).code).not.toContain("override");
    });

    test("an unused constant of a type that WGSL lacks can be set", () => {
      const { reflection } = write("comp", "layout(constant_id = 5) const double D = 0.5;", "double d = D;");
      expect(reflection.overrides.map(({ id, type }) => [id, type])).toEqual(optimize ? [[5, "f32"]] : []);
    });

    test("an id with two defaults has none, or is refused if it must be frozen", () => {
      const declarations = `${A_AND_B} layout(local_size_x_id = 0) in; layout(constant_id = 0) const uint N = 4;`;
      const { code, reflection } = write("comp", declarations, "b[0] = N;");
      expect(code).toContain("@id(0) override N: u32;");
      expect(reflection.overrides[0].required).toBe(true);
      expect(() => write("comp", declarations, "uint t[N]; t[a[0]] = 1; b[0] = t[a[1]];")).toThrow(
        /^a specialisation id with two defaults.*option spec/,
      );
    });
  });

  test("minifying leaves the reflection as it is, with the original names", () => {
    const declarations = `layout(binding = 0) uniform Params { float gain; }; layout(binding = 1) uniform sampler2D loop[2];
      layout(binding = 2) buffer B { float x; } b; layout(binding = 3) buffer A { float x; } a;
      layout(constant_id = 0) const float c = 1; layout(location = 0) in vec2 let; layout(location = 0) out vec4 color;`;
    const shader = read("frag", declarations, "color = texture(loop[1], let) * gain * (b.x - a.x) * c;");
    const { code, reflection } = writeWgsl(shader, { minify: true });
    expect(reflection).toEqual(writeWgsl(shader).reflection);
    expect(code).not.toMatch(/params|loop|color/);
    expect(code).toContain(`fn ${reflection.entryPoints[0].name}(`);
    const names = Object.fromEntries(reflection.bindings.map((it) => [it.binding, it.originalName]));
    expect(names).toEqual({ 0: "Params", 2: "b", 3: "a", 33: "loop", 533: "loop" });
    expect(reflection.entryPoints[0].inputs[0]).toMatchObject({ name: "let_1", originalName: "let" });
    expect(reflection.overrides[0]).toMatchObject({ name: "c", originalName: "c" });
  });
});

test("widening leaves a valid shader, and has nothing to do a second time", () => {
  const shader = parse(
    "frag",
    "layout(location = 0) out vec2 o;",
    "o.x = 1; if (gl_FragCoord.x > 1) return; o.y = o.x;",
  );
  expect(widenColorOutputs(shader)).toBe(true);
  validate(shader);
  expect(widenColorOutputs(shader)).toBe(false);
});

test("an initialiser alone writes the depth and the sample mask", () => {
  const shader = parse("frag", "", "float d = gl_FragDepth; int m = gl_SampleMask[0];");
  const word = (base: "float" | "int", bits: number): Constant => ({
    kind: "literal",
    type: scalarType(base),
    values: [bits],
  });
  for (const variable of shader.variables)
    variable.initializer =
      variable.type.kind === "array" ? { kind: "composite", elements: [word("int", 5)] } : word("float", 0x3f000000);
  const { code } = writeWgsl(shader);
  expect(code).toContain("out.frag_depth = 0.5;");
  expect(code).toContain("out.sample_mask = 5u;");
});

test.each([
  ["origin_lower_left", "gl_FragCoord.y", "originLowerLeft"],
  ["pixel_center_integer", "gl_FragCoord.x", "pixelCenterInteger"],
  ["post_depth_coverage", "gl_SampleMaskIn[0]", "postDepthCoverage"],
])("%s is refused only where the shader reads %s", (mode, value, field) => {
  const [reads, ignores] = [value, "1"].map((source) => parse("frag", COLOR, `o = vec4(${source});`));
  for (const shader of [reads, ignores]) shader.info.fs[field] = true;
  expect(() => writeWgsl(reads)).toThrow(`the mode ${mode} cannot be written as WGSL`);
  expect(writeWgsl(ignores).code).toContain("@fragment");
});
