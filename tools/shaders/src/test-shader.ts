/** A stage, spelt as the file extension that glslang knows it by. */
export type Stage = "vert" | "tesc" | "tese" | "geom" | "frag" | "comp" | "task" | "mesh";

/** A GLSL shader that can be had as SPIR-V with nothing but Node. */
export interface TestShader {
  /** A relative path that ends in the stage and is unique among all sets, such as `traps/barriers.comp`. */
  readonly name: string;
  readonly stage: Stage;
  readonly glsl: string;
  /** The shader as unoptimised SPIR-V 1.3 with names. Each call returns a new array. */
  spirv(): Uint8Array;
}
