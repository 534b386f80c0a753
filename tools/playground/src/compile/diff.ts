import { diffArrays } from "diff";

/** The search for the fewest edits takes quadratic time, so beyond this many all is shown as replaced. */
const MAX_EDITS = 2000;

/**
 * Every line of two dumps, each after a space if it is in both, a minus if only in `before` and a plus if only in
 * `after`. Lines that differ only in spacing count as the same, and are given as `after` has them.
 */
export function markChanges(before: string, after: string): string[] {
  const [old, now] = [before, after].map((text) => text.trimEnd().split("\n"));
  const [oldKeys, nowKeys] = [old, now].map((lines) => lines.map((line) => line.trim().replace(/ +/g, " ")));
  const changes = diffArrays(oldKeys, nowKeys, { maxEditLength: MAX_EDITS }) ?? [
    { added: false, removed: true, value: oldKeys },
    { added: true, removed: false, value: nowKeys },
  ];
  let [oldAt, nowAt] = [0, 0];
  return changes.flatMap(({ added, removed, value }) =>
    value.map(() => {
      if (removed) return `-${old[oldAt++]}`;
      if (!added) oldAt++;
      return (added ? "+" : " ") + now[nowAt++];
    }),
  );
}
