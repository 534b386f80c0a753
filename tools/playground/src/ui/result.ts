import type { Compilation, Output, ShownFormat } from "../compile/protocol.js";
import { Viewer } from "../editor/viewer.js";
import { byId, html } from "./dom.js";
import { drawGraph } from "./graph.js";
import type { ChosenStep } from "./steps.js";

const FILE_NAMES: Readonly<Record<ShownFormat, string>> = {
  nir: "shader.nir",
  spirv: "shader.spv",
  wgsl: "shader.wgsl",
};

/** The right of the page: the chosen step as a diff, as IR or as a graph, or the final output. */
export class ResultPanel {
  private chosen: ChosenStep | undefined;
  private outputs: Compilation["outputs"];
  private readonly viewer = new Viewer(byId("viewer"), (text) => this.caption(text));
  private readonly format = byId<HTMLSelectElement>("format");
  private readonly divergent = byId<HTMLInputElement>("divergent");
  private readonly helpers = byId<HTMLInputElement>("helpers");

  constructor() {
    byId("result").addEventListener("change", () => this.draw());
    byId("save").onclick = () => this.save();
  }

  /** They are drawn with the step that is chosen next. */
  setOutputs(outputs: Compilation["outputs"]): void {
    this.outputs = outputs;
  }

  showStep(chosen: ChosenStep | undefined): void {
    this.chosen = chosen;
    this.draw();
  }

  private get output(): Output | undefined {
    return this.outputs?.[this.format.value as ShownFormat];
  }

  private caption(text: string): void {
    byId("caption").textContent = text;
  }

  private draw(): void {
    const view = byId("views").querySelector<HTMLInputElement>(":checked")!.value;
    byId("viewer").hidden = view === "graph";
    byId("graph").hidden = view !== "graph";
    byId("colours").hidden = view === "output";
    byId("saving").hidden = view !== "output";
    byId("graph").replaceChildren();
    if (view === "output") this.drawOutput();
    else if (!this.chosen) this.drawNothing("");
    else if (view === "graph") this.drawGraph(this.chosen);
    else this.drawCode(this.chosen, view === "diff");
  }

  private drawNothing(reason: string): void {
    this.viewer.show({ text: "" });
    this.caption(reason);
  }

  private drawCode({ step, snapshot }: ChosenStep, asDiff: boolean): void {
    const marks = asDiff && step.snapshot !== undefined;
    const lines = snapshot.diff.split("\n").filter((line) => marks || line[0] !== "-");
    this.viewer.show({
      text: lines.map((line) => line.slice(1)).join("\n"),
      language: "nir",
      changes: marks ? lines.map((line) => line[0]) : undefined,
      divergent: this.divergent.checked ? snapshot.divergent : undefined,
      helpers: this.helpers.checked ? snapshot.helpers : undefined,
    });
    if (this.helpers.checked && !snapshot.helpers) this.caption("What helpers need is known once calls are inlined.");
    else
      this.caption(
        `${step.name}${step.snapshot ? "" : " changed nothing"}. Click a value to mark its definition and uses.`,
      );
  }

  private drawGraph({ step, snapshot: { graph } }: ChosenStep): void {
    const open = (label: string): void => {
      byId("views").querySelector<HTMLInputElement>('[value="ir"]')!.click();
      this.viewer.reveal(`block ${label}:`);
    };
    if (graph) byId("graph").append(drawGraph(graph, this.divergent.checked, open));
    this.caption(graph ? `${step.name}. Click a block to see its instructions.` : "There are too many blocks to draw.");
  }

  private drawOutput(): void {
    const { output } = this;
    byId<HTMLButtonElement>("save").disabled = !output || "refusal" in output;
    if (!output || "refusal" in output) {
      this.drawNothing(output ? `Cannot be written in this format: ${output.refusal}` : "");
      return;
    }
    const { data, text, warnings } = output;
    this.viewer.show({ text, language: this.format.value as ShownFormat });
    this.caption([`${new Blob([data as BlobPart]).size} bytes, after all passes.`, ...warnings].join("\n"));
  }

  private save(): void {
    const { output } = this;
    if (!output || "refusal" in output) return;
    const href = URL.createObjectURL(new Blob([output.data as BlobPart]));
    html("a", { href, download: FILE_NAMES[this.format.value as ShownFormat] }).click();
    URL.revokeObjectURL(href);
  }
}
