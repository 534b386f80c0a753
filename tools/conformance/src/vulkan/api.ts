import { join } from "node:path";
import koffi from "koffi";
import { prefixes } from "../toolchain/folders.js";

export type Handle = bigint;
/** Arrays are passed by address, and so are strings inside structs. */
export type Argument = number | bigint | ArrayBufferView;

type FieldName<Field extends string> = Field extends `${"*" | "."}${infer Name}` ? Name : Field;
type FieldNames<Fields extends string, Found = never> = Fields extends `${infer First} ${infer Rest}`
  ? FieldNames<Rest, Found | FieldName<First>>
  : Found | FieldName<Fields>;

/** What a packed struct points to, which must live as long as it does. */
const referenced = new WeakMap<ArrayBufferView, unknown[]>();

function allocate(size: number, keep: unknown[]): Uint8Array {
  // An explicit ArrayBuffer lies outside the garbage-collected heap, so its address stays put.
  const bytes = new Uint8Array(new ArrayBuffer(Math.max(size, 1)));
  referenced.set(bytes, keep);
  return bytes;
}

function addressOf(value: Argument | string, keep: unknown[]): bigint {
  if (typeof value === "number" || typeof value === "bigint") return BigInt(value);
  const view = typeof value === "string" ? Buffer.from(`${value}\0`) : value;
  keep.push(view);
  return koffi.address(view);
}

/**
 * Declares a C struct by its field names: `*name` has 64 bits, `.name` is a float, and any other is a 32-bit integer.
 * With a structure type, `sType` and `pNext` come first. The result packs values; what is left out is zero.
 */
export function struct<const Fields extends string>(
  sType: number | undefined,
  fields: Fields,
): (values?: { [Name in FieldNames<Fields> | "pNext"]?: Argument | string }) => Uint8Array {
  const layout = new Map<string, { offset: number; mark: string }>();
  let size = 0;
  let alignment = 4;
  for (const field of (sType === undefined ? fields : `sType *pNext ${fields}`).split(" ")) {
    const width = field[0] === "*" ? 8 : 4;
    alignment = Math.max(alignment, width);
    const offset = Math.ceil(size / width) * width;
    layout.set(field.replace(/^[*.]/, ""), { offset, mark: field[0] });
    size = offset + width;
  }
  return (values = {}) => {
    const keep: unknown[] = [];
    const bytes = allocate(Math.ceil(size / alignment) * alignment, keep);
    const view = new DataView(bytes.buffer);
    for (const [name, value] of Object.entries<Argument | string | undefined>({ sType, ...values })) {
      const field = layout.get(name);
      if (field === undefined || value === undefined) continue;
      if (field.mark === "*") view.setBigUint64(field.offset, addressOf(value, keep), true);
      else if (field.mark === ".") view.setFloat32(field.offset, Number(value), true);
      else view.setUint32(field.offset, Number(value), true);
    }
    return bytes;
  };
}

/** Packed structs one after another: a C array of them, or a struct that holds another by value. */
export function concat(parts: readonly Uint8Array[]): Uint8Array {
  const joined = Buffer.concat(parts);
  const bytes = allocate(joined.length, [...parts]);
  bytes.set(joined);
  return bytes;
}

const pointer = struct(undefined, "*value");

/** A C array of handles or pointers. */
export function pointers(values: readonly (Argument | string)[]): Uint8Array {
  return concat(values.map((value) => pointer({ value })));
}

let loader: ReturnType<typeof koffi.load> | undefined;
const functions = new Map<string, (...args: unknown[]) => bigint | null>();

/** Nothing that is called takes a float, and 64-bit ABIs pass every other argument as they pass a pointer. */
function invoke(name: string, args: readonly Argument[], address?: bigint): bigint {
  let bound = functions.get(name);
  if (!bound) {
    loader ??= koffi.load(join(prefixes.vulkan, "lib/libvulkan.so.1"));
    const types = args.map(() => "void *");
    bound = address ? koffi.decode(address, koffi.proto("void *", types)) : loader.func(`vk${name}`, "void *", types);
    functions.set(name, bound as NonNullable<typeof bound>);
  }
  return bound?.(...args.map((arg) => (typeof arg === "number" ? BigInt(arg) : arg))) ?? 0n;
}

/** Vulkan returned an error code. */
export class VulkanError extends Error {}

/** Calls a core function, named without its `vk`, that returns nothing or a 64-bit value. */
export function call(name: string, ...args: Argument[]): bigint {
  return invoke(name, args);
}

/** `call`, for a function of one of the device's extensions. */
export function callExtension(device: Handle, name: string, ...args: Argument[]): bigint {
  return invoke(name, args, call("GetDeviceProcAddr", device, Buffer.from(`vk${name}\0`)));
}

/** Calls a function that returns a `VkResult`, and throws on an error. An extension's takes the device first. */
export function check(name: string, ...args: Argument[]): void {
  const address = name.endsWith("KHR") ? call("GetDeviceProcAddr", args[0], Buffer.from(`vk${name}\0`)) : undefined;
  const result = BigInt.asIntN(32, invoke(name, args, address));
  if (result < 0n) throw new VulkanError(`vk${name} returned ${result}`);
}

/** Calls a function that gives a handle back through one more argument. */
export function obtain(name: string, ...args: Argument[]): Handle {
  const handle = new BigUint64Array(1);
  check(name, ...args, handle);
  return handle[0];
}

/** The C string at `offset`. */
export function stringIn(bytes: Uint8Array, offset: number): string {
  return Buffer.from(bytes.subarray(offset, bytes.indexOf(0, offset))).toString();
}
