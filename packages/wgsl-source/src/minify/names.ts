// Chooses short names. Every function uses the same letters in the same order, which compresses well.
import type { Entity, Scope, Tokens } from "./tokens.js";

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** The identifiers that are not `taken`, shortest first. */
export class NameSequence {
  private readonly names: string[] = [];
  private tried = 0;

  constructor(
    private readonly isTaken: (name: string) => boolean,
    private readonly letters: string = LOWER + UPPER,
  ) {}

  at(index: number): string {
    const { letters, names } = this;
    while (names.length <= index) {
      let name = "";
      for (let rest = this.tried++; rest >= 0; rest = Math.floor(rest / letters.length) - 1)
        name = letters[rest % letters.length] + name;
      if (!this.isTaken(name)) names.push(name);
    }
    return names[index];
  }
}

/** Names for the module's scope, which start from the letters that locals take last. */
export function globalNames(isTaken: (name: string) => boolean): NameSequence {
  return new NameSequence(isTaken, UPPER + [...LOWER].reverse().join(""));
}

/** Whether a token after `start` and before `end` names the entity. */
function isUsedBetween({ uses }: Entity, start: number, end: number): boolean {
  let low = 0;
  for (let high = uses.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (uses[middle] <= start) low = middle + 1;
    else high = middle;
  }
  return uses[low] < end;
}

/** Names each local, once the `globals` have their names. A local hides whatever the rest of its scope does not use. */
export function nameLocals({ items }: Tokens, globals: readonly Entity[], sequence: NameSequence): void {
  // For each name, those that have it, with the innermost last.
  const holders = new Map(globals.map((entity) => [entity.name, [entity]]));
  // A scope does not go back to a name that it has passed, so its names differ and the search stays linear.
  const passed = new Map<Scope, number>();
  items.forEach((local, at) => {
    if (typeof local === "string" || !local.scope || local.uses[0] !== at) return;
    for (let index = passed.get(local.scope) ?? 0; ; index++) {
      const name = sequence.at(index);
      const stack = holders.get(name) ?? [];
      while ((stack.at(-1)?.scope?.end ?? Infinity) <= at) stack.pop();
      const hidden = stack.at(-1);
      if (hidden && isUsedBetween(hidden, at, local.scope.end)) continue;
      // Dawn goes by name when it checks that a `continue` skips no declaration which `continuing` uses.
      if (at > (hidden?.scope?.continuing ?? Infinity)) continue;
      local.name = name;
      stack.push(local);
      holders.set(name, stack);
      passed.set(local.scope, index + 1);
      return;
    }
  });
}
