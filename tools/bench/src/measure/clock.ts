/** Milliseconds. CPU time is that of every thread, the collector's and the compiler's too; load affects it far less. */
export interface Timing {
  readonly wall: number;
  readonly cpu: number;
}

export function timed(body: () => void): Timing {
  const usage = process.cpuUsage();
  const start = performance.now();
  body();
  const wall = performance.now() - start;
  const { user, system } = process.cpuUsage(usage);
  return { wall, cpu: (user + system) / 1000 };
}

export function medianOf(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function medianTiming(timings: readonly Timing[]): Timing {
  return { wall: medianOf(timings.map(({ wall }) => wall)), cpu: medianOf(timings.map(({ cpu }) => cpu)) };
}

/** Repeats `body` at least `least` times and until it has used `milliseconds` of CPU time. */
export function repeat(least: number, milliseconds: number, body: () => Timing): Timing[] {
  const timings: Timing[] = [];
  for (
    let used = 0;
    timings.length < least || used < milliseconds;
    used += Math.max(timings[timings.length - 1].cpu, 1)
  ) {
    timings.push(body());
  }
  return timings;
}

/** The live heap, typed arrays included, in bytes. The process needs `--expose-gc`. */
export function liveHeap(): number {
  if (!globalThis.gc) throw new Error("measuring memory needs --expose-gc");
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
