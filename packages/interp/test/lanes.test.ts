import { floatToBits, parse } from "@nir/core";
import { run } from "@nir/interp";
import { describe, expect, test } from "vitest";
import { compute, inside, lanesOf } from "./harness.js";

const X = [5, 3, 8, 1, 9, 2, 7, 4];
const ACTIVE = [0, 1, 1, 1, 0, 1, 1, 0];
const _ = "inactive";

/** An intrinsic in lanes 1, 2, 3, 5 and 6. A source is `X`, a number, or a function that builds it. */
function partly(op, srcs, indices = {}, inputs = {}) {
  return lanesOf(
    (b, given) => {
      const values = srcs.map((src) => (src === X ? given(X) : typeof src === "function" ? src(b, given) : b.int(src)));
      return inside(b, given(ACTIVE, 1), () => b.intrinsic(op, values, indices));
    },
    { inputs },
  );
}

const odd = (_b, given) =>
  given(
    X.map((x) => x & 1),
    1,
  );
const mask = (b) => b.int([0b10110100, 1, 0, 0]);

test.each([
  ["elect", [], {}, [1, 0, 0, 0, 0]],
  ["first_invocation", [], {}, [1, 1, 1, 1, 1]],
  ["last_invocation", [], {}, [6, 6, 6, 6, 6]],
  ["vote_any", [odd], {}, [1, 1, 1, 1, 1]],
  ["vote_all", [odd], {}, [0, 0, 0, 0, 0]],
  ["vote_ieq", [X], {}, [0, 0, 0, 0, 0]],
  ["vote_ieq", [(_b, given) => given(ACTIVE)], {}, [1, 1, 1, 1, 1]],
  ["vote_feq", [(_b, given) => given([0, 2 ** 31])], {}, [1, 1, 1, 1, 1]],
  ["ballot", [odd], { numComponents: 1, bitSize: 32 }, new Array(5).fill(0b1001010)],
  ["inverse_ballot", [mask], {}, [0, 1, 0, 1, 0]],
  ["ballot_bitfield_extract", [mask, X], {}, [0, 0, 0, 1, 1]],
  ["ballot_bit_count_reduce", [mask], {}, [4, 4, 4, 4, 4]],
  ["ballot_bit_count_inclusive", [mask], {}, [0, 1, 1, 3, 3]],
  ["ballot_bit_count_exclusive", [mask], {}, [0, 0, 1, 2, 3]],
  ["ballot_find_lsb", [mask], {}, [2, 2, 2, 2, 2]],
  ["ballot_find_msb", [mask], {}, [7, 7, 7, 7, 7]],
  ["read_first_invocation", [X], {}, [3, 3, 3, 3, 3]],
  ["read_invocation", [X, 6], {}, [7, 7, 7, 7, 7]],
  ["shuffle", [X, X], {}, [1, null, 3, 8, null]],
  ["shuffle_xor", [X, 3], {}, [8, 3, null, 7, 2]],
  ["shuffle_up", [X, 1], {}, [null, 3, 8, null, 2]],
  ["shuffle_down", [X, 1], {}, [8, 1, null, 7, null]],
  ["rotate", [X, 3], { clusterSize: 4 }, [null, 3, 8, null, 2]],
  ["reduce", [X], { reductionOp: "iadd" }, [21, 21, 21, 21, 21]],
  ["reduce", [X], { reductionOp: "umax", clusterSize: 4 }, [8, 8, 8, 7, 7]],
  ["inclusive_scan", [X], { reductionOp: "imul" }, [3, 24, 24, 48, 336]],
  ["exclusive_scan", [X], { reductionOp: "imin" }, [2 ** 31 - 1, 3, 3, 1, 1]],
  ["quad_broadcast", [X, 2], {}, [8, 8, 8, 7, 7]],
  ["quad_swap_horizontal", [X], {}, [null, 1, 8, null, null]],
  ["quad_swap_vertical", [X], {}, [1, null, 3, null, null]],
  ["quad_swap_diagonal", [X], {}, [8, 3, null, 7, 2]],
  ["quad_swizzle_amd", [X], { swizzleMask: 0b01_01_10_00 }, [8, 3, 3, 7, 2]],
  ["quad_vote_any", [(_b, given) => given([0, 0, 1, 0, 1, 0, 0, 1], 1)], {}, [1, 1, 1, 0, 0]],
  ["quad_vote_all", [(_b, given) => given([0, 1, 1, 1, 1, 1, 0, 1], 1)], {}, [1, 1, 1, 0, 0]],
])("%s sees only the active lanes (%#)", (op, srcs, indices, [a, b, c, d, e]) => {
  expect(partly(op, srcs, indices)).toEqual([_, a, b, c, _, d, e, _]);
});

