// Declarations that change how a pipeline runs must survive every pass, and a check must notice when they change.
import { readFileSync } from "node:fs";
import { readShaders, runLinkedPasses, runPasses } from "@nir/compiler";
import { clone, forcesSampleShading, parse, print, runsPerSample } from "@nir/core";
import { check } from "@nir/interp";
import { assertDifferent, assertSame } from "@nir/interp/testing";
import { compileGlsl } from "@nir/shaders";
import { fragment, read } from "@nir/shaders/snippets";
import { writeSpirv } from "@nir/spirv";
import { describe, expect, test } from "vitest";
import { inspect } from "./inspect.js";

const fixture = (name) =>
  readShaders(
    compileGlsl(readFileSync(new URL(`../fixtures/write/${name}`, import.meta.url), "utf8"), name.slice(-4)),
  )[0];
const vertex = (body, declarations = "") =>
  read(`layout(location = 0) in vec4 p; ${declarations} void main() { gl_Position = p; ${body} }`, "vert");
const throughSpirv = (shader) => readShaders(writeSpirv(shader))[0];

function after(shader, options) {
  const copy = clone(shader);
  runPasses(copy, options);
  return copy;
}

function linked(pair, options) {
  const [producer, consumer] = pair.map((shader) => clone(shader));
  runLinkedPasses(producer, consumer, options);
  assertSame(pair, [producer, consumer]);
  return [producer, consumer];
}

const STRIPPED = { optimize: true, removeUnused: true };

describe.each([
  ["gl_SampleID", "int unread = gl_SampleID;", ""],
  ["gl_SamplePosition", "vec2 unread = gl_SamplePosition;", ""],
  ["a sample input", "vec4 unread = extra;", "layout(location = 1) sample in vec4 extra;"],
  ["a sample array", "vec4 unread = extra[1];", "layout(location = 1) sample in vec4 extra[2];"],
  ["a sample member", "vec4 unread = extra;", "layout(location = 1) in Block { vec4 plain; sample vec4 extra; };"],
])("per-sample shading by %s that is not needed", (_, body, declarations) => {
  const shader = fragment(`${body} color = uv;`, declarations);
  const producer = vertex("uv = p;", `layout(location = 0) out vec4 uv; ${declarations.replace(" in ", " out ")}`);

  test.each([STRIPPED, { ...STRIPPED, passes: ["lower-system-values", "opt-dce"] }])("survives %j", (options) => {
    const back = throughSpirv(after(shader, options));
    expect(back.variables.some(forcesSampleShading)).toBe(true);
    assertSame(shader, back);
  });

  test("survives the amd preset and NIR text", () => {
    expect(runsPerSample(parse(print(after(shader, { preset: "amd", removeUnused: true }))))).toBe(true);
  });

  test("survives a link, without a varying", () => {
    const pair = linked([producer, shader], STRIPPED).map(throughSpirv);
    expect(pair[1].variables.filter(forcesSampleShading).map(({ mode }) => mode)).toEqual(["system"]);
  });

  test("is a difference when it goes or comes", () => {
    const plain = fragment("color = uv;");
    expect(assertDifferent(shader, plain).difference.message).toBe("per-sample shading is on before and off after");
    assertDifferent(plain, shader);
  });
});

test("a link keeps a sample input whose value is a constant", () => {
  const [, consumer] = linked([fixture("per-sample.vert"), fixture("per-sample.frag")], STRIPPED);
  expect(inspect(writeSpirv(consumer)).decorated("Sample")).toHaveLength(1);
});

test("removing an unused load of the sample id keeps the shader per sample", () => {
  const shader = after(parse("shader: fragment\nimpl main {\n%id = @load_sample_id\n}"), { optimize: true });
  expect(print(shader)).not.toContain("load_sample_id");
  expect(throughSpirv(shader).variables.map(({ location }) => location)).toEqual(["SYSTEM_VALUE_SAMPLE_ID"]);
});

test("removing unused variables leaves those that the pipeline acts on", () => {
  const shader = fragment(
    "if (false) { gl_FragDepth = 0.5; gl_SampleMask[0] = gl_SampleMaskIn[0]; color = gl_FragCoord; } color = vec4(1);",
  );
  const slots = after(shader, STRIPPED).variables.map(({ location }) => location);
  expect(slots.sort()).toEqual([
    "FRAG_RESULT_DATA0",
    "FRAG_RESULT_DEPTH",
    "FRAG_RESULT_SAMPLE_MASK",
    "SYSTEM_VALUE_SAMPLE_MASK_IN",
  ]);
});

describe("a check", () => {
  test("finds a new sample mask, in its lane", () => {
    const { difference } = assertDifferent(fixture("sample-mask.a.frag"), fixture("sample-mask.b.frag"));
    expect(difference).toMatchObject({ output: "output SAMPLE_MASK.x", before: "unwritten", after: "0" });
  });

  test.each([
    ["fragment", "FRAG_RESULT_DEPTH", "float"],
    ["fragment", "FRAG_RESULT_STENCIL", "int"],
    ["fragment", "FRAG_RESULT_SAMPLE_MASK", "int"],
    ["vertex", "VARYING_SLOT_PSIZ", "float"],
    ["vertex", "VARYING_SLOT_CLIP_DIST0", "float"],
    ["vertex", "VARYING_SLOT_CULL_DIST0", "float"],
    ["vertex", "VARYING_SLOT_LAYER", "int"],
    ["vertex", "VARYING_SLOT_VIEWPORT", "int"],
    ["vertex", "VARYING_SLOT_PRIMITIVE_SHADING_RATE", "int"],
  ])("tells a %s shader that lacks %s from one that declares it and one that writes it", (stage, slot, type) => {
    const shader = (declaration, store = "") => `shader: ${stage}
      decl_var shader_out float plain (${stage === "vertex" ? "VARYING_SLOT_VAR0" : "FRAG_RESULT_DATA0"})
      ${declaration}
      impl main {
        %zero = load_const (0)
        %plain = deref_var &plain
        @store_deref (%plain, %zero)
        ${store}
      }`;
    const declaration = `decl_var shader_out ${type} extra (${slot})`;
    const all = [
      shader(""),
      shader(declaration),
      shader(declaration, "%p = deref_var &extra\n@store_deref (%p, %zero)"),
    ];
    for (const a of all) for (const b of all) (a === b ? assertSame : assertDifferent)(a, b);
  });

  test("finds a store that no trial reaches, and lets one that never runs go", () => {
    assertDifferent(vertex(""), vertex("if (p.x == 12345.0) gl_PointSize = 2.0;"));
    assertSame(vertex("if (false) gl_PointSize = 2.0;"), vertex(""));
  });

  test("finds that early tests have gone", () => {
    const early = fragment("color = uv;", "layout(early_fragment_tests) in;");
    expect(check(early, fragment("color = uv;")).difference.output).toBe("early_fragment_tests");
    assertSame(early, throughSpirv(after(early, STRIPPED)));
  });
});
