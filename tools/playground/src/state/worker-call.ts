// Calls into a worker in which only the newest call matters.

/** Longer than any honest shader takes, and shorter than a user will wait. */
const TIME_LIMIT_MS = 20_000;

type Reply<Result> = { readonly result: Result } | { readonly failure: string };

/** Makes the worker that this runs in answer calls with `handle`. */
export function serve<Request, Result>(handle: (request: Request) => Promise<Result> | Result): void {
  self.addEventListener("message", async ({ data }: MessageEvent<Request>) => {
    try {
      self.postMessage({ result: await handle(data) } satisfies Reply<Result>);
    } catch (error) {
      self.postMessage({ failure: error instanceof Error ? error.message : String(error) } satisfies Reply<Result>);
    }
  });
}

/** A worker that is stopped, and replaced, when a call takes too long or a newer one comes. */
export class WorkerCall<Request, Result> {
  private worker: Worker | undefined;
  /** Set while a call is running. */
  private timer: number | undefined;

  constructor(private readonly start: () => Worker) {}

  /** A call that a newer one overtakes never settles. */
  call(request: Request): Promise<Result> {
    this.cancel();
    this.worker ??= this.start();
    const { worker } = this;
    return new Promise((resolve, reject) => {
      const fail = (message: string): void => {
        this.cancel();
        reject(new Error(message));
      };
      this.timer = window.setTimeout(() => fail(`Stopped after ${TIME_LIMIT_MS / 1000} seconds.`), TIME_LIMIT_MS);
      worker.onerror = (event) => fail(event.message || "The worker could not be started.");
      worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => {
        clearTimeout(this.timer);
        this.timer = undefined;
        if ("result" in data) resolve(data.result);
        else reject(new Error(data.failure));
      };
      worker.postMessage(request);
    });
  }

  /** Stops the call that is running, if there is one. */
  cancel(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.worker?.terminate();
    this.worker = this.timer = undefined;
  }
}
