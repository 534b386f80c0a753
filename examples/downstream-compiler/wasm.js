// As much of WebAssembly's binary format as one function needs. Code is nested arrays of bytes, flattened at the end.

export const BLOCK = [0x02, 0x40];
export const LOOP = [0x03, 0x40];
export const IF = [0x04, 0x40];
export const ELSE = 0x05;
export const END = 0x0b;
export const RETURN = 0x0f;
export const SELECT = 0x1b;

/** LEB128. The signed form also serves for unsigned numbers, which it only makes a byte longer at times. */
function leb(number) {
  const value = BigInt(number);
  const low = Number(value & 0x7fn);
  return value >= -64n && value < 64n ? [low] : [low | 0x80, ...leb(value >> 7n)];
}

/** Values have no types in NIR, so every local is an integer: an `i64` for 64 bits, and else an `i32`, filled with zeros. */
export const typeOf = (bitSize) => (bitSize === 64 ? 0x7e : 0x7f);

export const constant = (bits, bitSize = 32) =>
  bitSize === 64 ? [0x42, leb(BigInt.asIntN(64, BigInt(bits)))] : [0x41, leb(bits | 0)];
export const get = (local) => [0x20, leb(local)];
export const set = (local) => [0x21, leb(local)];
export const branch = (depth) => [0x0c, leb(depth)];
export const call = (index) => [0x10, leb(index)];
export const load = (bitSize, offset = 0) => [{ 8: 0x2d, 16: 0x2f, 32: 0x28, 64: 0x29 }[bitSize], 0, leb(offset)];
export const store = (bitSize) => [{ 8: 0x3a, 16: 0x3b, 32: 0x36, 64: 0x37 }[bitSize], 0, 0];

const list = (items) => [leb(items.length), items];
const sized = (code) => list(code.flat(Infinity));
const name = (text) => list([...new TextEncoder().encode(text)]);
const signature = ({ params, results }) => [0x60, list(params), list(results)];

/** A module that imports `host.memory` and some functions of `host`, and exports `main`. */
export function encodeModule(imports, main) {
  const functions = imports.map((imported, i) => [name("host"), name(imported.name), 0x00, leb(i)]);
  const memory = [name("host"), name("memory"), 0x02, 0x00, 0];
  const sections = {
    1: [...imports, main].map(signature),
    2: [...functions, memory],
    3: [leb(imports.length)],
    7: [[name("main"), 0x00, leb(imports.length)]],
    10: [sized([list(main.locals.map((type) => [1, type])), main.code, END])],
  };
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const body = Object.entries(sections).map(([id, entries]) => [Number(id), sized(list(entries))]);
  return Uint8Array.from([header, body].flat(Infinity));
}
