import { Builder, createFunction, Flag, firstInstr, instrs, parse, print } from "@nir/core";
import pass, { optIntrinsics } from "@nir/opt-intrinsics";
import { applyPass, build, find, opsOf, sink } from "@nir-tools/pass-tests";
import { describe, expect, test } from "vitest";

const ALL = { optimizeLoadFrontFaceFsign: true, optimizeQuadVoteToReduce: true, optimizeSampleMaskIn: true };
const DISCARDS = [
  ["demote", (b) => b.demote()],
  ["demote_if", (b) => b.demoteIf(bool(b))],
  ["terminate", (b) => b.terminate()],
  ["terminate_if", (b) => b.terminateIf(bool(b))],
];

const lane = (b) => b.loadSubgroupInvocation();
const bool = (b) => b.ult(lane(b), 3);
const nothing = () => {};
const shaderOf = (value) => build("fragment", (b) => sink(b, value(b)));
const fires = (value, options = ALL) => applyPass(pass, shaderOf(value), options);

function rewritten(value) {
  const shader = shaderOf(value);
  expect(applyPass(pass, shader, ALL)).toBe(true);
  return shader;
}

/** Computes a value in a function that the entry point calls. */
const inCallee = (value) => (b) => {
  const inner = new Builder(createFunction(b.shader, "helper"));
  sink(inner, value(inner));
  b.call(inner.fn);
  return b.int(0);
};

/** What is asked of a rewrite that moves reads of other lanes. `pattern` calls `between` after its reads. */
function testPlacement(pattern) {
  const after = (first) => (b) => {
    first(b);
    return pattern(b, nothing);
  };
  test.each(DISCARDS)("not after %s in the block", (_, discard) => {
    expect(fires(after(discard))).toBe(false);
    expect(fires((b) => pattern(b, discard))).toBe(false);
  });
  test("a discard in another block, or later, does not matter", () => {
    expect(fires(after((b) => b.if(bool(b), () => b.demote())))).toBe(true);
    expect(fires((b) => [pattern(b, nothing), b.demote()][0])).toBe(true);
  });
  test("not with reads from another block", () =>
    expect(fires((b) => pattern(b, () => b.if(bool(b), nothing)))).toBe(false));
  test("not across a call or an opaque intrinsic, which may end lanes", () => {
    expect(fires((b) => pattern(b, () => b.call(createFunction(b.shader, "helper"))))).toBe(false);
    const text = print(shaderOf((b) => pattern(b, () => b.beginInvocationInterlock())));
    expect(applyPass(pass, parse(text), ALL)).toBe(true);
    expect(applyPass(pass, parse(text.replace("begin_invocation_interlock", "mystery")), ALL)).toBe(false);
  });
  test("in every function", () => expect(fires(inCallee(after(nothing)))).toBe(true));
}

describe("a select of two shuffles", () => {
  const select = (b, between = nothing, [i, j] = [1, 2], x = lane(b)) => {
    const shuffles = [b.shuffle(x, i), b.shuffle(x, j)];
    between(b, shuffles);
    return b.bcsel(bool(b), ...shuffles);
  };
  testPlacement(select);

  test("becomes a shuffle of a select, with no option", () => {
    const shader = shaderOf(select);
    applyPass(pass, shader);
    const [shuffle, ...others] = find(shader, "shuffle");
    expect(others).toEqual([]);
    expect(shuffle.srcs[1].def.srcs.map(({ def }) => def.values?.[0] ?? def.op)).toEqual(["ult", 1, 2]);
  });

  test.each([
    ["indices of two sizes", (b) => select(b, nothing, [1, b.int(2, 16)])],
    ["another use", (b) => select(b, (_, [, second]) => sink(b, second))],
    ["one shuffle in both arms", (b) => b.alu("bcsel", [bool(b), ...new Array(2).fill(b.shuffle(lane(b), 1))])],
    ["a repeated condition", (b) => select(b, nothing, [1, 2], b.loadPointCoord())],
    [
      "a swizzled condition",
      (b) =>
        b.alu("bcsel", [
          { def: b.flt(b.loadPointCoord(), 0), component: 1 },
          ...[lane(b)].flatMap((x) => [b.shuffle(x, 1), b.shuffle(x, 2)]),
        ]),
    ],
    [
      "swizzled shuffles",
      (b) =>
        b.alu("bcsel", [
          bool(b),
          ...[b.loadPointCoord()].flatMap((x) => [1, 2].map((i) => ({ def: b.shuffle(x, i), component: 0 }))),
        ]),
    ],
    [
      "a use as an if condition",
      (b) => {
        const x = bool(b);
        const first = b.shuffle(x, 1);
        const result = b.bcsel(x, first, b.shuffle(x, 2));
        b.if(first, nothing);
        return result;
      },
    ],
  ])("not with %s", (_, value) => expect(fires(value)).toBe(false));

  test("repeats along a chain of selects, and into the indices", () => {
    const chain = (b, x = lane(b)) =>
      Array.from({ length: 5000 }).reduce((value, _, i) => b.bcsel(bool(b), value, b.shuffle(x, i)), b.shuffle(x, 0));
    expect(find(rewritten(chain), "shuffle")).toHaveLength(1);
    const nested = (b, x = lane(b)) =>
      select(
        b,
        nothing,
        [1, 2].map((start) => Array.from({ length: 5000 }).reduce((i) => b.shuffle(x, i), start)),
        x,
      );
    expect(find(rewritten(nested), "shuffle")).toHaveLength(5001);
  });
});

