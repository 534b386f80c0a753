import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BIN, COMP, FRAG, GLOW, passWith, sandbox, tiny, VERT } from "./sandbox.js";

const many = (count, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`in/${1000 + i}.nir`, content(i)]));

test("the format is --to, else what the extension of -o names", () => {
  const box = sandbox({ a: VERT });
  for (const line of ["-o new/x.SPV", "-o x.wgsl", "-o x.txt", "-o y.spv --to nir"])
    expect(box.nir(`opt a ${line}`).status).toBe(0);
  expect(box.read("new/x.SPV")).toEqual(box.nir("opt a --to spirv").bytes);
  expect(box.text("x.wgsl")).toContain("@vertex");
  expect(box.text("x.txt")).toMatch(/^shader:/);
  expect(box.nir("opt a -o /dev/stdout").out).toBe(box.text("x.txt"));
  expect(box.text("y.spv")).toBe(box.text("x.txt"));
});

test.each(["a.spv.tmp", "a.bin", "plain", "a.frag"])("-o %s, which names no format, keeps the input's", (name) => {
  const box = sandbox({ "a.spv": FRAG, "a.nir": tiny() });
  expect(box.nir(`opt a.spv -O --strip-names -o ${name}`).status).toBe(0);
  expect(box.read(name)).toEqual(box.nir("opt a.spv -O --strip-names --to spirv").bytes);
  expect(box.nir(`opt a.nir -o ${name}`).status).toBe(0);
  expect(box.text(name)).toBe(box.nir("opt a.nir").out);
});

test("SPIR-V through -O loads neither NIR text nor WGSL, and comes out as by any other way", () => {
  const watch = `const fs = require("node:fs");
    const read = (path) => fs.readFileSync(path, "utf8");
    if (require("node:worker_threads").isMainThread)
      process.on("exit", () => fs.writeFileSync("loaded", Object.keys(require.cache).map(read).join("")));`;
  const box = sandbox({ "a.spv": FRAG, "b.spv": VERT, "text.spv": tiny(), "watch.cjs": watch });
  const watched = { node: ["-r", "./watch.cjs"] };
  const parts = () =>
    ["function writeSpirv(", "function writeWgsl(", "function parseAll("].map((it) => box.text("loaded").includes(it));
  expect(box.nir("opt a.spv -O -o small.spv", watched).status).toBe(0);
  expect(parts()).toEqual([true, false, false]);
  expect(box.nir("opt a.spv --pass optimize -o general.spv", watched).status).toBe(0);
  expect(parts()).toEqual([true, true, true]);
  expect(box.read("small.spv")).toEqual(box.read("general.spv"));
  // In a batch, only the worker needs the compiler.
  expect(box.nir("opt a.spv b.spv -O -o out", watched).status).toBe(0);
  expect(parts()).toEqual([false, false, false]);
  expect(box.read("out/a.spv")).toEqual(box.read("small.spv"));
  expect(box.nir("opt text.spv -O -o out/").status).toBe(0);
  expect(box.text("out/text.spv")).toMatch(/^shader:/);
});

test("--reflect writes JSON: one file, or one for each output", () => {
  const box = sandbox({ "in/a.spv": VERT, "in/b.spv": VERT });
  box.nir("opt in/a.spv -o a.wgsl --reflect a.json");
  expect(JSON.parse(box.text("a.json")).entryPoints).toHaveLength(1);
  box.nir("opt in --to wgsl -o out --reflect out");
  expect(box.list("out")).toEqual(["a.wgsl", "a.wgsl.json", "b.wgsl", "b.wgsl.json"]);
  box.nir("opt in/a.spv --to wgsl --reflect new/");
  expect(box.list("new")).toEqual(["a.wgsl.json"]);
});

