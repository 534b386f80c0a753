/** A small seeded source of choices. */
export class Dice {
  constructor(private state: number) {}

  /** A whole number from 0 to `count - 1`. */
  below(count: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % count;
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<const T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** Calls one of `choices`. */
  oneOf<T>(...choices: (() => T)[]): T {
    return this.pick(choices)();
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]);
  }
}

/** The choices of one case, which do not depend on the cases before it. */
export function diceFor(seed: number, index: number): Dice {
  return new Dice(Math.imul(seed + 1, 0x85ebca77) ^ Math.imul(index + 1, 0xc2b2ae3d));
}

/** `[make(0), …, make(count - 1)]`. */
export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
