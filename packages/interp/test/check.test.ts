import { definePass, instrs, parse, print, registerIntrinsic, setAluOp, setShape } from "@nir/core";
import { check, checkPasses, formatJson, parseInputs, run } from "@nir/interp";
import { assertDifferent, assertSame, testPass } from "@nir/interp/testing";
import { describe, expect, test } from "vitest";
import { compute } from "./harness.js";

const verdict = (before, after, options) => check(parse(before), parse(after), options);
const word = (code, options) => compute(`%one = load_const (1); ${code}; @store_deref (%px, %r)`, options);
const float = (code) => compute(`${code}; @store_deref (%pf, %r)`);

const DIVIDED = "%k = load_const (3.0); %q = fdiv %f, %k";
const MULTIPLIED = "%k = load_const (0.33333334); %q = fmul %f, %k";
const HASH = "%s = fsin %q; %big = load_const (4375853.0); %t = fmul %s, %big; %r = ffract %t";

describe("a verdict", () => {
  test("is different for a wrong value, with the lane, the place, both values and inputs that replay it", () => {
    const [before, after] = [word("%r = iadd %x, %i"), word("%m = ior %i, %one; %r = iadd %x, %m")];
    const { difference, summary } = verdict(before, after);
    expect(difference).toMatchObject({ where: "lane 0", output: "byte 32 of buffer 0.0" });
    expect(summary).toContain(formatJson(difference.inputs, { compact: true }));
    const replayed = [before, after].map(
      (text) => `${run(parse(text), parseInputs(formatJson(difference.inputs))).buffers["0.0"].u32[8]}`,
    );
    expect(replayed).toEqual([difference.before, difference.after]);
  });

  test("lets the second define more, but not less", () => {
    const [partial, whole] = ["undefined", "load_const (7)"].map((value) =>
      word(`32 %u = ${value}; %first = ult %i, %one; %r = bcsel %first, %u, %x`),
    );
    expect(verdict(partial, whole).verdict).toBe("same");
    expect(verdict(whole, partial).difference).toMatchObject({ before: "7", after: "undefined" });
  });

  test("is different for a store that only one of them makes", () => {
    expect(verdict(compute(""), word("%r = iadd %x, %one")).verdict).toBe("different");
    expect(verdict(word("%r = iadd %x, %one"), compute("")).verdict).toBe("different");
  });

  test.each([
    ["faults", "1 %u = undefined; if %u {; }; %r = mov %x", "fault"],
    ["never ends", "loop {; %c = ine %x, %x; if %c {; break; }; }; %r = mov %x", "budget"],
  ])("is different when only the second %s, and undecided when the first does", (_, code, doubt) => {
    const options = { maxSteps: 2000 };
    expect(verdict(word("%r = mov %x"), word(code), options).difference.message).toContain(
      "only the second shader faults",
    );
    const result = verdict(word(code), word(code), options);
    expect(result).toMatchObject({ verdict: "undecided", conclusive: 0, doubts: { [doubt]: result.trials } });
  });

  test("is undecided when all that is written is undefined", () => {
    const text = word("32 %r = undefined");
    expect(verdict(text, text)).toMatchObject({ verdict: "undecided", doubts: { "no-output": 64 } });
  });

  test("is same when neither writes anything, though that is no test of a pass", () => {
    expect(verdict(compute(""), compute("")).summary).toBe("same: neither shader wrote anything, in 64 trials");
    expect(() => assertSame(compute(""), compute(""))).toThrow("expected a conclusive trial");
  });

  test("tries other values of specialisation constants", () => {
    const declarations = "decl_spec_const uint $n id=0 = 4";
    const [open, folded] = ["@load_spec_constant (spec_constant=$n)", "load_const (4)"].map((value) =>
      word(`%r = ${value}`, { declarations }),
    );
    expect(verdict(open, folded).difference.inputs.spec).toEqual({ 0: 5 });
    expect(verdict(open, word("%r = load_const (4)")).verdict).toBe("same");
  });

  test("lists the data of a buffer that declares no types, so that either shader replays it", () => {
    const load =
      "%z = load_const (0); %k = @vulkan_resource_index (%z) (desc_set=0, binding=5); %d = @load_vulkan_descriptor (%k); 32 %v = @load_ubo (%d, %z)";
    const [before, after] = [float(`${load}; %r = fneg %v`), float(`${load}; %r = u2f32 %v`)];
    const { inputs, after: value } = verdict(before, after).difference;
    expect(run(parse(after), inputs).buffers["0.0"].u32[0]).toBe(
      new Uint32Array(Float32Array.of(Number(value)).buffer)[0],
    );
  });
});

describe("rounding", () => {
  test("is tolerated, unless the check is exact", () => {
    const pair = [float(`${DIVIDED}; %r = mov %q`), float(`${MULTIPLIED}; %r = mov %q`)];
    expect(verdict(...pair, { probe: false })).toMatchObject({ verdict: "same", conclusive: 16 });
    expect(verdict(...pair).verdict).toBe("same");
    expect(verdict(...pair, { exact: true }).verdict).toBe("different");
  });

  test("that a shader amplifies makes a trial inconclusive", () => {
    const result = verdict(float(`${DIVIDED}; ${HASH}`), float(`${MULTIPLIED}; ${HASH}`));
    expect(result.difference).toBeUndefined();
    expect(result.doubts["ill-conditioned"]).toBeGreaterThan(4);
  });

  test("in one output does not hide a mistake in another", () => {
    const both = (code, value) => float(`${code}; ${HASH}; @store_deref (%px, ${value})`);
    expect(verdict(both(DIVIDED, "%i"), both(MULTIPLIED, "%x")).difference.output).toMatch(/^byte (3[2-9]|[456]\d) /);
  });

  test("does not excuse an error far larger than itself", () => {
    expect(verdict(float(`${DIVIDED}; %r = mov %q`), float("%k = load_const (0.333); %r = fmul %f, %k")).verdict).toBe(
      "different",
    );
  });

  test("covers the sign of a zero", () => {
    const pair = ["0.0", "-0.0"].map((zero) => float(`%r = load_const (${zero})`));
    expect(verdict(...pair).verdict).toBe("same");
    expect(verdict(...pair, { exact: true }).difference.after).toBe("-0 (0x80000000)");
  });
});