describe("nothing is lost", () => {
  test.each([
    "a.spv --reflect a.spv",
    "--reflect a.spv b.spv",
    "b.spv --binding-map map.json --reflect map.json",
    "b.spv --binding-map map.json -o map.json",
  ])("when an option names a file that is not its own: %s", (line) => {
    const box = sandbox({ "a.spv": VERT, "b.spv": VERT, "map.json": "{}" });
    expect(box.nir(`opt --to wgsl ${line}`)).toMatchObject({
      status: 2,
      err: expect.stringContaining("would replace"),
    });
    expect([box.read("a.spv"), box.text("map.json")]).toEqual([VERT, "{}"]);
  });

  test.each(["opt a.frag -O -o a.frag", "opt shader -o a.frag", "run shader --image shader"])("by %s", (line) => {
    const source = "#version 450\nvoid main() {}\n";
    const box = sandbox({ "a.frag": source, shader: FRAG });
    expect(box.nir(line).status).toBe(2);
    expect([box.text("a.frag"), box.read("shader")]).toEqual([source, FRAG]);
  });

  test("when writing over the input, through a link", () => {
    const box = sandbox({ "a.spv": FRAG });
    chmodSync(box.path("a.spv"), 0o640);
    symlinkSync("a.spv", box.path("link.spv"));
    expect(box.nir("opt link.spv -O -o link.spv").status).toBe(0);
    expect(box.read("a.spv").length).toBeLessThan(FRAG.length);
    expect(statSync(box.path("a.spv")).mode & 0o777).toBe(0o640);
    expect(lstatSync(box.path("link.spv")).isSymbolicLink()).toBe(true);
    expect(box.nir("validate a.spv").status).toBe(0);
  });

  test("when a write is cut short, as on a full disk", () => {
    const box = sandbox({ "a.spv": FRAG });
    const command = [process.execPath, BIN, "opt", "a.spv", "-o", "a.spv"];
    const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 1 && exec "$@"', "sh", ...command], {
      cwd: box.folder,
    });
    expect([status, String(stderr)]).toEqual([1, expect.stringMatching(/^error: a.spv: cannot write: .*\n$/)]);
    expect([box.list(), box.read("a.spv")]).toEqual([["a.spv"], FRAG]);
  });

  test("when only one of link's outputs can be written", () => {
    const box = sandbox({ "v.spv": VERT, "f.spv": FRAG, "out/v.spv": "old", "out/f.spv/in-the-way": "" });
    expect(box.nir("link v.spv f.spv -O -o out").status).toBe(1);
    expect([box.list("out"), box.text("out/v.spv")]).toEqual([["f.spv/in-the-way", "v.spv"], "old"]);
  });

  test.each([1, 2])("when Ctrl-C comes in the middle of a write, with %d jobs", (jobs) => {
    const interrupt = `const fs = require("node:fs");
      const { writeSync } = fs;
      fs.writeSync = (file, bytes, at) => (process.kill(process.pid, "SIGINT"), writeSync(file, bytes, at, Math.min(50, bytes.length - at)));
      require("node:module").syncBuiltinESMExports();`;
    const box = sandbox({ ...many(4, () => tiny()), "interrupt.cjs": interrupt });
    expect(box.nir(`opt in -o in -j ${jobs}`, { node: ["-r", "./interrupt.cjs"] }).signal).toBe("SIGINT");
    expect(box.list("in")).toHaveLength(4);
    expect(box.nir("validate in").status).toBe(0);
  });

  test("and Ctrl-C stops a pass that never ends", async () => {
    const pass = `import { writeSync } from "node:fs"; ${passWith('writeSync(2, "running"); for (;;);')}`;
    const box = sandbox({ "a.spv": COMP, "p.mjs": pass });
    const child = box.start("opt a.spv --pass ./p.mjs -o a.spv");
    await once(child.stderr, "data");
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect(box.read("a.spv")).toEqual(COMP);
  });

  test.each([
    ["opt a b -o out", "same output"],
    ["opt a/x.spv a/x.nir --to wgsl -o out", "same output"],
    ["link a/x.spv b/x.spv -o out", "same output"],
    ["opt a/x.spv -o x.wgsl --reflect ./x.wgsl", "same output"],
    ["opt . -o out --to spirv", "same output"],
  ])("when %s would write one file twice", (line, message) => {
    const box = sandbox({ "a/x.spv": VERT, "a/x.nir": tiny(), "b/x.spv": FRAG });
    expect(box.nir(line)).toMatchObject({ status: 2, err: expect.stringContaining(message) });
    expect(box.list()).toHaveLength(3);
  });

  test("when one output would replace another input", () => {
    const box = sandbox({ "a/x.spv": VERT, "b/a/x.spv": FRAG });
    expect(box.nir(["opt", "b", box.path("a/x.spv"), "-o", "."])).toMatchObject({
      status: 2,
      err: expect.stringContaining("would replace"),
    });
  });
});

