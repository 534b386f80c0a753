import { optLoadStoreVectorize } from "@nir/backend";
import { instrs } from "@nir/core";
import { testPass } from "@nir/interp/testing";
import { expect, test } from "vitest";
import { compute, withOp } from "./shaders.js";

const offsets = Array.from(
  { length: 32 },
  (_, i) => `%c${2 * i} = load_const (${2 * i})\n%o${2 * i} = iadd %own, %c${2 * i}`,
);
const load = (name, at, more = "") => `%${name} = @load_ssbo (%buffer, %o${at}) ${more}`;
const store = (name, at, more = "") => `@store_ssbo (%${name}, %buffer, %o${at}) ${more}`;
const keep = "%both = isub %a, %b\n@store_ssbo (%both, %buffer, %o60)";

/** The widths of the loads and stores of the buffer that are left. */
function widths(lines, options?) {
  const original = compute([...offsets, ...lines].join("\n"));
  const { shader } = testPass(optLoadStoreVectorize, original, { options, exact: true, trials: 1 });
  const accesses = instrs(shader).filter(({ op }) => op.endsWith("_ssbo"));
  return accesses
    .map(({ numComponents, srcs }) => (numComponents ? `L${numComponents}` : `S${srcs[0].def.numComponents}`))
    .join(" ");
}

test.each([
  ["neighbours", [load("a", 0), load("b", 4), keep], "L2 S1"],
  ["the higher first", [load("a", 8), load("b", 4), keep], "L2 S1"],
  ["a gap", [load("a", 0), load("b", 8), keep], "L1 L1 S1"],
  ["past a store elsewhere", [load("a", 0), store("lane", 20), load("b", 4), keep], "L2 S1 S1"],
  ["not past a store to the second", [load("a", 0), store("lane", 4), load("b", 4), keep], "L1 S1 L1 S1"],
  ["past shared memory", [load("a", 0), "@store_shared (%lane, %own)", load("b", 4), keep], "L2 S1"],
  ["not past an atomic", [load("a", 0), "%x = @ssbo_atomic (%buffer, %o4, %one)", load("b", 4), keep], "L1 L1 S1"],
  ["not past a barrier", [load("a", 0), "@barrier", load("b", 4), keep], "L1 L1 S1"],
  ["not volatile ones", [load("a", 0, "(access=volatile)"), load("b", 4, "(access=volatile)"), keep], "L1 L1 S1"],
  ["stores", [store("one", 4), store("two", 0), store("lane", 8)], "S3"],
  ["no store past a load of it", [store("one", 0), load("a", 0), store("a", 4)], "S1 L1 S1"],
  ["no store past a store to it", [store("one", 0), store("two", 2), store("lane", 4)], "S1 S1 S1"],
  [
    "addresses that are spelt differently",
    [
      "%i = ishl %lane, %four",
      "%j = iadd %i, %one",
      "%p = imul %j, %four",
      load("a", 0),
      "%b = @load_ssbo (%buffer, %p)",
      keep,
    ],
    "L2 S1",
  ],
])("%s", (_, lines, expected) => expect(widths(lines)).toBe(expected));

test("the target chooses the widths", () => {
  const stores = [4, 8, 12, 16, 20, 24, 28].map((at) => store("lane", at, `(align_mul=64, align_offset=${at})`));
  expect(widths(stores)).toBe("S4 S3");
  expect(widths(stores, { maxComponents: 8, maxBytes: 32 })).toBe("S7");
  expect(widths(stores, { aligned: true })).toBe("S1 S2 S4");
  expect(widths(stores, { accept: ({ numComponents }) => numComponents === 2 })).toBe("S2 S2 S2 S1");
});

test("a merged load keeps a range that holds its parts", () => {
  const body = `%a = @load_push_constant (%zero) (base=8, range=4)\n%b = @load_push_constant (%zero) (base=4, range=4)\n${keep}`;
  const { shader } = testPass(optLoadStoreVectorize, compute([...offsets, body].join("\n")), { trials: 1 });
  expect(withOp(shader, "load_push_constant").map(({ indices }) => [indices.base, indices.range])).toEqual([[4, 8]]);
});

test("random runs of accesses that overlap keep their meaning", () => {
  let state = 1;
  const below = (limit) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 16) % limit;
  };
  let changes = 0;
  const rounds = 60;
  for (let round = 0; round < rounds; round++) {
    const values = ["lane", "own", "pair"];
    const lines = [...offsets, "%pair = vec2 %three, %lane", "%again = ixor %own, %zero"];
    for (let i = 0; i < 14; i++) {
      const at = below(12) ? `%o${4 * below(6) + (below(12) ? 0 : 2)}` : "%again";
      if (below(2))
        lines.push(`@store_ssbo (%${values[below(values.length)]}, %buffer, ${at}) ${below(9) ? "" : "(wrmask=x)"}`);
      else lines.push(`32x${1 + below(2)} %v${values.push(`v${values.length + 1}`)} = @load_ssbo (%buffer, ${at})`);
    }
    lines.push(...values.map((name) => `@debug_printf (%${name}) (text="%u")`));
    changes += Number(testPass(optLoadStoreVectorize, compute(lines.join("\n")), { exact: true, trials: 1 }).changed);
  }
  expect(changes).toBeGreaterThan(rounds / 2);
});
