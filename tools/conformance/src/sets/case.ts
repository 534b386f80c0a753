import type { WriteWgslOptions } from "@nir/wgsl";
import type { CheckName } from "../checks/parts.js";
import type { Tolerance } from "../scene/compare.js";
import type { Trial } from "../scene/scene.js";

/** One module to judge. */
export interface Case {
  readonly set: string;
  readonly name: string;
  readonly module: Uint8Array;
  /** The GLSL that glslang made the module of. Our output is then made from this. */
  readonly source?: { readonly glsl: string; readonly fileName: string };
  /** The module is put through `spirv-opt -O` first. */
  readonly preoptimized?: boolean;
  /** In place of the seeded ones. */
  readonly trials?: readonly Trial[];
  readonly tolerance?: Tolerance;
  /** Its behaviour is fully defined, so a check that cannot decide has failed and no difference is excused. */
  readonly decisive?: boolean;
  /** It is one of the project's own, all of which must be supported. */
  readonly own: boolean;
  /** What its WGSL needs in order not to be refused. The results must still agree. */
  readonly wgsl?: WriteWgslOptions;
  /** One for each change that the `changes` part plants in it. */
  readonly changeSeeds?: readonly number[];
  /** The only checks that it gets. */
  readonly checks?: readonly CheckName[];
  /** WebGPU has all that it uses. */
  readonly portable?: boolean;
}
