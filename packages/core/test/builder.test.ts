import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import * as nir from "@nir/core";
import { describe, expect, test } from "vitest";
import { outline } from "./outline.js";
import { build, fixture, thrown } from "./shaders.js";

const { Builder, createShader, Flag, instrs, validate } = nir;

/** Builds a shader, and compares it with the text that it should amount to, names aside. */
function expectBuilt(make, body, declarations = "") {
  const { shader } = build("", declarations);
  make(new Builder(shader), ...shader.variables);
  validate(shader);
  const expected = build(body, declarations).shader;
  for (const instr of instrs(expected)) instr.name = undefined;
  expect(nir.print(shader)).toBe(nir.print(expected));
}

describe("values", () => {
  test("a number takes the type and size that the opcode reads", () => {
    const b = new Builder(createShader("compute"));
    const constant = (alu) => [alu.srcs[1].def.bitSize, ...alu.srcs[1].def.values];
    expect(constant(b.fadd(b.float(1), 2))).toEqual([32, 0x40000000]);
    expect(constant(b.fadd(b.float(1, 16), 2))).toEqual([16, 0x4000]);
    expect(constant(b.iadd(b.int(1, 8), -2))).toEqual([8, 0xfe]);
    expect(constant(b.iadd(b.int(1, 64), -1))).toEqual([64, 2n ** 64n - 1n]);
    expect(constant(b.ishl(b.int(1, 64), 3))).toEqual([32, 3]);
    expect(constant(b.iand(b.bool(false), true))).toEqual([1, 1]);
    validate(b.shader);
  });

  test("a scalar is repeated, and a swizzle makes a mov only when it changes something", () => {
    expectBuilt((b) => {
      const v = b.loadFragCoord();
      b.fmul(b.swizzle(v, [0, 1, 2, 3]), b.channel(v, 3));
      b.vec([{ def: v, component: 2 }, b.float(1)]);
    }, "%v = @load_frag_coord; %w = mov %v.w; %m = fmul %v, %w.xxxx; %k = load_const (1.0); %r = vec2 %v.z, %k");
  });

  test("every opcode has a method that builds valid IR at each of its sizes", () => {
    const b = new Builder(createShader("compute"));
    const methods = new Map();
    for (const name in b) methods.set(name.toLowerCase().replaceAll("_", ""), name);
    for (const op of nir.aluOps()) {
      const { inputs, bitSizes } = nir.aluInfo(op);
      for (const size of bitSizes) {
        const srcs = inputs.map((input) => b.zero(input.components || 3, input.bitSize || size));
        expect(b[methods.get(op.replaceAll("_", ""))](...srcs).op).toBe(op);
      }
    }
    expect(outline(nir.parse(nir.print(b.shader)))).toEqual(outline(b.shader));
  });

  test("flags about arithmetic go only on ALU instructions", () => {
    const b = new Builder(createShader("fragment"));
    b.flags = Flag.exact | Flag.relaxedPrecision;
    const load = b.loadFragCoord();
    expect([load.flags, b.fneg(load).flags]).toEqual([Flag.relaxedPrecision, b.flags]);
  });

  test.each([
    [(b) => b.fadd(b.float(1), b.float(1, 16)), "source 1 of fadd must be 32x1, not 16x1"],
    [(b) => b.fadd(b.zero(2), b.zero(3)), "source 0 of fadd must be 32x3, not 32x2"],
    [(b) => b.iadd(b.int(1), 0.5), "0.5 is read as an integer"],
    [(b) => b.fadd(b.float(1)), "fadd takes 2 sources, not 1"],
    [(b) => b.alu("fad", []), 'there is no ALU opcode "fad"'],
    [(b) => b.intrinsic("nothing", []), 'there is no intrinsic "nothing"'],
    [(b) => b.loadShared(0, { bass: 4 }), 'load_shared has no index "bass"'],
    [(b) => b.tex("tex", { cord: 1 }), 'there is no texture source "cord"'],
    [
      (b) =>
        b.if(
          true,
          () => [b.int(1)],
          () => [],
        ),
      "same number of values",
    ],
    [(b) => b.loop([0], () => []), "the loop carries 1 values, not 0"],
    [
      (b) => b.loop([0], ([i], exits) => void [exits.breakIf(true, [i]), exits.break([])]),
      "every break of a loop must give the same number",
    ],
    [(b) => b.channel(b.undef(4), 17), "no component 17"],
    [(b) => b.swizzle(b.undef(4), [3, -1]), "no component -1"],
    [(b) => b.vec([]), "1 to 16 components, not 0"],
    [(b) => nir.setAluOp(b.ineg(1), "negate"), 'no ALU opcode "negate"'],
    [(b) => b.tex("txs", {}, { array: true }), 'no texture parameter "array"'],
  ])("misuse %# is a usage error", (misuse, message) => {
    const error = thrown(() => misuse(new Builder(createShader("compute"))));
    expect([error.kind, error.message]).toEqual(["usage", expect.stringContaining(message)]);
  });
});

