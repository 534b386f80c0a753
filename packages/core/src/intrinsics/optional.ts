// The sets of intrinsics that few programs make. Each is an `intrinsicSet`, in a file of its own.

import { type ExplicitIntrinsics, explicitAccess } from "./explicit.js";
import { type FormIntrinsics, spirvForms } from "./forms.js";
import { declareGeneralIntrinsics } from "./general.js";
import { type RayIntrinsics, rayTracing } from "./rays.js";
import { type RegisterIntrinsics, registerAccess } from "./registers.js";
import type { IntrinsicSet } from "./set.js";

/** The tables of the sets. */
export interface OptionalIntrinsics extends ExplicitIntrinsics, RegisterIntrinsics, RayIntrinsics, FormIntrinsics {}

const SETS: readonly Pick<IntrinsicSet<unknown>, "declare">[] = [
  explicitAccess,
  registerAccess,
  rayTracing,
  spirvForms,
];

/** Completes the table. */
export function declareOptionalIntrinsics(): void {
  declareGeneralIntrinsics();
  for (let i = 0; i < SETS.length; i++) SETS[i].declare();
}
