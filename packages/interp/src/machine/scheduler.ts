import { locateError, NirError } from "@nir/core";
import { ShaderFault, Trap } from "./fault.js";
import type { Routine, Segment } from "./program.js";
import { ENDED, type Wave } from "./wave.js";

/** The segment of a lane that has left its function, or never entered it. */
export const FINISHED = 0x3fffffff;

/** Starts a function in the active lanes. */
export function enter(wave: Wave, routine: Routine): void {
  if (wave.frames.some((frame) => frame.routine === routine))
    throw new NirError("input", "a function calls itself, which a shader may not do");
  const next = new Int32Array(wave.width).fill(FINISHED);
  for (let i = 0; i < wave.count; i++) next[wave.lanes[i]] = 0;
  wave.frames.push({ routine, next });
  for (const step of routine.prologue) step(wave);
}

/** Makes active the lanes that wait at the earliest segment, and returns its position. */
function select(wave: Wave, next: Int32Array): number {
  const { width, status, lanes, active } = wave;
  let earliest = FINISHED;
  for (let lane = 0; lane < width; lane++) {
    if (status[lane] === ENDED) next[lane] = FINISHED;
    else if (next[lane] < earliest) earliest = next[lane];
  }
  let count = 0;
  for (let lane = 0; lane < width; lane++) {
    active[lane] = next[lane] === earliest ? 1 : 0;
    if (next[lane] === earliest) lanes[count++] = lane;
  }
  wave.count = count;
  return earliest;
}

function runSegment(wave: Wave, segment: Segment, next: Int32Array): void {
  const { steps, target, otherwise, condition } = segment;
  const { execution } = wave;
  let position = 0;
  try {
    execution.spend(segment.cost);
    for (; position < steps.length; position++) {
      if (execution.tracksWriters) execution.origin = segment.instrs[position]?.origin;
      steps[position](wave);
    }
    const { lanes, count } = wave;
    if (segment.exit !== "branch") for (let i = 0; i < count; i++) next[lanes[i]] = target;
    else
      for (let i = 0; i < count; i++)
        next[lanes[i]] = wave.need(condition, lanes[i], "the condition of an if") ? target : otherwise;
  } catch (error) {
    const instr = segment.instrs[position];
    const origin = instr?.origin ?? segment.origin;
    if (!(error instanceof Trap)) throw locateError(error, origin);
    const where = execution.launch.describe(wave.firstInvocation + error.lane);
    throw locateError(
      new ShaderFault(error.fault, `${where}: ${error.reason}${instr ? ` in ${instr.op}` : ""}`, instr),
      origin,
    );
  }
}

/** Runs a wave until it reaches a barrier or ends. Returns whether it ended. */
export function resume(wave: Wave): boolean {
  const { frames } = wave;
  while (frames.length) {
    const { routine, next } = frames[frames.length - 1];
    const position = select(wave, next);
    if (position === FINISHED) {
      frames.pop();
      continue;
    }
    const segment = routine.segments[position];
    runSegment(wave, segment, next);
    if (segment.exit === "call") enter(wave, segment.callee!);
    else if (segment.exit === "barrier") return false;
  }
  return true;
}
