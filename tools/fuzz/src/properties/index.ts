import { backEndProperties } from "./back-end.js";
import { uniformWhenRun } from "./divergence.js";
import { machineProperties } from "./machine.js";
import { passProperties } from "./passes.js";
import type { Property } from "./property.js";
import { spirvRoundTrip, textRoundTrip } from "./round-trips.js";

/** Everything that is tried on generated shaders. */
export const properties: readonly Property[] = [
  ...passProperties,
  textRoundTrip,
  spirvRoundTrip,
  uniformWhenRun,
  ...backEndProperties,
  ...machineProperties,
];
