import { Builder, blockJump, createFunction, lastInstr, prevInstr, print } from "@nir/core";
import pass, { optPhiToBool, optPhiToBoolFolded } from "@nir/opt-phi-to-bool";
import { applyPass, build, find, sink } from "@nir-tools/pass-tests";
import { describe, expect, test } from "vitest";

const bool = (b) => b.ult(b.loadLocalInvocationIndex(), 3);
const one = (b) => b.b2i32(bool(b));
const mask = (b) => b.b2b32(bool(b));
const float = (b) => b.b2f32(bool(b));
const other = (b) => b.loadLocalInvocationIndex();
const WIDENERS = { b2i: "one", b2f: "float", bcs: "mask" };

function join(b, first, second) {
  sink(
    b,
    b.if(
      bool(b),
      () => first(b),
      () => second(b),
    ),
  );
}

/** The form that the phi of two values takes. */
function formOf(first, second = first) {
  const shader = build("compute", (b) => join(b, first, second));
  if (!applyPass(pass, shader)) return "none";
  expect(find(shader, "phi").map((phi) => phi.bitSize)).toEqual([1]);
  return WIDENERS[find(shader, "store_ssbo")[0].srcs[0].def.op.slice(0, 3)];
}

/** Every form that a 32-bit value fits. */
const formsOf = (value) =>
  [one, mask, float]
    .map((partner) => formOf(value, partner))
    .filter((form) => form !== "none")
    .join(" ");

describe("forms", () => {
  const zero = (b) => b.int(0);
  test.each([
    ["undef", (b) => b.undef(), "one mask float"],
    ["0", zero, "one mask float"],
    ["1", (b) => b.int(1), "one"],
    ["-1", (b) => b.int(-1), "mask"],
    ["1.0", (b) => b.float(1), "float"],
    ["-0.0", (b) => b.float(-0), ""],
    ["-1.0", (b) => b.float(-1), ""],
    ["2", (b) => b.int(2), ""],
    ["ineg of one", (b) => b.ineg(one(b)), "mask"],
    ["ineg of mask", (b) => b.ineg(mask(b)), "one"],
    ["ineg of zero", (b) => b.ineg(zero(b)), "one mask"],
    ["ineg of float", (b) => b.ineg(float(b)), ""],
    ["inot of mask", (b) => b.inot(mask(b)), "mask"],
    ["inot of zero", (b) => b.inot(zero(b)), "mask"],
    ["inot of one", (b) => b.inot(one(b)), ""],
    ["bcsel of alike", (b) => b.bcsel(bool(b), float(b), zero(b)), "float"],
    ["bcsel of unlike", (b) => b.bcsel(bool(b), one(b), mask(b)), ""],
    ["iand of ones", (b) => b.iand(one(b), one(b)), "one"],
    ["iand of mask and float", (b) => b.iand(mask(b), float(b)), "float"],
    ["iand of one and mask", (b) => b.iand(one(b), mask(b)), "one"],
    ["iand of mask and zero", (b) => b.iand(mask(b), zero(b)), "one mask float"],
    ["iand of one and float", (b) => b.iand(one(b), float(b)), ""],
    ["iand of mask and anything", (b) => b.iand(mask(b), other(b)), ""],
    ["mov", (b) => b.mov(one(b)), ""],
    ["imul", (b) => b.imul(one(b), one(b)), ""],
    ["an intrinsic", other, ""],
  ])("%s", (_, value, forms) => expect(formsOf(value)).toBe(forms));

  test.each(["imin", "imax", "umin", "umax", "ior", "ixor"])("%s has the forms common to its sources", (op) => {
    expect(formsOf((b) => b.alu(op, [mask(b), zero(b)]))).toBe("mask");
    expect(formsOf((b) => b.alu(op, [float(b), float(b)]))).toBe("float");
    expect(formsOf((b) => b.alu(op, [mask(b), one(b)]))).toBe("");
  });

  test.each(["fmin", "fmax", "fmul", "fmulz"])("%s keeps only the float form", (op) => {
    expect(formsOf((b) => b.alu(op, [zero(b), zero(b)]))).toBe("float");
    expect(formsOf((b) => b.alu(op, [one(b), one(b)]))).toBe("");
    expect(formsOf((b) => b.alu(op, [float(b), other(b)]))).toBe("");
  });

  test.each([
    ...[8, 16, 32, 64].map((size) => [`b2i${size}`, "one"]),
    ...[8, 16, 32].map((size) => [`b2b${size}`, "mask"]),
    ...[16, 32, 64].map((size) => [`b2f${size}`, "float"]),
  ])("%s is %s", (op, form) => expect(formOf((b) => b.alu(op, [bool(b)]))).toBe(form));

  test.each([8, 16, 32, 64])("constants of %i bits", (size) => {
    expect(formOf((b) => b.int([0, 1], size))).toBe("one");
    expect(formOf((b) => b.int([-1, 0], size))).toBe("mask");
    expect(formOf((b) => b.int([1, -1], size))).toBe("none");
    if (size > 8) expect(formOf((b) => b.float([1, 0], size))).toBe("float");
    else for (const bits of [0x38, 0x3c, 0x3f]) expect(formOf((b) => b.int(bits, 8))).toBe("none");
  });

  test("one is preferred to mask, and mask to float", () => {
    expect(formOf(zero)).toBe("one");
    expect(formOf((b) => b.inot(zero(b)), zero)).toBe("mask");
  });

  test("a one-bit phi is left alone", () => expect(formOf(bool)).toBe("none"));
});

