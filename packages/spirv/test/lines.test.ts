import { describeOrigin, instrs, print, type Shader } from "@nir/core";
import { readSpirv, writeSpirv } from "@nir/spirv";
import { expect, test } from "vitest";
import { find, fixture, fragment, read, refusal } from "./read/modules.js";

const lines = (shader: Shader) =>
  instrs(shader).flatMap(({ op, origin }) =>
    /^i(add|mul|sub|xor)$|store/.test(op) ? `${op} ${origin && describeOrigin(origin)}` : [],
  );

const module = fragment({
  modes: '%a = OpString "a.glsl"\n%b = OpString "b.glsl"',
  body: `OpLine %a 3 9
    %sum = OpIAdd %uint %x %x
    OpNoLine
    %product = OpIMul %uint %sum %x
    OpLine %b 3 0
    %difference = OpISub %uint %product %x
    OpBranch %next
    %next = OpLabel
    %mixed = OpBitwiseXor %uint %difference %x
    OpLine %a 7 0
    OpStore %out %mixed`,
});
const EXPECTED = ["iadd a.glsl:3:9", "imul undefined", "isub b.glsl:3", "ixor undefined", "store_deref a.glsl:7"];

test("a line lasts until the next, an OpNoLine or the end of its block, and is no reason to warn", () => {
  expect(lines(read(module))).toEqual(EXPECTED);
  expect(readSpirv(module).warnings).toEqual([]);
});

test("lines are written back, and run on to nothing that had none", () => {
  expect(lines(read(writeSpirv(read(module))))).toEqual(EXPECTED);
});

test.each([{ stripLocations: true }, { stripNames: true }])("%j leaves out lines and the names of files", (options) => {
  const bytes = writeSpirv(read(module), options);
  expect(print(read(bytes))).not.toContain('origin "');
  expect(new TextDecoder().decode(bytes)).not.toContain(".glsl");
});

test("variables and functions keep their lines", () => {
  const shader = read(module);
  shader.variables[0].origin = { file: "a.glsl", line: 1, column: 0 };
  shader.entryPoint.origin = { file: "a.glsl", line: 2, column: 11 };
  const back = read(writeSpirv(shader));
  expect([...back.variables, back.entryPoint].map(({ origin }) => origin?.line)).toEqual([1, undefined, 2]);
  expect(find(back, "load_deref")[0].origin).toBeUndefined();
});

test("a line whose file is no string still gives its number", () => {
  const shader = read(fragment({ body: "OpLine %uint 4 0\nOpStore %out %x" }));
  expect(lines(shader)).toEqual(["store_deref line 4"]);
});

test("DebugLine gives lines too", () => {
  const { shaders, warnings } = readSpirv(fixture("composites.debug"));
  const stores = find(shaders[0], "store_deref");
  expect(new Set(stores.map(({ origin }) => origin?.line)).size).toBeGreaterThan(3);
  expect(stores.filter(({ origin }) => !origin?.file)).toEqual([]);
  expect(warnings).toEqual([]);
});

test("the reader's and the writer's refusals name the line", () => {
  const body = "OpLine %a 12 0\n%sum = OpIAdd %uint %x %c";
  expect(refusal(fragment({ modes: '%a = OpString "a.glsl"', body })).message).toMatch(
    /^word \d+ \(OpIAdd\): a.glsl:12: /,
  );
  const shader = read(module);
  shader.variables[1].location = undefined;
  expect(() => writeSpirv(shader)).toThrow(/^a.glsl:7: the variable .* has no location/);
});