describe("the front-face sign", () => {
  const select =
    (arms, use = (b, x) => b.fabs(x)) =>
    (b) =>
      use(b, b.bcsel(b.loadFrontFace(), ...arms(b, b.loadFragCoord())));
  const opposite = (b, a) => [a, b.fneg(a)];
  const part = (def, ...swizzle) => ({ def, swizzle });

  test.each([
    ["fneg on the right", opposite, true],
    ["fneg on the left", (b, a) => [b.fneg(a), a], true],
    ["matching swizzles", (b, a) => [part(a, 2, 0), part(b.fneg(part(a, 0, 1, 2)), 2, 0)], true],
    ["swizzles that undo each other", (b, a) => [part(a, 0, 1), part(b.fneg(part(a, 1, 0)), 1, 0)], true],
    ["other swizzles", (b, a) => [part(a, 0, 1), part(b.fneg(a), 0, 2)], false],
    ["fneg on both sides", (b, a) => [b.fneg(a), b.fneg(a)], false],
    ["ineg", (b, a) => [a, b.ineg(a)], false],
    ["opposite constants, zeros among them", (b) => [b.float([2, 0, -3]), b.float([-2, 0, 3])], true],
    ["other constants", (b) => [b.float([2, 1]), b.float([-2, 1])], false],
    ["NaNs", (b) => [b.constant([0x7fc00000]), b.constant([0xffc00000])], false],
    ["16 bits", (b, a) => opposite(b, b.f2f16(a)), false],
    ["64 bits", (b, a) => opposite(b, b.f2f64(a)), false],
  ])("%s", (_, arms, expected) => expect(fires(select(arms))).toBe(expected));

  test.each([
    ["a float comparison", (b, x) => b.flt(x, 0), true],
    ["the float source of ldexp", (b, x) => b.ldexp(x, 1), true],
    ["the integer source of ldexp", (b, x) => b.ldexp(1, x), false],
    ["a mov that is stored", (b, x) => b.mov(x), false],
    ["a mov that is read as a float", (b, x) => b.fabs(b.mov(x)), true],
    ["a vec that is read as a float", (b, x) => b.fabs(b.vec2(part(x, 1), lane(b))), true],
    ["a vec that is read as an integer", (b, x) => b.ineg(b.vec2(part(x, 1), lane(b))), false],
    ["either arm of a select that is read as a float", (b, x) => b.fabs(b.bcsel(bool(b), x, b.mov(x))), true],
    ["a select that is stored", (b, x) => b.bcsel(bool(b), b.fabs(x), x), false],
    ["a mov that is read both ways", (b, x) => [b.mov(x)].map((y) => b.iadd(b.fabs(y), y))[0], false],
    [
      "a phi",
      (b, x) =>
        b.fabs(
          b.if(
            bool(b),
            () => x,
            () => b.zero(4),
          ),
        ),
      false,
    ],
    ["a store", (_, x) => x, false],
    ["a float and an integer", (b, x) => b.iadd(b.fabs(x), x), false],
  ])("used by %s", (_, use, expected) => expect(fires(select(opposite, use))).toBe(expected));

  test("multiplies the second source", () => {
    const [multiply] = find(rewritten(select((b, a) => [b.fneg(a), a])), "fmul");
    expect(multiply.srcs.map(({ def }) => def.op)).toEqual(["load_front_face_fsign", "fneg"]);
  });

  test("repeats when a select only feeds another", () => {
    const chain = (b) =>
      b.fabs(Array.from({ length: 5000 }).reduce((a) => b.bcsel(b.loadFrontFace(), a, b.fneg(a)), b.loadFragCoord()));
    expect(find(rewritten(chain), "bcsel")).toEqual([]);
  });

  test.each([
    ["fabs", true],
    ["ineg", false],
  ])("follows a long chain whose every step forks, to %s", (op, expected) => {
    const chain = (b, x) => b[op](Array.from({ length: 20000 }).reduce((a) => b.bcsel(true, a, a), x));
    expect(optIntrinsics(shaderOf(select(opposite, chain)), ALL)).toBe(expected);
  });

  test("needs its option", () => expect(fires(select(opposite), {})).toBe(false));
});

