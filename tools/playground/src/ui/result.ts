import type { Reflected, Refusal, Results, Table, Written } from "../compile/protocol.js";
import { spansOfLines } from "../compile/spans.js";
import { type Listing, Viewer } from "../editor/viewer.js";
import { byId, html } from "./dom.js";
import { blobOf, FORMATS, FormatTabs, gzippedSize } from "./formats.js";
import { drawGraph } from "./graph.js";
import type { ChosenStep } from "./steps.js";

/** What the panel asks of the rest of the page. */
interface Neighbours {
  lightSource(lines: readonly number[]): void;
  switchOffFrom(index: number): void;
}

function tableElement({ title, head, rows }: Table): HTMLElement {
  const row = (tag: "th" | "td", cells: readonly string[]): HTMLElement =>
    html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  return html("table", {}, html("caption", {}, title), row("th", head), ...rows.map((cells) => row("td", cells)));
}

/** The right of the page: the chosen step as a diff, as IR or as a graph, or the final output or its reflection. */
export class ResultPanel {
  private chosen: ChosenStep | undefined;
  private results: Results | undefined;
  /** What is shown belongs to a document that has changed since, so it is neither saved nor linked to the source. */
  private isOld = true;
  private lit: readonly number[] = [];
  private file: { readonly name: string; readonly data: Written["data"] } | undefined;
  private readonly viewer: Viewer;
  private readonly formats = new FormatTabs();
  private readonly divergent = byId<HTMLInputElement>("divergent");
  private readonly helpers = byId<HTMLInputElement>("helpers");
  private readonly saveButton = byId<HTMLButtonElement>("save");

  constructor(private readonly page: Neighbours) {
    const onPick = (lines: readonly number[]): void => {
      if (this.isOld) return;
      this.lit = lines;
      page.lightSource(lines);
    };
    this.viewer = new Viewer(byId("viewer"), (text) => this.caption(text), onPick);
    byId("result").addEventListener("change", ({ target }) => {
      // The search panel of the viewer has fields of its own.
      if (!byId("viewer").contains(target as Node)) this.draw();
    });
    this.saveButton.onclick = () => this.save();
  }

  /** The document has changed. */
  outdate(): void {
    this.isOld = this.saveButton.disabled = true;
    for (const button of byId("sheet").querySelectorAll("button")) button.disabled = true;
  }

  /** They are drawn with the step that is chosen next. */
  setResults(results: Results | undefined): void {
    this.results = results;
    this.isOld = false;
    this.formats.showSizes(results?.outputs);
  }

  showStep(chosen: ChosenStep | undefined): void {
    this.chosen = chosen;
    this.draw();
  }

  /** Leaves a view of the final result, in which the choice of a step would not show. */
  viewSteps(): void {
    if (this.isFinal) byId("views").querySelector<HTMLInputElement>('[value="diff"]')!.click();
  }

  /** Lights what came from some lines of the source, in this view and in those that follow. */
  light(lines: readonly number[]): void {
    this.lit = lines;
    this.viewer.light(this.isOld ? [] : lines);
  }

  private caption(text: string, warnings: readonly string[] = []): void {
    const items = warnings.map((warning) => html("li", { className: "warning" }, `Warning: ${warning}`));
    byId("caption").replaceChildren(html("li", {}, text), ...items);
  }

  private get view(): string {
    return byId("views").querySelector<HTMLInputElement>(":checked")!.value;
  }

  private get isFinal(): boolean {
    return this.view === "output" || this.view === "reflection";
  }