test("a closed pipe ends quietly", async () => {
  const child = sandbox(Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`${i}.spv`, FRAG]))).start("opt .");
  let messages = "";
  child.stderr.on("data", (text) => (messages += text));
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect([await once(child, "close"), messages]).toEqual([[0, null], ""]);
});

describe("a pipe that is closed from the start", () => {
  const storing = (value) =>
    `shader: compute\ndecl_struct B block std430 { uint x }\ndecl_var ssbo B b set=0 binding=0\nimpl main {
      %b = deref_var &b\n%x = deref_struct &%b->x\n%v = load_const (${value})\n@store_deref (%x, %v)\n}`;
  const files = { "a/1.nir": storing(1), "a/2.nir": storing(2), "b/1.nir": storing(1), "b/2.nir": storing(3) };
  const unread = async (box, line) => {
    const child = box.start(line);
    child.stdout.destroy();
    return (await once(child, "close"))[0];
  };

  test.each([
    ["check a/1.nir b/1.nir", 0],
    ["check a/2.nir b/2.nir", 1],
    ["check a b", 1],
    ["stats a missing.spv --list", 1],
  ])("leaves the status of %s at %d", async (line, status) => {
    expect(await unread(sandbox(files), line)).toBe(status);
  });

  test("does not stop a batch that also writes files", async () => {
    const box = sandbox(Object.fromEntries(Array.from({ length: 70 }, (_, i) => [`in/${i}.nir`, storing(i)])));
    expect(await unread(box, "opt in --to wgsl --reflect out")).toBe(0);
    expect(box.list("out")).toHaveLength(70);
  });
});

test("a folder that can never be made is an error for an output", () => {
  const box = sandbox({ "a.spv": FRAG });
  const options = { timeout: 20_000, killSignal: "SIGKILL" };
  expect(box.nir("opt a.spv -o /proc/missing/a.spv", options).err).toContain("cannot write");
});

describe("worker threads", () => {
  test("give the same bytes and the same messages, in the same order", () => {
    const box = sandbox({ ...many(90, (i) => (i % 7 === 3 ? "junk" : tiny(`f${i}`))), "in/0.spv": FRAG });
    const [one, three] = [1, 3].map((jobs) => box.nir(`opt in -O -j ${jobs}`));
    expect(one.status).toBe(1);
    expect(one.out.match(/^impl /gm)).toHaveLength(78);
    expect(three).toEqual(one);
  });

  test("let through all that an outside pass logs", () => {
    const box = sandbox({ ...many(40, () => tiny()), "p.mjs": passWith('console.log("seen")') });
    expect(box.nir("opt in --pass ./p.mjs -o out").out).toBe("seen\n".repeat(40));
  });

  const hoard = "for (const all = []; ; ) all.push(new Array(10000).fill(0.5))";
  test.each([
    ["exits", "-j 2", "process.exit(9)", []],
    ["runs out of memory", "-j 2", hoard, ["--max-old-space-size=48"]],
    ["runs out of memory", "", hoard, ["--max-old-space-size=48"]],
  ])("lose only the file on which one %s, with the options '%s'", (_, jobs, crash, node) => {
    const box = sandbox({
      ...many(60, (i) => tiny(i === 5 || i === 59 ? "bad" : "main")),
      "p.mjs": passWith(`if (shader.entryPoint.name === "bad") ${crash}`),
    });
    const { status, err } = box.nir(`opt in --pass ./p.mjs ${jobs} -o out`, { node });
    expect(err.match(/\d+\.nir(?=: the worker thread crashed)/g)).toEqual(["1005.nir", "1059.nir"]);
    expect([status, box.list("out").length]).toEqual([70, 58]);
  });
});