describe("the order of lanes", () => {
  test("is not blamed on the second shader", () => {
    const racy = (test) => {
      const store = (name) => `%${name} = deref_array &%words[0]; @store_deref (%${name}, %i)`;
      return compute(
        `%four = load_const (4); %c = ${test} %i, %four; if %c {; ${store("a")}; } else {; ${store("b")}; }`,
      );
    };
    expect(verdict(racy("ult"), racy("uge"))).toMatchObject({ verdict: "undecided", doubts: { race: 64 } });
  });

  test("shows a barrier that is lost", () => {
    const exchange = (barrier) =>
      word(
        `%c = deref_var &cells; %own = deref_array &%c[%i]; @store_deref (%own, %x); ${barrier}
        %far = load_const (63); %j = ixor %i, %far; %other = deref_array &%c[%j]; %r = @load_deref (%other)`,
        { declarations: "decl_var shared uint[64] cells", size: 64 },
      );
    assertDifferent(exchange("@barrier (execution_scope=WORKGROUP)"), exchange(""));
  });
});

test("an outside intrinsic's results and side effects are compared", () => {
  registerIntrinsic("test_triple", { srcs: [{}], result: { like: 0 } });
  registerIntrinsic("test_send", { srcs: [{}] });
  const intrinsics = {
    test_triple: ({ srcs }) => srcs[0].map(([x]) => [3 * x]),
    test_send: ({ lanes, srcs, record }) => lanes.forEach((lane, i) => void record(lane, srcs[0][i])),
  };
  assertSame(word("%r = @test_triple (%x)"), word("%d = iadd %x, %x; %r = iadd %d, %x"), { intrinsics });
  assertDifferent(compute("@test_send (%x)"), compute("@test_send (%i)"), { intrinsics });
  expect(() => run(parse(word("%r = @test_triple (%x)")), {}, { intrinsics: { test_triple: () => [] } })).toThrow(
    "8 lanes of 1",
  );
});

const swap = (name, from, to) =>
  definePass({
    name,
    summary: "",
    run(shader) {
      const found = instrs(shader).filter((instr) => instr.op === from);
      for (const alu of found) setAluOp(alu, to);
      return found.length > 0;
    },
  });

describe("checkPasses", () => {
  const text = word("%d = iadd %x, %one; %r = imul %d, %i");
  const harmless = swap("harmless", "imul", "amul");
  const wrong = swap("wrong", "iadd", "isub");
  const undo = swap("undo", "isub", "iadd");
  const through = (passes, options) =>
    checkPasses(parse(text), (copy, runner) => passes.map((pass) => runner.run(pass, copy)), options);

  test("names the first guilty pass, and leaves its subject alone", () => {
    expect(through([harmless, wrong, swap("later", "amul", "ixor")]).difference.pass).toBe("wrong");
    const shader = parse(text);
    expect(checkPasses(shader, (copy, runner) => runner.run(harmless, copy)).verdict).toBe("same");
    expect(print(shader)).toBe(print(parse(text)));
  });

  test("finds a mistake that a later pass hides, if asked", () => {
    expect(through([wrong, undo]).verdict).toBe("same");
    expect(through([wrong, undo], { eachPass: true }).difference.pass).toBe("wrong");
  });

  test("names a pass that leaves invalid IR", () => {
    const widen = (shader) =>
      setShape(
        instrs(shader).find((instr) => instr.op === "iadd"),
        1,
        64,
      ) ?? true;
    expect(() => through([harmless, definePass({ name: "widen", summary: "", run: widen })])).toThrow(
      "the pass widen left invalid IR",
    );
  });
});

describe("testPass", () => {
  const text = word("%r = imul %x, %i");
  const good = swap("good", "imul", "amul");

  test("gives what a sound pass made", () => {
    const { shader, changed, check: result } = testPass(good, text);
    expect([print(shader).includes("amul"), changed, result.verdict]).toEqual([true, true, "same"]);
  });

  test.each([
    ["expected same, but got different", swap("wrong", "imul", "iadd")],
    ["changed the shader but returned false", (shader) => !good.run(shader)],
    ["returned true but changed nothing", () => true],
    ["again on a second run", (shader) => good.run(shader) || swap("back", "amul", "imul").run(shader)],
  ])("throws: %s", (message, pass) => {
    expect(() => testPass(pass, text)).toThrow(message);
  });
});

test.each([
  [() => check(compute(""), compute("")), "expected a Shader"],
  [() => verdict(compute(""), compute(""), { trails: 3 }), 'did you mean "trials"?'],
  [() => verdict(compute(""), compute(""), { trials: 0 }), "trials must be a positive whole number"],
  [
    () => verdict(compute(""), "shader: vertex\nimpl main {\n}"),
    "a compute shader cannot be compared with a vertex shader",
  ],
  [() => run(parse(compute("")), { spec: { size: 1 } }), 'no specialisation constant named "size"'],
  [() => run(parse(compute("")), { workgroups: [65535, 65535] }), "a run may have 67108864 invocations"],
])("a slip gets a message (%#)", (slip, message) => {
  expect(slip).toThrow(expect.objectContaining({ name: "NirError", message: expect.stringContaining(message) }));
});