describe("a quad vote", () => {
  const broadcasts =
    (...lanes) =>
    (b, x) =>
      lanes.map((index) => b.quadBroadcast(x, index));
  const swaps = (fourth) => (b, x) => [
    b.quadSwapHorizontal(x),
    b.quadSwapVertical(x),
    b.quadSwapDiagonal(x),
    fourth(b, x),
  ];
  const swizzles =
    (...masks) =>
    (b, x) =>
      masks.map((swizzleMask) => b.quadSwizzleAmd(x, { swizzleMask }));
  const four = broadcasts(0, 1, 2, 3);
  const balanced = (b, [p, q, r, s]) => b.iand(b.iand(p, q), b.iand(r, s));
  const vote =
    (reads, join = balanced) =>
    (b) =>
      join(b, reads(b, bool(b)));

  testPlacement((b, between) => {
    const reads = four(b, bool(b));
    between(b);
    return balanced(b, reads);
  });

  test.each([0, 1, 2, 3])("a chain with operands in order %i", (order) => {
    const step = (b, swap, x, y) => (swap ? b.ior(y, x) : b.ior(x, y));
    const chain = (b, [p, q, r, s]) => step(b, order & 2, step(b, order & 1, b.ior(p, q), r), s);
    expect(opsOf(rewritten(vote(four, chain)), /^quad/)).toEqual(["quad_vote_any"]);
  });

  test.each([
    ["broadcasts in any order", broadcasts(2, 0, 3, 1)],
    ["indices modulo 4", broadcasts(4, 9, 2n ** 60n + 2n, -1)],
    ["swaps and an identity swizzle", swaps((b, x) => b.quadSwizzleAmd(x, { swizzleMask: 0b11_10_01_00 }))],
    ["rotations", swizzles(0b11_10_01_00, 0b00_11_10_01, 0b01_00_11_10, 0b10_01_00_11)],
  ])("%s", (_, reads) => expect(opsOf(rewritten(vote(reads)), /^quad/)).toEqual(["quad_vote_all"]));

  test.each([
    ["a lane read twice", vote(broadcasts(0, 1, 2, 6))],
    ["an index that is not constant", vote((b, x) => broadcasts(0, 1, 2, lane(b))(b, x))],
    ["swaps and the value itself", vote(swaps((_, x) => x))],
    ["swizzles with which one lane misses another", vote(swizzles(0x00, 0x55, 0xaa, 0b10_11_11_11))],
    ["two values", vote((b, x) => [...broadcasts(0, 1, 2)(b, x), b.quadBroadcast(bool(b), 3)])],
    ["two operators", vote(four, (b, [p, q, r, s]) => b.iand(b.iand(p, q), b.ior(r, s)))],
    ["32 bits", (b) => balanced(b, four(b, lane(b)))],
    ["two components", (b) => balanced(b, four(b, b.flt(b.loadPointCoord(), 0)))],
    [
      "swizzled sources",
      (b) =>
        balanced(
          b,
          four(b, b.flt(b.loadPointCoord(), 0)).map((def) => ({ def, component: 0 })),
        ),
    ],
  ])("not with %s", (_, value) => expect(fires(value)).toBe(false));

  test("needs its option", () => expect(fires(vote(four), {})).toBe(false));
});

