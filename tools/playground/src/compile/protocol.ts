import type { LiveShader } from "../live/scene.js";
import type { GlslStage, ShaderDocument } from "../state/document.js";
import type { Graph } from "./graph.js";

/** Something wrong with the source or the passes. */
export interface Problem {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly line?: number;
  readonly column?: number;
  readonly length?: number;
}

/** Part of a listing, by offsets, and the lines of the source that it came from. */
export interface Span {
  readonly from: number;
  readonly to: number;
  readonly lines: readonly number[];
}

/** The shader at one point. */
export interface Snapshot {
  /** Its lines and those that went, each after a space, a plus or a minus. */
  readonly diff: string;
  /** For each line of the diff, the lines of the source that it came from. */
  readonly sources: readonly (readonly number[])[];
  readonly instructions: number;
  /** The labels of the values that diverge. */
  readonly divergent: readonly string[];
  /** The labels of the values that helper lanes need, if that can be told. */
  readonly helpers: readonly string[] | undefined;
  /** Absent if it is too large to draw. */
  readonly graph: Graph | undefined;
}

/** One run of a pass, or the reading that comes first. */
export interface Step {
  readonly name: string;
  readonly milliseconds: number;
  /** Absent if the pass changed nothing. */
  readonly snapshot?: Snapshot;
}

/** The formats that the page writes. */
export type Format = "wgsl" | "minified" | "glsl" | "spirv" | "nir";

/** Why there is no result. */
export interface Refusal {
  readonly refusal: string;
  /** The pass at fault, if there is one, with its place among those that are switched on. */
  readonly pass?: { readonly name: string; readonly index: number };
}

/** The result in one format, as it is saved and as it is shown. */
export interface Written {
  readonly data: string | Uint8Array;
  readonly text: string;
  readonly spans: readonly Span[];
  readonly warnings: readonly string[];
}

export type Output = Written | Refusal;

export interface Table {
  readonly title: string;
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** A reflection, as it is saved and as it is shown. */
export interface Reflected {
  readonly json: string;
  readonly tables: readonly Table[];
  readonly warnings: readonly string[];
}

/** What the passes have led to. */
export interface Results {
  /** The shader as it was read, as NIR text with its source locations. */
  readonly input: string;
  readonly outputs: Readonly<Record<Format, Output>>;
  readonly reflections: Readonly<Record<"webgpu" | "webgl", Reflected | Refusal>>;
  /** Only for a fragment shader. */
  readonly live?: LiveShader | Refusal;
}

/** What came of a document. After an error, it holds the steps that were taken until then. */
export interface Compilation {
  readonly problems: readonly Problem[];
  readonly entryPoints: readonly string[];
  readonly steps: readonly Step[];
  readonly results?: Results;
}

/** A file, as the editor takes it. */
export interface OpenedSource {
  readonly source: string;
  readonly stage?: GlslStage;
}

export type Request = ShaderDocument | File;
