import type { Results } from "../compile/protocol.js";
import { differingPixels } from "../live/difference.js";
import { MAX_ITERATIONS } from "../live/fragment.js";
import type { Pictures, PreviewRequest, Verdict } from "../preview/worker.js";
import type { PassEntry } from "../state/document.js";
import { WorkerCall } from "../state/worker-call.js";
import { byId, html } from "./dom.js";

/** More lines than this are only marked in the editor. */
const MAX_BUTTONS = 12;

/** An edit stops a check by ending its worker, and a new one is dear to start. So none starts while edits keep coming. */
const PAUSE_MS = 400;

function noteOn(picture: Pictures[number], index: number): string[] {
  if (typeof picture === "string") return [`The interpreter has no picture: ${picture}`];
  const { undefinedPixels } = picture;
  return undefinedPixels > 0
    ? [`${undefinedPixels} pixels are undefined ${index ? "after" : "before"} (magenta).`]
    : [];
}

/** A few pixels along an edge differ in any two renderers, and are not worth a note. */
function noteOnBrowser(drawn: Uint8Array | undefined, picture: Pictures[number] | undefined): string[] {
  if (!drawn || typeof picture !== "object") return [];
  const count = differingPixels(drawn, picture.pixels);
  if (count < (picture.width * picture.height) / 100) return [];
  return [
    `The browser differs from the interpreter in ${count} pixels. The usual causes are a NaN, as from 0 / 0, noise that depends on rounding, and loops of over ${MAX_ITERATIONS} turns.`,
  ];
}

/** What the panel needs of the editor. */
interface Source {
  showUnreached(lines: readonly number[]): void;
  goTo(line: number): void;
}

/** The interpreter's pictures before and after, and the checker's verdict. */
export class PreviewPanel {
  private readonly canvases = ["before", "after"].map((id) => byId<HTMLCanvasElement>(id));
  private readonly worker = new WorkerCall<PreviewRequest, Verdict | Pictures>(
    () => new Worker(new URL("../preview/worker.ts", import.meta.url), { type: "module" }),
  );

  private pending: number | undefined;

  constructor(private readonly source: Source) {}

  /** Drops the verdict, which no longer applies, and dims the pictures. */
  reset(): void {
    clearTimeout(this.pending);
    this.worker.cancel();
    this.report("", "", []);
    byId("preview").dataset.pictures = "old";
    byId("picture-note").textContent = "";
  }

  /** `drawn` is the browser's picture at the time 0. */
  async update({ input, live }: Results, passes: readonly PassEntry[], drawn?: Uint8Array): Promise<void> {
    if (!live) this.draw([]);
    this.report("", "Running…", []);
    await new Promise((resolve) => {
      this.pending = window.setTimeout(resolve, PAUSE_MS);
    });
    const { verdict, summary, unreached } = (await this.worker
      .call({ wanted: "verdict", input, passes })
      .catch(({ message }: Error): Verdict => ({ verdict: "undecided", summary: message, unreached: [] }))) as Verdict;
    this.report(verdict, summary.replace(`${verdict}: `, "").replaceAll("\n  ", "\n"), unreached);
    if (!live) return;
    const inputs = "inputs" in live ? live.inputs : undefined;
    const pictures = this.worker.call({ wanted: "pictures", input, passes, inputs });
    this.draw((await pictures.catch(({ message }: Error) => [message])) as Pictures, drawn);
  }

  private draw(pictures: Pictures, drawn?: Uint8Array): void {
    byId("preview").dataset.pictures = "new";
    const notes = [...new Set(pictures.flatMap(noteOn)), ...noteOnBrowser(drawn, pictures[1])];
    byId("picture-note").textContent = notes.join("\n");
    for (const [index, canvas] of this.canvases.entries()) {
      const picture = pictures[index];
      canvas.parentElement!.hidden = typeof picture !== "object";
      if (typeof picture !== "object") continue;
      canvas.width = picture.width;
      canvas.height = picture.height;
      canvas.getContext("2d")!.putImageData(new ImageData(picture.pixels, picture.width), 0, 0);
    }
  }

  private report(verdict: string, summary: string, unreached: readonly number[]): void {
    byId("preview").dataset.verdict = byId("verdict").textContent = verdict;
    byId("summary").textContent = summary;
    this.source.showUnreached(unreached);
    const starts = unreached.filter((line, index) => unreached[index - 1] !== line - 1);
    const buttons = starts
      .slice(0, MAX_BUTTONS)
      .map((line) =>
        html(
          "button",
          { type: "button", className: "unreached", onclick: () => this.source.goTo(line) },
          `Line ${line}`,
        ),
      );
    byId("unreached").replaceChildren(...(buttons.length > 0 ? ["Not reached:", ...buttons] : []));
  }
}