  private draw(): void {
    const { view, isFinal, chosen, results } = this;
    const format = this.formats.chosen;
    byId("colours").hidden = isFinal;
    byId("formats").hidden = this.saveButton.hidden = !isFinal;
    this.file = undefined;
    this.caption("");
    if (isFinal && results) {
      const final =
        view === "output" ? results.outputs[format] : results.reflections[format === "glsl" ? "webgl" : "webgpu"];
      if ("refusal" in final) this.drawRefusal(final);
      else if ("tables" in final) this.drawReflection(final);
      else this.drawOutput(final);
    } else if (this.isOld && !chosen) this.drawSheet();
    else if (isFinal || !chosen) {
      this.drawSheet(
        html("p", { className: "empty" }, "There is no result until the error under the source is fixed."),
      );
    } else if (view === "graph") this.drawGraph(chosen);
    else this.drawCode(chosen, view === "diff");
    this.saveButton.disabled = !this.file;
    if (this.isOld) this.outdate();
  }

  /** Shows anything but code. */
  private drawSheet(...content: Element[]): void {
    byId("viewer").hidden = true;
    byId("sheet").hidden = false;
    byId("sheet").replaceChildren(...content);
  }

  private drawListing(listing: Listing): void {
    byId("viewer").hidden = false;
    byId("sheet").hidden = true;
    byId("sheet").replaceChildren();
    this.viewer.show(listing, this.isOld ? [] : this.lit);
  }

  private drawCode({ step, snapshot }: ChosenStep, asDiff: boolean): void {
    const marks = asDiff && step.snapshot !== undefined;
    const lines = snapshot.diff
      .split("\n")
      .map((line, index) => ({ mark: line[0], code: line.slice(1), sources: snapshot.sources[index] }))
      .filter(({ mark }) => marks || mark !== "-");
    const text = lines.map(({ code }) => code).join("\n");
    this.drawListing({
      text,
      language: "nir",
      spans: spansOfLines(
        text,
        lines.map(({ sources }) => sources),
      ),
      changes: marks ? lines.map(({ mark }) => mark) : undefined,
      divergent: this.divergent.checked ? snapshot.divergent : undefined,
      helpers: this.helpers.checked ? snapshot.helpers : undefined,
    });
    const hint = "Click a line to see its source, or a value to mark its uses.";
    if (this.helpers.checked && !snapshot.helpers) this.caption("What helpers need is known once calls are inlined.");
    else this.caption(`${step.name}${step.snapshot ? "" : " changed nothing"}. ${hint}`);
  }

  private drawGraph({ step, snapshot: { graph } }: ChosenStep): void {
    const open = (label: string): void => {
      byId("views").querySelector<HTMLInputElement>('[value="ir"]')!.click();
      this.viewer.reveal(`block ${label}:`);
    };
    this.drawSheet(...(graph ? [drawGraph(graph, this.divergent.checked, open)] : []));
    this.caption(graph ? `${step.name}. Click a block to see its instructions.` : "There are too many blocks to draw.");
  }

  private drawRefusal({ refusal, pass }: Refusal): void {
    const onclick = (): void => this.page.switchOffFrom(pass!.index);
    const wayOut = pass
      ? [html("button", { type: "button", onclick }, `Switch off the passes from ${pass.name} on`)]
      : [];
    const message = html("p", {}, `${refusal[0].toUpperCase()}${refusal.slice(1)}.`);
    this.drawSheet(html("div", { className: "refusal", role: "alert" }, message, ...wayOut));
  }

  private drawOutput({ data, text, spans, warnings }: Written): void {
    const { file, language } = FORMATS[this.formats.chosen];
    this.drawListing({ text, language, spans });
    this.file = { name: file, data };
    this.caption(`${blobOf(data).size} bytes`, warnings);
    const sizes = byId("caption").firstElementChild!;
    gzippedSize(data).then((size) => sizes.append(`, and ${size} gzipped.`));
  }

  private drawReflection({ json, tables, warnings }: Reflected): void {
    this.drawSheet(...tables.map(tableElement));
    this.file = { name: "reflection.json", data: json };
    const host = this.formats.chosen === "glsl" ? "WebGL2" : "WebGPU";
    this.caption(`What a host needs for ${host}. Save gives all of it as JSON.`, warnings);
  }

  private save(): void {
    const href = URL.createObjectURL(blobOf(this.file!.data));
    html("a", { href, download: this.file!.name }).click();
    URL.revokeObjectURL(href);
  }
}
