import {
  Builder,
  createShader,
  createVariable,
  matrixType,
  nextNode,
  recoverSwitch,
  scalarType,
  valueTypes,
} from "@nir/core";
import { describe, expect, test } from "vitest";

function start() {
  const shader = createShader("compute");
  const b = new Builder(shader);
  const variable = (type) => {
    shader.variables.push(createVariable("shared", typeof type === "string" ? scalarType(type) : type));
    return shader.variables.at(-1);
  };
  return { b, fn: shader.entryPoint, variable, load: (type) => b.loadVar(variable(type)) };
}

describe("valueTypes", () => {
  test("a constant that is shared ties no types together", () => {
    const { b, fn, load } = start();
    const zero = b.int(0);
    const [float, int] = ["float", "int"].map((base) => {
      const value = load(base);
      return b.if(
        load("bool"),
        () => value,
        () => zero,
      );
    });
    const typeOf = valueTypes(fn);
    expect([typeOf(float).base, typeOf(int).base]).toEqual(["float", "int"]);
  });

  test("a value made only of constants takes its type from its uses", () => {
    const { b, fn, load } = start();
    const chosen = b.bcsel(load("bool"), b.float(1), b.float(2));
    b.fsin(b.mov(chosen));
    expect(valueTypes(fn)(chosen)).toBe(scalarType("float"));
  });

  test("a matrix keeps its shape through a loop", () => {
    const { b, fn, load } = start();
    const [result] = b.loop([load(matrixType(3, 2))], ([matrix], exits) => {
      exits.breakIf(load("bool"));
      return [b.alu("fmat_scale3x2", [matrix, 2])];
    });
    expect(valueTypes(fn)(result)).toMatchObject({ kind: "matrix", length: 3, components: 6 });
  });

  test("integer arithmetic follows its sources, or with mixed signs its uses, and is never a float", () => {
    const { b, fn, load, variable } = start();
    const sum = b.iadd(load("int"), load("int"));
    b.storeVar(variable("uint"), sum);
    const masked = b.iand(load("float"), 0x7fffffff);
    b.fsin(masked);
    expect([valueTypes(fn)(sum).base, valueTypes(fn, { mixedSigns: true })(sum).base]).toEqual(["int", "uint"]);
    expect(valueTypes(fn)(masked).base).not.toBe("float");
  });
});

describe("recoverSwitch", () => {
  /** Ifs in a row, each of which may change one value. */
  function row(conditions, fallThrough = false) {
    const { b, fn, load, variable } = start();
    const [x, initial] = [load("int"), load("int")];
    const tests = conditions(
      b,
      (...values) => values.map((value) => b.ieq(x, value)).reduce((p, q) => b.ior(p, q)),
      load,
    );
    const made = [];
    let value = initial;
    for (const test of tests) {
      const old = value;
      value = b.if(
        test,
        () => made[made.push(b.ineg(old)) - 1],
        () => old,
      );
    }
    b.storeVar(variable("int"), value);
    const found = recoverSwitch(nextNode(fn.body.first), fallThrough);
    const cases = found?.cases.map((it) =>
      [...it.values, ...(it.isDefault ? ["default"] : []), ...(it.fallsThrough ? ["falls"] : [])].join(" "),
    );
    return { found, cases, initial, made, value };
  }

  test("cases, a default in the middle, and what each gives the phis", () => {
    const { found, cases, initial, made, value } = row((b, is) => [is(1, 2), b.inot(is(1, 2, 3, 4)), is(3)]);
    expect(cases).toEqual(["1 2", "default", "3", "4"]);
    expect([...found.aliases.values()].every((def) => def === initial)).toBe(true);
    expect(found.results.map(({ phi }) => phi === value)).toEqual([true]);
    expect(found.results[0].values.map((def, i) => def === (made[i] ?? initial))).toEqual([true, true, true, true]);
    expect(found.tests).toHaveLength(12);
  });

  test("a case falls through only when asked", () => {
    const conditions = (_, is) => [is(0), is(1), is(1, 2), is(3)];
    expect(row(conditions, true).cases).toEqual(["0", "1 falls", "2", "3", "default"]);
    expect(row(conditions).cases).toEqual(["0", "1", "default"]);
  });

  test.each([
    ["a value of an earlier case", (_, is) => [is(1), is(2), is(1)]],
    ["a default that an earlier case reaches", (b, is) => [is(1), is(2), b.inot(is(2))]],
    ["another selector", (b, is, load) => [is(1), is(2), b.ieq(load("int"), 3)]],
  ])("it ends before %s", (_, conditions) => {
    expect(row(conditions, true).cases).toEqual(["1", "2", "default"]);
  });

  test("one if is no switch", () => {
    expect(row((_, is, load) => [is(1), load("bool")]).found).toBeUndefined();
  });
});
