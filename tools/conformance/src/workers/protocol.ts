import type { Outcome, Step } from "../checks/finding.js";
import type { CheckName } from "../checks/parts.js";
import type { Case } from "../sets/case.js";

/** Asks a worker for one check. */
export interface Request<Info = Case, Check = CheckName> {
  readonly info: Info;
  readonly check: Check;
  /** Why an earlier check could not run the original on the driver. */
  readonly unrunnable?: string;
}

/** Any number of steps, then the outcome. */
export type Reply = { readonly step: Step } | { readonly outcome: Outcome | undefined };