describe("a terminal", () => {
  const terminal = `const fs = require("node:fs");
    const { fstatSync } = fs;
    fs.fstatSync = (file) => (file === 1 || file === 2 ? { isCharacterDevice: () => true } : fstatSync(file));
    require("node:tty").isatty = () => true;
    require("node:module").syncBuiltinESMExports();`;
  const onTerminal = { node: ["-r", "./terminal.cjs"] };

  test("is not given SPIR-V", () => {
    const box = sandbox({ "a.spv": COMP, "terminal.cjs": terminal });
    expect(box.nir("opt a.spv --to spirv", onTerminal)).toMatchObject({
      status: 2,
      out: "",
      err: expect.stringContaining("terminal"),
    });
  });

  test("alone gets a progress bar, which is erased at the end", () => {
    const pause = passWith("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 110)");
    const box = sandbox({ ...many(2, () => tiny()), "p.mjs": pause, "terminal.cjs": terminal });
    const { err } = box.nir("opt in --pass ./p.mjs -o out", onTerminal);
    expect(err).toMatch(/\[#+-+\] 1 of 2 files/);
    expect(err.endsWith("\r\u001b[K")).toBe(true);
    expect(box.nir("opt in --pass ./p.mjs -o out").err).toBe("");
  });

  test("cannot be driven by a name", () => {
    const name = "a\u001b[2J\nerror: \u009b\u202e";
    const box = sandbox({ [`in/${name}.spv`]: "junk", [`in/${name}.nir`]: tiny() });
    const { out, err } = box.nir("stats in");
    const escaped = String.raw`in/a\u001b[2J\nerror: \u009b\u202e`;
    expect(err).toContain(`error: ${escaped}.spv: `);
    expect(out).toContain(`${escaped}.nir`);
  });
});

test("link --reflect writes the pipeline's reflection to a file, and each stage's into a folder", () => {
  const box = sandbox({ "a.vert.spv": VERT, "a.frag.spv": GLOW });
  const stages = (path) => JSON.parse(box.text(path)).entryPoints.map(({ stage }) => stage);
  for (const place of ["both.json", "each"])
    expect(box.nir(`link a.vert.spv a.frag.spv --to wgsl -o out --reflect ${place}`).status).toBe(0);
  expect(stages("both.json")).toEqual(["vertex", "fragment"]);
  expect(stages("each/a.frag.wgsl.json")).toEqual(["fragment"]);
});

test("the options that say what a shader leaves open reach the WGSL writer", () => {
  const source = `#version 450
    #extension GL_EXT_nonuniform_qualifier : require
    layout(binding = 0) uniform U { int i; };
    layout(binding = 0) uniform sampler2D t[];
    layout(binding = 1) writeonly uniform image2D o;
    void main() { imageStore(o, ivec2(0), texelFetch(t[i], ivec2(0), 0)); }`;
  const box = sandbox({ "a.comp": source });
  const line = "opt a.comp --to wgsl --descriptor-count 0.0=2 --binding-shift t=16 --ignore-point-size";
  expect(box.nir(line)).toMatchObject({ status: 3, err: expect.stringContaining("--image-format 0.1=rgba8unorm") });
  expect(box.nir(`${line} --image-format r32float -o a.wgsl`).status).toBe(0);
  expect(box.text("a.wgsl")).toMatch(/@binding\(48\) var t_1.*<r32float, write>/s);
  expect(box.nir(`${line} --image-format 0.1=rgba9`).status).toBe(2);
});
