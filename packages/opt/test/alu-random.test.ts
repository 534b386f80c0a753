import {
  type AluOp,
  aluInfo,
  bitsToFloat,
  type Def,
  Flag,
  floatToBits,
  intToBits,
  type Operand,
  rewriteAlu,
  type Shader,
  validate,
} from "@nir/core";
import { optAlgebraic, optCopyProp, optShrinkVectors, optVectorize } from "@nir/opt";
import { expect, test } from "vitest";
import { ExpressionBuilder, evaluate, outputs, picker, type Values } from "./alu-expressions.js";

const OPS = {
  float: "fadd fsub fmul fmul fdiv fneg fneg fabs fmin fmax fsat flrp fstep ffloor b2f32 i2f32 bcsel fdot3 flength2",
  int: "iadd isub imul ineg inot iand ior ixor ishl ushr imin umax b2i32 bcsel",
  bool: "flt fge feq fneu ieq ine ilt uge inot iand ior bcsel",
};
type Kind = keyof typeof OPS;
const CONSTANTS = { float: [0, 1, -1, 2, 0.5], int: [0, 1, -1, 2, 3], bool: [0, 1] };
const encode = (kind: Kind, x: number) =>
  kind === "float" ? floatToBits(x, 32) : intToBits(x, kind === "int" ? 32 : 1);

/** Trees of vector arithmetic that share some values, under every sort of swizzle and constructor. */
function generate(seed: number, floatFlags: number) {
  const pick = picker(seed * 7919);
  const b = new ExpressionBuilder();
  const made = {
    float: [b.input("a", 4), b.input("b", 2), b.input("c")],
    int: [b.input("i", 3), b.input("j")],
    bool: [b.input("p", 2, 1)],
  };
  const inputs = (Object.keys(made) as Kind[]).flatMap((kind) => made[kind].map((def) => [def, kind] as const));
  const times = <T>(length: number, make: () => T) => Array.from({ length }, make);

  function operand(kind: Kind, width: number, depth: number): Operand {
    const form = pick(
      depth ? ["op", "op", "op", "op", "op", "swizzle", "vec", "old", "constant"] : ["old", "old", "constant"],
    );
    if (form === "op") return operation(kind, width, depth - 1);
    if (form === "vec") return b.vec(times(width, () => operand(kind, 1, depth - 1)));
    if (form === "constant") {
      const choices = pick([CONSTANTS[kind], [pick(CONSTANTS[kind])]]);
      return b.constant(
        times(width, () => encode(kind, pick(choices))),
        kind === "bool" ? 1 : 32,
      );
    }
    const def =
      form === "old" ? pick(pick([made[kind], made[kind].slice(0, 2)])) : operation(kind, pick([2, 3, 4]), depth - 1);
    return { def, swizzle: times(width, () => pick([0, 1, 2, 3]) % def.numComponents) };
  }

  function operation(kind: Kind, width: number, depth: number): Def {
    const op = pick(OPS[kind].split(" ")) as AluOp;
    const { inputs, output } = aluInfo(op);
    const srcs = inputs.map(({ type, components }) => {
      const own = type === "any" || (kind === "bool" && output.type !== "bool");
      return operand(own ? kind : type === "uint" ? "int" : type, components || width, depth);
    });
    b.flags = inputs[0].type === "float" || kind === "float" ? floatFlags : 0;
    const def = b.alu(op, srcs, width);
    b.flags = 0;
    made[kind].push(def);
    return def.numComponents === width
      ? def
      : b.swizzle(
          def,
          times(width, () => 0),
        );
  }

  const kinds = times(3, () => pick(["float", "float", "int", "bool"] as const));
  for (const kind of kinds) b.output(operation(kind, pick([1, 2, 3, 4]), 3));
  const samples = times(4, () =>
    inputs.map(([def, kind]): [Def, Values] => [
      def,
      times(def.numComponents, () => encode(kind, pick([...CONSTANTS[kind], -0, 7.25, -100, Number.NaN, Infinity]))),
    ]),
  );
  const results = () =>
    samples.flatMap((sample) =>
      outputs(b.shader).map((def, i) =>
        evaluate(def, new Map(sample)).map((bits) => (kinds[i] === "float" ? bitsToFloat(bits!, 32) : bits)),
      ),
    );
  return { shader: b.shader, results };
}

function split(shader: Shader) {
  return rewriteAlu(shader, (b, { op, info, srcs }) => {
    const lane = (i: number) =>
      b.alu(
        op,
        srcs.map(({ def, swizzle }) => ({ def, component: swizzle[i] })),
      );
    return !info.output.components && b.vec(srcs[0].swizzle.map((_, i) => lane(i)));
  });
}

const forBackEnd: typeof optVectorize = (shader) => {
  shader.info.ioLowered = true;
  return optShrinkVectors(shader);
};

test.each([
  ["optAlgebraic, on exact floats,", [], optAlgebraic, Flag.exact],
  ["optShrinkVectors", [optCopyProp], optShrinkVectors, 0],
  ["optShrinkVectors, for a back end,", [], forBackEnd, 0],
  ["optVectorize", [split, optCopyProp], optVectorize, 0],
] as const)("%s keeps every bit of random arithmetic, and settles", (_, preparation, pass, flags) => {
  let changed = 0;
  for (let seed = 0; seed < 250; seed++) {
    const { shader, results } = generate(seed, flags);
    const wanted = results();
    for (const prepare of preparation) prepare(shader);
    if (pass(shader)) changed++;
    validate(shader);
    expect(results(), `seed ${seed}`).toEqual(wanted);
    expect(pass(shader), `seed ${seed}`).toBe(false);
  }
  expect(changed).toBeGreaterThan(100);
});

test("the inexact rules never undo one another", () => {
  for (let seed = 0; seed < 500; seed++) {
    const { shader } = generate(seed, 0);
    optAlgebraic(shader);
    validate(shader);
    expect(optAlgebraic(shader)).toBe(false);
  }
});
