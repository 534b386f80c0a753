import type { Decorations, Scalar, Type } from "../spirv/types.js";

export type Value = number | bigint;

/** One number in a piece of memory. */
export interface Slot {
  readonly offset: number;
  readonly type: Scalar;
  readonly path: string;
}

/** A buffer device address in a piece of memory, which whoever runs the scene fills in. */
export interface Address {
  readonly offset: number;
  readonly target: Memory;
}

/** A buffer, an image's texels or an attachment: its bytes at the start, and how to read them. */
export interface Memory {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly slots: readonly Slot[];
  readonly addresses: Address[];
}

/** Where the numbers and pointers of a type lie. */
export interface Layout {
  readonly size: number;
  readonly slots: Slot[];
  readonly pointers: { readonly offset: number; readonly pointee: Type }[];
}

/** Lays out a type by its decorations, giving each runtime array `runtimeLength` elements. */
export function layOut(root: Type, runtimeLength: number): Layout {
  const slots: Slot[] = [];
  const pointers: Layout["pointers"] = [];
  let end = 16;
  const visit = (type: Type, offset: number, path: string, member: Decorations): void => {
    if (type.kind === "struct") {
      type.members.forEach(({ type: inner, name, decorations }, index) => {
        visit(inner, offset + (decorations.get("Offset")?.[0] ?? 0), `${path}.${name || index}`, decorations);
      });
    } else if (type.kind === "array") {
      const length = type.length || runtimeLength;
      const stride = type.stride ?? 0;
      for (let i = 0; i < length; i++) visit(type.element, offset + i * stride, `${path}[${i}]`, member);
      end = Math.max(end, offset + length * stride);
    } else if (type.kind === "matrix") {
      const steps = [member.get("MatrixStride")?.[0] ?? 0, type.element.bits / 8];
      if (member.has("RowMajor")) steps.reverse();
      for (let column = 0; column < type.columns; column++) {
        for (let row = 0; row < type.rows; row++) {
          visit(type.element, offset + column * steps[0] + row * steps[1], `${path}[${column}][${row}]`, member);
        }
      }
    } else if (type.kind === "vector") {
      const step = type.element.bits / 8;
      for (let i = 0; i < type.length; i++) visit(type.element, offset + i * step, `${path}.${"xyzw"[i]}`, member);
    } else if (type.kind === "pointer") {
      pointers.push({ offset, pointee: type.pointee() });
      end = Math.max(end, offset + 8);
    } else if ("bits" in type) {
      slots.push({ offset, type, path });
      end = Math.max(end, offset + type.bits / 8);
    }
  };
  visit(root, 0, "", new Map());
  return { size: Math.ceil(end / 16) * 16, slots, pointers };
}

/** Makes a piece of memory whose slots hold `value(slot, index)`. */
export function createMemory(
  name: string,
  { size, slots }: Pick<Layout, "size" | "slots">,
  value: (slot: Slot, index: number) => number,
): Memory {
  const bytes = new Uint8Array(size);
  const view = viewOf(bytes);
  slots.forEach((slot, index) => {
    writeSlot(view, slot, value(slot, index));
  });
  return { name, bytes, slots, addresses: [] };
}

/** A copy of a memory's bytes with its device addresses filled in. */
export function withAddresses(memory: Memory, addressOf: (target: Memory) => bigint): Uint8Array {
  const bytes = memory.bytes.slice();
  for (const { offset, target } of memory.addresses) viewOf(bytes).setBigUint64(offset, addressOf(target), true);
  return bytes;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function decodeHalf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const finite = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  const special = fraction ? NaN : Infinity;
  return (bits >> 15 ? -1 : 1) * (exponent === 31 ? special : finite);
}

function encodeHalf(value: number): number {
  const sign = value < 0 ? 0x8000 : 0;
  const size = Math.abs(value);
  if (!(size < 65520)) return Number.isNaN(size) ? 0x7e00 : sign | 0x7c00;
  const exponent = Math.max(Math.floor(Math.log2(size)), -14);
  return sign | (((exponent + 14) << 10) + Math.round(size * 2 ** (10 - exponent)));
}

/** The integer that stands for 1 in a normalised type. */
export function unitOf({ kind, bits }: Scalar): number {
  return 2 ** (kind === "snorm" ? bits - 1 : bits) - 1;
}

export function readSlot(view: DataView, { offset, type }: Omit<Slot, "path">): Value {
  const { kind, bits } = type;
  if (kind === "float" && bits > 16) return bits === 32 ? view.getFloat32(offset, true) : view.getFloat64(offset, true);
  if (bits === 64) return kind === "int" ? view.getBigInt64(offset, true) : view.getBigUint64(offset, true);
  let raw = 0;
  for (let byte = bits / 8 - 1; byte >= 0; byte--) raw = raw * 256 + view.getUint8(offset + byte);
  if (kind === "float") return decodeHalf(raw);
  if (kind === "int" || kind === "snorm") raw = (raw << (32 - bits)) >> (32 - bits);
  return kind === "unorm" || kind === "snorm" ? raw / unitOf(type) : raw;
}

export function writeSlot(view: DataView, { offset, type }: Omit<Slot, "path">, value: Value): void {
  const { kind, bits } = type;
  const number = Number(value);
  if (kind === "float" && bits === 32) view.setFloat32(offset, number, true);
  else if (kind === "float" && bits === 64) view.setFloat64(offset, number, true);
  else if (bits === 64) view.setBigUint64(offset, BigInt(value), true);
  else {
    let raw = kind === "float" ? encodeHalf(number) : number;
    if (kind === "unorm" || kind === "snorm") {
      raw = Math.round(Math.min(Math.max(number, kind === "unorm" ? 0 : -1), 1) * unitOf(type));
    }
    for (let byte = 0; byte < bits / 8; byte++) view.setUint8(offset + byte, raw >> (8 * byte));
  }
}