describe("the rewrite", () => {
  test("converts each source at the end of its predecessor, before a jump", () => {
    const shader = build("compute", (b) =>
      b.loop([b.float(0)], ([x], exits) => {
        b.if(bool(b), () => exits.continue([float(b)]));
        exits.breakIf(bool(b), []);
        return [b.fmul(x, float(b))];
      }),
    );
    applyPass(pass, shader);
    const [phi] = find(shader, "phi");
    expect(phi.srcs).toHaveLength(3);
    for (const { def, pred } of phi.srcs) {
      expect(def.op).toBe("fneu");
      expect(blockJump(pred) ? prevInstr(blockJump(pred)) : lastInstr(pred)).toBe(def);
    }
  });

  test("keeps a source that is the phi itself, and makes an undefined one narrow", () => {
    const shader = build("compute", (b) => b.loop([b.undef(3, 8)], (_, exits) => exits.breakIf(bool(b))));
    applyPass(pass, shader);
    const [phi] = find(shader, "phi");
    expect(phi.srcs.map(({ def }) => (def === phi ? "self" : `${def.op} ${def.bitSize}x${def.numComponents}`))).toEqual(
      ["undef 1x3", "self"],
    );
  });

  test("handles phis that feed each other in a block that is its own predecessor", () => {
    const shader = build("compute", (b) => b.loop([b.int(0), b.int(1)], ([x, y]) => [y, x]));
    applyPass(pass, shader);
    expect(find(shader, "phi").map((phi) => phi.bitSize)).toEqual([1, 1]);
  });

  test("works in every function, and leaves control flow as it is", () => {
    const shader = build("compute", (b) => {
      const fn = createFunction(b.shader, "helper");
      join(new Builder(fn), one, one);
      b.call(fn);
    });
    const skeleton = () => print(shader).match(/block b\d+|if|else|succs:.*/g);
    const before = skeleton();
    expect(applyPass(pass, shader)).toBe(true);
    expect(skeleton()).toEqual(before);
  });
});

test.each([
  ["converts", one, 1],
  ["spoils", other, 32],
])("one value %s a ring of 20,000 phis", (_, last, bitSize) => {
  const shader = build("compute", (b) =>
    b.loop(new Array(20_000).fill(b.int(0)), (values, exits) => {
      exits.breakIf(bool(b), []);
      return [...values.slice(1), b.ior(values[0], last(b))];
    }),
  );
  optPhiToBool(shader);
  expect(new Set(find(shader, "phi").map((phi) => phi.bitSize))).toEqual(new Set([bitSize]));
});

test("the folded form compares only the sources that are neither constants nor narrowed phis", () => {
  const shader = build("compute", (b) =>
    b.loop([b.int(0), b.int(1), b.int(0)], (values, exits) => {
      for (const value of values) sink(b, value);
      exits.breakIf(b.ine(values[0], values[2]), []);
      return [values[1], values[0], one(b)];
    }),
  );
  expect(applyPass({ ...pass, run: optPhiToBoolFolded }, shader)).toBe(true);
  expect(find(shader, "phi").map((phi) => phi.bitSize)).toEqual([1, 1, 1]);
  // One is the loop's own test.
  expect(find(shader, "ine")).toHaveLength(2);
});

test("refuses what is not a shader", () => expect(() => optPhiToBool("text")).toThrow(/needs a Shader/));
