import { Access, checkOptionRules, createLeanShader, createShader, NirError, type Shader } from "@nir/core";
import { reportDiagnostics } from "@nir/front";
import type * as tree from "@nir/wgsl-source";
import { checkWgsl } from "@nir/wgsl-source";
import { EntryPointReader } from "./entry-point.js";
import { ModuleReader } from "./module.js";
import { Program } from "./program.js";
import { StatementReader } from "./statements.js";

export interface ReadWgslOptions {
  /** What diagnostics and source locations call the text. */
  readonly file?: string;
  /** If an entry point has this name, only that one becomes a shader. The whole module is still checked. */
  readonly entry?: string;
  /** Called with each of the module's `warnings`. */
  readonly onWarning?: (message: string) => void;
}

/** What a WGSL module holds. */
export interface ReadWgslResult {
  /** One for each entry point, in order. They share nothing that can change. */
  readonly shaders: Shader[];
  /** Each is one line, which starts with its place. */
  readonly warnings: string[];
}

function setSizes(module: ModuleReader, { info }: Shader, { workgroupSize, subgroupSize }: tree.Settings): void {
  info.workgroupSize = [0, 1, 2].map((i) => {
    const length = workgroupSize![i];
    return length && length.value === undefined ? module.specConstant(length) : Number(length?.value ?? 1);
  });
  if (!subgroupSize) return;
  if (subgroupSize.value === undefined)
    module.unsupported(subgroupSize, "a subgroup size that depends on an override cannot be compiled; make it a const");
  info.requiredSubgroupSize = Number(subgroupSize.value);
}

function readShader(
  module: ModuleReader,
  { declaration, stage, uses }: tree.EntryPoint,
  create: typeof createShader,
): Shader {
  const shader = create(stage, declaration.name);
  const program = new Program(module, shader);
  shader.info.fromWgsl = true;
  shader.info.robustAccess = true;
  if (stage === "compute") setSizes(module, shader, declaration.settings);
  const variables = uses.filter((it): it is tree.ValueDeclaration => it.kind === "var");
  for (const variable of variables.sort((a, b) => a.start - b.start)) program.declare(variable);
  module.spend(declaration);
  shader.entryPoint.origin = module.origin(declaration);
  new EntryPointReader(program, shader.entryPoint).readEntryPoint(declaration);
  for (const instance of program.instances.values()) {
    module.spend(instance.declaration);
    instance.fn.origin = module.origin(instance.declaration);
    new StatementReader(program, instance.fn).readFunction(instance);
  }
  // In Vulkan a barrier makes a write visible to other invocations only if its memory is coherent.
  for (const it of shader.variables)
    if (it.mode !== "shared" && program.ordered.has(it.mode) && !(it.access & Access.readonly))
      it.access |= Access.coherent;
  shader.specConstants = module.table.slice();
  return shader;
}

function read(source: string, options: ReadWgslOptions, create: typeof createShader): ReadWgslResult {
  if (typeof source !== "string") throw new NirError("usage", "readWgsl takes the text of a module, as a string");
  checkOptionRules(options, { file: "string", entry: "string", onWarning: "function" });
  const { module: checked, diagnostics } = checkWgsl(source, { file: options.file });
  const warnings = reportDiagnostics(diagnostics, options.onWarning);
  const module = new ModuleReader(checked!);
  const { entryPoints } = checked!;
  const named = entryPoints.find(({ declaration }) => declaration.name === options.entry);
  return { shaders: (named ? [named] : entryPoints).map((entry) => readShader(module, entry, create)), warnings };
}

/**
 * Reads a WGSL module. The shaders are valid IR, with WGSL's meaning and the resources that each entry point statically uses.
 * Throws a `SourceError`, which is a `NirError` with all the diagnostics, for a module that is not valid.
 */
export function readWgsl(source: string, options: ReadWgslOptions = {}): ReadWgslResult {
  return read(source, options, createShader);
}

/** `readWgsl` for a smaller bundle. Its shaders are only for the writers of source text. */
export function readWgslLean(source: string, options: ReadWgslOptions = {}): ReadWgslResult {
  return read(source, options, createLeanShader);
}
