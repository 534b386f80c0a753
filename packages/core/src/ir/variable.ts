import type { OpaqueType } from "../types/opaque.js";
import { withoutArrays } from "../types/query.js";
import type { StructType, Type } from "../types/types.js";
import type { Constant } from "./constant.js";
import type { Located } from "./origin.js";
import type { Stage } from "./shader.js";
import { requireSlot, type Slot } from "./slot-names.js";

/**
 * Where a variable lives, in Mesa's spelling. `global` is memory reached through a buffer device address. A mode that ends
 * in `_in` is the payload or the data that a ray-tracing stage was given. `opaque` is any other storage class of SPIR-V.
 */
export type VariableMode =
  | "shader_in"
  | "shader_out"
  | "system"
  | "uniform"
  | "image"
  | "ubo"
  | "ssbo"
  | "push_const"
  | "constant"
  | "global"
  | "shared"
  | "task_payload"
  | "ray_payload"
  | "ray_payload_in"
  | "callable_data"
  | "callable_data_in"
  | "ray_hit_attrib"
  | "shader_record"
  | "opaque"
  | "shader_temp"
  | "function_temp";

/** Bits of the `access` of a variable, a struct member or a memory intrinsic. */
export const Access = {
  coherent: 1,
  volatile: 2,
  restrict: 4,
  readonly: 8,
  writeonly: 16,
  /** The descriptor differs between lanes. */
  nonUniform: 32,
  /** Nothing writes this memory while the shader runs. */
  canReorder: 64,
  nonTemporal: 128,
  includeHelpers: 256,
  aliased: 512,
  /** An atomic load or store. */
  atomic: 1024,
  /** The next three are the Vulkan memory model's. */
  makeAvailable: 2048,
  makeVisible: 4096,
  nonPrivate: 8192,
  /** The next two say how the texels of an integer image widen. */
  signExtend: 16384,
  zeroExtend: 32768,
} as const;

/** A SPIR-V decoration that means nothing to the IR and is only carried to the output. */
export interface Annotation {
  readonly decoration: number;
  readonly operands: readonly (number | string | OpaqueType)[];
}

/** `explicit` is a per-vertex fragment input, which is not interpolated. */
export type Interpolation = "none" | "smooth" | "flat" | "noperspective" | "explicit";

/** What may be said of a variable or of a struct member. Flags default to `false`, numbers to 0 or `undefined`. */
export interface Qualifiers {
  /** Mesa's name of the first slot, such as `VARYING_SLOT_VAR3` or `SYSTEM_VALUE_FRONT_FACE`. */
  location: Slot | undefined;
  /** The first component within the location, in units of 32 bits. */
  component: number;
  /** The dual-source blend index of a fragment output. */
  index: number | undefined;
  interpolation: Interpolation;
  centroid: boolean;
  sample: boolean;
  patch: boolean;
  invariant: boolean;
  perPrimitive: boolean;
  perView: boolean;
  /** An array of scalars that takes components rather than locations: clip distances, tessellation levels. */
  compact: boolean;
  /** `mediump` is SPIR-V's `RelaxedPrecision`. */
  precision: "none" | "highp" | "mediump" | "lowp";
  /** Bits of `Access`. */
  access: number;
  xfbBuffer: number | undefined;
  xfbStride: number | undefined;
  xfbOffset: number | undefined;
  stream: number | undefined;
  annotations: readonly Annotation[];
}

/** A variable. It is plain data: change its fields freely, and after changing `type` or `mode` call `refreshDerefs`. */
export interface Variable extends Qualifiers, Located {
  /** Any text; it may be empty, and need not be unique. */
  name: string;
  mode: VariableMode;
  type: Type;
  descriptorSet: number | undefined;
  binding: number | undefined;
  inputAttachmentIndex: number | undefined;
  /** The `base` that lowered I/O intrinsics refer to it by. */
  driverLocation: number;
  /** I/O that must stay even if the next stage ignores it. */
  alwaysActive: boolean;
  initializer: Constant | undefined;
  /** How SPIR-V declares an untyped variable, or one of the mode `opaque`: the opcode and the storage class. */
  form?: OpaqueType | undefined;
}

const NO_ANNOTATIONS: readonly Annotation[] = [];

/**
 * Makes a variable; push it onto `shader.variables`, or onto `fn.locals` if it is a `function_temp`.
 * `fields` may be another variable, to copy its qualifiers. A misspelt `location` is a usage error.
 */
export function createVariable(mode: VariableMode, type: Type, name = "", fields?: Partial<Variable>): Variable {
  // Another variable's slot may have come from text, which only the validator can tell.
  if (!fields?.mode) requireSlot(fields?.location);
  return uncheckedVariable(mode, type, name, fields);
}

/** `createVariable` for typed code. It does not check the location's spelling, which keeps the list of slots out of a bundle. */
export function uncheckedVariable(mode: VariableMode, type: Type, name = "", fields?: Partial<Variable>): Variable {
  const variable: Variable = {
    name,
    mode,
    type,
    location: undefined,
    component: 0,
    index: undefined,
    interpolation: "none",
    centroid: false,
    sample: false,
    patch: false,
    invariant: false,
    perPrimitive: false,
    perView: false,
    compact: false,
    precision: "none",
    access: 0,
    xfbBuffer: undefined,
    xfbStride: undefined,
    xfbOffset: undefined,
    stream: undefined,
    annotations: NO_ANNOTATIONS,
    descriptorSet: undefined,
    binding: undefined,
    inputAttachmentIndex: undefined,
    driverLocation: 0,
    alwaysActive: false,
    initializer: undefined,
    form: undefined,
    origin: undefined,
  };
  // `fields` comes in any number of shapes, and asking each for what it lacks is far slower than listing what it has.
  const known = variable as unknown as Record<string, unknown>;
  for (const key in fields) if (Object.hasOwn(known, key)) known[key] = fields[key as keyof Variable] ?? known[key];
  variable.name = name;
  variable.mode = mode;
  variable.type = type;
  return variable;
}

/** Whether the outer array level of an input or output counts vertices or primitives, and so takes no locations. */
export function isArrayedIo(variable: Variable, stage: Stage): boolean {
  if (variable.patch || variable.type.kind !== "array") return false;
  if (variable.mode === "shader_out") return stage === "tess_ctrl" || stage === "mesh";
  if (variable.mode !== "shader_in") return false;
  if (stage === "fragment") return variable.interpolation === "explicit";
  return stage === "tess_ctrl" || stage === "tess_eval" || stage === "geometry";
}

/** Whether variables of this mode are inputs or outputs. System values are neither. */
export function isIoMode(mode: VariableMode): boolean {
  return mode === "shader_in" || mode === "shader_out";
}

/** Whether variables of this mode have a descriptor set and a binding. */
export function isResourceMode(mode: VariableMode): boolean {
  return mode === "uniform" || mode === "image" || mode === "ubo" || mode === "ssbo";
}

/** Whether a variable is a block in workgroup memory, or an array of them. All such variables start at one address. */
export function isWorkgroupBlock({ mode, type }: Variable): boolean {
  return mode === "shared" && !!(withoutArrays(type) as StructType).block;
}

/** Whether a shader can only read memory of this mode. */
export function isReadOnlyMode(mode: VariableMode): boolean {
  return (
    mode === "shader_in" ||
    mode === "ubo" ||
    mode === "push_const" ||
    mode === "system" ||
    mode === "uniform" ||
    mode === "shader_record" ||
    mode === "constant"
  );
}
