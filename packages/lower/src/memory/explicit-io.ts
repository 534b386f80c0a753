import { definePass, lowerRobustAccess, type PassDescriptor, resolveOptions, type Shader } from "@nir/core";
import { lowerBuffers } from "../io/buffers.js";
import { checkShader } from "../require-core.js";
import { lowerConstants } from "./constants.js";
import { lowerGlobal } from "./global.js";
import { lowerShared, lowerTaskPayload } from "./shared.js";

/** The memory to lower. Only `buffers` is `true` by default. */
export interface ExplicitIoOptions {
  /** Uniform buffers, storage buffers and push constants. Sets `info.pushConstantSize`. */
  readonly buffers?: boolean;
  /** Workgroup memory, with code and a barrier for its initialisers. Sets `info.sharedSize`. */
  readonly shared?: boolean;
  /** The payload of task and mesh shaders. Sets `info.taskPayloadSize`. */
  readonly taskPayload?: boolean;
  /** `constant` variables, and private arrays and structs that are only read. Sets `info.constantData`. */
  readonly constant?: boolean;
  /** What device addresses point to, which is reached by addresses of 64 bits. */
  readonly global?: boolean;
}

/**
 * Turns derefs into byte offsets: `load_ubo`, `store_ssbo`, `load_shared`, `load_constant`, `load_global` and their kin.
 * Offsets and strides that a type lacks are those of std140 in a uniform buffer, and else of std430. A boolean takes a word.
 * What is reached through a pointer parameter keeps its derefs, so inline functions first. So does a variable outside a
 * buffer whose length is a specialisation constant.
 *
 *     %v = @load_deref (&tile[%i])        →        %o = imul %i, 4
 *                                                  %v = @load_shared (%o)
 */
export function lowerExplicitIo(shader: Shader, options?: ExplicitIoOptions): boolean {
  checkShader(shader);
  const { buffers, shared, taskPayload, constant, global } = resolveOptions(lowerExplicitIoPass, options);
  const clamped = lowerRobustAccess(shader);
  const lowered = [
    buffers && lowerBuffers(shader),
    shared && lowerShared(shader),
    taskPayload && lowerTaskPayload(shader),
    constant && lowerConstants(shader),
    global && lowerGlobal(shader),
  ].includes(true);
  return lowered || clamped;
}

export const lowerExplicitIoPass: PassDescriptor<ExplicitIoOptions> = /* @__PURE__ */ definePass<ExplicitIoOptions>({
  name: "lower-explicit-io",
  summary: "Reach buffers and other memory by byte offset",
  options: {
    buffers: { type: "boolean", default: true, summary: "Uniform buffers, storage buffers and push constants" },
    shared: { type: "boolean", default: false, summary: "Workgroup memory" },
    taskPayload: { type: "boolean", default: false, summary: "The payload of task and mesh shaders" },
    constant: { type: "boolean", default: false, summary: "Tables that are only read, which become constant data" },
    global: { type: "boolean", default: false, summary: "What device addresses point to" },
  },
  run: lowerExplicitIo,
});
