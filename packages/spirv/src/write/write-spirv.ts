import { checkOptionRules, NirError, type OptionRules, requireCore, type Shader } from "@nir/core";
import { writeFunctions } from "./body/calls.js";
import { legalize } from "./legalize/legalize.js";
import { requireStage, writeEntryPoint, writeWorkgroupSizes } from "./module/entry-point.js";
import type { TargetEnv } from "./module/features.js";
import { Module } from "./module/module.js";
import { specConstant } from "./module/spec-constants.js";
import { Globals, type SharedVariables } from "./module/variables.js";

export type { TargetEnv };

export interface WriteSpirvOptions {
  /**
   * The version to write. By default it is the one that the shaders were read from; for those that were not read from
   * SPIR-V it is 1.3, or 1.4 for task and mesh shaders.
   */
  readonly targetEnv?: TargetEnv;
  /** Leaves out the names of variables, types, members, functions and constants. Entry points keep theirs. */
  readonly stripNames?: boolean;
}

const RULES: OptionRules<WriteSpirvOptions> = { targetEnv: "string", stripNames: "boolean" };

function checkShaders(shaders: readonly Shader[]): void {
  if (!shaders.length || shaders.some((shader) => !shader?.entryPoint)) {
    throw new NirError("usage", "writeSpirv takes a shader or a list of at least one");
  }
  for (const shader of shaders) requireCore(shader, "@nir/spirv", "0.1.0");
  if (shaders.length === 1) return;
  const seen = new Set<string>();
  for (const { stage, entryPoint } of shaders) {
    const key = `${stage} shaders named ${JSON.stringify(entryPoint.name)}`;
    if (seen.has(key)) throw new NirError("usage", `a module cannot hold two ${key}`);
    seen.add(key);
  }
}

/**
 * Writes valid shaders as one SPIR-V module for Vulkan, with an entry point for each. They share a variable or a
 * specialisation constant where their declarations agree, and are left as they were.
 *
 * @throws NirError of the kind `unsupported`, naming the instruction or variable, for what SPIR-V cannot express.
 */
export function writeSpirv(shaders: Shader | readonly Shader[], options: WriteSpirvOptions = {}): Uint8Array {
  const all: readonly Shader[] = Array.isArray(shaders) ? shaders : [shaders];
  checkShaders(all);
  checkOptionRules(options, RULES);
  const module = new Module(all, options.targetEnv, options.stripNames ?? false);
  const shared: SharedVariables | undefined = all.length > 1 ? new Map() : undefined;
  const ids = all.map((given) => {
    const { shader, needsReconvergence } = legalize(given, module.features);
    requireStage(module, shader);
    for (const constant of shader.specConstants) specConstant(module, constant);
    const globals = new Globals(module, shader, shared);
    const id = writeFunctions({ module, shader, globals, needsReconvergence });
    writeEntryPoint(module, shader, id, globals);
    return id;
  });
  writeWorkgroupSizes(module, all, ids);
  return module.finish();
}
