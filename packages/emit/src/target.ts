import { NirError, type Stage, type Variable, withoutArrays } from "@nir/core";

/** The language that a shader is on its way to. */
export interface Target {
  /** What errors call it. */
  readonly language: string;
}

/** The error for something that a language cannot do. Its reason starts with the feature. */
export function unsupportedIn({ language }: Target, feature: string, detail?: string): NirError {
  return new NirError("unsupported", `${feature} cannot be written as ${language}${detail ? `: ${detail}` : ""}`);
}

/** A stage as a message names it. */
export function describeStage(stage: Stage): string {
  return `${/^[aeiou]/.test(stage) ? "an" : "a"} ${stage.startsWith("tess") ? "tessellation" : stage} shader`;
}

/** A name from a shader, safe to put in a message. */
export function quote(name: string): string {
  return JSON.stringify(name);
}

/** A resource as a message names it. A block with no name of its own goes by that of its type, or else by its binding. */
export function quoteVariable({ name, type, descriptorSet = 0, binding = 0 }: Variable): string {
  const inner = withoutArrays(type);
  return quote(name || (inner.kind === "struct" && inner.name) || `${descriptorSet}.${binding}`);
}

/** Runs a job, and makes a `NirError` from it name a file. */
export function inFile<Result>(fileName: string | undefined, job: () => Result): Result {
  try {
    return job();
  } catch (error) {
    throw error instanceof NirError && fileName !== undefined ? error.inFile(fileName) : error;
  }
}
