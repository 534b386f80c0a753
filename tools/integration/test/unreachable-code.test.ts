// Shaders that the fuzzer broke passes with, cut down. An if or a loop may follow a jump, and then never runs.
import { findPass, runPasses } from "@nir/compiler";
import {
  Builder,
  createShader,
  createVariable,
  deleteCf,
  derefVariable,
  extractList,
  instrs,
  PassRunner,
  scalarType,
  setPhiSrc,
  validate,
  vectorType,
} from "@nir/core";
import { testPass } from "@nir/interp/testing";
import { expect, test } from "vitest";

const UINT = scalarType("uint");

function fragment(body) {
  const shader = createShader("fragment");
  const output = createVariable("shader_out", vectorType("uint", 32, 2), "result", { location: "FRAG_RESULT_DATA0" });
  const local = createVariable("function_temp", UINT, "count");
  shader.variables.push(output);
  shader.entryPoint.locals.push(local);
  const b = new Builder(shader);
  b.storeVar(output, b.int([1, 2]));
  const write = (value) => b.storeDeref(b.derefArray(b.derefVar(output), 0), value);
  body(b, { output, local, write, x: b.loadSampleId(), front: b.loadFrontFace() });
  return shader;
}

const SHADERS = {
  "equal values in both branches of an if after a jump": (b, { write, x, front }) => {
    b.jump("return");
    b.if(
      front,
      () => void write(b.iadd(b.inot(x), b.b2i32(front))),
      () => void write(b.inot(x)),
    );
  },
  "a loop after a jump that carries a local": (b, { write, local, front }) => {
    b.jump("return");
    b.loop([], (_, exits) => {
      write(b.loadVar(local));
      b.storeVar(local, 1);
      exits.breakIf(front);
    });
  },
  "a loop after a jump with two ways to continue": (b, { write, x, front }) => {
    b.jump("return");
    const repeated = b.pushLoop();
    const inner = b.pushIf(front);
    b.if(b.inot(front), () => b.jump("continue"));
    write(x);
    b.pop(inner);
    write(b.inot(x));
    b.pushContinue(repeated);
    b.if(front, () => b.jump("break"));
  },
  "a loop after a jump with invariant code": (b, { write, x, front }) => {
    b.jump("return");
    b.loop([], (_, exits) => {
      write(b.inot(x));
      b.if(front, () => exits.continue());
    });
  },
  "a deref that goes with the block after a dead if": (b, { output, x, front }) => {
    b.jump("return");
    b.if(front, () => {});
    const component = b.derefArray(b.derefVar(output), 1);
    b.if(b.inot(front), () => void b.storeDeref(component, x));
  },
  "a dead loop that uses another's value": (b, { front }) => {
    let inner = front;
    b.loop([], (_, exits) => {
      inner = b.inot(front);
      exits.break();
    });
    b.loop([], (_, exits) => exits.breakIf(b.ior(inner, front)));
  },
};
const PASSES = [
  "opt-dce",
  "opt-cse",
  "opt-simplify",
  "opt-if",
  "opt-peephole-select",
  "opt-licm",
  "opt-loops",
  "lower-vars-to-ssa",
  "lower-continue-constructs",
];

test.each(Object.entries(SHADERS))("%s", (_, body) => {
  for (const pass of PASSES) testPass(findPass(pass), fragment(body), { trials: 1 });
  const runner = new PassRunner({ validate: true });
  runPasses([fragment(body)], { passes: ["opt-dce", "lower-io"], runner });
  runPasses([fragment(body)], { passes: ["lower-io", "amd-lower-tex:gfxLevel=10,fixDerivsInDivergentCf"], runner });
});

test("unrolling a loop whose body ends in a continue", () => {
  const shader = fragment((b, { write }) =>
    b.loop([0], ([i], exits) => {
      exits.breakIf(b.ige(i, 2));
      write(i);
      exits.continue([b.iadd(i, 1)]);
    }),
  );
  expect(testPass(findPass("opt-loop-unroll"), shader, { trials: 1 }).changed).toBe(true);
});

test("the uses of a deleted deref keep their variable", () => {
  let branch = null;
  const shader = fragment((b, { output, x, front }) => {
    const node = b.pushIf(front);
    const component = b.derefArray(b.derefVar(output), x);
    b.pop(node);
    b.storeDeref(component, x);
    branch = node.thenList;
  });
  deleteCf(extractList(branch));
  validate(shader);
  expect(derefVariable(instrs(shader).at(-1).srcs[0].def).name).toBe("result");
});

test("lowering the continue list of a loop that nothing reaches", () => {
  const shader = fragment((b, { write, x, front }) => {
    write(x);
    b.jump("return");
    const loop = b.pushLoop();
    b.if(front, () => b.if(front, () => b.jump("continue")));
    b.if(front, () => write(x));
    b.pushContinue(loop);
    const sum = b.phi(1, 32, loop.body.first);
    setPhiSrc(sum, loop.continueList.last, b.iadd(sum, x));
  });
  expect(testPass(findPass("lower-continue-constructs"), shader, { trials: 1 }).changed).toBe(true);
});
