// Runs a claim on numbers with the optimiser's own constant folder.
import { aluEvaluator, aluScalarEvaluator, type BitSize, bitsToFloat, type ConstValue, intToBits } from "@nir/core";
import type { Claim, Program, Slot, Step } from "./program.js";

/** The bits in each slot, or `undefined` for an undefined value. */
export type Values = (ConstValue | undefined)[];

function compileStep({ op, size, operands, results }: Step): (values: Values) => void {
  const scalar = aluScalarEvaluator(op, size);
  if (!scalar) {
    const evaluate = aluEvaluator(op, size);
    return (values) => {
      const srcs = operands.map((slots) => slots.map((slot) => values[slot]));
      const folded = srcs.flat().includes(undefined) ? [] : evaluate(srcs as ConstValue[][], results.length);
      for (const [i, slot] of results.entries()) values[slot] = folded[i];
    };
  }
  const [result] = results;
  const [a, b = a, c = a, d = a] = operands.flat();
  if (op === "bcsel" || op === "b32csel")
    return (values) => {
      values[result] = values[a] === undefined ? undefined : values[values[a] ? b : c];
    };
  const deciding = op === "iand" || op === "ior" ? intToBits(op === "ior" ? -1 : 0, size) : undefined;
  return (values) => {
    const [p, q, r, s] = [values[a], values[b], values[c], values[d]];
    if (p !== undefined && q !== undefined && r !== undefined && s !== undefined) values[result] = scalar(p, q, r, s);
    else values[result] = p === deciding || q === deciding ? deciding : undefined;
  };
}

/** Makes a function that fills in all the slots of a program, given those of its inputs. */
export function compileProgram(program: Program): (values: Values) => void {
  const steps = program.steps.map(compileStep);
  const constants = [...program.constants];
  return (values) => {
    for (const [slot, bits] of constants) values[slot] = bits;
    for (const step of steps) step(values);
  };
}

/** What rounding may do to a short formula, as a fraction of the greatest value in it. */
const ROUNDING: Readonly<Record<number, number>> = { 16: 2 ** -6, 32: 2 ** -16, 64: 2 ** -40 };

/** Whether rounding explains a difference. Where anything overflows or underflows, it explains every one. */
function isRounding({ sizes }: Program, values: Values, x: number, y: number, size: BitSize): boolean {
  const magnitudes = values.flatMap((bits, slot) =>
    bits === undefined || sizes[slot] !== size ? [] : [Math.abs(bitsToFloat(bits, size))],
  );
  const leastNormal = size === 16 ? 2 ** -14 : size === 32 ? 2 ** -126 : 2 ** -1022;
  if (magnitudes.some((value) => !Number.isFinite(value) || (value > 0 && value < leastNormal))) return true;
  return Math.abs(x - y) <= ROUNDING[size] * Math.max(...magnitudes);
}

/** Makes a test of whether some inputs are a counterexample. It fills in the other slots. */
export function compileClaim(claim: Claim): (values: Values) => boolean {
  const { program, before, after, grade, conditions = [], given = [] } = claim;
  const run = compileProgram(program);
  const areFloats = before.map((slot, i) => program.isFloat(slot) || program.isFloat(after[i]));

  function differs(values: Values, i: number): boolean {
    const [p, q] = [values[before[i]], values[after[i]]];
    if (p === undefined || p === q) return false;
    if (q === undefined || !areFloats[i]) return true;
    const size = program.sizes[before[i]];
    const [x, y] = [bitsToFloat(p, size), bitsToFloat(q, size)];
    if (grade === "reals") return !isRounding(program, values, x, y, size);
    return !(Object.is(x, y) || (grade === "zeroSign" && x === y));
  }

  return (values) => {
    run(values);
    for (const slot of conditions) if (!values[slot]) return false;
    for (const slot of given) if (values[slot] === undefined) return false;
    for (let i = 0; i < before.length; i++) if (differs(values, i)) return true;
    return false;
  };
}

function show(program: Program, values: Values, slot: Slot, asFloat = program.isFloat(slot)): string {
  const [bits, size] = [values[slot], program.sizes[slot]];
  if (bits === undefined) return "undefined";
  if (size === 1) return `${!!bits}`;
  const hex = `0x${bits.toString(16).padStart(size / 4, "0")}`;
  if (!asFloat) return hex;
  const value = bitsToFloat(bits, size);
  return `${Object.is(value, -0) ? "-0" : value} (${hex})`;
}

/** A counterexample in words: the inputs, and what each side makes of them. */
export function describeCounterexample({ program, before, after }: Claim, values: Values): string {
  const inputs = program.inputs.map(({ name, slot }) => `${name} = ${show(program, values, slot)}`);
  const asFloat = program.isFloat(before[0]) || program.isFloat(after[0]);
  const [was, is] = [before, after].map((slots) =>
    slots.map((slot) => show(program, values, slot, asFloat)).join(", "),
  );
  return `with ${inputs.join(", ")}, the result is ${was} before and ${is} after`;
}
