import { detectFormat } from "@nir/compiler";
import type { Compilation, OpenedSource, Request } from "./compile/protocol.js";
import { SourceEditor } from "./editor/source.js";
import type { GlslStage, ShaderDocument } from "./state/document.js";
import { WorkerCall } from "./state/worker-call.js";
import { Workspace } from "./state/workspace.js";
import { byId, fillMenu } from "./ui/dom.js";
import { onFile } from "./ui/files.js";
import { LivePanel } from "./ui/live.js";
import { notifyError } from "./ui/notice.js";
import { PassList } from "./ui/passes.js";
import { PreviewPanel } from "./ui/preview.js";
import { ResultPanel } from "./ui/result.js";
import { showBusy, showProblems } from "./ui/status.js";
import { StepList } from "./ui/steps.js";

const TYPING_PAUSE_MS = 250;

const [stage, entries, theme] = ["stage", "entry", "theme"].map((id) => byId<HTMLSelectElement>(id));
const startWorker = (): Worker => new Worker(new URL("./compile/worker.ts", import.meta.url), { type: "module" });
const compiler = new WorkerCall<Request, Compilation>(startWorker);
const reader = new WorkerCall<Request, OpenedSource>(startWorker);
const editor = new SourceEditor(
  byId("source"),
  () => changed(TYPING_PAUSE_MS),
  (lines) => result.light(lines),
);
const passes = new PassList((preset) => changed(0, preset));
const result = new ResultPanel({
  lightSource: (lines) => editor.light(lines),
  switchOffFrom: (index) => passes.switchOffFrom(index),
});
const steps = new StepList(
  (chosen) => result.showStep(chosen),
  () => result.viewSteps(),
);
const preview = new PreviewPanel(editor);
const live = new LivePanel();
const workspace = new Workspace(open);
/** Kept apart from its menu, which is filled only once the source has been read. */
let entry = 0;
let pending: number | undefined;

function currentDocument(): ShaderDocument {
  return { source: editor.text, stage: stage.value as GlslStage, entry, passes: passes.entries };
}

function showLanguage(source: string): void {
  const language = detectFormat(source);
  if (language) editor.setLanguage(language);
  byId("language").textContent = language?.toUpperCase() ?? "";
  byId("stage-choice").hidden = language !== "glsl";
}

function failure({ message }: Error): Compilation {
  return { problems: [{ severity: "error", message }], entryPoints: [], steps: [] };
}

async function compile(): Promise<void> {
  const shader = currentDocument();
  showLanguage(shader.source);
  const { problems, entryPoints, results, ...compiled } = await compiler.call(shader).catch(failure);
  editor.showProblems(problems);
  showProblems(problems, (line, column) => editor.goTo(line, column));
  result.setResults(results);
  steps.show(compiled.steps);
  fillMenu(entries, entryPoints);
  entries.selectedIndex = entryPoints[entry] === undefined ? 0 : entry;
  byId("entry-choice").hidden = entryPoints.length < 2;
  if (!results) return;
  await preview.update(results, shader.passes, live.show(results.live));
}

function schedule(delay: number): void {
  compiler.cancel();
  result.outdate();
  preview.reset();
  live.stop();
  showBusy();
  clearTimeout(pending);
  pending = window.setTimeout(compile, delay);
}

/** The user has changed the document, perhaps by a `preset` that has replaced their own passes. */
function changed(delay: number, preset?: string): void {
  if (preset === undefined) workspace.edited(currentDocument());
  else workspace.branched(currentDocument(), `The passes are now “${preset}”. Your own list is kept in the menu.`);
  schedule(delay);
}

function open(shader: ShaderDocument, pass?: string): void {
  editor.open(shader.source);
  stage.value = shader.stage;
  entry = shader.entry;
  passes.show(shader.passes);
  steps.follow(pass);
  schedule(0);
  result.light([]);
  if (pass) result.viewSteps();
}

async function keepOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("./offline.js");
  } catch {
    // A browser that blocks storage refuses this too. The page then needs the network, and nothing else changes.
  }
}

stage.onchange = () => changed(0);
entries.onchange = () => {
  entry = entries.selectedIndex;
  changed(0);
};
theme.onchange = () => document.documentElement.style.setProperty("color-scheme", theme.value);
byId("share").onclick = () => workspace.share(currentDocument());
onFile(async (file) => {
  try {
    const opened = await reader.call(file);
    const current = currentDocument();
    workspace.openFile(file.name, {
      ...current,
      source: opened.source,
      stage: opened.stage ?? current.stage,
      entry: 0,
    });
  } catch (error) {
    notifyError(`${file.name} was not opened: ${(error as Error).message}.`);
  }
});
workspace.start();
if (import.meta.env.PROD) keepOffline();
