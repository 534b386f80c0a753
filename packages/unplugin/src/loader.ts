import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createShader, requireCore } from "@nir/core";
import { Declarations } from "./declarations/declarations.js";
import { checkOptions, type Options, shaderPattern } from "./options.js";
import { FOREIGN_QUERY, parseRequest } from "./query.js";
import { type ShaderError, toShaderError } from "./shader/errors.js";
import { type FileRules, Files, withSlashes } from "./shader/files.js";
import { buildModule, type ShaderModule } from "./shader/module.js";

/** What the bundler says of a build. */
export interface Build extends Pick<FileRules, "root" | "refusal"> {
  readonly isProduction: boolean;
}

/** The outcome of an import. A watcher needs its files even if it has failed. */
export type Loaded = {
  readonly files: Pick<Files, "found" | "missing" | "areUnchanged">;
  readonly warnings: readonly string[];
} & (
  | { readonly module: ShaderModule; readonly error?: never }
  | { readonly module?: never; readonly error: ShaderError }
);

/** What the plugin does in every bundler. */
export class Loader {
  /** Matches every id that may be a shader's, so that a bundler can pass over the others quickly. */
  readonly pattern: RegExp;
  readonly declarations: Declarations | undefined;

  constructor(private readonly options: Options) {
    // Core's version is checked through a shader. Too old a core is then reported before any build.
    const probe = createShader("compute");
    requireCore(probe, "@nir/unplugin", "next");
    checkOptions(options);
    const { declarations = true } = options;
    this.pattern = shaderPattern(options);
    this.declarations = declarations ? new Declarations(declarations === "nodenext") : undefined;
  }

  takes(id: string): boolean {
    const { path, query } = parseRequest(id, this.pattern);
    const { exclude } = this.options;
    // An id that starts with a null character is another plugin's own.
    if (id.startsWith("\0") || !this.pattern.test(path) || FOREIGN_QUERY.test(query)) return false;
    // So is one such as "App.vue?lang.glsl", where the extension is in the query of another file.
    if (path.includes("?") && !existsSync(path)) return false;
    return !exclude || withSlashes(path).search(exclude) < 0;
  }

  load(id: string, build: Build): Loaded {
    const request = parseRequest(id, this.pattern);
    const root = resolve(build.root, this.options.root ?? "");
    const includeFolders = (this.options.includeFolders ?? []).map((folder) => resolve(root, folder));
    const files = new Files({ root, includeFolders, refusal: build.refusal });
    const fileName = files.nameOf(request.path);
    const warnings = new Set<string>();
    const warn = (warning: string): void => {
      const hasPlace = [...files.texts.keys()].some((name) => warning.startsWith(`${name}:`));
      warnings.add(hasPlace ? warning : `${fileName}: ${warning}`);
    };
    try {
      const options = { ...this.options, minify: this.options.minify ?? build.isProduction };
      const module = buildModule(request, options, files, warn);
      this.declarations?.write(request, module.declarations, warn);
      return { files, warnings: [...warnings], module };
    } catch (error) {
      return { files, warnings: [...warnings], error: toShaderError(error, files, fileName) };
    }
  }
}
