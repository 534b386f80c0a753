import { a, exact, once, type Rule } from "../rule.js";

/** Conversions, packing and reductions of boolean vectors. */
export function convertRules(): Rule[] {
  const packs = [
    ["pack_16_2x8", "unpack_16_2x8"],
    ["pack_32_4x8", "unpack_32_4x8"],
    ["pack_32_2x16", "unpack_32_2x16"],
    ["pack_64_4x16", "unpack_64_4x16"],
    ["pack_64_2x32", "unpack_64_2x32"],
  ] as const;
  return [
    ...(["i2i", "u2u", "f2f"] as const).map((op) => exact([op, a], a)),
    // A value that was widened has lost nothing.
    ...(["i2i", "u2u", "f2f"] as const).map((op) =>
      exact([op, [op, a]], [op, a], ["uge", { sizeOf: [op, a] }, { sizeOf: a }]),
    ),
    exact(["i2f", ["i2i", a]], ["i2f", a], ["uge", { sizeOf: ["i2i", a] }, { sizeOf: a }]),
    exact(["u2f", ["u2u", a]], ["u2f", a], ["uge", { sizeOf: ["u2u", a] }, { sizeOf: a }]),
    exact(["f2i", ["ftrunc", a]], ["f2i", a]),
    exact(["f2u", ["ftrunc", a]], ["f2u", a]),
    exact(["f2u", ["ffloor", a]], ["f2u", a]),
    ...packs.flatMap(([pack, unpack]) => [exact([pack, [unpack, a]], a), exact([unpack, [pack, a]], a)]),
    exact(["inot", once(["ball", ["inot", a]])], ["bany", a]),
    exact(["inot", once(["bany", ["inot", a]])], ["ball", a]),
  ];
}
