import { join } from "node:path";
import koffi from "koffi";
import { prefixes } from "./folders.js";

/** SPIRV-Tools, called in this process. */
export interface SpirvTools {
  readonly version: string;
  /** spirv-val's complaint, if it has one, in the oldest Vulkan version that takes the module. */
  validate(module: Uint8Array): string | undefined;
  /** `spirv-opt -O --preserve-interface --preserve-bindings`, or the same with other flags in place of `-O`, without validation. */
  optimize(module: Uint8Array, ...flags: string[]): Uint8Array;
  /** `spirv-as`, to SPIR-V 1.0. */
  assemble(text: string): Uint8Array;
}

type Handle = bigint;

/** `spv_target_env` by SPIR-V's minor version. */
const VULKAN_TARGETS = [1, 18, 18, 18, 21, 23, 25];

const BINARY = koffi.struct({ code: "void *", wordCount: "size_t" });
const DIAGNOSTIC = koffi.struct({ line: "size_t", column: "size_t", index: "size_t", error: "const char *" });

function targetOf(module: Uint8Array): number {
  return VULKAN_TARGETS[module[5]] ?? VULKAN_TARGETS[6];
}

function load(): SpirvTools {
  const tools = koffi.load(join(prefixes.spirvTools, "lib/libSPIRV-Tools.so"));
  const opt = koffi.load(join(prefixes.spirvTools, "lib/libSPIRV-Tools-opt.so"));
  const createContext = tools.func("void *spvContextCreate(int)");
  const destroyContext = tools.func("void spvContextDestroy(void *)");
  const destroyBinary = tools.func("void spvBinaryDestroy(void *)");
  const destroyDiagnostic = tools.func("void spvDiagnosticDestroy(void *)");
  const out = koffi.out("void **");
  const validate = tools.func("spvValidateWithOptions", "int", ["void *", "void *", koffi.pointer(BINARY), out]);
  const assemble = tools.func("spvTextToBinary", "int", ["void *", "const char *", "size_t", out, out]);
  const createOptimizer = opt.func("void *spvOptimizerCreate(int)");
  const destroyOptimizer = opt.func("void spvOptimizerDestroy(void *)");
  const addPasses = opt.func(
    "bool spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface(void *, const char **, size_t)",
  );
  const runOptimizer = opt.func("spvOptimizerRun", "int", ["void *", "void *", "size_t", out, "void *"]);

  const validatorOptions: Handle = tools.func("void *spvValidatorOptionsCreate()")();
  tools.func("void spvValidatorOptionsSetScalarBlockLayout(void *, bool)")(validatorOptions, true);
  const optimizerOptions: Handle = tools.func("void *spvOptimizerOptionsCreate()")();
  tools.func("void spvOptimizerOptionsSetRunValidator(void *, bool)")(optimizerOptions, false);
  tools.func("void spvOptimizerOptionsSetPreserveBindings(void *, bool)")(optimizerOptions, true);

  const takeBinary = (handle: Handle): Uint8Array => {
    const { code, wordCount } = koffi.decode(handle, BINARY);
    const words: Uint32Array = koffi.decode(code, "uint32_t", Number(wordCount));
    destroyBinary(handle);
    return new Uint8Array(words.buffer);
  };
  const complaintOf = (target: number, call: (context: Handle, diagnostic: Handle[]) => number): string | undefined => {
    const context = createContext(target);
    const diagnostic = [0n];
    const status = call(context, diagnostic);
    destroyContext(context);
    if (status === 0) return undefined;
    const message = diagnostic[0] ? koffi.decode(diagnostic[0], DIAGNOSTIC).error.trim() : `status ${status}`;
    destroyDiagnostic(diagnostic[0]);
    return message;
  };

  return {
    version: tools.func("const char *spvSoftwareVersionString()")(),
    validate: (module) =>
      complaintOf(targetOf(module), (context, diagnostic) =>
        validate(context, validatorOptions, { code: module, wordCount: module.length >> 2 }, diagnostic),
      ),
    optimize(module, flag = "-O", ...more) {
      // An optimiser forgets its passes after one run.
      const optimizer = createOptimizer(targetOf(module));
      const binary = [0n];
      addPasses(optimizer, [flag, ...more], 1 + more.length);
      const status = runOptimizer(optimizer, module, module.length >> 2, binary, optimizerOptions);
      destroyOptimizer(optimizer);
      if (status !== 0) throw new Error(`spirv-opt failed with status ${status}`);
      return takeBinary(binary[0]);
    },
    assemble(text) {
      const binary = [0n];
      const complaint = complaintOf(VULKAN_TARGETS[0], (context, diagnostic) =>
        assemble(context, text, Buffer.byteLength(text), binary, diagnostic),
      );
      if (complaint !== undefined) throw new Error(`spirv-as: ${complaint}`);
      return takeBinary(binary[0]);
    },
  };
}

let loaded: SpirvTools | undefined;

/** Loads SPIRV-Tools. The process must have been started in `spirvToolsEnvironment()`. */
export function spirvTools(): SpirvTools {
  loaded ??= load();
  return loaded;
}
