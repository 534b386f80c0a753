import { convertFromSsa, convertToLcssa, lowerRegIntrinsicsToSsa } from "@nir/backend";
import { divergence, findFaults, parse, print, replaceUses, setIndices } from "@nir/core";
import { assertDifferent, assertSame, testPass } from "@nir/interp/testing";
import { describe, expect, test } from "vitest";
import { compute, named, withOp } from "./shaders.js";

/** Leaves SSA and goes back, and checks both with either branch first and one copy of each uniform register. */
function leave(body: string, options = {}) {
  const original = compute(body);
  const { shader } = testPass(convertFromSsa, original, { options, exact: true, trials: 2, sharedRegisters: true });
  assertSame(original, shader, { exact: true, trials: 2, sharedRegisters: true, reverse: true });
  expect(withOp(shader, "phi")).toEqual([]);
  const back = testPass(lowerRegIntrinsicsToSsa, shader, { exact: true, trials: 2 }).shader;
  expect(print(back)).not.toContain("_reg");
  return {
    shader,
    registers: withOp(shader, "decl_reg").map(({ indices }) => (indices.divergent ? "divergent" : "uniform")),
    copies: withOp(shader, "store_reg").filter(({ srcs }) => srcs[0].def.op === "load_reg").length,
  };
}

/** A loop that leaves when `%i` reaches `limit`, and then stores `result`. */
const loop = ({ limit = "%four", phis = "", body = "", result = "%i" }) => `
  loop {
    %i = phi entry: %zero, latch: %next
    ${phis}
    %done = uge %i, ${limit}
    if %done {
      break
    }
    block latch:
    ${body}
    %next = iadd %i, %one
  }
  @store_ssbo (${result}, %buffer, %own)`;

describe("leaving SSA", () => {
  test("a counter needs one register and no copy", () => {
    expect(leave(loop({}))).toMatchObject({ registers: ["uniform"], copies: 0 });
  });

  test("a value that outlives its successor is not lost", () => {
    const { shader } = leave(`
      loop {
        %i = phi entry: %lane, latch: %next
        %next = iadd %i, %three
        %done = uge %next, %size
        if %done {
          break
        }
        block latch:
      }
      @store_ssbo (%i, %buffer, %own)`);
    const [, carry] = withOp(shader, "store_reg");
    expect(carry.block === named(shader, "next").block).toBe(false);
  });

  test("phis that take each other's values are copied at once", () => {
    const phis = `
      %a = phi entry: %lane, latch: %b
      %b = phi entry: %own, latch: %c
      %c = phi entry: %size, latch: %a
      %d = phi entry: %one, latch: %a
      %e = phi entry: %two, latch: %d
      %all = vec5 %a, %b, %c, %d, %e`;
    expect(leave(loop({ phis, result: "%all" })).copies).toBe(5);
  });

  test("each lane takes its own copy of a uniform counter as it leaves", () => {
    const { shader, registers, copies } = leave(loop({ limit: "%lane" }));
    expect([registers, copies]).toEqual([["uniform", "divergent"], 1]);
    const [store] = withOp(shader, "store_ssbo");
    expect(divergence(shader.entryPoint).isDivergent(store.srcs[0].def)).toBe(true);
    // The check must be able to see the mistake that this avoids.
    setIndices(withOp(shader, "decl_reg")[1], { divergent: false });
    assertDifferent(compute(loop({ limit: "%lane" })), shader, { sharedRegisters: true });
  });

  test("without divergence, that counter has one register", () => {
    const options = { considerDivergence: false };
    expect(leave(loop({ limit: "%lane" }), options)).toMatchObject({ registers: ["divergent"], copies: 0 });
  });

  test.each(["%odd", "%even"])("a uniform register keeps what the other branch of if %s needs", (condition) => {
    const { registers } = leave(`
      %start = iadd %group, %one
      %bit = iand %lane, %one
      %odd = ine %bit, %zero
      %even = inot %odd
      if ${condition} {
        block before:
        ${loop({}).replace("entry: %zero", "before: %start")}
      } else {
        @store_ssbo (%start, %buffer, %own)
      }`);
    expect(registers).toEqual(["uniform"]);
  });

  test("lanes that continue early do not change the counter under the others", () => {
    const { registers } = leave(`
      loop {
        %i = phi entry: %zero, early: %next, latch: %next
        %next = iadd %i, %one
        %done = uge %i, %four
        if %done {
          break
        }
        %skips = ult %lane, %next
        if %skips {
          block early:
          continue
        }
        block latch:
        @store_ssbo (%i, %buffer, %own)
      }`);
    expect(registers).toEqual(["uniform"]);
  });

  test("an undefined source is not copied, and every value can have a register", () => {
    const body = `
      %nothing = undefined
      %low = ult %lane, %four
      if %low {
        block then:
        %x = iadd %lane, %one
      } else {
        block else:
      }
      %y = phi then: %x, else: %nothing
      @store_ssbo (%y, %buffer, %own)`;
    expect(withOp(leave(body).shader, "store_reg")).toHaveLength(1);
    const { shader } = leave(body, { phiWebsOnly: false });
    expect(withOp(shader, "store_ssbo")[0].srcs.map(({ def }) => def.op)).toEqual(["load_reg", "load_reg", "load_reg"]);
  });

  test("a loop that nothing reaches stays valid", () => {
    const { copies } = leave(
      `
      @store_ssbo (%lane, %buffer, %own)
      return
      loop {
        block only:
        %x = phi only: %y, rest: %one
        %y = ixor %x, %one
        %flag = ine %y, %zero
        continue
        if %flag {
        }
        block rest:
      }`,
      { phiWebsOnly: false },
    );
    expect(copies).toBe(0);
  });

  test("a pointer goes through a register", () => {
    const { registers } = leave(`
      %data = deref_var &data
      %words = deref_struct &%data->words
      %first = deref_array &%words[%lane]
      %second = deref_array &%words[%size]
      %low = ult %lane, %four
      if %low {
        block then:
      } else {
        block else:
      }
      %either = phi then: %first, else: %second
      %word = deref_cast (uint *)%either (ssbo uint)
      %old = @deref_atomic (%word, %three)`);
    expect(registers).toEqual(["divergent"]);
  });
});

