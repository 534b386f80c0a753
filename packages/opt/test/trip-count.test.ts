import { loopNesting, parse } from "@nir/core";
import { expect, test } from "vitest";
import { tripCount } from "../src/control/trip-count.js";

const counted = (start, step, condition, exit = "if %done {; break; }") => {
  const body = `block entry:; %start = load_const (${start}); %step = load_const (1); %end = load_const (4)
      %unknown = @load_subgroup_id
      loop {; %i = phi entry: %start, latch: %next; %next = ${step}; %done = ${condition}; ${exit}; block latch:; }`;
  const fn = parse(`shader: compute\nimpl main {\n${body.replaceAll("; ", "\n")}\n}`).entryPoint;
  return tripCount(loopNesting(fn).loops[0], 40)?.count;
};

test.each([
  ["counting up", 4, [0, "iadd %i, %step", "ige %i, %end"]],
  ["testing the next value", 3, [0, "iadd %i, %step", "ige %next, %end"]],
  ["leaving at once", 0, [9, "iadd %i, %step", "ige %i, %end"]],
  ["a signed start", 6, [-2, "iadd %i, %step", "ige %i, %end"]],
  ["the same start, unsigned", 0, [-2, "iadd %i, %step", "uge %i, %end"]],
  ["shifting", 2, [1, "ishl %i, %step", "ieq %i, %end"]],
  ["leaving by the else branch", 4, [0, "iadd %i, %step", "ilt %i, %end", "if %done {; } else {; break; }"]],
  ["exactly the limit", 40, [-36, "iadd %i, %step", "ige %i, %end"]],
  ["one past the limit", undefined, [-37, "iadd %i, %step", "ige %i, %end"]],
  ["stepping over the end", undefined, [5, "iadd %i, %step", "ieq %i, %end"]],
  ["an unknown bound", undefined, [0, "iadd %i, %step", "ige %i, %unknown"]],
  ["an unknown step", undefined, [0, "iadd %i, %unknown", "ige %i, %end"]],
  ["an undefined step", undefined, [0, "udiv %step, %i", "ige %i, %end"]],
  [
    "the earlier of two exits",
    1,
    [0, "iadd %i, %step", "ige %i, %end", "if %done {; break; }; %soon = ieq %i, %step; if %soon {; break; }"],
  ],
])("trip count, %s: %s", (_, expected, parts) => {
  expect(counted(...parts)).toBe(expected);
});
