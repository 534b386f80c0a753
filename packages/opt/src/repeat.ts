/** Repeats a sweep until it changes nothing, and returns whether it ever did. */
export function untilStable(sweep: () => boolean): boolean {
  let changed = false;
  while (sweep()) changed = true;
  return changed;
}
