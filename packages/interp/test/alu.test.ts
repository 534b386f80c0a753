import { aluEvaluator, aluInfo, aluOps, floatToBits, intToBits } from "@nir/core";
import { expect, test } from "vitest";
import { lanesOf } from "./harness.js";

const FLOATS = [0, -0, 1, -1, 0.5, 2, 3, -2.5, 0.1, 1e-40, 1e30, -3e38, 2 ** 31, 2 ** 24 + 2, Infinity, -Infinity, NaN];
const INTEGERS = [0, 1, 2, 3, 7, 31, 32, 33, -1, -2, 255, 2 ** 31, 2 ** 31 - 1, 123456789];

let state = 1;
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}
const pick = (list) => list[Math.floor(random() * list.length)];

function sample(type, bitSize, edges) {
  if (type === "bool") return intToBits(pick([0, -1]), bitSize);
  if (type !== "float") return intToBits(random() < edges ? pick(INTEGERS) : random() * 2 ** 32, bitSize);
  return floatToBits(random() < edges ? pick(FLOATS) : (random() - 0.4) * 4, bitSize);
}

function compare(op, bitSize, lanes) {
  const { inputs, output } = aluInfo(op);
  const sources = inputs.map((input) =>
    Array.from({ length: lanes }, (_, lane) =>
      Array.from({ length: input.components || 1 }, () =>
        sample(input.type, input.bitSize || bitSize, lane % 2 ? 0.9 / (input.components || 1) : 0),
      ),
    ),
  );
  const actual = lanesOf(
    (b, given) =>
      b.alu(
        op,
        sources.map((values, i) => given(values, inputs[i].bitSize || bitSize)),
      ),
    { size: lanes },
  );
  const expected = actual.map((_, lane) => {
    const values = aluEvaluator(op, bitSize)(
      sources.map((source) => source[lane]),
      output.components || 1,
    ).map((bits) => bits ?? null);
    return values.length > 1 ? values : values[0];
  });
  expect(actual, `${op} at ${bitSize} bits`).toEqual(expected);
}

test("every opcode at every size gives the bits of core's evaluator, fast paths included", () => {
  for (const op of aluOps()) {
    const { bitSizes, inputs, output } = aluInfo(op);
    for (const bitSize of inputs.some((input) => !input.bitSize) ? bitSizes : [output.bitSize || 32])
      compare(op, bitSize, bitSize !== 32 ? 8 : output.components ? 32 : 512);
  }
});

test("a fused multiply-add whose sum lands on a tie rounds once", () => {
  const [a, b, c] = [1 + 2 ** -12, 1 + 2 ** -12, 2 ** -80].map((value) => floatToBits(value, 32));
  const [bits] = lanesOf((builder, given) => builder.ffma(given([a]), given([b]), given([c])), { size: 1 });
  expect(bits).toBe(floatToBits(1 + 2 ** -11 + 2 ** -23, 32));
});

test("a product of matrices is undefined only where it reads an undefined component", () => {
  const one = floatToBits(1, 32);
  const product = (b, given) => b.alu("fmat_mul_vec2x2", [given([[one, undefined, one, one]]), given([[one, one]])]);
  expect(lanesOf(product, { size: 1, float: true })).toEqual([[2, null]]);
});
