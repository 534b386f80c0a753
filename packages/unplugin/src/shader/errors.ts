import { SourceError } from "@nir/compiler";
import { NirError } from "@nir/core";
import { ASCII_LINE_BREAKS, createDiagnostic, formatContext, SourceText } from "@nir/source";
import type { Files } from "./files.js";

/** Where a fault is in what the user wrote. Lines and columns count from 1, and columns in UTF-16 code units. */
export interface Place {
  /** An absolute path. */
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** A shader that cannot be imported. Its message names the place and shows the line. */
export class ShaderError extends Error {
  override readonly name = "ShaderError";

  constructor(
    message: string,
    /** Rollup and Vite know a place by this name. */
    readonly loc?: Place,
    /** The text of the line at `loc`. */
    readonly lineText?: string,
  ) {
    super(message);
    // Bundlers print the stack, and the frames of our compiler tell a shader's author nothing.
    this.stack = `${this.name}: ${message}`;
  }
}

/** The compiler's way out of a file with no stage, or of one that is only a part of a shader, is not the plugin's. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^GLSL does not say which stage/, "Add ?stage=fragment to the import, or ?raw for the text of a part of a shader."],
];

/** Makes a `ShaderError` of a fault in a shader or its options. A bug keeps its stack, and is thrown on. */
export function toShaderError(error: unknown, files: Files, fileName: string): ShaderError {
  if (!(error instanceof NirError) || error.kind === "internal") throw error;
  const { location, message, reason } = error.location.file === undefined ? error.inFile(fileName) : error;
  const { file = "", line, column } = location.line === undefined && location.origin ? location.origin : location;
  const hint = HINTS.find(([pattern]) => pattern.test(reason))?.[1];
  const text = files.texts.get(file);
  if (!line || text === undefined) return new ShaderError(hint ? `${message}\n${hint}` : message);

  const place = { file: files.pathOf(file), line, column: column || 1 };
  const source = new SourceText(text, file, ASCII_LINE_BREAKS);
  const lineText = source.line(line);
  if (error instanceof SourceError) return new ShaderError(message, place, lineText);
  const excerpt = createDiagnostic(new SourceText(lineText), "error", reason, place.column - 1, 1);
  return new ShaderError(message + formatContext({ ...excerpt, line }), place, lineText);
}
