import type { Diagnostic, Reflection, SourceMap } from "@nir/source";
import { checkOrThrow, pickNamed } from "../error.js";
import { reflectModule } from "../reflect/reflect.js";
import type { WgslOptions } from "../validate.js";
import { Printer } from "./printer.js";
import { Symbols } from "./symbols.js";
import { Tokens } from "./tokens.js";

export interface MinifyWgslOptions extends Pick<WgslOptions, "features" | "file"> {
  /** Declarations at module scope that keep their names and stay even if unused, as do the members of the structs that they use. */
  readonly keep?: readonly string[];
  /** Default `true`. */
  readonly sourceMap?: boolean;
}

export interface MinifiedWgsl {
  readonly code: string;
  /** That of the source, with its names. It serves the minified code as well. */
  readonly reflection: Reflection;
  readonly map?: SourceMap;
  /** What `validateWgsl` says of the source. */
  readonly warnings: readonly Diagnostic[];
}

/**
 * Makes WGSL shorter, and changes neither what it does nor what the host sees of it. A module with no entry point is taken for a
 * library, and keeps every declaration by name. Throws a `WgslError` if the source is invalid.
 */
export function minifyWgsl(source: string, options: MinifyWgslOptions = {}): MinifiedWgsl {
  const { features, file, keep = [], sourceMap = true } = options;
  const [module, warnings] = checkOrThrow(source, { features, file });
  const named = module.declarations.filter(({ kind }) => kind !== "assert");
  const kept = pickNamed(named, ({ name }) => name, keep, "declaration");
  const isLibrary = module.entryPoints.length === 0;
  const symbols = new Symbols(module, isLibrary ? named : kept);
  const tokens = new Tokens();
  const printer = new Printer(tokens, symbols);
  for (const directive of module.directives) printer.directive(directive);
  for (const declaration of named) if (symbols.stays(declaration)) printer.declaration(declaration);
  symbols.assignNames(tokens, !isLibrary);
  const reflection = reflectModule(module, module.entryPoints);
  return { ...tokens.join(sourceMap ? module.source : undefined), reflection, warnings };
}
