import { checkOptionRules, createLeanShader, createShader, NirError, type Shader } from "@nir/core";
import { WELL_KNOWN_CAPABILITIES } from "../grammar/names.js";
import { capabilityName, opcodeName } from "../grammar/naming.js";
import { readDebug } from "./debug/reader.js";
import type { Dialect } from "./dialect.js";
import { readEntryPoints, versionOf } from "./entry-points.js";
import { declarations } from "./features/declarations.js";
import { primitiveStages } from "./features/primitives.js";
import { Full, fullFeature, mayNeedFullGrammar } from "./full/full.js";
import { isFromHlsl, readRewritten } from "./hlsl/legalize.js";
import { moduleWords, type SpirvInput } from "./module/binary.js";
import { Module } from "./module/module.js";
import { scanModule } from "./module/scan.js";

export interface ReadSpirvOptions {
  /** Called with each of the module's `warnings`. */
  readonly onWarning?: (message: string) => void;
  /**
   * Make plain locals SSA values, and leave out the moves of swizzles, while reading. That is faster for a shader that
   * is to be optimised. By default, the shader is read as it was written.
   */
  readonly simplify?: boolean;
}

/** What a SPIR-V module holds. */
export interface SpirvModule {
  /** One for each entry point, in order. They share nothing that can change. */
  readonly shaders: Shader[];
  /** What was left out, such as loop hints. None of it changes what a shader does. */
  readonly warnings: string[];
  /** From `"1.0"` to `"1.6"`. */
  readonly version: string;
  /** The module says that it was compiled from HLSL or Slang. */
  readonly fromHlsl?: boolean;
  /**
   * The module was not yet legal, as compilers of HLSL leave it. Optimise its shaders and run `legalizeHlsl` of `@nir/lower`
   * before they are run or written. `@nir/compiler` does so itself.
   */
  readonly needsLegalizing?: boolean;
}

const GENERAL: Dialect = {
  features: [declarations, primitiveStages],
  createShader,
  readDebug,
  opcodeName,
  capabilityName,
};

const LEAN: Dialect = {
  features: [],
  createShader: createLeanShader,
  opcodeName: (opcode) => `opcode ${opcode}`,
  capabilityName: (capability) =>
    WELL_KNOWN_CAPABILITIES[capability] ?? `${capability} (compile and readSpirv name it)`,
};

function read(dialect: Dialect, words: Int32Array, options?: ReadSpirvOptions): SpirvModule {
  if (options && typeof options === "object") checkOptionRules(options, { onWarning: "function", simplify: "boolean" });
  const m = new Module(words, options?.simplify === true && !dialect.full, dialect);
  let shaders: Shader[];
  try {
    scanModule(m);
    m.debug = dialect.readDebug?.(m);
    shaders = readEntryPoints(m);
  } catch (error) {
    // The builder checks the shapes of operands, and here those are the module's.
    if (error instanceof NirError && error.kind === "usage") m.fail(`the operands do not fit: ${error.reason}`);
    // It also holds the limit on nesting, and knows no offsets.
    if (error instanceof NirError && error.kind === "input" && !Object.keys(error.location).length)
      m.fail(error.reason);
    throw error;
  }
  for (const warning of m.warnings) options?.onWarning?.(warning);
  return { shaders, warnings: [...m.warnings], version: versionOf(m) };
}

/** Few modules need the whole grammar, and most of those stop the common reader at their first capability. */
function readWidening(dialect: Dialect, words: Int32Array, options?: ReadSpirvOptions): SpirvModule {
  try {
    return read(dialect, words, options);
  } catch (error) {
    if (!(error instanceof NirError) || error.kind === "usage" || !mayNeedFullGrammar(error, words)) throw error;
    return read({ ...dialect, features: [...dialect.features, fullFeature], full: (m) => new Full(m) }, words, options);
  }
}

/**
 * Reads a SPIR-V module of Vulkan shaders, which it neither changes nor keeps. The shaders are valid IR.
 * Throws a `NirError` of kind `input` or `unsupported`, with the word offset and the opcode at fault.
 */
export function readSpirv(input: SpirvInput, options?: ReadSpirvOptions): SpirvModule {
  const words = moduleWords(input);
  const fromHlsl = isFromHlsl(words);
  try {
    return { ...readWidening(GENERAL, words, options), fromHlsl, needsLegalizing: false };
  } catch (refusal) {
    return readRewritten(words, refusal, (rewritten, feature, warning) => {
      const module = readWidening({ ...GENERAL, features: [feature, ...GENERAL.features] }, rewritten, options);
      if (warning) options?.onWarning?.(warning);
      return { ...module, warnings: module.warnings.concat(warning ?? []), fromHlsl, needsLegalizing: true };
    });
  }
}

/**
 * `readSpirv` in a smaller bundle, for `writeWgslLean`. An entry point of a stage that WebGPU lacks gives an empty shader,
 * which that writer refuses. Errors give opcodes, and rare capabilities, by number.
 */
export function readSpirvLean(input: SpirvInput, options?: ReadSpirvOptions): SpirvModule {
  return read(LEAN, moduleWords(input), options);
}
