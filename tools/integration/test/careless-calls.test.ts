// Slips that TypeScript would catch, made from JavaScript.
import { compile, pairStages, shaderStats, writeShaders } from "@nir/compiler";
import { clone, parse, parseAll, print } from "@nir/core";
import * as lower from "@nir/lower";
import * as opt from "@nir/opt";
import { readSpirv, writeSpirv } from "@nir/spirv";
import * as wgsl from "@nir/wgsl";
import { expect, test } from "vitest";

const TEXT = "shader: vertex\nimpl main {\n}";
const shader = parse(TEXT);
const bytes = writeSpirv(shader);
const usage = (words) => expect.objectContaining({ kind: "usage", message: expect.stringContaining(words) });

const TAKE_NO_SHADER = [
  "stageFeeds",
  "readWgsl",
  "readWgslLean",
  "writeWgslFromGlsl",
  "scanByShuffles",
  "SourceError",
  "commonExpansions",
  "floatExpansions",
  "packingExpansions",
  "divideByConstant",
  "int64Formulas",
  "integerFormulas",
  "subgroupOperations",
];
const takingShaders = Object.entries({ ...lower, ...opt, ...wgsl, clone, shaderStats }).filter(
  ([name, it]) => typeof it === "function" && !TAKE_NO_SHADER.includes(name),
);

test.each(takingShaders)("%s says that a module is not a shader", (_, call) => {
  expect(() => call(readSpirv(bytes))).toThrow(usage("needs a Shader"));
});

test.each([
  ['did you mean "dump"', () => parse(TEXT, { dupm: 1 })],
  ['dump must be a number, not "1"', () => parse(TEXT, { dump: "1" })],
  ["onWarning must be a function", () => parseAll(TEXT, { onWarning: true })],
  ['did you mean "divergence"', () => print(shader, { divergance: true })],
  ['did you mean "onWarning"', () => readSpirv(bytes, { onwarning: () => {} })],
  ['did you mean "stripNames"', () => writeSpirv(shader, { stripnames: true })],
  ['stripNames must be true or false, not "false"', () => writeSpirv(shader, { stripNames: "false" })],
  ['did you mean "outputs"', () => lower.lowerVarsToSsa(shader, { output: true })],
  ["must be an object, not null", () => writeSpirv(shader, null)],
])("a wrong option is named: %s", (words, slip) => {
  expect(slip).toThrow(usage(words));
});

test.each([
  ["is async", () => compile(TEXT, { passes: [{ name: "late", run: async () => true }] })],
  ["two lists", () => pairStages(shader, shader)],
  ["at least one", () => writeShaders([])],
  ["not Promise", () => compile(Promise.resolve(bytes))],
])("a wrong argument is named: %s", (words, slip) => {
  expect(slip).toThrow(usage(words));
});

test("text is decoded from what fetch gives", () => {
  expect(compile(new TextEncoder().encode(TEXT).buffer).output).toBe(print(shader));
});

test("the readers and the printer can be given to map", () => {
  expect([TEXT, TEXT].map(parse).map(print)).toEqual([print(shader), print(shader)]);
  expect([bytes, bytes].map(readSpirv)).toHaveLength(2);
});
