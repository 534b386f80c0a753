import { symlinkSync, truncateSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { COMP, FRAG, LIBRARY, sandbox, tiny, VERT } from "./sandbox.js";

test.each([
  ["missing.spv", "no such file"],
  ["empty.spv", "empty"],
  ["empty.frag", "empty"],
  ["pointer.frag", "Git LFS"],
  ["hlsl.frag", "HLSL"],
  ["*.spv", "wildcards"],
  ["cut.spv", "word"],
  ["notes.txt", "not a shader"],
  ["nothing", "no shaders"],
])("%s gets one line and status 1", (name, message) => {
  const box = sandbox({
    "empty.spv": "",
    "empty.frag": "",
    "pointer.frag": "version https://git-lfs.github.com/spec/v1\n",
    "hlsl.frag": "float4 main() : SV_Target { return 0; }",
    "cut.spv": FRAG.subarray(0, 4000),
    "notes.txt": "Buy milk",
    "nothing/a.txt": "",
  });
  const { status, out, err } = box.nir(["opt", name]);
  expect(err).toMatch(new RegExp(`^error: ${name.replace("*", "\\*")}: .*${message}.*\n$`));
  expect([status, out]).toEqual([1, ""]);
});

test("an input over 256 MiB is refused without being read", () => {
  const box = sandbox({ "huge.spv": FRAG });
  truncateSync(box.path("huge.spv"), 2 ** 32);
  expect(box.nir("opt huge.spv")).toMatchObject({ status: 1, err: expect.stringContaining("256 MiB") });
});

test("the format is told by content, from a file or standard input", () => {
  const box = sandbox({ "a.nir": FRAG });
  const { out } = box.nir("opt a.nir");
  expect(out).toMatch(/^shader: MESA_SHADER_FRAGMENT/);
  expect(box.nir("opt -", { input: FRAG }).out).toBe(out);
  expect(box.nir("opt -", { input: Buffer.from(`\ufeff${out.replaceAll("\n", "\r\n")}`, "utf16le") }).out).toBe(out);
});

test("a log with several dumps says so, and --dump picks one", () => {
  const box = sandbox({ log: `starting\n${tiny("first")}linking\n${tiny("second")}` });
  const refused = box.nir("opt log");
  expect(refused.status).not.toBe(0);
  expect(refused.err).toContain("--dump");
  expect(box.nir("opt log --dump 2").out.match(/^impl \w+/gm)).toEqual(["impl second"]);
  expect(box.nir("opt log --dump all").out.match(/^impl \w+/gm)).toEqual(["impl first", "impl second"]);
});

describe("a binding map", () => {
  const map = '{"2.1": {"group": 3, "binding": 7}}';

  test.each([[`\ufeff${map}\r\n`], [Buffer.from(`\ufeff${map}`, "utf16le")]])("may come from Windows", (content) => {
    const { out } = sandbox({ "a.spv": VERT, "m.json": content }).nir("opt a.spv --to wgsl --binding-map m.json");
    expect(out).toContain("@group(3) @binding(7)");
  });

  test.each([
    ['{\n"0.1": {},\n}', /^error: m.json:3:1: not JSON: .*\n$/],
    ['{"0:1": {}}', /^error: m.json: .*"0:1".*\n$/],
    ["null", /^error: m.json: .*an object.*\n$/],
  ])("that holds %j is reported once, by its own name", (content, message) => {
    const box = sandbox({ "a.spv": VERT, "b.spv": VERT, "m.json": content });
    const { status, err } = box.nir("opt a.spv b.spv --to wgsl --binding-map m.json");
    expect([status, err]).toEqual([1, expect.stringMatching(message)]);
  });
});

describe("a folder", () => {
  test.each(["opt in -o out", "validate in", "stats in", "check in -O", "check old in"])(
    "fails SPIR-V that is older than its source, in %s",
    (line) => {
      const compiled = { "in/a.vert.spv": VERT, "in/b.vert.spv": VERT, "old/a.vert.spv": VERT };
      const box = sandbox({ "in/a.vert": "edited", "in/b.vert": "as compiled", ...compiled });
      utimesSync(box.path("in/a.vert.spv"), 1e9, 1e9);
      const { status, err } = box.nir(line);
      expect([status, err.match(/^error.*/gm)]).toEqual([
        1,
        [expect.stringMatching(/a.vert.spv: stale.*a.vert is newer/)],
      ]);
      if (line.startsWith("opt")) expect(box.list("out")).toEqual(["b.vert.spv"]);
      expect(box.nir("validate in/a.vert.spv").status).toBe(0);
    },
  );

  test("means the shaders under it, which keep their paths and formats", () => {
    const box = sandbox({
      "my shaders/é/A.SPV": FRAG,
      "my shaders/a.vert": "never compiled",
      "my shaders/a.vert.spv": VERT,
      "my shaders/t.nir": tiny(),
      "my shaders/notes.txt": "",
      "my shaders/.git/x.spv": "",
    });
    symlinkSync("..", box.path("my shaders/é/loop"));
    expect(box.nir(["opt", "my shaders", "-o", "out"])).toMatchObject({ status: 0, err: "" });
    expect(box.list("out")).toEqual(["a.vert.spv", "t.nir", "é/A.SPV"]);
    expect(box.read("out/é/A.SPV").readUInt32LE(0)).toBe(0x07230203);
    expect(box.text("out/t.nir")).toMatch(/^shader:/);
    box.nir(["opt", "my shaders", "-o", "text", "--to", "nir"]);
    expect(box.list("text")).toEqual(["a.vert.nir", "t.nir", "é/A.nir"]);
  });

  test("does not take in the output of an earlier run", () => {
    const box = sandbox({ "a.spv": COMP });
    for (let run = 0; run < 2; run++) expect(box.nir("opt . -o out").status).toBe(0);
    expect(box.list()).toEqual(["a.spv", "out/a.spv"]);
  });
});

test("files keep their relative paths below the folder that they share", () => {
  const box = sandbox({ "s/a/x.spv": COMP, "s/b/x.spv": COMP, "s/c/y.spv": COMP });
  box.nir(["opt", "s/a/x.spv", "./s/b/x.spv", box.path("s/c/y.spv"), "-o", "out"]);
  expect(box.list("out")).toEqual(["a/x.spv", "b/x.spv", "y.spv"]);
});

describe("a batch", () => {
  const files = { "in/1.spv": LIBRARY, "in/2.spv": COMP };

  test("goes on after a bad file, and exits with the gravest status", () => {
    const box = sandbox({ ...files, "bad.spv": "junk" });
    expect(box.nir("opt in -o out")).toMatchObject({ status: 3, err: expect.stringContaining("Linkage") });
    expect(box.nir("opt bad.spv in -o out")).toMatchObject({
      status: 1,
      err: expect.stringContaining("2 of 3 files failed"),
    });
    expect(box.list("out")).toEqual(["2.spv"]);
    expect(box.nir("validate in").status).toBe(3);
    expect(box.nir("validate in/2.spv").status).toBe(0);
  });

  test("passes an unsupported file through with --copy-unsupported, under its own extension", () => {
    const box = sandbox(files);
    expect(box.nir("opt in -O -o out --copy-unsupported")).toMatchObject({
      status: 0,
      err: expect.stringMatching(/^warning: .*copied/),
    });
    expect(box.read("out/1.spv")).toEqual(LIBRARY);
    box.nir("opt in -o text --to nir --copy-unsupported");
    expect(box.list("text")).toEqual(["1.spv", "2.nir"]);
  });
});
