import type { Compilation, Problem } from "./compile/protocol.js";
import { SourceEditor } from "./editor/source.js";
import { EXAMPLES } from "./examples/index.js";
import { type GlslStage, isNir, type ShaderDocument } from "./state/document.js";
import { decodeLink, encodeLink } from "./state/link.js";
import { WorkerCall } from "./state/worker-call.js";
import { byId, fillMenu } from "./ui/dom.js";
import { onFile, readSource } from "./ui/files.js";
import { PassList } from "./ui/passes.js";
import { PreviewPanel } from "./ui/preview.js";
import { ResultPanel } from "./ui/result.js";
import { StepList } from "./ui/steps.js";

const TYPING_PAUSE_MS = 250;

const [examples, stage, entry, theme] = ["example", "stage", "entry", "theme"].map((id) => byId<HTMLSelectElement>(id));
const compiler = new WorkerCall<ShaderDocument, Compilation>(
  () => new Worker(new URL("./compile/worker.ts", import.meta.url), { type: "module" }),
);
const editor = new SourceEditor(byId("source"), () => changed(TYPING_PAUSE_MS));
const passes = new PassList(() => changed(0));
const result = new ResultPanel();
const steps = new StepList((chosen) => result.showStep(chosen));
const preview = new PreviewPanel();
let pending: number | undefined;

function currentDocument(): ShaderDocument {
  return {
    source: editor.text,
    stage: stage.value as GlslStage,
    entry: Math.max(entry.selectedIndex, 0),
    passes: passes.entries,
  };
}

function notify(message: string): void {
  byId("notice").textContent = message;
}

function setStatus(state: "busy" | "failed" | "done", lines: readonly string[]): void {
  document.body.dataset.state = state;
  byId("status").textContent = lines.join("\n");
}

function describe({ message, line }: Problem): string {
  return line === undefined ? message : `Line ${line}: ${message}`;
}

async function compile(shader: ShaderDocument): Promise<void> {
  const language = isNir(shader.source) ? "nir" : "glsl";
  editor.setLanguage(language);
  byId("stage-choice").hidden = language === "nir";
  const compiled = await compiler
    .call(shader)
    .catch(
      ({ message }: Error): Compilation => ({ problems: [{ message }], warnings: [], entryPoints: [], steps: [] }),
    );
  const { problems, warnings, entryPoints, input, outputs } = compiled;
  editor.showProblems(problems);
  if (problems.length > 0) setStatus("failed", problems.map(describe));
  else setStatus("done", warnings.length > 0 ? warnings : ["No problems."]);
  result.setOutputs(outputs);
  steps.show(compiled.steps);
  if (input === undefined) return;
  fillMenu(entry, entryPoints);
  entry.selectedIndex = entryPoints[shader.entry] === undefined ? 0 : shader.entry;
  byId("entry-choice").hidden = entryPoints.length < 2;
  if (outputs) await preview.update({ input, passes: shader.passes });
}

function schedule(shader: () => ShaderDocument, delay: number): void {
  compiler.cancel();
  preview.reset();
  setStatus("busy", ["Compiling…"]);
  clearTimeout(pending);
  pending = window.setTimeout(() => compile(shader()), delay);
}

/** The user has changed the document, so it is no longer the example or the link that it came from. */
function changed(delay: number): void {
  examples.value = "";
  notify("");
  forgetLink();
  schedule(currentDocument, delay);
}

function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

function open(shader: ShaderDocument, example = ""): void {
  examples.value = example;
  notify("");
  editor.open(shader.source);
  stage.value = shader.stage;
  passes.show(shader.passes);
  steps.follow(EXAMPLES.get(example)?.shows);
  schedule(() => shader, 0);
}

function openExample(name: string): void {
  open(structuredClone(EXAMPLES.get(name)!.document), name);
}

async function openLink(): Promise<void> {
  const [first] = EXAMPLES.keys();
  try {
    if (location.hash.length > 1) open(await decodeLink(location.hash.slice(1)));
    else openExample(first);
  } catch (error) {
    openExample(first);
    notify((error as Error).message);
  }
}

async function share(): Promise<void> {
  history.replaceState(null, "", `#${await encodeLink(currentDocument())}`);
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link is copied.");
  } catch {
    notify("The link is in the address bar.");
  }
}

fillMenu(examples, [...EXAMPLES.keys()], "Your own");
examples.onchange = () => {
  forgetLink();
  openExample(examples.value);
};
stage.onchange = entry.onchange = () => changed(0);
theme.onchange = () => document.documentElement.style.setProperty("color-scheme", theme.value);
byId("share").onclick = share;
onFile(async (file) => {
  try {
    const opened = await readSource(file);
    forgetLink();
    open({ ...currentDocument(), entry: 0, ...opened });
  } catch (error) {
    notify(`${file.name}: ${(error as Error).message}`);
  }
});
if (import.meta.env.PROD) navigator.serviceWorker?.register("./offline.js");
window.onhashchange = openLink;
openLink();
