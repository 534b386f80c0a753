import { inflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { FRAG, passWith, sandbox, tiny, VERT } from "./sandbox.js";

/** Each of two lanes applies `op` to its word and a constant. */
const words = (op, more = "") => `shader: compute
workgroup_size: 2, 1, 1
decl_struct Data block std430 { uint[] words }
decl_var ssbo Data data binding=0 set=0
decl_spec_const uint $k id=3 = 10
impl main {
  %id = @load_global_invocation_id
  %i = mov %id.x
  %data = deref_var &data
  %words = deref_struct &%data->words
  %p = deref_array &%words[%i]
  %x = @load_deref (%p)
  %k = @load_spec_constant (spec_constant=$k)
  %y = ${op} %x, %k
  @store_deref (%p, %y)
  ${more}
}`;

const INPUTS = '{"workgroups": [2, 1, 1], "buffers": {"0.0": {"u32": [0, 1, 2, 3, 4]}}}';

describe("nir run", () => {
  test("reads and prints JSON, also from UTF-16", () => {
    const { nir } = sandbox({
      "a.nir": words("iadd"),
      "in.json": INPUTS,
      "wide.json": Buffer.from(`\uFEFF${INPUTS}`, "utf16le"),
    });
    expect(JSON.parse(nir("run a.nir --inputs in.json").out)).toEqual({
      buffers: { "0.0": { u32: [10, 11, 12, 13, 4] } },
    });
    expect(JSON.parse(nir("run a.nir --inputs wide.json --spec 3=1").out).buffers["0.0"].u32).toEqual([1, 2, 3, 4, 4]);
  });

  test("warns of inputs that the shader has no use for", () => {
    const { nir } = sandbox({
      "a.nir": words("iadd"),
      "in.json": '{"buffers": {"1.0": {"u32": [1]}}, "spec": {"4": 1}}',
    });
    expect(nir("run a.nir --inputs in.json")).toMatchObject({
      status: 0,
      err: expect.stringMatching(/binding 1\.0\n.*with id 4\n$/),
    });
  });

  test("renders a PNG", () => {
    const shader = `shader: fragment
      decl_var shader_out vec4 color (FRAG_RESULT_DATA0)
      impl main {
        %c = load_const (1.0, 0.2, 0.0, 1.0)
        %p = deref_var &color
        @store_deref (%p, %c)
      }`;
    const { nir, read } = sandbox({ "a.nir": shader });
    expect(nir("run a.nir --image out.png --size 3x1").status).toBe(0);
    const png = read("out.png");
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(["PNG", 3, 1]);
    expect([...inflateSync(png.subarray(41, -16))]).toEqual([0, ...new Array(3).fill([255, 51, 0, 255]).flat()]);
    expect(png.subarray(-4).toString("hex")).toBe("ae426082");
  });

  test.each([
    ["run a.nir --inputs bad.json", 1, 'bad.json:2:13: bufers is unknown; did you mean "buffers"?'],
    ["run a.nir --inputs short.json", 1, "a.nir: lane 1: bytes 4 to 7 are outside the 4 bytes of buffer 0.0"],
    ["run endless.nir --max-steps 1000", 1, "budget of 1000 steps; --max-steps raises it"],
    ["run a.nir --image a.png", 2, "only a fragment shader can be rendered"],
    ["run a.nir --image a.jpg", 2, "writes PNG"],
    ["run a.nir --size big", 2, "--size takes WIDTHxHEIGHT"],
  ])("%s fails clearly", (line, status, message) => {
    const { nir } = sandbox({
      "a.nir": words("iadd"),
      "endless.nir": words("iadd", "loop {\n}"),
      "bad.json": '{\n  "bufers": {}}',
      "short.json": '{"buffers": {"0.0": {"u32": [0]}}}',
    });
    expect(nir(line)).toMatchObject({ status, out: "", err: expect.stringContaining(message) });
  });
});

describe("nir check", () => {
  test("exits with 0, 1 or 3, and prints inputs that replay a difference", () => {
    const { nir } = sandbox({ "a.nir": words("iadd"), "b.nir": words("isub"), "empty.nir": tiny() });
    expect(nir("check a.nir -O")).toMatchObject({ status: 0, out: "same: 16 of 16 trials were conclusive\n" });
    expect(nir("check empty.nir empty.nir")).toMatchObject({
      status: 0,
      out: expect.stringContaining("neither shader wrote"),
    });
    expect(nir("check empty.nir empty.nir --no-coverage")).toMatchObject({
      status: 3,
      out: expect.stringContaining("undecided: 0 of"),
    });
    const { status, out } = nir("check a.nir b.nir");
    const [, before, after, input] =
      /lane 0: byte 0 of buffer 0.0 is (\d+) before and (\d+) after\n {2}inputs: (.*)/.exec(out);
    const replayed = ["a.nir", "b.nir"].map(
      (file) => JSON.parse(nir(`run ${file} --inputs -`, { input }).out).buffers["0.0"].u32[0],
    );
    expect([status, ...replayed]).toEqual([1, Number(before), Number(after)]);
  });

  test("leaves a shift that is too wide undefined between files of GLSL or SPIR-V, and not in the IR", () => {
    const shifting = (value) => `#version 450
      layout(local_size_x = 1) in; layout(binding = 0) buffer B { uint a, n; }; void main() { a = ${value}; }`;
    const { nir } = sandbox({
      "plain.comp": shifting("a << n"),
      "masked.comp": shifting("a << (n & 31u)"),
      "guarded.comp": shifting("(a << n) * uint(n < 32u)"),
    });
    expect(nir("check plain.comp guarded.comp").status).toBe(0);
    const { status, out } = nir("check masked.comp plain.comp");
    const input = /inputs: (.*)/.exec(out)[1];
    expect([status, JSON.parse(nir("run plain.comp --inputs -", { input }).out).buffers["0.0"].u32[0]]).toEqual([
      1,
      null,
    ]);
    nir("opt plain.comp -o plain.nir");
    expect(nir("check masked.comp plain.nir").status).toBe(0);
  });

  test("names the guilty pass among others", () => {
    const body = 'for (const i of core.instrs(shader)) if (i.op === "iadd") core.setAluOp(i, "isub"); return true;';
    const { nir } = sandbox({
      "a.nir": words("iadd"),
      "mine.mjs": `import * as core from "@nir/core";\n${passWith(body)}`,
    });
    expect(nir("check a.nir -O --pass ./mine.mjs -O")).toMatchObject({
      status: 1,
      out: expect.stringContaining("the pass mine changes"),
    });
  });

  describe("reads back what is written", () => {
    /** Only the SPIR-V writer looks at an annotation, so the IR stays right and the file goes wrong. */
    const spoiling = (decoration, operands) =>
      passWith(`
        const input = shader.variables.find((it) => it.location === "VARYING_SLOT_VAR0" && it.mode === "shader_in");
        if (input) input.annotations = [{ decoration: ${decoration}, operands: [${operands}] }];
        return Boolean(input);`);
    const files = {
      "lit.vert.spv": VERT,
      "lit.frag.spv": FRAG,
      "flat.mjs": spoiling(14, []),
      "component.mjs": spoiling(31, [9]),
    };

    test.each(["lit.frag.spv", "--link lit.vert.spv lit.frag.spv"])("of %s, and blames the writer", (inputs) => {
      const { nir } = sandbox(files);
      expect(nir(`check ${inputs} --pass ./flat.mjs --trials 4`)).toMatchObject({
        status: 1,
        out: expect.stringContaining("the SPIR-V writer changes the result: "),
      });
      expect(nir(`check ${inputs} --pass ./component.mjs`)).toMatchObject({
        status: 70,
        err: expect.stringMatching(/the SPIR-V writer's output is invalid: .*component/),
      });
    });

    test("in the input's format", () => {
      const { nir } = sandbox(files);
      nir("opt lit.frag.spv -o lit.nir");
      for (const passes of ["--pass ./flat.mjs", "--preset amd"])
        expect(nir(`check lit.nir ${passes} --trials 2 --no-coverage`).out).toBe(
          "same: 2 of 2 trials were conclusive\n",
        );
    });

    test("unless the format cannot hold it", () => {
      expect(sandbox(files).nir("check lit.frag.spv --preset amd --trials 2 --no-coverage")).toMatchObject({
        status: 0,
        out: expect.stringMatching(/^same.*\n {2}the IR was checked, since SPIR-V cannot hold the result: /),
      });
    });
  });

  test("links two stages", () => {
    const { nir } = sandbox({ "lit.vert.spv": VERT, "lit.frag.spv": FRAG });
    expect(nir("check --link lit.vert.spv lit.frag.spv -O --trials 4")).toMatchObject({
      status: 0,
      out: expect.stringMatching(/^same/),
    });
  });

  test("compares folders, and goes on after a file that is missing", () => {
    const [add, sub] = [words("iadd"), words("isub")];
    const { nir } = sandbox({ "x/a.nir": add, "x/b.nir": add, "x/c.nir": add, "y/b.nir": sub, "y/c.nir": add });
    expect(nir("check x y")).toMatchObject({
      status: 1,
      out: expect.stringContaining("\n1 same, 1 different, 1 failed\n"),
    });
  });
});
