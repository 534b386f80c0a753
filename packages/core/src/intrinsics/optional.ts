// The sets of intrinsics that few programs make. Each is an `intrinsicSet`, in a file of its own.
import { declareGeneralIntrinsics } from "./general.js";
import type { IntrinsicSet } from "./set.js";

/** The tables of the sets. */
// biome-ignore lint/suspicious/noEmptyInterface: each set's table is added as a base.
export interface OptionalIntrinsics {}

const SETS: readonly Pick<IntrinsicSet<unknown>, "declare">[] = [];

/** Completes the table. */
export function declareOptionalIntrinsics(): void {
  declareGeneralIntrinsics();
  for (let i = 0; i < SETS.length; i++) SETS[i].declare();
}
