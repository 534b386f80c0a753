import type { AluOp, BaseType, BitSize } from "../alu/index.js";
import type { SpecConstant } from "../ir/constant.js";
import type { Slot } from "../ir/slot-names.js";
import { snakeCase } from "../ir/spelling.js";
import type { Interpolation, VariableMode } from "../ir/variable.js";
import type { OpaqueType } from "../types/opaque.js";
import type { ImageDim, ImageFormat } from "../types/types.js";

/** How the bits of a load, a store or a texture result are read: `float32`, `uint16`, `bool1`. */
export type SizedType = `${BaseType}${BitSize}`;

export type Scope = "none" | "invocation" | "subgroup" | "shader_call" | "workgroup" | "queue_family" | "device";

/** Bits of the `memorySemantics` index. */
export const Semantics = { acquire: 1, release: 2, makeAvailable: 4, makeVisible: 8, volatile: 16 } as const;

/** Mesa's names. There is no subtraction: add the negation. */
export type AtomicOp =
  | "iadd"
  | "imin"
  | "umin"
  | "imax"
  | "umax"
  | "iand"
  | "ior"
  | "ixor"
  | "xchg"
  | "fadd"
  | "fmin"
  | "fmax"
  | "cmpxchg"
  | "fcmpxchg"
  | "inc_wrap"
  | "dec_wrap";

/** What the table says about an atomic operation. */
export interface AtomicInfo {
  /** How it reads its operands. `any` is for bits that are only moved. */
  readonly type: BaseType | "any";
  /** Its result is the same whether the integers are signed or not. */
  readonly anySign?: boolean;
  /** It is a compare-and-swap. */
  readonly compares?: boolean;
}

const EITHER = { type: "uint", anySign: true } as const;

const ATOMICS: Readonly<Record<AtomicOp, AtomicInfo>> = {
  iadd: EITHER,
  imin: { type: "int" },
  umin: { type: "uint" },
  imax: { type: "int" },
  umax: { type: "uint" },
  iand: EITHER,
  ior: EITHER,
  ixor: EITHER,
  xchg: { type: "any", anySign: true },
  fadd: { type: "float" },
  fmin: { type: "float" },
  fmax: { type: "float" },
  cmpxchg: { ...EITHER, compares: true },
  fcmpxchg: { type: "float", compares: true },
  inc_wrap: { type: "uint" },
  dec_wrap: { type: "uint" },
};

/** The properties of the atomic operation with this name, if there is one. */
export function findAtomicInfo(name: string): AtomicInfo | undefined {
  return Object.hasOwn(ATOMICS, name) ? ATOMICS[name as AtomicOp] : undefined;
}

const SIZED_TYPES = /* @__PURE__ */ (() => {
  const types = new Map<string | undefined, { base: BaseType; bitSize: BitSize }>();
  const all = [1, 8, 16, 32, 64] as const;
  const sizes = { float: all.slice(2), int: all, uint: all, bool: all.slice(0, 4) };
  for (const base of Object.keys(sizes) as BaseType[])
    for (const bitSize of sizes[base]) types.set(base + bitSize, { base, bitSize });
  return types;
})();

/** The two parts of a name such as `float32`, if it is a `SizedType`. */
export function findSizedType(
  name: string | undefined,
): { readonly base: BaseType; readonly bitSize: BitSize } | undefined {
  return SIZED_TYPES.get(name);
}

/** Which input or output a lowered access means. */
export interface IoSemantics {
  /** The variable's first slot; the offset source counts slots from it. */
  readonly location: Slot;
  readonly slots: number;
  /** Mesa's other words, such as `dualsrc`, `mediump` or `invariant`. */
  readonly flags?: readonly string[];
}

