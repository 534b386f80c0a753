import type { Format, Output, Results } from "../compile/protocol.js";
import type { Language } from "../editor/languages.js";
import { byId, html } from "./dom.js";

interface FormatFacts {
  readonly label: string;
  readonly file: string;
  readonly language: Language;
}

export const FORMATS: Readonly<Record<Format, FormatFacts>> = {
  wgsl: { label: "WGSL", file: "shader.wgsl", language: "wgsl" },
  minified: { label: "Minified", file: "shader.min.wgsl", language: "wgsl" },
  glsl: { label: "GLSL ES", file: "shader.glsl", language: "glsl" },
  spirv: { label: "SPIR-V", file: "shader.spv", language: "spirv" },
  nir: { label: "NIR", file: "shader.nir", language: "nir" },
};

export function blobOf(data: string | Uint8Array): Blob {
  return new Blob([data as BlobPart]);
}

export async function gzippedSize(data: string | Uint8Array): Promise<number> {
  return (await new Response(blobOf(data).stream().pipeThrough(new CompressionStream("gzip"))).blob()).size;
}

function shortSize(output: Output | undefined): string {
  if (!output || "refusal" in output) return output ? "refused" : "–";
  const { size } = blobOf(output.data);
  return size < 10_000 ? `${size} B` : `${Math.round(size / 1000)} KB`;
}

/** The choice of the output's format, with the size in each. */
export class FormatTabs {
  private readonly tabs = byId("formats");

  constructor() {
    const tabs = Object.entries(FORMATS).map(([value, { label }], index) =>
      html(
        "label",
        {},
        html("input", { type: "radio", name: "format", value, checked: index === 0 }),
        label,
        html("small"),
      ),
    );
    this.tabs.append(...tabs);
  }

  get chosen(): Format {
    return this.tabs.querySelector<HTMLInputElement>(":checked")!.value as Format;
  }

  showSizes(outputs: Results["outputs"] | undefined): void {
    for (const input of this.tabs.querySelectorAll("input"))
      input.parentElement!.lastElementChild!.textContent = shortSize(outputs?.[input.value as Format]);
  }
}