test("memory and textures take their shapes from types", () => {
  expectBuilt(
    (b, rows, image, out) => {
      const row = b.loadDeref(b.derefArray(b.derefVar(rows), 2));
      const texture = b.derefVar(image);
      b.storeVar(out, b.tex("txl", { texture_deref: texture, sampler_deref: texture, coord: row, lod: 1 }), 3);
    },
    `%r = deref_var &rows; %e = deref_array &%r[2]; %row = @load_deref (%e); %t = deref_var &image; %l = load_const (1.0)
     %x = (uint32)txl %t (texture_deref), %t (sampler_deref), %row (coord), %l (lod), 2D, array
     %o = deref_var &out; @store_deref (%o, %x) (wrmask=xy)`,
    "decl_var vec3[4] rows\ndecl_var uniform usampler2DArray image\ndecl_var uvec4 out",
  );
});

describe("structured control flow", () => {
  test("an if joins its branches' values, leaving out a branch that jumps", () => {
    expectBuilt(
      (b) => {
        const c = b.elect();
        b.if(
          c,
          () => b.int(1),
          () => b.int(2),
        );
        b.if(
          c,
          () => [c],
          () => (b.jump("return") ? [c] : []),
        );
      },
      `%c = @elect; if %c {; block a:; %x = load_const (1); } else {; block b:; %y = load_const (2); }
       %p = phi a: %x, b: %y; if %c {; block d:; } else {; return; }; %q = phi d: %c`,
    );
  });

  test("a loop carries values through continue, and gives those of its breaks", () => {
    expectBuilt(
      (b) =>
        b.loop([0], ([i], exits) => {
          const c = b.elect();
          const next = b.ineg(i);
          b.if(c, () => exits.continue([next]));
          exits.breakIf(c);
          exits.breakIf(c, [next]);
        }),
      `block entry:; %zero = load_const (0)
       loop {; %i = phi entry: %zero, skip: %next, latch: %i; %c = @elect; %next = ineg %i
         if %c {; block skip:; continue; }; if %c {; block a:; break; }; if %c {; block b:; break; }; block latch:; }
       %r = phi a: %i, b: %next`,
    );
  });
});

test("a clone is equal and shares nothing that can change", () => {
  const shader = nir.parse(fixture("everything.nir"));
  const original = outline(shader);
  const copy = nir.clone(shader);
  validate(copy);
  expect(outline(copy)).toEqual(original);
  for (const instr of instrs(copy).reverse()) nir.removeInstr(instr);
  for (const variable of [...copy.variables, ...copy.functions.flatMap((fn) => fn.locals)]) variable.name = "";
  copy.info.fs.earlyFragmentTests = !copy.info.fs.earlyFragmentTests;
  copy.specConstants.length = 0;
  validate(shader);
  expect(outline(shader)).toEqual(original);
});

test("mistakes in using the builder are compile errors", () => {
  const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
  const tsc = path("../../../node_modules/typescript/bin/tsc");
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, "-p", path("types")], { encoding: "utf8" });
  expect({ status, output: stdout + stderr }).toEqual({ status: 0, output: "" });
});
