import { convertFromSsa, liveness, optMove, optSink, registerPressure } from "@nir/backend";
import { Builder, before, blockOrder, enclosingLoop, nextInstr } from "@nir/core";
import { testPass } from "@nir/interp/testing";
import { describe, expect, test } from "vitest";
import { compute, named, withOp } from "./shaders.js";

const SUM = `
  loop {
    %i = phi entry: %zero, latch: %next
    %sum = phi entry: %lane, latch: %more
    %done = uge %i, %four
    if %done {
      break
    }
    block latch:
    %wide = u2u64 %group
    %narrow = u2u32 %wide
    %more = iadd %sum, %narrow
    %next = iadd %i, %one
  }
  @store_ssbo (%sum, %buffer, %own)`;

describe("liveness", () => {
  test("follows values round a loop", () => {
    const shader = compute(SUM);
    const live = liveness(shader.entryPoint);
    const [i, sum, more, next] = ["i", "sum", "more", "next"].map((name) => named(shader, name));
    const names = (defs) => defs.map(({ name }) => name).join(" ");
    expect(names(live.liveIn(i.block))).toBe("one four group buffer own");
    expect(names(live.liveOut(next.block))).toBe("one four group buffer own more next");
    expect([live.interfere(sum, more), live.interfere(i, more), live.interfere(i, sum)]).toEqual([false, true, true]);
    expect(next.srcs.map((src) => live.isLastUse(src))).toEqual([true, false]);
  });

  test("knows registers, which interfere only while both hold something", () => {
    const shader = compute(`
      %a = @decl_reg
      %b = @decl_reg
      %c = @decl_reg
      @store_reg (%one, %a)
      @store_reg (%two, %b)
      %x = @load_reg (%a)
      @store_reg (%x, %c)
      %y = @load_reg (%b)
      %z = @load_reg (%c)`);
    const live = liveness(shader.entryPoint);
    const [a, b, c] = withOp(shader, "decl_reg");
    expect([live.interfere(a, b), live.interfere(b, c), live.interfere(a, c)]).toEqual([true, true, false]);
  });

  test("is cached until an edit, as pressure is", () => {
    const shader = compute(SUM);
    const ask = () => [liveness(shader.entryPoint), registerPressure(shader.entryPoint)];
    const first = ask();
    expect(ask().map((result, i) => result === first[i])).toEqual([true, true]);
    new Builder(before(named(shader, "next"))).ineg(named(shader, "lane"));
    expect(ask().map((result, i) => result === first[i])).toEqual([false, false]);
    expect(ask()[1].max).toBe(first[1].max + 1);
    expect(() => liveness(shader)).toThrow("an analysis takes a function, such as shader.entryPoint");
  });

  test("is right where the sets have several levels", () => {
    const count = 1500;
    const lines = (line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");
    const shader = compute(`%low = ult %lane, %four
      ${lines((i) => `%v${i} = iadd %lane, %one`)}
      ${lines((i) => `if %low {\n@store_shared (%v${i}, %zero)\n}`)}`);
    const { blocks } = blockOrder(shader.entryPoint);
    const live = liveness(shader.entryPoint);
    for (const i of [1, 15, 16, 127, 128, 1024, count - 1]) {
      const values = live.liveIn(blocks[3 * i]).filter(({ name }) => name.startsWith("v"));
      expect([values.length, values[0].name]).toEqual([count - i, `v${i}`]);
      expect(registerPressure(shader.entryPoint).within(blocks[3 * i])).toBe(count - i + 1);
    }
  });
});

test("pressure counts words, by kind, in and out of SSA", () => {
  const shader = compute(SUM);
  // group, the two of buffer, i and the two of wide are uniform; own and sum are not.
  const { max, uniform, divergent, peak } = registerPressure(shader.entryPoint);
  expect([max, uniform, divergent, peak.name]).toEqual([8, 6, 2, "wide"]);
  convertFromSsa(shader);
  expect(registerPressure(shader.entryPoint).after(named(shader, "wide"))).toBe(8);
});

describe("sinking", () => {
  const sunk = (body, options = {}) => testPass(optSink, compute(body), { options, trials: 2, exact: true }).shader;
  const guarded = (value) => `${value}
    %low = ult %lane, %four
    if %low {
      @store_ssbo (%x, %buffer, %own)
    }`;

  test.each([
    ["a constant", "%x = load_const (7)", {}, true],
    ["a constant, when told not to", "%x = load_const (7)", { constants: false }, false],
    ["arithmetic on one value", "%x = iadd %lane, %one", {}, true],
    ["arithmetic that frees two", "%x = iadd %lane, %group", {}, false],
    ["a system value", "%x = @load_num_subgroups", {}, true],
    ["a load of what may change", "%x = @load_ssbo (%buffer, %own)", {}, false],
    ["what reads other lanes", "%x = @reduce (%lane) (reduction_op=iadd)", {}, false],
  ])("%s", (_, value, options, moves) => {
    const shader = sunk(guarded(value), options);
    expect(named(shader, "x").block === withOp(shader, "store_ssbo")[0].block).toBe(moves);
  });

  test("nothing moves into or out of a loop", () => {
    const shader = sunk(
      SUM.replace("%done =", "%last = ineg %i\n%done =").replace("(%sum, %buffer", "(%last, %buffer"),
    );
    const inLoop = (name) => enclosingLoop(named(shader, name).block) !== undefined;
    expect(["group", "four", "last"].map(inLoop)).toEqual([false, false, true]);
  });
});

test("moving puts values beside their first users, and lowers the pressure", () => {
  const ids = [0, 1, 2, 3, 4, 5];
  const original = compute(`
    ${ids.map((i) => `%k${i} = @load_push_constant (%zero) (base=${4 * i})`).join("\n")}
    %low = ult %lane, %four
    ${ids.map((i) => `@store_ssbo (%k${i}, %buffer, %own)`).join("\n")}
    if %low {
    }`);
  const { shader } = testPass(optMove, original, { options: { comparisons: true }, trials: 2 });
  expect([original, shader].map(({ entryPoint }) => registerPressure(entryPoint).max)).toEqual([10, 5]);
  expect(nextInstr(named(shader, "k3")).op).toBe("store_ssbo");
  expect(nextInstr(named(shader, "low"))).toBeUndefined();
});
