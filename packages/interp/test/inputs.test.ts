import { parse } from "@nir/core";
import { formatJson, parseInputs, run } from "@nir/interp";
import { expect, test } from "vitest";
import { compute } from "./harness.js";

const CLEAN = '{\n  "workgroups": [1, 1, 1],\n  "buffers": {"0.0": {"u32": [0, 1, 2]}}\n}\n';

test.each([
  ["a byte-order mark", `\uFEFF${CLEAN}`],
  ["CRLF and tabs", CLEAN.replaceAll("\n", "\r\n").replaceAll("  ", "\t")],
  ["no last newline", CLEAN.trimEnd()],
  ["whole numbers with a point", CLEAN.replace("[0, 1, 2]", "[0.0, 1e0, 2.00]")],
])("reads a file with %s", (_, text) => {
  expect(parseInputs(text)).toEqual(JSON.parse(CLEAN));
});

test.each([
  ["", "1:1: not JSON: expected a value, found the end"],
  ['{"seed": 1,}', '1:12: not JSON: expected a key in quotes, found "}"; JSON has no comma after the last item'],
  ["{\n  // hello\n}", '2:3: not JSON: expected a key in quotes, found "/"; JSON has no comments'],
  ["{'seed': 1}", "plain double quotes"],
  ['{"seed": 0x10}', "put such a number in quotes"],
  ['{"seed": 1} {}', "expected the end"],
  ['{"seed": 1, "seed": 2}', '1:13: the key "seed" is given twice'],
  ["[".repeat(100_000), "not nested more than 16 deep"],
  ["[]", "the inputs must be an object, not a list"],
  ['{"bufers": {}}', 'bufers is unknown; did you mean "buffers"?'],
  ['{"__proto__": {"seed": 1}}', '["__proto__"] is unknown'],
  ['{"\\u001b[2J\\n\\u202e": 1}', '["\\u001b[2J\\n\\u202e"] is unknown'],
  ['{"buffers": {"0": {"u32": []}}}', 'buffers["0"] is not a key like "0.1"'],
  ['{"buffers": {"0.1": {"u32": []}, "0.1[0]": {"u32": []}}}', "is given twice"],
  ['{"buffers": {"0.0": [1, 2]}}', 'such as {"u32": [1, 2]}'],
  [
    '{"buffers": {"0.0": {"u32": [1,\n -1]}}}',
    '2:2: buffers["0.0"].u32[1] must be a whole number from 0 to 4294967295, not -1',
  ],
  ['{"buffers": {"0.0": {"i8": [1.5]}}}', "from -128 to 127, not 1.5"],
  ['{"buffers": {"0.0": {"f32": ["1,5"]}}}', 'must be a number, not "1,5"'],
  ['{"buffers": {"0.0": {"f32": [1], "u32": [1]}}}', "must have one type"],
  ['{"subgroupSize": 12}', "one of 4, 8, 16, 32, 64"],
  ['{"workgroups": [1, 1, 1, 1]}', "must have 1 to 3 items, not 4"],
  ['{"inputs": {"uv": [1]}}', "is not a location"],
  ['{"inputs": {"VARYING_SLOT_VAR2": 1}}', 'is spelt "2" here'],
  ['{"inputs": {"CLIP_DIST": 1}}', 'is spelt "CLIP_DIST0" here'],
  ['{"buffers": {"PAYLOAD": {"u32": []}}}', "is not a key"],
  ['{"coverage": [true]}', '1:14: coverage needs "size"'],
  ['{"size": [2, 2], "coverage": [true]}', "coverage must have 4 items, not 1"],
  ['{"systemValues": {"FRONT_FACING": true}}', 'did you mean "FRONT_FACE"?'],
  ['{"textures": {"0.0": {"size": [2, 2], "levels": [[1, 2, 3]]}}}', "must have 16 numbers"],
  ['{"samplers": {"0.0": {"filter": "cubic"}}}', "one of nearest, linear"],
])("refuses bad input with its place (%#)", (text, message) => {
  expect(() => parseInputs(text)).toThrow(
    expect.objectContaining({ kind: "input", message: expect.stringContaining(message) }),
  );
});

test.each([
  ["uint", 1.5],
  ["int", 2 ** 32],
  ["uint8_t", -129],
  ["bool", 2],
])("a specialisation constant of type %s is not cut to fit %s", (type, value) => {
  const shader = parse(compute("", { declarations: `decl_spec_const ${type} $k id=0 = 0` }));
  expect(() => run(shader, { spec: { k: value } })).toThrow(/the constant "k" must be/);
});

test.each([
  ["Cube", { size: [1, 1], levels: [[1, 2, 3, 4]] }, "six layers for each cube"],
  ["Cube", { size: [1, 1], layers: 7 }, "six layers for each cube"],
  ["3D", { size: [1, 1], layers: 2, levels: [[1, 2, 3, 4, 5, 6, 7, 8]] }, "a depth and no layers"],
  ["2D", { size: [1, 1, 2] }, "no depth"],
])("a texture must suit the %s image that it is read as (%#)", (dim, texture, needs) => {
  const body = `%s = deref_var &s; %n = (int32)query_levels %s (texture_deref), ${dim}`;
  const shader = parse(compute(body, { declarations: `decl_var uniform sampler${dim} s set=1 binding=0` }));
  expect(() => run(shader, { textures: { "1.0": texture } })).toThrow(needs);
});

test("running in reverse changes who wins a race", () => {
  const shader = parse(compute("%first = deref_array &%words[0]; @store_deref (%first, %i)"));
  const winner = (reverse) => run(shader, {}, { reverse }).buffers["0.0"].u32[8];
  expect([winner(false), winner(true)]).toEqual([7, 0]);
});

test("numbers that JSON cannot hold survive both ways", () => {
  const text =
    '{"buffers": {"0.1": [{"u64": [18446744073709551615, "0x10"]}, {"f32": ["NaN", "-Infinity", -0.0, 0.5]}]}}';
  const { u64, f32 } = JSON.parse(formatJson(run(parse(compute("")), parseInputs(text)))).buffers["0.1"];
  expect(u64.slice(0, 2)).toEqual(["18446744073709551615", 16]);
  expect(f32.slice(4)).toEqual(["NaN", "-Infinity", -0, 0.5]);
});

test("a shader's text stays text in results", () => {
  const text = '"\\\n\u001b[2J\u009b\u2028é';
  const json = formatJson({ events: [{ text }] });
  expect(json).toMatch(/^[\n -~]*$/);
  expect(JSON.parse(json).events[0].text).toBe(text);
});
