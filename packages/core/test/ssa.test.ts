import { Builder, createShader, Flag, instrs, print, SsaBuilder, validate } from "@nir/core";
import { expect, test } from "vitest";
import { build, thrown } from "./shaders.js";

const WORD = { numComponents: 1, bitSize: 32 };

/** Builds a shader, and gives its instructions of one opcode. */
function made(make, op = "phi") {
  const shader = createShader("compute");
  const b = new Builder(shader);
  const ssa = new SsaBuilder(b);
  make(b, ssa, b.ieq(b.loadLocalInvocationIndex(), 0));
  ssa.finish();
  validate(shader);
  return instrs(shader).filter((instr) => instr.op === op);
}

const sources = (phi) => phi.srcs.map(({ def }) => def.values?.[0] ?? def.op).sort();

test("a load in the block of its store is the stored value, which takes the name", () => {
  const { shader } = build("");
  const b = new Builder(shader);
  const ssa = new SsaBuilder(b);
  const x = ssa.declare(WORD, "x");
  const index = b.loadLocalInvocationIndex();
  ssa.store(x, index);
  expect(ssa.load(x)).toBe(index);
  expect(print(shader)).toContain("@load_local_invocation_index [name=x]");
});

test("branches are joined by a phi with the variable's name and flags, and the location of the if", () => {
  const origin = { file: "a.wgsl", line: 3, column: 1 };
  const [phi, ...others] = made((b, ssa, c) => {
    const [x, unread] = [ssa.declare(WORD, "x", Flag.relaxedPrecision), ssa.declare(WORD)];
    ssa.store(x, b.int(1));
    b.origin = origin;
    b.if(c, () => [x, unread].forEach((variable) => void ssa.store(variable, b.int(2))));
    b.ineg(ssa.load(x));
  });
  expect([sources(phi), phi.name, phi.flags, phi.origin]).toEqual([[1, 2], "x", Flag.relaxedPrecision, origin]);
  expect(others).toEqual([]);
});

test("a branch that returns gives no value", () => {
  const [use] = made((b, ssa, c) => {
    const x = ssa.declare(WORD);
    ssa.store(x, b.int(1));
    b.if(c, () => {
      ssa.store(x, b.int(2));
      b.jump("return");
    });
    b.ineg(ssa.load(x));
  }, "ineg");
  expect(sources(use)).toEqual([1]);
});

test("a loop has phis at its top, its continue list and its end", () => {
  const phis = made((b, ssa, c) => {
    const x = ssa.declare(WORD);
    ssa.store(x, b.int(1));
    const loop = b.pushLoop();
    b.if(c, () => b.jump("break"));
    for (const [value, jump] of [
      [2, "break"],
      [3, "continue"],
    ]) {
      b.if(c, () => {
        ssa.store(x, b.int(value));
        b.jump(jump);
      });
    }
    ssa.store(x, b.int(4));
    b.pushContinue(loop);
    ssa.store(x, b.ineg(ssa.load(x)));
    b.pop(loop);
    b.inot(ssa.load(x));
  });
  expect(phis.map(sources)).toEqual([
    [1, "ineg"],
    [3, 4],
    [2, "phi"],
  ]);
});

test("branches may be filled in any order", () => {
  const [phi] = made((b, ssa, c) => {
    const x = ssa.declare(WORD);
    const node = b.pushIf(c);
    const { cursor } = b;
    ssa.store(x, b.int(1));
    b.pushElse(node);
    ssa.store(x, b.int(2));
    b.cursor = cursor;
    ssa.store(x, b.ineg(ssa.load(x)));
    b.pop(node);
    b.inot(ssa.load(x));
  });
  expect(sources(phi)).toEqual([2, "ineg"]);
  expect(sources(phi.srcs.find(({ def }) => def.op === "ineg").def)).toEqual([1]);
});

test("a partial store keeps the other components, which start undefined", () => {
  const [vec] = made((b, ssa) => {
    const v = ssa.declare({ numComponents: 4, bitSize: 32 });
    ssa.store(v, { def: b.int([5, 6, 7]), swizzle: [2, 1, 0] }, 1, 0b101);
  }, "vec4");
  const parts = vec.srcs.map(({ def, swizzle }) => def.values?.[swizzle[0]] ?? def.op);
  expect(parts).toEqual(["undef", 7, "undef", 5]);
});

test("a stand-in resolves to the initial value where nothing was stored", () => {
  const shader = createShader("compute");
  const b = new Builder(shader);
  const ssa = new SsaBuilder(b);
  const initial = b.int(9);
  const x = ssa.declare(WORD, "x", 0, () => initial);
  b.if(true, () => {});
  const standIn = ssa.load(x);
  ssa.finish();
  expect(ssa.resolve(standIn)).toBe(initial);
});

test("a value that does not fit is a usage error", () => {
  for (const value of [(b) => b.int([1, 2]), (b) => b.int(1, 16)])
    expect(thrown(() => made((b, ssa) => ssa.store(ssa.declare(WORD), value(b)))).kind).toBe("usage");
});

test("many variables and many ifs take one phi for each store", () => {
  const count = 5000;
  const phis = made((b, ssa, c) => {
    const variables = Array.from({ length: count }, () => ssa.declare(WORD));
    for (const x of variables) b.if(c, () => ssa.store(x, b.int(1)));
    for (const x of variables) b.ineg(ssa.load(x));
  });
  expect(phis).toHaveLength(count);
});
