import { NirError } from "@nir/core";

/** Calls `job`, and makes any `NirError` from it name the input file, if that has a name. */
export function aboutFile<T>(fileName: string | undefined, job: () => T): T {
  try {
    return job();
  } catch (error) {
    const unnamed = error instanceof NirError && fileName !== undefined && error.location.file === undefined;
    throw unnamed ? error.inFile(fileName) : error;
  }
}

/** Collects warnings, each once, and passes them on as they come. */
export function collectWarnings(
  forward?: (warning: string) => void,
): [warnings: string[], add: (warning: string) => void] {
  const warnings: string[] = [];
  const seen = new Set<string>();
  const add = (warning: string): void => {
    if (seen.has(warning)) return;
    seen.add(warning);
    warnings.push(warning);
    forward?.(warning);
  };
  return [warnings, add];
}
