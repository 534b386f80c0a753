// The sets of intrinsics that few programs make. Each is an `intrinsicSet`, in a file of its own.
import { declareGeneralIntrinsics } from "./general.js";
import { type RegisterIntrinsics, registerAccess } from "./registers.js";
import type { IntrinsicSet } from "./set.js";

/** The tables of the sets. */
export interface OptionalIntrinsics extends RegisterIntrinsics {}

const SETS: readonly Pick<IntrinsicSet<unknown>, "declare">[] = [registerAccess];

/** Completes the table. */
export function declareOptionalIntrinsics(): void {
  declareGeneralIntrinsics();
  for (let i = 0; i < SETS.length; i++) SETS[i].declare();
}
