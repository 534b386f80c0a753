import { type Expression, primary } from "./expression.js";
import type { Statement } from "./lines.js";
import { assignment } from "./statements.js";

/**
 * Writes assignments, by their targets, as if all at once: a variable is overwritten only after all that read it.
 * One value of each cycle is first given to `save`, which names it.
 */
export function assignAll(
  pending: Map<string, Expression>,
  save: (value: Expression) => string,
  out: Statement[],
): void {
  const readers = new Map<string, number>();
  const reads = (target: string): string[] =>
    (pending.get(target)!.text.match(/(?<![.\w])[A-Za-z]\w*/g) ?? []).filter((it) => it !== target && pending.has(it));
  for (const target of pending.keys())
    for (const name of reads(target)) readers.set(name, (readers.get(name) ?? 0) + 1);
  const ready = new Set([...pending.keys()].filter((target) => !readers.get(target)));
  const release = (target: string): void => {
    for (const name of reads(target)) if (readers.set(name, readers.get(name)! - 1).get(name) === 0) ready.add(name);
  };
  const drain = (): void => {
    for (const target of ready) {
      release(target);
      out.push(assignment(target, pending.get(target)!));
      pending.delete(target);
    }
    ready.clear();
  };
  drain();
  for (const [target, value] of pending) {
    if (!reads(target).length) continue;
    release(target);
    pending.set(target, primary(save(value), value.type));
    drain();
  }
}
