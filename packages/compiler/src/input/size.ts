import { limits, NirError } from "@nir/core";

/** Throws an input error if `bytes` is more than the readers take, so that a caller need not load such a file. */
export function checkInputSize(bytes: number, fileName?: string): void {
  if (bytes <= limits.inputBytes) return;
  const reason = `the input is larger than the limit of ${limits.inputBytes / 2 ** 20} MiB`;
  throw new NirError("input", reason, { file: fileName });
}
