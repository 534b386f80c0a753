import { assemble, bytesPerInstruction, timeSpirvOpt, timeSubject } from "./huge.js";
import { countRegisters } from "./registers.js";
import { breakdown, heapOverBatch, prune, race, versions } from "./sets.js";

/** The measurements, each of which gets a fresh process. Arguments and results travel as JSON. */
export const tasks = {
  assemble,
  breakdown,
  bytesPerInstruction,
  countRegisters,
  heapOverBatch,
  prune,
  race,
  timeSpirvOpt,
  timeSubject,
  versions,
};

export type Tasks = typeof tasks;
