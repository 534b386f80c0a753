import { diceFor, mutateWgsl, tokenize } from "@nir-tools/fuzz";

/** Gives the seeded mutation with each index. Every set has an equal share of them. */
export function wgslMutants(sets: readonly (readonly string[])[], seed: number): (index: number) => string {
  const tokens = sets.map((set) => set.map(tokenize));
  return (index) => {
    const dice = diceFor(seed, index);
    return mutateWgsl(dice.pick(dice.pick(tokens)), dice);
  };
}
