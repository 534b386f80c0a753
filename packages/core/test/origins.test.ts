import {
  after,
  atEnd,
  Builder,
  before,
  clone,
  createShader,
  createVariable,
  describeOrigin,
  hashInstr,
  instrs,
  instrsEqual,
  NirError,
  parse,
  print,
  rewriteAlu,
  type SourceLocation,
  scalarType,
  setShape,
  validate,
} from "@nir/core";
import { expect, test } from "vitest";

const at = (line: number, inlinedAt?: SourceLocation, file = "a.glsl"): SourceLocation => ({
  file,
  line,
  column: 0,
  inlinedAt,
});

function sample() {
  const shader = createShader("compute");
  const b = new Builder(shader);
  const variable = createVariable("shader_temp", scalarType("float", 32), "v", { origin: at(1) });
  shader.variables.push(variable);
  shader.entryPoint.origin = at(2);
  b.origin = at(3);
  const x = b.loadVar(variable);
  b.origin = { ...at(4, at(20, at(30))), column: 7 };
  const sum = b.fadd(x, x);
  b.origin = at(5);
  const branch = b.pushIf(b.flt(sum, x));
  b.origin = at(6);
  const loop = b.pushLoop();
  b.jump("break");
  b.pop(loop);
  b.pop(branch);
  const phi = b.ifPhi(branch, sum, x);
  b.origin = undefined;
  const again = b.fadd(x, x);
  return { shader, x, sum, branch, loop, phi, again };
}

test("a builder takes the location of what its cursor was put beside", () => {
  const { sum, branch, loop, phi, again } = sample();
  expect([branch, loop, phi].map(({ origin }) => origin?.line)).toEqual([5, 6, 6]);
  const b = new Builder(before(sum));
  expect(b.float(1).origin).toBe(sum.origin);
  const cursors = [after(branch), before(loop), atEnd(branch.elseList.last), before(again)];
  const lines = cursors.map((cursor) => {
    b.cursor = cursor;
    return b.float(1).origin?.line;
  });
  expect(lines).toEqual([5, 6, 5, undefined]);
});

test("a rewrite gives what it builds the location of what it replaces", () => {
  const { shader, sum } = sample();
  rewriteAlu(shader, (b, alu) => alu.op === "fadd" && b.fmul(alu.srcs[0], 2));
  expect(instrs(shader).flatMap(({ op, origin }) => (op === "fmul" ? [origin] : []))).toEqual([sum.origin, undefined]);
});

test("equal values are equal wherever they came from", () => {
  const { sum, again } = sample();
  expect([instrsEqual(sum, again), hashInstr(sum)]).toEqual([true, hashInstr(again)]);
});

test("a clone and the text keep every location", () => {
  const { shader, sum } = sample();
  const text = print(shader);
  expect(text.match(/origin .*/g)).toEqual([
    ...[1, 2, 3].map((line) => `origin "a.glsl":${line}`),
    'origin #0 = "a.glsl":30',
    'origin #1 = "a.glsl":20 from #0',
    'origin "a.glsl":4:7 from #1',
    'origin "a.glsl":5',
    'origin "a.glsl":6',
    "origin none",
  ]);
  for (const copy of [clone(shader), parse(text)]) {
    expect(print(copy)).toBe(text);
    expect(instrs(copy).find(({ op }) => op === "fadd")?.origin).toEqual(sum.origin);
  }
  expect(print(shader, { stripLocations: true })).toBe(text.replace(/^ *origin .*\n/gm, ""));
});

test.each([
  "",
  'a"b\\',
  "a\nshader: MESA_SHADER_VERTEX\n}",
  "a // b /* c",
  "\u001b[31m\u00a0\ufeff\u2028",
  "é😀\ud800",
])("the file name %j stays text", (file) => {
  const { shader, sum } = sample();
  sum.origin = at(4, at(9, undefined, file), file);
  expect(instrs(parse(print(shader))).find(({ op }) => op === "fadd")?.origin).toEqual(sum.origin);
  expect(describeOrigin(sum.origin)).not.toMatch(/[\p{C}\p{Zl}]/u);
});

test("text grows in step with the depth of inlining, and messages do not", () => {
  const { shader, sum } = sample();
  for (let line = 1; line <= 20_000; line++) sum.origin = at(line, sum.origin);
  const text = print(shader);
  expect(text.length).toBeLessThan(20_000 * 60);
  expect(print(parse(text)) === text).toBe(true);
  expect(describeOrigin(sum.origin!)).toBe("a.glsl:20000 (inlined at a.glsl:19999, a.glsl:19998, a.glsl:19997, …)");
});

test.each([
  ['origin "a":1 from #0', "3:20: the origin #0 is not declared before its use"],
  ['origin #0 = "a":1\norigin #0 = "a":2', "4:9: the origin #0 is declared twice"],
  ['origin "a"', '3:11: expected ":"'],
  ['origin "a":-1', "out of range"],
])("%j is refused", (line, message) => {
  expect(() => parse(`shader: MESA_SHADER_COMPUTE\nimpl main {\n${line}\n}`)).toThrow(message);
});

test("a header line may have the key origin", () => {
  expect(print(parse("shader: MESA_SHADER_COMPUTE\norigin none: x\norigin: y\nimpl main {\n}"))).toMatch(/origin: y/);
});

test("the validator, the parser and a pass's own errors name the line", () => {
  const { shader, sum } = sample();
  const where = "a.glsl:4:7 (inlined at a.glsl:20, a.glsl:30): ";
  const refuse = (): boolean =>
    rewriteAlu(shader, () => {
      throw new NirError("unsupported", "no");
    });
  expect(refuse).toThrow(expect.objectContaining({ message: `${where}no`, location: { origin: sum.origin } }));
  expect(() => parse(print(shader).replace(/ b\d+: %\d+, (?=b\d+: %)/, " "))).toThrow(/^\d+:\d+: a.glsl:6: /);
  setShape(sum, 1, 16);
  expect(() => validate(shader)).toThrow(`${where}the shader has`);
});

test("an error names the input beside the source, and once where they are the same", () => {
  const error = new NirError("input", "no", { origin: at(5) });
  expect(["a.spv", "a.glsl"].map((file) => error.inFile(file).message)).toEqual([
    "a.spv: a.glsl:5: no",
    "a.glsl:5: no",
  ]);
});