describe("an exclusive scan", () => {
  const scan =
    (reductionOp, use, input = lane) =>
    (b) => {
      const x = input(b);
      return use(b, b.exclusiveScan(x, { reductionOp }), x);
    };

  test.each(["iadd", "imul", "imin", "imax", "umin", "umax", "iand", "ior", "ixor", "fadd", "fmul"])(
    "of %s becomes inclusive, with no option",
    (op) => {
      const shader = shaderOf(scan(op, (b, partial, x) => b.alu(op, [x, partial])));
      applyPass(pass, shader);
      expect(opsOf(shader, new RegExp(`scan|${op}`))).toEqual(["inclusive_scan"]);
      expect(find(shader, "inclusive_scan")[0].indices.reductionOp).toBe(op);
    },
  );

  test("stays where it was, and takes the place of every use", () => {
    const shader = rewritten(
      scan("iadd", (b, partial, x) =>
        b.if(
          bool(b),
          () => b.iadd(partial, x),
          () => b.iadd(x, partial),
        ),
      ),
    );
    const [inclusive] = find(shader, "inclusive_scan");
    expect(inclusive.block).toBe(shader.entryPoint.body.first);
    expect(find(shader, "phi")[0].srcs.every(({ def }) => def === inclusive)).toBe(true);
  });

  const exact = (op) => (b, partial, x) => {
    b.flags = Flag.exact;
    return b.alu(op, [partial, x]);
  };
  const second = (b) => b.channel(b.loadFragCoord(), 1);
  test.each([
    [
      "the value through mov and vec",
      scan("iadd", (b, partial, x) => b.iadd(partial, { def: b.mov(b.vec2(0, x)), component: 1 })),
      true,
    ],
    ["the scanned component", scan("fadd", (b, partial, x) => b.fadd(partial, x.srcs[0]), second), true],
    [
      "another component",
      scan("fadd", (b, partial, x) => b.fadd(partial, { def: x.srcs[0].def, component: 0 }), second),
      false,
    ],
    ["an exact integer operation", scan("iadd", exact("iadd")), true],
    ["an exact float operation", scan("fmul", exact("fmul")), false],
    ["fmin", scan("fmin", (b, partial, x) => b.fmin(partial, x)), false],
    ["fmax", scan("fmax", (b, partial, x) => b.fmax(partial, x)), false],
    ["another operation", scan("iadd", (b, partial, x) => b.ior(partial, x)), false],
    ["the scan on both sides", scan("iadd", (b, partial) => b.iadd(partial, partial)), false],
    ["a wide use", scan("iadd", (b, partial, x) => b.alu("iadd", [partial, x], 2)), false],
    [
      "a wide scan",
      scan(
        "fadd",
        (b, partial, x) => b.fadd(partial, x),
        (b) => b.loadPointCoord(),
      ),
      false,
    ],
    [
      "an if condition too",
      scan(
        "iand",
        (b, partial, x) =>
          b.if(
            partial,
            () => b.iand(partial, x),
            () => x,
          ),
        bool,
      ),
      false,
    ],
    ["no use", scan("iadd", (_, __, x) => x), false],
  ])("with %s", (_, value, expected) => expect(fires(value)).toBe(expected));
});

describe("the sample mask", () => {
  const isEmpty = (b) => b.ieq(b.loadSampleMaskIn(), 0);

  test.each([
    ["== 0", isEmpty, []],
    ["0 ==", (b) => b.ieq(0, b.loadSampleMaskIn()), []],
    ["!= 0", (b) => b.ine(b.loadSampleMaskIn(), { def: b.int([1, 0]), component: 1 }), ["inot"]],
    ["0 !=", (b) => b.ine(0, b.loadSampleMaskIn()), ["inot"]],
  ])("%s reads the helper flag ahead of a demote", (_, compare, rest) => {
    const shader = rewritten((b) => {
      b.demote();
      return b.if(
        bool(b),
        () => compare(b),
        () => bool(b),
      );
    });
    expect(firstInstr(shader.entryPoint.body.first)).toBe(
      instrs(shader).find(({ op }) => op === "load_helper_invocation"),
    );
    expect(opsOf(shader, /^(ieq|ine|inot|load_sample_mask_in)$/)).toEqual(rest);
  });

  test.each([
    ["another comparison", (b) => b.ult(0, b.loadSampleMaskIn())],
    ["a value that is not constant", (b) => b.ieq(b.loadSampleMaskIn(), lane(b))],
    ["two components", (b) => b.ieq(b.loadSampleMaskIn(), b.zero(2))],
    ["another function", inCallee(isEmpty)],
  ])("not with %s", (_, value) => expect(fires(value)).toBe(false));

  test("needs its option", () => expect(fires(isEmpty, {})).toBe(false));
});

test("a wrong option is refused", () => {
  expect(() => optIntrinsics(shaderOf(lane), { optimizeSampleMask: true })).toThrow(
    /did you mean "optimizeSampleMaskIn"/,
  );
});
