import { mix, unit } from "../../inputs/seeded.js";

/** The choices of a search, which depend only on its seed. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: number) {}

  below(count: number): number {
    return Math.floor(unit(mix(this.seed, this.throws++)) * count);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }
}