test("a subgroup has the size that is asked for", () => {
  expect(partly("reduce", [X], { reductionOp: "iadd" }, { subgroupSize: 4 })).toEqual([_, 12, 12, 12, _, 9, 9, _]);
  const wide = { size: 64, inputs: { subgroupSize: 64 } };
  expect(lanesOf((b) => b.intrinsic("ballot", [b.bool(true)], { numComponents: 1, bitSize: 64 }), wide)[0]).toBe(
    2n ** 64n - 1n,
  );
  expect(lanesOf((b) => b.loadSubgroupGtMask(), wide)[33]).toEqual([0, 2 ** 32 - 4, 0, 0]);
  expect(lanesOf((b) => b.ballotFindMsb(b.loadSubgroupLtMask()), wide)[40]).toBe(39);
});

test.each([
  ["ddx_fine", [1, 1, 6, 6]],
  ["ddy_fine", [3, 8, 3, 8]],
  ["ddx_coarse", [1, 1, 1, 1]],
  ["ddy_coarse", [3, 3, 3, 3]],
])("%s differences its quad, helpers included", (op, expected) => {
  const values = [1, 2, 4, 10].map((value) => floatToBits(value, 32));
  const options = { stage: "fragment", size: 4, float: true, inputs: { coverage: [false, true, false, false] } };
  expect(lanesOf((b, given) => b.intrinsic(op, [given(values)]), options)).toEqual(expected);
});

describe("lanes reconverge", () => {
  const words = (body, options) =>
    run(parse(compute(body, options)), {
      buffers: { "0.0": [{ size: 4 * (options?.size ?? 8) }, { u32: X }] },
    }).buffers["0.0"].u32.slice(options?.size ?? 8);
  const COUNT = "%n = @reduce (%one) (reduction_op=iadd)";
  const START = "%zero = load_const (0); %one = load_const (1); %four = load_const (4); %low = ult %x, %four";

  test("after an if", () => {
    expect(words(`${START}; if %low {; %y = mov %x; }; ${COUNT}; @store_deref (%px, %n)`)).toEqual(
      new Array(8).fill(8),
    );
  });

  test("after a loop, each keeping the value that it left with", () => {
    const body = `${START}; block start:; loop {; %k = phi start: %zero, again: %next; ${COUNT}; %done = uge %k, %x
      if %done {; break; }; block again:; %next = iadd %k, %one; }; %all = @reduce (%one) (reduction_op=iadd)
      %r = imul %n, %all; @store_deref (%px, %r)`;
    expect(words(body.replace("block start:; ", "if %low {; }; block start:; "))).toEqual(
      [4, 6, 2, 8, 1, 7, 3, 5].map((n) => n * 8),
    );
  });

  test("before the next iteration, when some continue early", () => {
    const body = `${START}; loop {; %seen = @load_deref (%px); %again = ult %seen, %zero; %mark = load_const (100)
      %second = uge %seen, %mark; if %second {; ${COUNT}; @store_deref (%px, %n); break; }
      @store_deref (%px, %mark); if %low {; continue; }; %y = mov %x; }`;
    expect(words(body)).toEqual(new Array(8).fill(8));
  });

  test("at a barrier, and not before, across subgroups", () => {
    const declarations = "decl_var shared uint[64] cells";
    const body = (barrier) => `%c = deref_var &cells; %own = deref_array &%c[%i]; @store_deref (%own, %i); ${barrier}
      %far = load_const (63); %j = ixor %i, %far; %other = deref_array &%c[%j]; %v = @load_deref (%other); @store_deref (%px, %v)`;
    const synced = words(body("@barrier (execution_scope=WORKGROUP)"), { declarations, size: 64 });
    expect(synced).toEqual(synced.map((_value, i) => 63 - i));
    expect(words(body(""), { declarations, size: 64 })[0]).toBeNull();
  });
});

test("terminate ends a lane, and demote keeps it for its quad", () => {
  const after = (op) =>
    lanesOf(
      (b, given) => {
        b.intrinsic(op, [given([0, 1, 0, 0], 1)]);
        return b.vec2(b.quadSwapHorizontal(given(X)), b.b2i32(b.isHelperInvocation()));
      },
      { stage: "fragment", size: 4 },
    ).slice(0, 2);
  expect(after("terminate_if")).toEqual([[null, 0], _]);
  expect(after("demote_if")).toEqual([
    [3, 0],
    [5, 1],
  ]);
});
