import {
  checkOptionRules,
  NirError,
  type OptionRules,
  requireCore,
  requireSlots,
  type Shader,
  type SpecConstant,
} from "@nir/core";
import { hasWorkgroups } from "../mapping/modes.js";
import { writeFunctions } from "./body/functions.js";
import { SharedFunctions } from "./body/instances.js";
import { findSignatures } from "./body/signatures.js";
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
   * SPIR-V it is 1.3, or 1.4 for task, mesh and ray-tracing shaders, or 1.6 for several workgroup sizes that can be specialised.
   */
  readonly targetEnv?: TargetEnv;
  /** Leaves out all names but those of entry points. With the names of source files goes all debug information. */
  readonly stripNames?: boolean;
  /** Leaves out source locations, and with them the source text, its scopes and the values of its variables. */
  readonly stripLocations?: boolean;
  /** Leaves out all `NonSemantic` instructions, debug printf among them, and HLSL's semantics and type names. */
  readonly stripNonSemantic?: boolean;
}

const RULES: OptionRules<WriteSpirvOptions> = {
  targetEnv: "string",
  stripNames: "boolean",
  stripLocations: "boolean",
  stripNonSemantic: "boolean",
};

const isNoShader = (shader: Shader): boolean => !shader?.entryPoint;

/** The table also holds the plain constants of opaque types, which are declared only if they are used. */
const isSpecialised = (it: SpecConstant): boolean => it.kind !== "spec" || !it.form || it.form.name.startsWith("Spec");

function checkShaders(shaders: readonly Shader[]): void {
  if (!shaders.length || shaders.some(isNoShader)) {
    throw new NirError("usage", "writeSpirv takes a shader or a list of at least one");
  }
  for (let i = 0; i < shaders.length; i++) {
    requireCore(shaders[i], "@nir/spirv", "next");
    requireSlots(shaders[i]);
  }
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
 * specialisation constant where their declarations agree, and a function where its code does. They are left as they were.
 *
 * @throws NirError of the kind `unsupported`, naming the instruction or variable, for what SPIR-V cannot express.
 */
export function writeSpirv(shaders: Shader | readonly Shader[], options: WriteSpirvOptions = {}): Uint8Array {
  const all: readonly Shader[] = Array.isArray(shaders) ? shaders : [shaders];
  checkShaders(all);
  checkOptionRules(options, RULES);
  const names = !options.stripNames;
  const keeps = { names, source: names && !options.stripLocations, nonSemantic: !options.stripNonSemantic };
  const module = new Module(all, options.targetEnv, keeps);
  const shared: SharedVariables | undefined = all.length > 1 ? new Map() : undefined;
  const functions = shared && new SharedFunctions();
  const ids: number[] = [];
  for (let i = 0; i < all.length; i++) {
    const { shader, needsReconvergence } = legalize(all[i], module.features);
    requireStage(module, shader);
    if (shader.specConstants.length) {
      const taken = new Set<string>();
      for (const constant of shader.specConstants.filter(isSpecialised)) specConstant(module, constant, taken);
    }
    const globals = new Globals(module, shader, shared);
    const signatures = shader.functions.length > 1 ? findSignatures(shader) : undefined;
    const id = writeFunctions({ module, shader, globals, needsReconvergence, signatures }, functions);
    writeEntryPoint(module, shader, id, globals);
    module.debug?.endShader(shader, globals);
    ids.push(id);
  }
  if (all.some(hasWorkgroups)) writeWorkgroupSizes(module, all, ids);
  return module.finish();
}
