import { arrayType, createShader, createVariable, scalarType, structType, validate, vectorType } from "@nir/core";
import { declareFunction, FunctionBuilder, SourceError } from "@nir/front";
import { run } from "@nir/interp";
import { createDiagnostic, SourceText } from "@nir/source";
import { expect, test } from "vitest";

const uint = scalarType("uint");

/** Runs what `build` makes in one invocation, over a buffer that starts as 0, 1, … 7. */
function results(build) {
  const shader = createShader("compute");
  shader.info.workgroupSize = [1, 1, 1];
  const type = structType("Data", [{ name: "words", type: arrayType(uint, 8, 4), offset: 0 }], true);
  const buffer = createVariable("ssbo", type, "data", { descriptorSet: 0, binding: 0 });
  shader.variables.push(buffer);
  const f = new FunctionBuilder(shader.entryPoint);
  const words = f.access(f.root(buffer), 0);
  build(f, (index) => f.access(words, index), words);
  f.finish();
  validate(shader);
  return run(shader, { buffers: { "0.0": { u32: [0, 1, 2, 3, 4, 5, 6, 7] } } }).buffers["0.0"].u32;
}

/** Calls `body` for each index of the buffer, with a local that is stored there afterwards. */
function eachWord(body) {
  return results((f, word) => {
    const i = f.local(uint, "i", f.int(0));
    const sum = f.local(uint, "sum", f.int(0));
    const add = (amount) => f.store(sum, f.b.iadd(f.load(sum), amount));
    f.loop(
      () => {
        f.breakUnless(f.b.ult(f.load(i), 8));
        f.store(sum, f.int(0));
        body(f, f.load(i), add);
        add(100);
      },
      () => {
        f.store(word(f.def(f.load(i))), f.load(sum));
        f.store(i, f.b.iadd(f.load(i), 1));
      },
    );
  });
}

test.each([false, true])("a switch with breaks and a continue (falling through: %s)", (fallsThrough) => {
  const words = eachWord((f, i, add) => {
    const first = () => {
      f.if(f.b.ult(i, 2), () => {
        f.if(f.b.ieq(i, 0), () => f.break());
        add(1);
      });
      add(2);
    };
    f.switch(i, [
      { values: [0, 1, 2], isDefault: false, fallsThrough, body: first },
      { values: [3], isDefault: true, fallsThrough, body: () => add(10) },
      { values: [5], isDefault: false, body: () => add(20) },
      { values: [6], isDefault: false, body: () => f.continue() },
    ]);
  });
  expect(words).toEqual(fallsThrough ? [100, 133, 132, 130, 130, 120, 0, 130] : [100, 103, 102, 110, 110, 120, 0, 110]);
});

test("an array that was loaded keeps its value when its memory is written", () => {
  const words = results((f, word, all) => {
    const old = f.load(all);
    f.store(word(0), f.int(9));
    f.store(word(1), f.part(old, all.type, 0));
    f.store(word(2), f.part(old, all.type, f.def(f.load(word(7)))));
  });
  expect(words).toEqual([9, 0, 7, 3, 4, 5, 6, 7]);
});

test("swizzles and run-time indices store to a local vector, and a callee writes a copy of it", () => {
  const words = results((f, word) => {
    const type = vectorType("uint", 32, 4);
    const callee = declareFunction(f.fn.shader, "double", [{ type, mode: "function_temp" }], { type: uint });
    const g = new FunctionBuilder(callee);
    g.store(g.params[0], g.b.imul(g.load(g.params[0]), 2));
    g.return(g.int(42));
    g.finish();
    const v = f.local(type, "v", f.literal([1, 2, 3, 4]));
    f.store(f.select(v, [3, 0]), f.literal([5, 6]));
    f.store(f.access(v, f.def(f.load(word(2)))), f.int(7));
    f.store(word(4), f.call(callee, [{ kind: "copied", place: v, isRead: true }]));
    for (const i of [0, 1, 2, 3]) f.store(word(i), f.load(f.access(v, i)));
  });
  expect(words).toEqual([12, 4, 14, 10, 42, 5, 6, 7]);
});

test("an error shows each diagnostic with its line, and keeps them when it is given a file", () => {
  const source = new SourceText("one\ntwo");
  const diagnostics = [
    createDiagnostic(source, "error", "first", 0, 3),
    createDiagnostic(source, "error", "second", 5, 1),
  ];
  const error = new SourceError(diagnostics).inFile("a.wgsl");
  expect(error.message).toBe("a.wgsl:1:1: first\n 1 | one\n   | ^^^\nerror: a.wgsl:2:2: second\n 2 | two\n   |  ^");
  expect(error.diagnostics.map((it) => it.file)).toEqual(["a.wgsl", "a.wgsl"]);
});