test("going back into SSA honours write masks", () => {
  const { shader } = testPass(
    lowerRegIntrinsicsToSsa,
    compute(`
      %r = @decl_reg (num_components=2, bit_size=32)
      %a = vec2 %lane, %one
      %b = vec2 %two, %own
      @store_reg (%a, %r)
      %low = ult %lane, %four
      if %low {
        @store_reg (%b, %r) (wrmask=y)
      }
      %v = @load_reg (%r)
      @store_ssbo (%v, %buffer, %own)`),
  );
  expect(withOp(shader, "phi").map((phi) => phi.numComponents)).toEqual([2]);
});

describe("loop-closed SSA", () => {
  const body = loop({ phis: "%fixed = iadd %lane, %two\n%both = vec2 %i, %fixed", result: "%both" }).concat(`
    %other = iadd %own, %four
    @store_shared (%fixed, %other)`);

  test.each([
    [false, ["i", "both", "fixed"]],
    [true, ["i", "both"]],
  ])("with skipInvariants %s", (skipInvariants, names) => {
    const { shader } = testPass(convertToLcssa, compute(body), { options: { skipInvariants }, trials: 2 });
    expect(withOp(shader, "phi").map(({ name }) => name)).toEqual(names);
  });
});

describe("the rules of registers", () => {
  test.each([
    ["%r = @decl_reg (num_components=2)\n@store_reg (%one, %r)", "the register is 32x2, not 32x1"],
    ["%r = @decl_reg (bit_size=16)\n32 %x = @load_reg (%r)", "the register is 16x1, not 32x1"],
    ["%r = @decl_reg (bit_size=12)", "a register cannot be 12x1"],
    ["%x = @load_reg (%one)", "the last source must be a decl_reg"],
    ["%r = @decl_reg\n%x = iadd %r, %one", "a register can only be loaded and stored"],
    ["%r = @decl_reg\n@store_reg (%r, %r)", "a register can only be loaded and stored"],
    [
      "%r = @decl_reg\n%p = deref_var &data\n@store_reg (%p, %r)\n%q = @load_reg (%r)\n%x = iadd %q, %one",
      "only a global deref can be used as a number",
    ],
  ])("%j is refused", (body, message) => expect(() => compute(body)).toThrow(message));

  test("a pass that replaces a register with a value is caught", () => {
    const shader = compute("%r = @decl_reg\n%x = @load_reg (%r)");
    replaceUses(named(shader, "r"), named(shader, "one"));
    expect(findFaults(shader).map(({ message }) => message)).toEqual(["the last source must be a decl_reg"]);
  });

  test("Mesa's dumps are read, and their register arrays are left alone", () => {
    const shader = parse(`shader: MESA_SHADER_COMPUTE
      impl main {
        32    %0 = @decl_reg () (num_components=4, num_array_elems=0, bit_size=32, divergent=0)
        32    %1 = @decl_reg () (num_components=1, num_array_elems=8, bit_size=32, divergent=1)
        32x4  %2 = @load_reg (%0) (base=0, legacy_fabs=0, legacy_fneg=0)
                   @store_reg (%2, %0) (base=0, wrmask=xy, legacy_fsat=0)
        32    %3 = @load_reg (%1) (base=0, legacy_fabs=0, legacy_fneg=0)
      }`);
    expect(withOp(shader, "decl_reg").map(({ indices }) => indices)).toEqual([
      { regComponents: 4, regBitSize: 32, divergent: false },
    ]);
    lowerRegIntrinsicsToSsa(shader);
    expect([findFaults(shader), withOp(shader, "decl_reg"), withOp(shader, "load_reg").length]).toEqual([[], [], 1]);
  });
});
