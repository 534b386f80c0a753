import { describe, expect, test } from "vitest";
import { unifiedDiff } from "../src/terminal/diff.js";
import { COMP, FRAG, passWith, sandbox, tiny, VERT } from "./sandbox.js";

test("the main job lowers a real shader with the five passes", () => {
  const box = sandbox({ "a.spv": FRAG });
  const { status, out } = box.nir("opt a.spv --preset amd --validate-each");
  expect(status).toBe(0);
  for (const sign of ["@load_interpolated_input", "cube_amd", "skip_helpers"]) expect(out).toContain(sign);
  expect(box.nir("validate -", { input: out }).status).toBe(0);
});

test("link removes what the consumer does not read, and keeps names and formats", () => {
  const box = sandbox({ "s/lit.vert.spv": VERT, "lit.frag.nir": sandbox().nir("opt -", { input: FRAG }).out });
  expect(box.nir("opt s/lit.vert.spv -O").out).toContain("atan");
  expect(box.nir("link s/lit.vert.spv lit.frag.nir -O -o out").status).toBe(0);
  expect(box.list("out")).toEqual(["lit.frag.nir", "lit.vert.spv"]);
  expect(box.read("out/lit.vert.spv").readUInt32LE(0)).toBe(0x07230203);
  expect(box.nir("opt out/lit.vert.spv").out).not.toContain("atan");
  expect(box.nir("link lit.frag.nir s/lit.vert.spv")).toMatchObject({
    status: 1,
    err: expect.stringContaining("earlier stage first"),
  });
});

test("-Os is taken wherever -O is", () => {
  const box = sandbox({ "a.spv": VERT, "b.spv": FRAG });
  for (const line of ["opt b.spv -Os -o c.spv", "link a.spv b.spv -Os -o out", "check b.spv -Os"])
    expect([line, box.nir(line).status]).toEqual([line, 0]);
  expect(box.read("c.spv").length).toBeLessThan(FRAG.length);
});

test("passes lists each pass with its options", () => {
  const { out } = sandbox().nir("passes");
  expect(out).toMatch(/^amd-lower-tex .*\n +gfxLevel=6\|7.*required/m);
  expect(out).toMatch(/^lower-io .*\n +\(requires: no-io-pointers; establishes: io-lowered\)$/m);
  expect(JSON.parse(sandbox().nir("passes opt-phi-to-bool --json").out)).toMatchObject([
    { name: "opt-phi-to-bool", run: true, requires: [], establishes: [] },
  ]);
});

