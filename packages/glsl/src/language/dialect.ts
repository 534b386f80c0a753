// Which GLSL a shader is written in, and the notation in which every table says where an entry exists.

export type GlslStage = "vertex" | "fragment" | "compute";

/**
 * Where something exists, as words: first versions (`es300`, `420`) or ranges (`es100-100`), extensions without their
 * `GL_`, and stages. One of the versions or extensions must hold, if any is named, and so must one of the stages.
 */
export type Needs = string;

/** Everything but ES 1.00. */
export const MODERN = "es300 330";
/** The versions that glslang compiles for Vulkan. */
export const VULKAN = "es310 330";
/** Where `attribute`, `gl_FragColor` and `texture2D` still exist. */
export const LEGACY = "es100-100 330-410";
export const PACK_420 = "420 ARB_shading_language_420pack";
export const GPU_SHADER_5 = "es320 400 ARB_gpu_shader5 EXT_gpu_shader5 OES_gpu_shader5";
export const IMAGES = "es310 420 ARB_shader_image_load_store";
export const BUFFERS = "es310 430 ARB_shader_storage_buffer_object";
export const COMPUTE = "es310 430 ARB_compute_shader";
export const EXPLICIT_TYPES = "EXT_shader_explicit_arithmetic_types";
export const SUBGROUP = "KHR_shader_subgroup_";
export const MEMORY_SCOPES = "KHR_memory_scope_semantics";

/** Stands for a stage that never is: what Vulkan's GLSL has, but we do not. */
export const LACKING = "lacking";

interface Rule {
  /** The first and the last version, for desktop GLSL and then for ES. */
  readonly versions: (readonly [number, number] | undefined)[];
  readonly extensions: string[];
  readonly stages: string[];
}

const rules = /* @__PURE__ */ new Map<Needs, Rule>();

function ruleOf(needs: Needs): Rule {
  let rule = rules.get(needs);
  if (rule) return rule;
  rule = { versions: [], extensions: [], stages: [] };
  for (const word of needs.match(/\S+/g) ?? []) {
    const range = /^(es)?(\d+)-?(\d*)/.exec(word);
    if (range) rule.versions[range[1] ? 1 : 0] = [Number(range[2]), Number(range[3] || 999)];
    else if (word.includes("_")) rule.extensions.push(`GL_${word}`);
    else rule.stages.push(word);
  }
  rules.set(needs, rule);
  return rule;
}

export class Dialect {
  version = 100;
  es = true;
  /** Whether the source has a `#version` line. */
  isStated = false;
  /** Those that are enabled, by their full names. */
  readonly extensions: Set<string> = new Set();

  constructor(readonly stage: GlslStage) {}

  /** ES 1.00 and 3.00, which only WebGL runs. */
  get isWebGl(): boolean {
    return this.version < 310;
  }

  get name(): string {
    return `GLSL ${this.es ? "ES " : ""}${(this.version / 100).toFixed(2)}`;
  }

  has(needs: Needs): boolean {
    if (needs === "") return true;
    const { versions, extensions, stages } = ruleOf(needs);
    if (stages.length > 0 && !stages.includes(this.stage)) return false;
    const range = versions[this.es ? 1 : 0];
    if (range && this.version >= range[0] && this.version <= range[1]) return true;
    for (let i = 0; i < extensions.length; i++) if (this.extensions.has(extensions[i])) return true;
    return versions.length + extensions.length === 0;
  }

  /** Why `has` said no, as the end of a sentence about the thing that is wanted. */
  explain(needs: Needs, canEnable: (extension: string) => boolean): string {
    const { versions, extensions, stages } = ruleOf(needs);
    if (stages.length > 0 && !stages.includes(this.stage)) return `is only for ${stages.join(" and ")} shaders`;
    const first = versions[this.es ? 1 : 0]?.[0] ?? 0;
    const extension = extensions.find(canEnable);
    const ways = [
      first > this.version && `"#version ${first}${this.es ? " es" : ""}"`,
      extension && `"#extension ${extension} : enable"`,
    ].filter(Boolean);
    return ways.length > 0 ? `needs ${ways.join(" or ")}` : `is not in ${this.name}`;
  }
}
