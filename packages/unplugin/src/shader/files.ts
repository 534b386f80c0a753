import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { type CompileOptions, checkInputSize, detectFormat } from "@nir/compiler";
import { NirError } from "@nir/core";

/** A shader's file. Its name is its path from the root, so that no output depends on where the project is. */
export interface Input {
  readonly fileName: string;
  readonly content: string | Uint8Array;
  /** For GLSL, the stage to take in place of the one that its name states. */
  readonly stage?: CompileOptions["stage"];
}

/** The rules by which the files of a project are found. */
export interface FileRules {
  readonly root: string;
  readonly includeFolders: readonly string[];
  /** Why a file may not be read, if it may not. */
  readonly refusal?: (path: string) => string | undefined;
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}

/** Line ends are made alike, so that a checkout on Windows builds the same bundle. */
function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replaceAll("\r\n", "\n");
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** Reads the files of one import, and notes what its result depends on, even if that is an error. */
export class Files {
  /** The paths that were read. */
  readonly found: Set<string> = new Set();
  /** The paths at which a new file would change the result. */
  readonly missing: Set<string> = new Set();
  /** The text of each source file, by its name. */
  readonly texts: Map<string, string> = new Map();
  private readonly contents = new Map<string, Buffer>();

  constructor(private readonly rules: FileRules) {}

  nameOf(path: string): string {
    return withSlashes(relative(this.rules.root, path));
  }

  pathOf(fileName: string): string {
    return resolve(this.rules.root, fileName);
  }

  /** Whether reading the files again would give the same. */
  areUnchanged(): boolean {
    const isSame = (path: string): boolean => isFile(path) && !!this.contents.get(path)?.equals(readFileSync(path));
    return [...this.found].every(isSame) && ![...this.missing].some((path) => existsSync(path));
  }

  private has(path: string): boolean {
    const exists = isFile(path);
    if (exists) this.found.add(path);
    else if (!existsSync(path)) this.missing.add(path);
    return exists;
  }

  private bytes(path: string): Uint8Array {
    const file = this.nameOf(path);
    const refusal = this.rules.refusal?.(path);
    if (refusal) throw new NirError("usage", refusal, { file });
    try {
      checkInputSize(statSync(path).size, file);
      const bytes = readFileSync(path);
      this.contents.set(path, bytes);
      return bytes;
    } catch (error) {
      if (error instanceof NirError) throw error;
      throw new NirError("input", `cannot read it: ${(error as Error).message}`, { file });
    }
  }

  private text(fileName: string, bytes: Uint8Array): string {
    const text = decode(bytes);
    this.texts.set(fileName, text);
    return text;
  }

  read(given: string): Input {
    const path = resolve(given);
    const fileName = this.nameOf(path);
    if (!this.has(path)) throw new NirError("input", "no such file", { file: fileName });
    const bytes = this.bytes(path);
    return { fileName, content: detectFormat(bytes.subarray(0, 4)) === "spirv" ? bytes : this.text(fileName, bytes) };
  }

  /** Looks for an included file beside the one that names it, and then in the include folders. */
  readonly include = (name: string, from = ""): { file: string; source: string } | undefined => {
    const folders = [dirname(this.pathOf(from)), ...this.rules.includeFolders];
    const path = folders.map((folder) => resolve(folder, name)).find((candidate) => this.has(candidate));
    if (path === undefined) return undefined;
    const file = this.nameOf(path);
    return { file, source: this.text(file, this.bytes(path)) };
  };
}
