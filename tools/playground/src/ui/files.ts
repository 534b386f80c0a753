import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { checkInputSize, detectFormat } from "@nir/compiler";
import type { GlslStage, ShaderDocument } from "../state/document.js";
import { WorkerCall } from "../state/worker-call.js";
import { byId } from "./dom.js";

const STAGES: Readonly<Record<string, GlslStage>> = { vert: "vertex", frag: "fragment", comp: "compute" };

const reader = new WorkerCall<Uint8Array, string>(
  () => new Worker(new URL("../compile/read-worker.ts", import.meta.url), { type: "module" }),
);

/** The source in a file. Anything binary goes through the SPIR-V reader, which says what is wrong with it. */
export async function readSource(file: File): Promise<Pick<ShaderDocument, "source"> & Partial<ShaderDocument>> {
  checkInputSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = detectFormat(bytes) === "spirv" || /\.spv$/i.test(file.name) ? undefined : legacyHookDecode(bytes);
  if (text === undefined || text.includes("\0")) return { source: await reader.call(bytes) };
  const stage = STAGES[/\.(vert|frag|comp)(\.glsl)?$/.exec(file.name.toLowerCase())?.[1] ?? ""];
  return stage ? { source: text, stage } : { source: text };
}

/** Calls `open` with each file that the user picks, or drops anywhere on the page. */
export function onFile(open: (file: File) => void): void {
  const picker = byId<HTMLInputElement>("file");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.[0]) open(picker.files[0]);
    picker.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  };
}
