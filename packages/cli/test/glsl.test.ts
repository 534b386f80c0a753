import { describe, expect, test } from "vitest";
import { FRAG, sandbox } from "./sandbox.js";

test("GLSL needs no other program, and takes macros and includes", () => {
  const box = sandbox({
    "src/a.glsl": Buffer.from(
      '\ufeff#include "near.h"\r\nvoid main() { gl_FragColor = vec4(NEAR, FAR, A, B); }',
      "utf16le",
    ),
    "src/near.h": "#define NEAR 0.25\n#include <far.h>\n#ifdef GONE\n#error\n#endif",
    "lib/far.h": "#define FAR 0.75",
  });
  const options = "--to wgsl -O -DA=0.5 -D GONE -D B -U GONE -I lib";
  expect(box.nir(`opt src/a.glsl --stage fragment ${options}`)).toMatchObject({
    status: 0,
    out: expect.stringContaining("vec4f(0.25, 0.75, 0.5, 1.0)"),
  });
  expect(box.nir(`opt src/a.glsl ${options}`)).toMatchObject({ status: 2, err: expect.stringContaining("stage") });
});

test("an output never replaces a file that the shader includes", () => {
  const library = "// Kept.\n#define RED vec4(1, 0, 0, 1)\n";
  const box = sandbox({
    "a.vert": "void main() {}",
    "a.frag": '#include "a.frag.glsl"\nvoid main() { gl_FragColor = RED; }',
    "a.frag.glsl": library,
  });
  for (const line of ["opt a.frag -o a.frag.glsl", "link a.vert a.frag --to glsl -o ."])
    expect(box.nir(line)).toMatchObject({ status: 2, err: expect.stringContaining("included file a.frag.glsl") });
  expect(box.text("a.frag.glsl")).toBe(library);
});

test("two stages are matched by name, by link and by check", () => {
  const box = sandbox({
    "a.vert":
      "attribute vec4 p; varying vec2 a, b; uniform float s; void main() { a = p.xy; b = p.zw * s; gl_Position = p; }",
    "a.frag": "precision highp float; varying vec2 b; uniform vec2 t; void main() { gl_FragColor = vec4(b, t); }",
  });
  expect(box.nir("link a.vert a.frag -O --to wgsl -o out --reflect all.json")).toMatchObject({ status: 0, err: "" });
  const { uniforms, entryPoints } = JSON.parse(box.text("all.json"));
  expect(uniforms).toMatchObject([
    { name: "s", offset: 0 },
    { name: "t", offset: 8 },
  ]);
  expect([entryPoints[0].outputs, entryPoints[1].inputs]).toMatchObject([[{ location: 0 }], [{ location: 0 }]]);
  expect(box.nir("check --link a.vert a.frag -O")).toMatchObject({ status: 0, out: expect.stringMatching(/^same/) });
});

describe("what the reader lacks", () => {
  const source = "#version 450\n#extension GL_EXT_ray_query : require\nvoid main() {}\n";
  const glslang = `#!${process.execPath}
    const fs = require("node:fs");
    const args = process.argv.slice(2);
    fs.writeFileSync("args.json", JSON.stringify(args));
    if (fs.readFileSync(args.at(-1), "utf8").includes("wrong")) {
      console.log("ERROR: " + args.at(-1) + ":2: 'wrong' : undeclared identifier");
      process.exit(2);
    }
    fs.copyFileSync("compiled", args[args.indexOf("-o") + 1]);`;

  test.each([
    ["glslang", "frag"],
    ["glslangValidator", "geom"],
  ])("goes through %s, with its name as one argument", (program, stage) => {
    const name = `-a b;$(touch x)'.${stage.toUpperCase()}`;
    const box = sandbox({ [`bin/${program}`]: glslang, compiled: FRAG, [name]: source });
    expect(box.nir(["opt", "-DA=2", "-o", "out/", "--", name])).toMatchObject({ status: 0, err: "" });
    expect(box.list("out")).toEqual([`${name}.spv`]);
    expect(JSON.parse(box.text("args.json"))).toEqual(expect.arrayContaining(["-S", stage, "-DA=2", box.path(name)]));
  });

  test("gets glslang's message if it is wrong, and nothing else does", () => {
    const box = sandbox({ "bin/glslang": glslang, "a.frag": `${source}wrong`, "b.frag": "#version 450\nwrong" });
    const { status, err } = box.nir("validate a.frag b.frag");
    expect([status, err]).toEqual([1, expect.stringMatching(/a.frag:2: 'wrong'.*b.frag:2:1: "wrong" is not a type/s)]);
  });

  test("still depends on what it includes when glslang refuses it", () => {
    const box = sandbox({
      "bin/glslang": glslang,
      "src/a.rmiss": '#version 460\n#include "sub/near.h"\nwrong',
      "src/sub/near.h": '#include "near.h"\n#include "top.h"\n # include <far.h>\n#include "absent.h"',
      "src/top.h": "",
      "lib/far.h": "",
    });
    expect(box.nir("opt src/a.rmiss -I lib -o a.spv --depfile a.d").status).toBe(1);
    expect(box.text("a.d").split("\n")[0]).toBe("a.spv: src/a.rmiss src/sub/near.h src/top.h lib/far.h");
  });

  test("is refused by name without glslang", () => {
    expect(sandbox({ "a.frag": source }).nir("opt a.frag")).toMatchObject({
      status: 3,
      err: expect.stringMatching(/a.frag:2.*GL_EXT_ray_query.*PATH/s),
    });
  });
});
