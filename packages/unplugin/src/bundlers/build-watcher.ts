import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Loaded } from "../loader.js";
import type { Context } from "./hooks.js";

const POLL_MS = 250;

/**
 * Tells the watcher of Rollup, or of Vite's builds, what a shader depends on. Neither can wait for a file that does not exist, so
 * this looks for those itself, and when one appears it changes a temporary file that they do watch.
 */
export class BuildWatcher {
  private readonly missing = new Set<string>();
  private signal: { readonly file: string; readonly stop: () => void } | undefined;

  add({ found, missing }: Loaded["files"], context: Context): void {
    if (!(context as Context & { meta: { watchMode: boolean } }).meta.watchMode) return;
    for (const path of found) context.addWatchFile(path);
    for (const path of missing) this.missing.add(path);
    if (missing.size === 0) return;
    this.signal ??= this.start();
    context.addWatchFile(this.signal.file);
  }

  close(): void {
    this.signal?.stop();
    this.signal = undefined;
  }

  private start(): NonNullable<BuildWatcher["signal"]> {
    const file = join(realpathSync(mkdtempSync(join(tmpdir(), "nir-watch-"))), "created");
    writeFileSync(file, "");
    const timer = setInterval(() => {
      const created = [...this.missing].filter((path) => existsSync(path));
      for (const path of created) this.missing.delete(path);
      if (created.length > 0 && existsSync(file)) writeFileSync(file, created.join("\n"));
    }, POLL_MS).unref();
    const stop = (): void => {
      clearInterval(timer);
      process.off("exit", stop);
      rmSync(dirname(file), { recursive: true, force: true });
    };
    process.on("exit", stop);
    return { file, stop };
  }
}
