import type { OutputFormat } from "@nir/compiler";
import type { Graph } from "./graph.js";

/** Something wrong with the source or the passes. */
export interface Problem {
  readonly message: string;
  readonly line?: number;
  readonly column?: number;
}

/** The shader at one point. */
export interface Snapshot {
  /** Its lines and those that went, each after a space, a plus or a minus. */
  readonly diff: string;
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

/** The result in one format, as it is saved and as it is shown; or why there is none. */
export type Output =
  | { readonly data: string | Uint8Array; readonly text: string; readonly warnings: readonly string[] }
  | { readonly refusal: string };

/** What came of a document. After a problem, it holds the steps that were taken until then. */
export interface Compilation {
  readonly problems: readonly Problem[];
  readonly warnings: readonly string[];
  readonly entryPoints: readonly string[];
  readonly steps: readonly Step[];
  /** The shader as it was read, as NIR text. */
  readonly input?: string;
  readonly outputs?: Readonly<Record<ShownFormat, Output>>;
}

/** The formats that the page shows. */
export type ShownFormat = Exclude<OutputFormat, "glsl">;
