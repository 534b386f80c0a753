import { type AluOp, bitsToFloat, floatToBits } from "@nir/core";
import { describe, expect, test } from "vitest";
import { evaluateBits, floatFormat, randomBits } from "./alu-oracle.js";

type Fraction = [numerator: bigint, denominator: bigint];

const exactly: [AluOp, number, (unit: bigint, a: bigint, b: bigint, c: bigint) => Fraction][] = [
  ["fadd", 2, (unit, a, b) => [a + b, unit]],
  ["fsub", 2, (unit, a, b) => [a - b, unit]],
  ["fmul", 2, (unit, a, b) => [a * b, unit * unit]],
  ["fdiv", 2, (_, a, b) => [a, b]],
  ["frcp", 1, (unit, a) => [unit, a]],
  ["ffma", 3, (unit, a, b, c) => [a * b + c * unit, unit * unit]],
  ["ffmaz", 3, (unit, a, b, c) => [a * b + c * unit, unit * unit]],
];

describe.each([16, 32, 64])("%i-bit floats round once, to nearest even", (size) => {
  const { unit, sign, decode, encode, sample } = floatFormat(size);
  const run = (op: AluOp, ...bits: bigint[]) => evaluateBits(op, size, ...bits.map((x): [bigint, number] => [x, size]));

  test.each(exactly)("%s", (op, arity, exact) => {
    const next = randomBits(size);
    for (let trial = 0; trial < 1500; trial++) {
      const bits = Array.from({ length: arity }, () => sample(next));
      const [numerator, denominator] = exact(unit, ...(bits.map(decode) as [bigint, bigint, bigint]));
      const wanted = numerator ? encode(numerator, denominator) : 0n;
      if (run(op, ...bits) !== wanted) expect(run(op, ...bits), `${op}(${bits})`).toBe(wanted);
    }
  });

  test("ffma lets the smallest addend break a tie", () => {
    const one = encode(1n, 1n);
    const threeHalves = encode(3n, 2n);
    // (1 + ulp) * 1.5 lies halfway between two floats.
    expect(run("ffma", one + 1n, threeHalves, 1n)).toBe(threeHalves + 2n);
    expect(run("ffma", one + 1n, threeHalves, sign | 1n)).toBe(threeHalves + 1n);
  });

  test.each([16, 32, 64] as const)("conversion to %i bits", (to) => {
    const next = randomBits(to);
    const target = floatFormat(to);
    for (let trial = 0; trial < 1000; trial++) {
      const bits = sample(next);
      expect(run(`f2f${to}`, bits)).toBe(target.encode(decode(bits), unit));
      if (to === 16) expect(run("f2f16_rtz", bits)).toBe(target.encode(decode(bits), unit, true));
    }
  });

  test("conversion from 64-bit integers, where a far bit breaks a tie", () => {
    const next = randomBits(7);
    for (let trial = 0; trial < 1000; trial++) {
      const top = 1n << (next() % 64n);
      const x = top | (top >> [11n, 24n, 53n][trial % 3]!) | (trial % 2 ? 1n : next() % top);
      expect(evaluateBits(`u2f${size}` as AluOp, 64, [x, 64])).toBe(encode(x, 1n));
      expect(evaluateBits(`i2f${size}` as AluOp, 64, [-x, 64])).toBe(encode(BigInt.asIntN(64, -x), 1n));
    }
  });

  test.each([8, 16, 32, 64] as const)("truncation to %i-bit integers is undefined out of range", (to) => {
    const next = randomBits(to);
    const limits = [to - 1, to].map((power) => encode(1n << BigInt(power), 1n) - 1n);
    const edges = limits.flatMap((x) => [x, x | sign, x + 1n, (x + 1n) | sign]);
    for (const bits of [...edges, ...Array.from({ length: 300 }, () => sample(next))]) {
      const whole = Number.isFinite(bitsToFloat(size === 64 ? bits : Number(bits), size as 16)) && decode(bits) / unit;
      const fit = (cut: typeof BigInt.asIntN) =>
        whole !== false && cut(to, whole) === whole ? BigInt.asUintN(to, whole) : undefined;
      expect(run(`f2i${to}`, bits)).toBe(fit(BigInt.asIntN));
      expect(run(`f2u${to}`, bits)).toBe(fit(BigInt.asUintN));
    }
  });

  test("ldexp rounds into the subnormals, and undoes frexp", () => {
    const next = randomBits(3);
    for (let trial = 0; trial < 500; trial++) {
      const bits = sample(next);
      const down = next() % BigInt(unit.toString(2).length * 2);
      expect(evaluateBits("ldexp", size, [bits, size], [-down, 32])).toBe(encode(decode(bits), unit << down));
      const significand = run("frexp_sig", bits)!;
      expect(decode(significand & ~sign) * 2n).toSatisfy((twice: bigint) => twice >= unit && twice < 2n * unit);
      expect(evaluateBits("ldexp", size, [significand, size], [run("frexp_exp", bits)!, 32])).toBe(bits);
    }
  });
});

test("every half decodes to its value and encodes back, and each midpoint goes to the even neighbour", () => {
  const { decode, unit } = floatFormat(16);
  const wrong: number[] = [];
  for (let bits = 0; bits < 0x7c00; bits++) {
    const value = Number(decode(BigInt(bits))) / Number(unit);
    const midpoint = (value + Number(decode(BigInt(bits + 1))) / Number(unit)) / 2;
    const right =
      bitsToFloat(bits, 16) === value &&
      floatToBits(-value, 16) === (bits | 0x8000) &&
      floatToBits(midpoint, 16) === bits + (bits & 1) &&
      floatToBits(midpoint * (1 + 2 ** -50), 16) === bits + 1 &&
      floatToBits(midpoint * (1 - 2 ** -50), 16) === bits;
    if (!right) wrong.push(bits);
  }
  expect(wrong).toEqual([]);
});
