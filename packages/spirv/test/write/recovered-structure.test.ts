// Shapes in which a switch cannot stand for a ladder of ifs, and initialisers that Vulkan restricts.
import {
  addContinueList,
  arrayType,
  Builder,
  createShader,
  createVariable,
  matrixType,
  scalarType,
  structType,
  vectorType,
} from "@nir/core";
import { writeSpirv } from "@nir/spirv";
import { writeWgsl } from "@nir/wgsl";
import { describe, expect, test } from "vitest";
import { glsl, inspect, roundTrip, written } from "./inspect.js";

const UINT = scalarType("uint");

function start() {
  const shader = createShader("compute");
  shader.info.workgroupSize = [1, 1, 1];
  const b = new Builder(shader);
  const data = createVariable(
    "ssbo",
    structType("Data", [{ name: "d", type: arrayType(UINT, 8, 4), offset: 0 }]),
    "data",
    {
      binding: 0,
    },
  );
  shader.variables.push(data);
  const word = (index) => b.derefArray(b.derefStruct(b.derefVar(data), 0), index);
  const when = (condition, build) => {
    const node = b.pushIf(condition);
    build();
    b.pop(node);
  };
  return { shader, b, word, when };
}

describe("a switch in SPIR-V", () => {
  const optimised = (body) =>
    roundTrip(
      glsl(`layout(local_size_x = 1) in; layout(binding = 0) buffer Data { uint d[64]; };
        void main() { uint position = d[1]; ${body} d[56] = position; }`),
      { optimize: true },
    );
  const ladder = (jump) => `uint op = d[i & 15u] & 3u;
    if (op == 0u) position += d[20]++;
    if (op == 1u) { if (d[21]++ > 1u) ${jump}; d[32] = i; }
    d[40] += i;`;

  test.each([
    ["continue", `for (uint i = 0u; i < (d[4] & 7u); i++, position++) { ${ladder("continue")} }`],
    ["break", `for (uint i = 0u; ; i++) { ${ladder("break")} if (i > 5u) break; }`],
  ])("does not take a phi past a %s whose target uses it", (_, body) => {
    expect(optimised(body).count("Switch")).toBe(0);
  });

  test("keeps a case that jumps to code which the phi does not dominate", () => {
    expect(optimised(`for (uint i = 0u; i < (d[4] & 7u); i++) { ${ladder("break")} }`).count("Switch")).toBe(1);
  });

  test("does not hold the exit of a continue construct", () => {
    const { shader, b, word, when } = start();
    const loop = b.pushLoop();
    addContinueList(loop);
    when(b.ieq(b.loadDeref(word(1)), 0), () => b.jump("continue"));
    b.storeDeref(word(2), 1);
    b.pushContinue(loop);
    const count = b.iand(b.iadd(b.loadDeref(word(0)), 1), 3);
    b.storeDeref(word(0), count);
    when(b.ieq(count, 1), () => b.storeDeref(word(3), 1));
    when(b.ieq(count, 2), () => b.jump("break"));
    b.pop(loop);
    expect(written([shader]).count("Switch")).toBe(0);
  });
});

describe("a switch in WGSL", () => {
  function code(makeTests) {
    const given = start();
    const { shader, b, word, when } = given;
    for (const [i, test] of makeTests(given).entries()) when(test, () => b.storeDeref(word(i + 1), 7));
    return writeWgsl(shader).code;
  }
  const compare = ({ b, word }) => {
    const selector = b.loadDeref(word(0));
    return [0, 1, 2, 3].map((value) => b.ieq(selector, value));
  };

  test("stands for four ifs on a named value", () => {
    expect(code(compare)).toContain("switch");
  });

  test("does not load its selector after a store to it", () => {
    const text = code(({ b, word }) => {
      const tests = b.ieq({ def: b.loadDeref(word(0)), swizzle: [0, 0, 0, 0] }, b.int([0, 1, 2, 3]));
      b.storeDeref(word(0), 9);
      return [0, 1, 2, 3].map((i) => b.channel(tests, i));
    });
    expect(text.slice(text.indexOf("= 9u;"))).toMatch(/^= 9u;(?!.*d\[0)/s);
  });

  test("does not name a selector that is declared inside a loop", () => {
    const text = code((given) => {
      const { b, word, when } = given;
      const loop = b.pushLoop();
      const tests = compare(given);
      when(b.ieq(b.loadDeref(word(7)), 0), () => b.jump("break"));
      b.storeDeref(word(7), 0);
      b.pop(loop);
      return tests;
    });
    expect(text).not.toContain("switch");
  });
});

describe("the initialiser of a shared variable", () => {
  const literal = (type, value) => ({ kind: "literal", type, values: Array(type.components).fill(value) });
  const write = (type, initializer, mode = "shared") => {
    const { shader } = start();
    shader.variables.push(createVariable(mode, type, "total", { initializer }));
    return inspect(writeSpirv(shader));
  };
  const pair = arrayType(UINT, 2);

  test.each([
    ...[UINT, scalarType("bool"), vectorType("float", 32, 3), matrixType(2, 2)].map((type) => [type, literal(type, 0)]),
    [pair, { kind: "composite", type: pair, elements: [literal(UINT, 0), literal(UINT, 0)] }],
  ])("is OpConstantNull for zeros (%#)", (type, initializer) => {
    const { find } = write(type, initializer);
    expect(find("Variable").flatMap((words) => words.slice(3))).toEqual([find("ConstantNull")[0][1]]);
  });

  test("is refused for any other value", () => {
    expect(() => write(UINT, literal(UINT, 1))).toThrow(
      expect.objectContaining({ kind: "unsupported", message: expect.stringMatching(/"total".*store the value/) }),
    );
  });
});
