import type { Preview, PreviewRequest } from "../preview/worker.js";
import { WorkerCall } from "../state/worker-call.js";
import { byId } from "./dom.js";

function noteOn(picture: Preview["pictures"][number], index: number): string[] {
  if (typeof picture === "string") return [`No picture: ${picture}`];
  const { undefinedPixels } = picture;
  return undefinedPixels > 0 ? [`${undefinedPixels} pixels are undefined ${index ? "after" : "before"} (magenta)`] : [];
}

/** The pictures before and after, and the checker's verdict. */
export class PreviewPanel {
  private readonly canvases = ["before", "after"].map((id) => byId<HTMLCanvasElement>(id));
  private readonly worker = new WorkerCall<PreviewRequest, Preview>(
    () => new Worker(new URL("../preview/worker.ts", import.meta.url), { type: "module" }),
  );

  /** Drops the verdict, which no longer applies, and dims the pictures. */
  reset(): void {
    this.worker.cancel();
    this.report("", "");
  }

  async update(request: PreviewRequest): Promise<void> {
    this.report("", "Running…");
    const { verdict, summary, pictures } = await this.worker
      .call(request)
      .catch((error: Error): Preview => ({ verdict: "undecided", summary: error.message, pictures: [] }));
    const notes = new Set(pictures.flatMap(noteOn));
    this.report(verdict, [summary.replace(`${verdict}: `, ""), ...notes].join("\n"));
    for (const [index, canvas] of this.canvases.entries()) {
      const picture = pictures[index];
      canvas.parentElement!.hidden = typeof picture !== "object";
      if (typeof picture !== "object") continue;
      canvas.width = picture.width;
      canvas.height = picture.height;
      canvas.getContext("2d")!.putImageData(new ImageData(new Uint8ClampedArray(picture.pixels), picture.width), 0, 0);
    }
  }

  private report(verdict: string, summary: string): void {
    byId("preview").dataset.verdict = byId("verdict").textContent = verdict;
    byId("summary").textContent = summary;
  }
}
