// Damages SPIR-V. Most changes keep the instructions' framing, so that they reach beyond the first checks.
import { type Dice, times } from "../generate/dice.js";

const EXTREMES = [
  0,
  1,
  2,
  3,
  4,
  8,
  16,
  32,
  64,
  255,
  0xffff,
  0x10000,
  0x3fffff,
  0x400000,
  2 ** 30,
  2 ** 31,
  2 ** 32 - 1,
];

function split(words: Uint32Array): number[][] {
  const instructions: number[][] = [];
  for (let at = 5; at < words.length; at += words[at] >>> 16)
    instructions.push([...words.subarray(at, at + (words[at] >>> 16))]);
  return instructions;
}

function change(dice: Dice, header: number[], instructions: number[][]): void {
  // Names and decorations come first, and are the least interesting.
  const index = Math.max(dice.below(instructions.length), dice.below(instructions.length));
  const instruction = instructions[index];
  const opcode = instruction[0] & 0xffff;
  const operand = dice.between(Math.min(1, instruction.length - 1), instruction.length - 1);
  const near = Math.min(Math.max(index + dice.between(-8, 8), 0), instructions.length - 1);
  const alike = dice.pick(instructions.filter((other) => (other[0] & 0xffff) === opcode));
  const set = (value: number): void => {
    instruction[operand] = value;
  };
  dice.oneOf<unknown>(
    () => set(dice.below(header[3] + 1 || 1)),
    () => set(dice.pick(EXTREMES)),
    () => set(instruction[operand] + dice.between(-3, 3)),
    () => set(instruction[operand] ^ (1 << dice.below(32))),
    () => set(alike[operand] ?? 0),
    () => set(alike[operand] ?? 0),
    () => set(dice.pick(instructions[near])),
    () => set(dice.pick(instruction)),
    () => instruction.splice(0, 1, opcode + dice.between(-6, 6)),
    () => instruction.splice(0, 1, dice.percent(50) ? dice.below(404) : dice.pick(instructions)[0]),
    () =>
      dice.percent(50) && instruction.length > 1 ? instruction.pop() : instruction.push(dice.pick(instructions[near])),
    () => instructions.length > 1 && instructions.splice(index, 1),
    () => instructions.splice(near, 0, ...instructions.splice(index, 1)),
    () => instructions.splice(near, 0, [...alike]),
    () => header.splice(dice.pick([1, 3]), 1, dice.percent(50) ? dice.pick(EXTREMES) : 0x10000 | (dice.below(8) << 8)),
  );
}

/** A copy of a well-formed module with one to three changes. */
export function mutate(dice: Dice, bytes: Uint8Array): Uint8Array {
  const words = new Uint32Array(new Uint8Array(bytes).buffer);
  const header = [...words.subarray(0, 5)];
  const instructions = split(words);
  times(dice.pick([1, 1, 1, 2, 3]), () => change(dice, header, instructions));
  const framed = instructions.flatMap(([first, ...rest]) => [((rest.length + 1) << 16) | (first & 0xffff), ...rest]);
  const damaged = new Uint8Array(Uint32Array.from([...header, ...framed]).buffer);
  if (dice.percent(3)) damaged[dice.below(damaged.length)] = dice.below(256);
  return dice.percent(2) ? damaged.subarray(0, dice.below(damaged.length)) : damaged;
}
