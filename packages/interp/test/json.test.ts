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
  ['{"builtins": {"FRONT_FACING": true}}', 'did you mean "FRONT_FACE"?'],
  ['{"textures": {"0.0": {"size": [2, 2], "levels": [[1, 2, 3]]}}}', "must have 16 numbers"],
  ['{"samplers": {"0.0": {"filter": "cubic"}}}', "one of nearest, linear"],
])("refuses bad input with its place (%#)", (text, message) => {
  expect(() => parseInputs(text)).toThrow(
    expect.objectContaining({ kind: "input", message: expect.stringContaining(message) }),
  );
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
