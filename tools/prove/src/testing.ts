// Judging a claim with the folder alone: on all of its inputs where they are few, and else on very many.
import { type ConstValue, intToBits } from "@nir/core";
import { compileClaim, describeCounterexample, type Values } from "./fold.js";
import type { Claim } from "./program.js";
import { Samples } from "./samples.js";

/** How many of its first values an integer takes that stands beside bytes, such as the count of a shift. */
const WIDE_VALUES = 32;
/** Enough for three bytes. */
const MOST_TRIALS = 257 ** 3;
const SAMPLES = 3000;

/** Tries `count` sets of inputs. `draw` gives one input of one set. */
function search(
  claim: Claim,
  count: number,
  draw: (input: number, trial: number) => ConstValue | undefined,
): string | undefined {
  const { inputs } = claim.program;
  const fails = compileClaim(claim);
  const values: Values = [];
  for (let trial = 0; trial < count; trial++) {
    for (let i = 0; i < inputs.length; i++) values[inputs[i].slot] = draw(i, trial);
    if (fails(values)) return describeCounterexample(claim, values);
  }
  return undefined;
}

function inputSizes({ program }: Claim): number[] {
  return program.inputs.map(({ slot }) => program.sizes[slot]);
}

/** How many values each input has, counting the undefined one. */
function valueCounts(claim: Claim): number[] {
  return inputSizes(claim).map((size, i) =>
    size > 8 ? WIDE_VALUES : 2 ** size + Number(claim.program.inputs[i].mayBeUndefined),
  );
}

function combinations(counts: readonly number[]): number {
  return counts.reduce((all, count) => all * count, 1);
}

/** Whether a claim has so few inputs that `enumerate` tries them all at once. */
export function isTiny(claim: Claim): boolean {
  return (
    claim.grade !== "reals" && inputSizes(claim).every((size) => size <= 8) && combinations(valueCounts(claim)) <= 1000
  );
}

/** A counterexample among all values of the inputs of up to 8 bits. */
export function enumerate(claim: Claim): string | undefined {
  const [sizes, counts] = [inputSizes(claim), valueCounts(claim)];
  const strides = counts.map((_, i) => combinations(counts.slice(0, i)));
  return search(claim, combinations(counts), (i, trial) => {
    const value = Math.floor(trial / strides[i]) % counts[i];
    return sizes[i] === 64 ? BigInt(value) : value === 2 ** sizes[i] ? undefined : value;
  });
}

function drawSample({ program, variant }: Claim): (input: number) => ConstValue {
  const samples = new Samples(variant);
  const floats = program.inputs.map(({ slot }) => program.isFloat(slot));
  return (i) => samples.next(program.sizes[program.inputs[i].slot], floats[i]);
}

/** A counterexample among edge values and random ones. */
export function sample(claim: Claim): string | undefined {
  return search(claim, SAMPLES, drawSample(claim));
}

/** Each input takes every half, in an order of its own. In half of the trials it is an edge value or a random one. */
function sweepHalves(claim: Claim): string | undefined {
  const [draw, sizes] = [drawSample(claim), inputSizes(claim)];
  return search(claim, 2 * 2 ** 16, (i, trial) =>
    sizes[i] === 16 && (trial + i) % 2 === 0 ? intToBits((trial >> 1) * (1 + 15_838 * i), 16) : draw(i),
  );
}

/** The test that can stand in for a proof, if the claim is one about bytes or halves: exhaustive, or dense. */
export function thoroughTest(claim: Claim): ((claim: Claim) => string | undefined) | undefined {
  const { program } = claim;
  const floats = program.inputs.filter(({ slot }) => program.isFloat(slot));
  if (floats.length) return floats.every(({ slot }) => program.sizes[slot] === 16) ? sweepHalves : undefined;
  return inputSizes(claim).includes(8) && combinations(valueCounts(claim)) <= MOST_TRIALS ? enumerate : undefined;
}
