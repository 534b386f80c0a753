import { grouped } from "./columns.js";
import { isTerminal, printRaw } from "./streams.js";

const WIDTH = 24;
const REDRAW_MS = 100;
const ERASE_LINE = "\r\u001b[K";

/** A progress bar on standard error. It shows only on a terminal, and only once the work has taken a moment. */
export class Progress {
  private readonly enabled: boolean;
  private readonly started = Date.now();
  private drawn = this.started;
  private visible = false;
  private done = 0;

  constructor(private readonly total: number) {
    this.enabled = total > 1 && process.env.TERM !== "dumb" && isTerminal(2);
  }

  /** Counts one more file as done. */
  advance(): void {
    this.done++;
    if (!this.enabled) return;
    const now = Date.now();
    if (now - this.drawn < REDRAW_MS) return;
    const share = this.done / this.total;
    const bar = "#".repeat(Math.round(share * WIDTH)).padEnd(WIDTH, "-");
    const secondsLeft = Math.ceil(((now - this.started) * (1 / share - 1)) / 1000);
    printRaw(`${ERASE_LINE}[${bar}] ${grouped(this.done)} of ${grouped(this.total)} files, ${secondsLeft} s left`);
    this.drawn = now;
    this.visible = true;
  }

  /** Clears the bar, so that a message or the prompt can take its line. */
  hide(): void {
    if (this.visible) printRaw(ERASE_LINE);
    this.visible = false;
  }
}
