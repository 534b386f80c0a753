// The command as a part of a build.
import { once } from "node:events";
import { statSync, utimesSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { COMP, sandbox } from "./sandbox.js";

const SPECIALISED = `#version 450
  layout(constant_id = 0) const int count = 1;
  layout(constant_id = 1) const float scale = 1.0;
  layout(binding = 0) buffer B { int i; float f; };
  void main() { i = count; f = scale; }`;

const INCLUDING = `#version 450
  #extension GL_GOOGLE_include_directive : require
  #include "the color.glsl"
  layout(location = 0) out vec4 color;
  void main() { color = COLOR; }`;

const SOURCES = { "in/a.frag": INCLUDING, "in/the color.glsl": "#define COLOR vec4(1)\n", "in/b.comp": SPECIALISED };

test("spirv-opt's flags are taken with their meaning", () => {
  const box = sandbox({ "a.spv": COMP, "b.comp": SPECIALISED });
  const idle = "--preserve-bindings --preserve-interface --skip-validation --scalar-block-layout";
  box.nir(`opt --legalize-hlsl --strip-debug --strip-nonsemantic ${idle} a.spv -o theirs.spv`);
  box.nir("opt -O --strip-names a.spv -o ours.spv");
  expect(box.read("theirs.spv")).toEqual(box.read("ours.spv"));
  const defaults = ["opt", "b.comp", "--set-spec-const-default-value", "0:7  1:2.5"];
  expect(box.nir(defaults).out).toMatch(/count id=0 = 0x00000007\n.*scale id=1 = .*2\.5/);
  const frozen = box.nir([...defaults, "--spec", "count=9", "--freeze-spec-const", "-O"]).out;
  expect([/0x00000009/, /2\.5/, /spec_const/].map((pattern) => pattern.test(frozen))).toEqual([true, true, false]);
});

test.each([
  ["--scalar-replacement=100", "use -O"],
  ["-Oconfig=flags", "use @FILE"],
  ["--preserve-bindings --remove-unused", "give only one"],
  ["--depfile b.spv", "the name of a shader"],
  ["@self", "names itself"],
])("%s is refused with advice", (flags, advice) => {
  const { status, err } = sandbox({ "a.spv": COMP, self: "@self" }).nir(`opt a.spv ${flags}`);
  expect([status, err]).toEqual([2, expect.stringContaining(advice)]);
});

test("@FILE holds words or a path to a line, however it was saved", () => {
  const list = Buffer.from('\ufeff# All of them\r\n-O -o "out dir"\r\nit\'s here.spv\r\n@more\r\n', "utf16le");
  const box = sandbox({ list, more: "'b c.spv' @d.spv", "it's here.spv": COMP, "b c.spv": COMP, "@d.spv": COMP });
  expect(box.nir("opt @list").err).toBe("");
  expect(box.list("out dir")).toEqual(["@d.spv", "b c.spv", "it's here.spv"]);
});

test("the depfile lists includes, and an output that has not changed is not written", () => {
  const box = sandbox(SOURCES);
  const build = () => box.nir("opt in -O -o out --depfile deps.d");
  const stats = () => ["out/a.frag.spv", "out/b.comp.spv"].map((name) => statSync(box.path(name)));
  build();
  const rules = "out/a.frag.spv: in/a.frag in/the\\ color.glsl\nout/b.comp.spv: in/b.comp\nin/the\\ color.glsl:\n";
  expect(box.text("deps.d")).toBe(rules);
  for (const name of ["in/a.frag", "in/b.comp"]) utimesSync(box.path(name), 100, 100);
  for (const name of ["out/a.frag.spv", "out/b.comp.spv"]) utimesSync(box.path(name), 200, 200);
  const before = stats();
  build();
  expect(stats().map(({ ino, mtimeMs }, i) => [ino === before[i].ino, mtimeMs > 200_000])).toEqual([
    [true, true],
    [true, false],
  ]);
  writeFileSync(box.path("in/the color.glsl"), "#error broken\n");
  expect([build().status, box.text("deps.d")]).toEqual([1, rules]);
});

test("--watch redoes only what a change touches, and outlives an error", async () => {
  const box = sandbox(SOURCES);
  const child = box.start("opt in -O -o out --watch");
  onTestFinished(() => void child.kill());
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const round = async (color?: string) => {
    if (color) writeFileSync(box.path("in/the color.glsl"), `#define COLOR ${color}\n`);
    while (!log.includes("watching")) await once(child.stderr, "data");
    const seen = log;
    log = "";
    return seen;
  };
  expect(await round()).toMatch(/^2 files done;/);
  const first = box.read("out/a.frag.spv");
  expect(await round("nothing")).toMatch(/nothing.*1 file done, with errors/s);
  expect(await round("vec4(0.5)")).toMatch(/^1 file done;/);
  expect(box.read("out/a.frag.spv")).not.toEqual(first);
});
