import { join } from "node:path";
import koffi from "koffi";
import { prefixes } from "./folders.js";

/** Gives glslang's first error for a shader, if it has one. The stage is `vert`, `frag` or `comp`. */
export type GlslangVerdict = (source: string, stage: string) => string | undefined;

const STAGES: Readonly<Record<string, number>> = { vert: 0, frag: 4, comp: 5 };
const VULKAN_1_2 = (1 << 22) | (2 << 12);
const SPIRV_1_5 = (1 << 16) | (5 << 8);
const NO_PROFILE = 1;
/** `GLSLANG_MSG_SPV_RULES_BIT` and `GLSLANG_MSG_VULKAN_RULES_BIT`. */
const VULKAN_RULES = 8 | 16;

/**
 * Loads glslang into this process, where a verdict costs a fiftieth of what its command does. A shader for WebGL is
 * judged as OpenGL ES would, and any other as by `glslang -V`.
 */
export function loadGlslang(): GlslangVerdict {
  const library = koffi.load(join(prefixes.vulkan, "lib/libglslang.so"));
  const limits = koffi.load(join(prefixes.vulkan, "lib/libglslang-default-resource-limits.so"));
  const integers = `language stage client clientVersion target targetVersion`.split(" ");
  const moreIntegers = `defaultVersion defaultProfile forceDefaults forwardCompatible messages`.split(" ");
  const pointers = `resource includeSystem includeLocal freeInclude context`.split(" ");
  const fields = (names: string[], type: string): Record<string, string> =>
    Object.fromEntries(names.map((name) => [name, type]));
  const input = koffi.pointer(
    koffi.struct({
      ...fields(integers, "int"),
      code: "const char *",
      ...fields(moreIntegers, "int"),
      ...fields(pointers, "void *"),
    }),
  );
  const createShader = library.func("glslang_shader_create", "void *", [input]);
  const setCode = library.func("void glslang_shader_set_preprocessed_code(void *, const char *)");
  const parse = library.func("glslang_shader_parse", "int", ["void *", input]);
  const shaderLog = library.func("const char *glslang_shader_get_info_log(void *)");
  const deleteShader = library.func("void glslang_shader_delete(void *)");
  const createProgram = library.func("void *glslang_program_create()");
  const addShader = library.func("void glslang_program_add_shader(void *, void *)");
  const link = library.func("int glslang_program_link(void *, int)");
  const programLog = library.func("const char *glslang_program_get_info_log(void *)");
  const deleteProgram = library.func("void glslang_program_delete(void *)");
  // It is called for each shader, because koffi unloads a library once none of its functions is held.
  const defaultLimits = limits.func("void *glslang_default_resource()");
  library.func("int glslang_initialize_process()")();

  return (code, stage) => {
    const isVulkan = /^\s*#\s*version\s+(?!100|300)/m.test(code);
    const messages = isVulkan ? VULKAN_RULES : 0;
    const settings = {
      ...(isVulkan && { client: 1, clientVersion: VULKAN_1_2, target: 1, targetVersion: SPIRV_1_5 }),
      stage: STAGES[stage],
      code,
      defaultVersion: 100,
      defaultProfile: NO_PROFILE,
      messages,
      resource: defaultLimits(),
    };
    const shader = createShader(settings);
    const program = createProgram();
    // Parsing preprocesses too. A separate step would do so twice, and lose what only the first can see.
    setCode(shader, code);
    addShader(program, shader);
    const log = !parse(shader, settings)
      ? shaderLog(shader)
      : link(program, messages)
        ? undefined
        : programLog(program);
    deleteProgram(program);
    deleteShader(shader);
    return log === undefined ? undefined : (/ERROR: (.*)/.exec(log)?.[1] ?? log);
  };
}
