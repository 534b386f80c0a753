import { NirError } from "@nir/core";

const REASONS: Readonly<Record<string, string>> = {
  EEXIST: "a file is in the way of a folder",
  EFBIG: "the file is larger than this system allows",
  EISDIR: "it is a folder",
  ENOENT: "no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a folder",
};

/** The code of an error from the operating system or from Node, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** Turns a failure of the operating system into an input error about `name`. Any other error is returned as it is. */
export function fileError(name: string, action: string, error: unknown): unknown {
  const code = errorCode(error);
  if (code === undefined || error instanceof NirError) return error;
  const reason = REASONS[code] ?? (error as Error).message.match(/^\w+: ([^,]+)/)?.[1] ?? code;
  return new NirError("input", `${action}: ${reason}`, { file: name });
}
