import {
  arrayLength,
  type Builder,
  constIndex,
  type Def,
  type DerefInstr,
  derefPath,
  effectiveAccess,
  type IntrinsicInstr,
  type IntrinsicOp,
  identitySwizzle,
  isNumericType,
  type MatrixType,
  removeWithSources,
  replaceInstr,
  rewriteIntrinsics,
  type Scalar,
  type Shader,
  type StructType,
  setIndices,
  type Type,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { expandCopies } from "../variables/copies.js";
import { assignBufferLayouts, isBufferMode } from "./buffer-layouts.js";

/** A sum of a constant and of scaled indices, as it is being built. */
class Sum {
  constant = 0;
  /** A power of two that divides the computed part. */
  alignment = 1 << 30;
  private computed: Def | undefined = undefined;

  constructor(private readonly b: Builder) {}

  add(index: Def, scale: number): void {
    const { b } = this;
    const known = constIndex(index);
    if (known !== undefined) {
      this.constant = (this.constant + Math.imul(known, scale)) >>> 0;
      return;
    }
    const scaled = b.imul(index.bitSize === 32 ? index : b.u2u32(index), scale);
    this.computed = this.computed ? b.iadd(this.computed, scaled) : scaled;
    this.alignment = Math.min(this.alignment, scale & -scale);
  }

  build(extra = 0): Def {
    const constant = this.constant + extra;
    if (!this.computed) return this.b.int(constant);
    return constant ? this.b.iadd(this.computed, constant) : this.computed;
  }
}

interface Place {
  /** None for push constants. */
  readonly descriptor: Def | undefined;
  readonly offset: Sum;
  /** The matrix that the place is, or is in. */
  readonly matrix: MatrixType | undefined;
}

function isBuffer({ mode }: DerefInstr): boolean {
  return isBufferMode(mode);
}

/** A boolean takes a word. */
function componentBytes(type: Type): number {
  return isNumericType(type) ? type.bitSize >> 3 || 4 : 8;
}

/** The bytes that a step moves by: in all for a member, and else for each index. */
function stepBytes(step: DerefInstr, matrix: MatrixType | undefined): number {
  const parent = (step.srcs[0].def as DerefInstr).type;
  if (step.op === "deref_struct") return (parent as StructType).members[step.member].offset!;
  if (parent.kind === "array") return parent.stride;
  return (parent.kind === "matrix") !== (matrix?.rowMajor ?? false) ? matrix!.stride : componentBytes(parent);
}

function matrixOn(path: readonly DerefInstr[]): MatrixType | undefined {
  return path.map((step) => step.type).find((type) => type.kind === "matrix");
}

function descriptorOf(b: Builder, root: DerefInstr, indices: readonly DerefInstr[]): Def | undefined {
  if (root.op !== "deref_var") return root.srcs[0].def;
  if (root.mode === "push_const") return undefined;
  const index = new Sum(b);
  for (const step of indices) {
    let inner = 1;
    for (let { type } = step; type.kind === "array"; type = type.element) inner *= arrayLength(type);
    index.add(step.srcs[1].def, inner);
  }
  const { descriptorSet: descSet, binding } = root.variable;
  const descType = root.mode === "ubo" ? "UBO" : "SSBO";
  return b.loadVulkanDescriptor(b.vulkanResourceIndex(index.build(), { descSet, binding, descType }), { descType });
}

function resolve(b: Builder, deref: DerefInstr): Place | undefined {
  const path = derefPath(deref);
  const [root] = path;
  const matrix = matrixOn(path);
  const block = root.mode === "push_const" ? 0 : path.findIndex((step) => step.type.kind !== "array");
  const steps = path.slice(block + 1);
  if (root.op !== "deref_var" && (block > 0 || root.srcs[0].def.op !== "load_vulkan_descriptor")) return undefined;
  if (block < 0 || path.some((step) => step.op === "deref_ptr_as_array")) return undefined;
  const offset = new Sum(b);
  for (const step of steps) {
    if (step.op === "deref_struct") offset.constant += stepBytes(step, matrix);
    else offset.add(step.srcs[1].def, stepBytes(step, matrix));
  }
  return { descriptor: descriptorOf(b, root, path.slice(1, block + 1)), offset, matrix };
}

/** Cuts a value into runs of components that lie side by side, and gives each one's bytes from the place. */
function forEachRun(
  { matrix }: Place,
  type: Type,
  visit: (bytes: number, first: number, length: number) => void,
): void {
  const count = isNumericType(type) ? type.components : 1;
  const rows = type.kind === "matrix" ? type.element.length : count;
  const length = matrix?.rowMajor ? 1 : rows;
  for (let first = 0; first < count; first += length) {
    const column = Math.floor(first / rows);
    visit(
      matrix?.rowMajor
        ? (first % rows) * matrix.stride + column * componentBytes(type)
        : column * (matrix?.stride ?? 0),
      first,
      length,
    );
  }
}

function alignment({ offset }: Place, bytes: number): { alignMul: number; alignOffset: number } {
  return { alignMul: offset.alignment, alignOffset: (offset.constant + bytes) % offset.alignment };
}

function lowerLoad(b: Builder, load: IntrinsicInstr<"load_deref">, deref: DerefInstr, place: Place): Def {
  const parts: Scalar[] = [];
  const { descriptor } = place;
  const isBoolean = load.bitSize === 1;
  forEachRun(place, deref.type, (bytes, _, numComponents) => {
    const offset = place.offset.build(bytes);
    const shape = { ...alignment(place, bytes), numComponents, bitSize: isBoolean ? 32 : load.bitSize };
    let def: Def;
    if (!descriptor) def = b.loadPushConstant(offset, { ...shape, range: 0xffffffff });
    else if (deref.mode === "ubo")
      def = b.loadUbo(descriptor, offset, { ...shape, access: load.indices.access, range: 0xffffffff });
    else def = b.loadSsbo(descriptor, offset, { ...load.indices, ...shape });
    for (let component = 0; component < numComponents; component++) parts.push({ def, component });
  });
  const whole = parts[0].def.numComponents === parts.length ? parts[0].def : b.vec(parts);
  return isBoolean ? b.ine(whole, 0) : whole;
}

function lowerStore(b: Builder, store: IntrinsicInstr<"store_deref">, deref: DerefInstr, place: Place): void {
  forEachRun(place, deref.type, (bytes, first, length) => {
    const writeMask = (store.indices.writeMask >> first) & ((1 << length) - 1);
    if (!writeMask) return;
    const value = b.swizzle(
      store.srcs[1].def,
      identitySwizzle(length).map((i) => first + i),
    );
    b.storeSsbo(value.bitSize === 1 ? b.b2i32(value) : value, place.descriptor!, place.offset.build(bytes), {
      ...store.indices,
      ...alignment(place, bytes),
      writeMask,
    });
  });
}

function lowerAccess(b: Builder, access: IntrinsicInstr, deref: DerefInstr, place: Place): Def | undefined {
  const descriptor = place.descriptor!;
  const [, x, y] = access.srcs;
  if (access.op === "load_deref") return lowerLoad(b, access, deref, place);
  if (access.op === "store_deref") return void lowerStore(b, access, deref, place);
  const offset = place.offset.build();
  if (access.op === "deref_atomic") return b.ssboAtomic(descriptor, offset, x, access.indices);
  if (access.op === "deref_atomic_swap") return b.ssboAtomicSwap(descriptor, offset, x, y, access.indices);
  const bytes = b.usubSat(b.getSsboSize(descriptor, { access: access.indices.access }), offset);
  return b.udiv(bytes, deref.type.kind === "array" ? deref.type.stride : 1);
}

const LOWERED: readonly IntrinsicOp[] = [
  "load_deref",
  "store_deref",
  "deref_atomic",
  "deref_atomic_swap",
  "deref_buffer_array_length",
];

/**
 * Turns the derefs of uniform buffers, storage buffers and push constants into descriptors and byte offsets:
 * `load_ubo`, `load_ssbo`, `store_ssbo`, `load_push_constant` and their kin. Offsets and strides that a buffer lacks
 * are filled in first. An access through a pointer parameter stays a deref, so inline functions first.
 */
export function lowerExplicitIo(shader: Shader): boolean {
  checkShader(shader);
  const laidOut = assignBufferLayouts(shader);
  const expanded = expandCopies(shader, isBuffer);
  const lowered = rewriteIntrinsics(shader, (b, access) => {
    const deref = access.srcs[0]?.def;
    if (deref?.kind !== "deref" || !isBuffer(deref) || !LOWERED.includes(access.op)) return false;
    const place = deref.mode === "ssbo" || access.op === "load_deref" ? resolve(b, deref) : undefined;
    if (!place) return false;
    // A lowered access has no declaration to be volatile or coherent by.
    if (access.op !== "deref_buffer_array_length") setIndices(access, { access: effectiveAccess(access) });
    const value = lowerAccess(b, access, deref, place);
    if (value) replaceInstr(access, value);
    removeWithSources(access);
    return true;
  });
  return laidOut || expanded || lowered;
}
