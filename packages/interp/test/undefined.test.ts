import { arrayType, createVariable, floatToBits, parse, scalarType } from "@nir/core";
import { run, ShaderFault } from "@nir/interp";
import { describe, expect, test } from "vitest";
import { compute, inside, lanesOf } from "./harness.js";

const U = undefined;
const QUAD = { stage: "fragment", size: 4 };
const floats = (...values) => values.map((value) => (value === U ? U : floatToBits(value, 32)));

function local(b, shader, type) {
  const variable = createVariable("function_temp", type);
  shader.entryPoint.locals.push(variable);
  return b.derefVar(variable);
}

function faultOf(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof ShaderFault) return error;
    throw error;
  }
}

describe("an undefined value", () => {
  test("spreads through arithmetic, and comes of a division by zero", () => {
    expect(lanesOf((b, given) => b.udiv(given([6, U, 6]), given([2, 2, 0])), { size: 3 })).toEqual([3, null, null]);
  });

  test("is in a local until it is written, and survives a store", () => {
    const reload = (b, given, shader) => {
      const pointer = local(b, shader, scalarType("uint"));
      inside(b, given([1, 1, 0], 1), () => b.storeDeref(pointer, given([5, U, 7])));
      return b.loadDeref(pointer);
    };
    expect(lanesOf(reload, { size: 3 })).toEqual([5, null, null]);
  });

  test("does not matter in the arm of a select that is not chosen", () => {
    const select = (b, given) => b.bcsel(given([1, 0, U], 1), given([4, 4, 4]), given([U, U, 4]));
    expect(lanesOf(select, { size: 3 })).toEqual([4, null, null]);
  });

  test.each([1, 8, 32, 64])("does not matter beside all bits clear or set, at %i bits", (bitSize) => {
    const [none, all] = bitSize === 64 ? [0n, 2n ** 64n - 1n] : [0, 2 ** bitSize - 1];
    const apply = (op) =>
      lanesOf((b, given) => b.alu(op, [given([none, U, all, U], bitSize), given([U, all, U, U], bitSize)]), {
        size: 4,
      });
    expect(apply("iand")).toEqual([none, null, null, null]);
    expect(apply("ior")).toEqual([null, all, all, null]);
  });

  test("takes the whole quad's derivative, as an inactive lane does", () => {
    const options = { stage: "fragment", size: 8, float: true };
    const values = floats(1, 3, 1, 3, 1, 3, 1, U);
    expect(lanesOf((b, given) => b.ddx(given(values)), options)).toEqual([2, 2, 2, 2, null, null, null, null]);
    const partial = (b, given) => inside(b, given([1, 1, 1, 0], 1), () => b.ddx(given(floats(1, 3, 1, 3))));
    expect(lanesOf(partial, QUAD)).toEqual([null, null, null, "inactive"]);
  });
});

describe("a fault", () => {
  const helper = { ...QUAD, inputs: { coverage: [true, true, true, false] } };

  test("comes of an undefined branch or terminate, in a helper too", () => {
    for (const use of [(b, c) => inside(b, c, () => {}), (b, c) => b.terminateIf(c)]) {
      const fault = faultOf(() => lanesOf((b, given) => use(b, given([0, 0, 0, U], 1)), helper));
      expect(fault).toMatchObject({ fault: "undefined", kind: "input" });
      expect(fault.message).toContain("lane 3, pixel (1, 1)");
    }
  });

  test("comes of an undefined demote only in a live lane", () => {
    expect(faultOf(() => lanesOf((b, given) => b.demoteIf(given([0, 0, 0, U], 1)), helper))).toBeUndefined();
    expect(faultOf(() => lanesOf((b, given) => b.demoteIf(given([U, 0, 0, 0], 1)), helper)).instr.op).toBe("demote_if");
  });

  test.each([
    [U, "undefined"],
    [4, "out-of-bounds"],
    [2 ** 32 - 1, "out-of-bounds"],
  ])("comes of using the index %s, but not of the deref alone", (index, kind) => {
    const build = (loads) => (b, given, shader) => {
      const element = b.derefArray(local(b, shader, arrayType(scalarType("uint"), 4)), given([0, index]));
      return loads ? b.loadDeref(element) : element;
    };
    expect(faultOf(() => lanesOf(build(true))).fault).toBe(kind);
    expect(faultOf(() => lanesOf(build(false)))).toBeUndefined();
  });

  test("ends a shader that never would, or that needs too much memory", () => {
    const endless = parse(compute("loop {; }"));
    expect(() => run(endless, {}, { maxSteps: 1000 })).toThrow("did not finish within the budget of 1000 steps");
    for (const mode of ["shared", "shader_temp"]) {
      const declarations = `decl_var ${mode} uint[2000000000] huge`;
      const greedy = parse(
        compute("%h = deref_var &huge; %e = deref_array &%h[%x]; @store_deref (%e, %x)", { declarations }),
      );
      expect(faultOf(() => run(greedy))).toMatchObject({
        fault: "memory",
        message: expect.stringContaining("512 MiB"),
      });
    }
  });
});

test("a helper's stores and atomics leave a buffer alone, and a demoted lane's do from then on", () => {
  const shader = parse(`shader: fragment
    decl_struct Data block std430 { uint count; uint last }
    decl_var ssbo Data data binding=0 set=0
    impl main {
      %data = deref_var &data
      %count = deref_struct &%data->count
      %last = deref_struct &%data->last
      %one = load_const (1)
      %lane = @load_subgroup_invocation
      %old = @deref_atomic (%count, %one) (atomic_op=iadd)
      %late = uge %lane, %one
      @demote_if (%late)
      @store_deref (%last, %lane)
    }`);
  const { buffers, discarded } = run(shader, {
    size: [2, 2],
    coverage: [true, true, true, false],
    buffers: { "0.0": { u32: [0, 9] } },
  });
  expect(buffers["0.0"].u32).toEqual([3, 0]);
  expect(discarded).toEqual([false, true, true, false]);
});

test("control flow at the nesting limit, and a type of astronomical size, get an answer", () => {
  const nested = `%c = ieq %x, %x; ${"if %c {; ".repeat(1023)}@store_deref (%px, %i); ${"}; ".repeat(1023)}`;
  expect(run(parse(compute(nested))).buffers["0.0"].u32.slice(8)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  const doubling = Array.from({ length: 60 }, (_, i) => `decl_struct S${i + 1} { S${i} a; S${i} b }`);
  const declarations = `decl_struct S0 { float x }\n${doubling.join("\n")}\ndecl_var shared S60 vast\ndecl_var shader_temp S60 own`;
  const copy = parse(compute("%a = deref_var &vast; %b = deref_var &own; @copy_deref (%a, %b)", { declarations }));
  expect(faultOf(() => run(copy)).fault).toBe("memory");
});