describe("finding out what happened", () => {
  test("--print-after shows a named pass even if it changes nothing, and all shows only changes", () => {
    const box = sandbox({ "a.spv": COMP });
    const { out, err } = box.nir("opt a.spv -O --pass opt-tex-skip-helpers --print-after opt-tex-skip-helpers");
    expect(err.trimEnd()).toBe(`// a.spv: compute shader after opt-tex-skip-helpers (no change)\n${out.trimEnd()}`);
    const all = box.nir("opt a.spv -O --print-after all").err;
    expect(all.match(/^\/\/ a.spv: .* after /gm).length).toBeGreaterThan(1);
    expect(all).not.toContain("no change");
  });

  test("--diff shows the lines that changed", () => {
    const box = sandbox({ "a.nir": tiny(), "p.mjs": passWith('shader.entryPoint.name = "other"; return true;') });
    expect(box.nir("opt a.nir --pass ./p.mjs --diff").err).toMatch(
      /after mine\n@@ [\s\S]*^-impl main \{\n[\s\S]*^\+impl other \{$/m,
    );
  });

  test("a diff leaves out lines that were only realigned", () => {
    const lines = (pad, last) => `${["a", "b", "c", "d", "e"].map((name) => `32${pad}%${name}\n`).join("")}${last}\n`;
    expect(unifiedDiff(lines(" ", "old"), lines("   ", "new"))).toBe(
      "@@ -3,4 +3,4 @@\n 32 %c\n 32 %d\n 32 %e\n-old\n+new\n",
    );
  });

  test("--time-passes adds up a batch, across threads", () => {
    const box = sandbox({ "in/a.nir": tiny(), "in/b.nir": tiny(), "in/c.nir": tiny() });
    expect(box.nir("opt in --pass opt-phi-to-bool --time-passes -j 2").err).toMatch(/^opt-phi-to-bool +3 +0 +\d/m);
  });

  test("--validate-each names the pass that broke the IR", () => {
    const box = sandbox({ "a.spv": COMP, "p.mjs": passWith("shader.variables = []; return true;") });
    const { status, err } = box.nir("opt a.spv --pass ./p.mjs --validate-each");
    expect([status, err]).toEqual([70, expect.stringContaining("the pass mine left invalid IR")]);
    expect(err).not.toMatch(/^ +at /m);
  });
});

describe("an outside pass", () => {
  const suffix = `import { definePass, requireCore } from "@nir/core";
    export default definePass({
      name: "suffix",
      summary: "Adds to the entry point's name",
      options: { n: { type: "integer", default: 0, max: 9, summary: "What to add" } },
      run(shader, { n }) { requireCore(shader, "suffix"); shader.entryPoint.name += n; return true; },
    });`;

  test("runs from a file with no core installed, in the order given, with its options checked", () => {
    const box = sandbox({ "a.nir": tiny(), "my passes/p.mjs": suffix });
    const passes = (...options) =>
      box.nir(["opt", "a.nir", ...options.flatMap((text) => ["--pass", `./my passes/p.mjs${text}`])]);
    expect(passes(":n=2", "", ":n=1").out).toContain("impl main201 ");
    expect(passes(":n=10")).toMatchObject({ status: 2, err: expect.stringContaining("at most 9") });
  });

  test("runs from an installed package, on workers too, with the command's core and not its own", () => {
    const manifest = JSON.stringify({ type: "module", exports: { import: "./index.js" } });
    const box = sandbox({
      "in/a.nir": tiny(),
      "in/b.nir": tiny(),
      "node_modules/@me/suffix/package.json": manifest,
      "node_modules/@me/suffix/index.js": suffix,
      "node_modules/@nir/core/package.json": manifest,
      "node_modules/@nir/core/index.js": 'throw new Error("a second core");',
    });
    expect(box.nir("opt in --pass @me/suffix:n=7 -j 2").out.match(/impl main7 /g)).toHaveLength(2);
  });

  test.each([
    ["./missing.js", "no such file"],
    ["./broken.mjs", "cannot load"],
    ["./plain.mjs", "export default definePass"],
    ["./newer.mjs", "newer @nir/cli"],
    ["not-installed", "there is no pass"],
  ])("%s is wrong usage", (name, message) => {
    const box = sandbox({
      "a.nir": tiny(),
      "broken.mjs": "export {",
      "plain.mjs": "export default () => true",
      "newer.mjs": 'import { later } from "@nir/core"; later();',
    });
    expect(box.nir(["opt", "a.nir", "--pass", name])).toMatchObject({
      status: 2,
      err: expect.stringContaining(message),
    });
  });
});

describe("stats", () => {
  test("lists files and their total", () => {
    const box = sandbox({ "in/a.spv": COMP, "in/b.spv": COMP, "in/c.nir": tiny() });
    const { files, total } = JSON.parse(box.nir("stats in --json").out);
    expect(files.map(({ spirvBytes }) => spirvBytes)).toEqual([COMP.length, COMP.length, undefined]);
    expect(total.instructions).toBe(2 * files[0].instructions);
    expect(box.nir("stats in").out).toMatch(/^total of 3 files +\d/m);
  });

  test("shows two folders side by side, with the files helped and hurt", () => {
    const box = sandbox({
      "a/helped.spv": FRAG,
      "a/hurt.spv": COMP,
      "a/same.spv": VERT,
      "a/gone.spv": VERT,
      "b/hurt.spv": FRAG,
      "b/same.spv": VERT,
    });
    box.nir("opt a/helped.spv -O -o b");
    const { out } = box.nir("stats a b");
    expect(out).toContain("3 files compared by SPIR-V instructions: 1 helped, 1 hurt, 1 unchanged");
    expect(out).toMatch(
      /Helped most:\n {2}helped.spv .* -[\d.]+%\n\nHurt most:\n {2}hurt.spv .* \+[\d.]+%\n\nOnly in a:\n {2}gone.spv\n$/,
    );
    expect(box.nir("stats a/hurt.spv b/same.spv").out).toMatch(/^SPIR-V bytes +4,100 +5,132 +\+25.2%$/m);
  });
});

test("an outside pass that never finishes loading is an error, not an empty success", () => {
  const box = sandbox({ "a.nir": tiny(), "p.mjs": `await new Promise(() => {}); ${passWith("")}` });
  expect(box.nir("opt a.nir --pass ./p.mjs")).toMatchObject({
    status: 2,
    err: expect.stringContaining("never settles"),
  });
});
