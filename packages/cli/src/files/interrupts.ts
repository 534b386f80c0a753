const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function endBy(signal: NodeJS.Signals): void {
  for (const other of SIGNALS) process.off(other, endBy);
  process.kill(process.pid, signal);
}

function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

/**
 * Runs `job` so that Ctrl-C ends the process only between its synchronous stretches, never within one.
 * Passes must not run in here, or one that loops for ever could not be stopped.
 */
export async function deferringInterrupts<T>(job: () => Promise<T> | T): Promise<T> {
  if (process.listeners(SIGNALS[0]).includes(endBy)) return job();
  for (const signal of SIGNALS) process.on(signal, endBy);
  try {
    return await job();
  } finally {
    // A signal that came meanwhile is delivered in the event loop's poll phase, which two turns are sure to cross.
    await nextTurn();
    await nextTurn();
    for (const signal of SIGNALS) process.off(signal, endBy);
  }
}