/** Every constant index, by name. A back end adds its own by declaration merging and `registerIndex`. */
export interface Indices {
  /** Added to the offset source; for I/O, the variable's `driverLocation`. */
  readonly base: number;
  readonly range: number;
  readonly rangeBase: number;
  /** The first component within an I/O slot, in units of 32 bits. */
  readonly component: number;
  /** The components that a store writes. By default, all of the value's. */
  readonly writeMask: number;
  readonly destType: SizedType;
  readonly srcType: SizedType;
  readonly io: IoSemantics;
  /** What Mesa prints between the brackets of `xfb()` and `xfb2()`. */
  readonly xfb: string;
  readonly xfb2: string;
  /** Bits of `Access`. */
  readonly access: number;
  readonly dstAccess: number;
  readonly srcAccess: number;
  /** The address is `alignOffset` more than a multiple of this; 0 when unknown. */
  readonly alignMul: number;
  readonly alignOffset: number;
  readonly interpMode: Interpolation;
  readonly descSet: number;
  readonly binding: number;
  readonly descType: string;
  readonly imageDim: ImageDim;
  readonly imageArray: boolean;
  readonly format: ImageFormat;
  readonly atomicOp: AtomicOp;
  readonly executionScope: Scope;
  readonly memoryScope: Scope;
  /** Bits of `Semantics`. */
  readonly memorySemantics: number;
  /** The semantics of a compare-and-swap that fails. */
  readonly unequalSemantics: number;
  /** The memory that the semantics order. */
  readonly memoryModes: readonly VariableMode[];
  readonly reductionOp: AluOp;
  /** 0 for the whole subgroup. */
  readonly clusterSize: number;
  readonly swizzleMask: number;
  readonly fetchInactive: boolean;
  readonly streamId: number;
  readonly paramIdx: number;
  /** The shape of what a register holds. In text they are Mesa's `num_components` and `bit_size`. */
  readonly regComponents: number;
  readonly regBitSize: BitSize;
  /** The lanes that read a register together may find different values in it. */
  readonly divergent: boolean;
  readonly specConstant: SpecConstant;
  /** A format string. */
  readonly text: string;
  /** What the instruction is in SPIR-V, with a placeholder for each source. */
  readonly form: OpaqueType;
  /** What `rq_load` reads, such as `tmin` or `intersection_t`. */
  readonly rayQueryValue: string;
  /** It asks about the committed intersection rather than the candidate. */
  readonly committed: boolean;
}

export type IndexName = keyof Indices;

/** How an index's value is written in text. A back end's own are a `number`, `boolean`, `word` or `string`. */
export type IndexFormat =
  | "number"
  | "boolean"
  | "word"
  | "string"
  | "mask"
  | "access"
  | "semantics"
  | "modes"
  | "scope"
  | "interpolation"
  | "io"
  | "xfb"
  | "spec"
  | "type";

export interface IndexInfo {
  /** The name in the text format. */
  readonly text: string;
  readonly format: IndexFormat;
  readonly default: unknown;
}

type Row = readonly [format: IndexFormat, initial: unknown, text?: string];

const NUMBER: Row = ["number", 0];
const ACCESS: Row = ["access", 0];

const rows: Record<IndexName, Row> = {
  base: NUMBER,
  range: NUMBER,
  rangeBase: NUMBER,
  component: NUMBER,
  writeMask: ["mask", 0, "wrmask"],
  destType: ["word", "float32"],
  srcType: ["word", "float32"],
  io: ["io", { location: "VARYING_SLOT_VAR0", slots: 1 }],
  xfb: ["xfb", ""],
  xfb2: ["xfb", ""],
  access: ACCESS,
  dstAccess: ACCESS,
  srcAccess: ACCESS,
  alignMul: NUMBER,
  alignOffset: NUMBER,
  interpMode: ["interpolation", "none"],
  descSet: NUMBER,
  binding: NUMBER,
  descType: ["word", "UBO"],
  imageDim: ["word", "2D"],
  imageArray: ["boolean", false],
  format: ["word", "none"],
  atomicOp: ["word", "iadd"],
  executionScope: ["scope", "none"],
  memoryScope: ["scope", "none"],
  memorySemantics: ["semantics", 0, "mem_semantics"],
  unequalSemantics: ["semantics", 0],
  memoryModes: ["modes", [], "mem_modes"],
  reductionOp: ["word", "iadd"],
  clusterSize: NUMBER,
  swizzleMask: NUMBER,
  fetchInactive: ["boolean", false],
  streamId: NUMBER,
  paramIdx: NUMBER,
  regComponents: ["number", 1, "num_components"],
  regBitSize: ["number", 32, "bit_size"],
  divergent: ["boolean", true],
  specConstant: ["spec", undefined],
  text: ["string", ""],
  form: ["type", undefined],
  rayQueryValue: ["word", "tmin"],
  committed: ["boolean", false],
};

/** An index's default. */
export function indexDefault(name: IndexName): unknown {
  return rows[name][1];
}

/** What is known of the index with this name, if there is one. */
export function findIndexInfo(name: string): IndexInfo | undefined {
  if (!Object.hasOwn(rows, name)) return undefined;
  const [format, initial, text] = rows[name as IndexName];
  return { format, default: initial, text: text ?? snakeCase(name) };
}

/** Declares a back end's own index. Its text name is `name` in snake case. Declaring one again has no effect. */
export function registerIndex(name: string, format: "number" | "boolean" | "word" | "string", initial: unknown): void {
  if (!Object.hasOwn(rows, name)) Object.defineProperty(rows, name, { value: [format, initial] });
}
