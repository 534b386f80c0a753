// The sets of intrinsics that few programs make. Each is an `intrinsicSet`, in a file of its own.
import type { IntrinsicSet } from "./set.js";

/** The tables of the sets. */
// biome-ignore lint/suspicious/noEmptyInterface: each set's table is added as a base.
export interface OptionalIntrinsics {}

const SETS: readonly Pick<IntrinsicSet<unknown>, "declare">[] = [];

export function declareOptionalIntrinsics(): void {
  for (let i = 0; i < SETS.length; i++) SETS[i].declare();
}
