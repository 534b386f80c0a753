import { describe, expect, test } from "vitest";
import { parseArguments } from "../src/command-line/arguments.js";
import { COMP, FRAG, sandbox } from "./sandbox.js";

describe("the words of a command line", () => {
  const table = {
    output: { short: "o", value: "FILE", help: "" },
    optimize: { short: "O", help: "" },
    "optimize-size": { short: "Os", help: "" },
    pass: { value: "NAME", repeats: true, help: "" },
  };

  test.each([["-o x"], ["-ox"], ["-o=x"], ["--output x"], ["--output=x"]])("%s gives a value", (line) => {
    expect(parseArguments(line.split(" "), table).string("output")).toBe("x");
  });

  test("keep their order, and are all inputs after --", () => {
    const args = parseArguments("a --pass p:k=v -O - --pass=q:k=v -- -O".split(" "), table);
    expect(args.positionals).toEqual(["a", "-", "-O"]);
    expect(args.options.map(({ value }) => value)).toEqual(["p:k=v", "", "q:k=v"]);
  });

  test("take -Os as one option", () => {
    const args = parseArguments("-Os -O -- -Os".split(" "), table);
    expect([args.options.map(({ name }) => name), args.positionals]).toEqual([["optimize-size", "optimize"], ["-Os"]]);
  });

  test.each([
    ["--optimise", 'did you mean "--optimize"?'],
    ["-pass x", 'did you mean "--pass"?'],
    ["-O2", 'did you mean "-O" or "-Os"?'],
    ["-0", 'did you mean "-O", with the letter O?'],
    ["–O", 'did you mean "-O", with plain hyphens?'],
    ["—pass=x", 'did you mean "--pass"'],
    ["--constructor", "unknown option --constructor"],
    ["-o", "-o needs a value"],
    ["-o -O", "-o needs a value"],
    ["--output=", "--output needs a value"],
    ["--optimize=yes", "takes no value"],
    ["-o a -o b", "given twice"],
  ])("%s is refused", (line, message) => {
    expect(() => parseArguments(line.split(" "), table)).toThrow(message);
  });
});

test.each([
  ["optt a.spv", 'did you mean "opt"?'],
  ["opt", "no input"],
  ["opt - -", "only once"],
  ["opt a.spv -O3", 'did you mean "-O" or "-Os"?'],
  ["opt a.spv -to wgsl", 'did you mean "--to"?'],
  ["opt a.spv --to spriv", 'did you mean "spirv"?'],
  ["opt a.spv --pass opt-phi-to-boo", 'did you mean "opt-phi-to-bool"?'],
  ["opt a.spv --pass amd-lower-tex:gfxlevel=9", 'did you mean "gfxLevel"?'],
  ["opt a.spv --preset amd:gfxLevel=13", "must be one of"],
  ["opt a.spv --preset nvidia", "no preset"],
  ["opt a.spv --print-after opt-intrinsic", 'did you mean "opt-intrinsics"?'],
  ["opt a.spv -O --print-after optimize", "is a pipeline"],
  ["opt a.spv --dump last", "or all"],
  ["opt a.spv --to wgsl --binding-map -", "takes a file"],
  ["link a.spv b.spv --entry a,b,c", "one for each"],
  ["opt a.spv --jobs 0", "from 1 to"],
  ["opt a.spv --spec 1", "ID=VALUE"],
  ["opt a.spv --entry mian", 'did you mean "main"?'],
  ["opt a.spv --minify", "needs --to wgsl"],
  ["opt a.spv b.spv -o out --target-env vulkan9", "no target environment"],
  ["opt a.spv b.spv --to spirv", "give -o DIR"],
  ["opt a.spv b.spv -o a.spv", "must be a folder"],
  ["link a.spv", "two inputs"],
])("nir %s is wrong usage, said in one line", (line, message) => {
  const box = sandbox({ "a.spv": FRAG, "b.spv": FRAG });
  const { status, out, err } = box.nir(line);
  expect(err).toContain(message);
  expect(err).toMatch(/^error: .*\n$/);
  expect([status, out, box.list()]).toEqual([2, "", ["a.spv", "b.spv"]]);
});

test("help lists every command, and each has a page", () => {
  const box = sandbox();
  const commands = [...box.nir("--help").out.matchAll(/^ {2}([a-z]+) {2}/gm)].map((match) => match[1]);
  expect(commands).toEqual(["opt", "link", "minify", "reflect", "run", "check", "validate", "stats", "passes"]);
  for (const command of commands) {
    expect(box.nir([command, "--help"])).toMatchObject({
      status: 0,
      out: expect.stringContaining(`Usage: nir ${command}`),
    });
  }
  expect(box.nir("")).toMatchObject({ status: 2, out: "", err: expect.stringContaining("Usage: nir") });
  expect(box.nir("--version").out).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test.each(["opt", "run", "check -O --trials 1"])("nir %s warns of a constant that the shader lacks", (command) => {
  const { err } = sandbox({ "a.spv": COMP }).nir(`${command} a.spv --spec 77=TRUE`);
  expect(err).toMatch(/^warning: .*there is no specialisation constant with id 77\n$/);
});
