// The jobs that we share with naga and Tint. Each contender loads only when it is asked for, so a first round is really the first.

/** A SPIR-V module or source text. GLSL also has its stage. */
export interface Input {
  readonly source: Uint8Array | string;
  readonly stage?: "vertex" | "fragment" | "compute";
}

export type Output = Uint8Array | string;

/** Throws if it refuses the input. */
export type Job = (input: Input) => Output;

export interface Route {
  readonly title: string;
  readonly from: "spirv" | "glsl" | "wgsl";
  /** A route that only validates gives its input back. */
  readonly to: "spirv" | "wgsl" | "verdict";
  /** Ours comes first. */
  readonly contenders: Readonly<Record<string, () => Promise<Job>>>;
}

async function nagaFromSpirv(): Promise<Job> {
  const { translate } = await import("naga-wasm");
  return ({ source }) => translate({ from: "spirv", to: "wgsl", source: source as Uint8Array });
}

export const ROUTES = {
  "spirv-to-wgsl": {
    title: "SPIR-V to WGSL",
    from: "spirv",
    to: "wgsl",
    contenders: {
      async ours() {
        const { spirvToWgsl } = await import("@nir/compiler");
        return ({ source }) => spirvToWgsl(source as Uint8Array).output;
      },
      naga: nagaFromSpirv,
      // naga refuses combined image samplers, which most Vulkan GLSL has, so its users split them first.
      async "spirv-opt, then naga"() {
        const { optimize } = (await import("@nir-tools/conformance/spirv-tools")).spirvTools();
        const naga = await nagaFromSpirv();
        const flags = ["--split-combined-image-sampler", "--resolve-binding-conflicts"];
        return ({ source }) => naga({ source: optimize(source as Uint8Array, ...flags) });
      },
    },
  },
  "glsl-to-wgsl": {
    title: "GLSL to WGSL",
    from: "glsl",
    to: "wgsl",
    contenders: {
      async ours() {
        const { glslToWgsl } = await import("@nir/compiler");
        return ({ source, stage }) => glslToWgsl(source as string, { stage }).output;
      },
      async naga() {
        const { translate } = await import("naga-wasm");
        return ({ source, stage }) =>
          translate({ from: "glsl", to: "wgsl", source: source as string, parse: { stage: stage! } });
      },
    },
  },
  "wgsl-to-spirv": {
    title: "WGSL to SPIR-V",
    from: "wgsl",
    to: "spirv",
    contenders: {
      async ours() {
        const { compile } = await import("@nir/compiler");
        return ({ source }) => compile(source, { from: "wgsl", optimize: true, to: "spirv", stripNames: true }).output;
      },
      async naga() {
        const { translate } = await import("naga-wasm");
        const options = { flags: { debug: false, labelVaryings: false } };
        return ({ source }) =>
          new Uint8Array(translate({ from: "wgsl", to: "spirv", source: source as string, options }).buffer);
      },
    },
  },
  "wgsl-validate": {
    title: "Validating WGSL",
    from: "wgsl",
    to: "verdict",
    contenders: {
      async ours() {
        const { validateWgsl } = await import("@nir/wgsl-source");
        return ({ source }) => {
          const error = validateWgsl(source as string).find(({ severity }) => severity === "error");
          if (error) throw new Error(error.message);
          return source;
        };
      },
      async naga() {
        const { parseWgsl, validate } = await import("naga-wasm");
        return ({ source }) => {
          const module = parseWgsl(source as string);
          try {
            validate(module).free();
          } finally {
            module.free();
          }
          return source;
        };
      },
      // Its verdict comes later than the call, but only modules that it accepts are raced.
      async "Tint, in Dawn"() {
        const { QUIET, validatingDevice } = await import("@nir-tools/conformance/dawn");
        const device = await validatingDevice();
        let calls = 0;
        return ({ source }) => {
          // Dawn would answer from its cache for text that it has seen.
          device.createShaderModule({ code: `${QUIET} ${source}\n// ${calls++}` });
          return source;
        };
      },
    },
  },
} as const satisfies Record<string, Route>;

export type RouteName = keyof typeof ROUTES;
