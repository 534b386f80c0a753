// The functions that generated writers share. A module gets only those that it calls.
import { localFunction, type Piece } from "./syntax.js";

const PLACE = "view«: DataView», at«: number»";
const setterOf = (value: string): string => `set«: (view: DataView, at: number, value: ${value}) => void»`;

// A function, since a bundler would keep an object that calls `setterOf`.
const helpers = () =>
  ({
    viewOf: [
      "viewOf(target«: ArrayBufferLike | ArrayBufferView», offset«: number»)«: DataView»",
      'if (!Number.isInteger(offset)) throw new RangeError("expected a whole offset, got " + offset);',
      "if (!ArrayBuffer.isView(target)) return new DataView(target);",
      "return new DataView(target.buffer, target.byteOffset, target.byteLength);",
    ],
    missing: ["missing(name«: string»)«: never»", 'throw new TypeError("the member " + name + " is missing");'],
    lengthOf: [
      "lengthOf(length«: number»)«: number»",
      'if (!Number.isInteger(length) || length < 0) throw new RangeError("expected the length of the run-time array, got " + length);',
      "return length;",
    ],
    setArray: [
      `setArray«<Value>»(${PLACE}, values«: ArrayLike<Value>», length«: number», stride«: number», ${setterOf("Value")})«: void»`,
      'if (!(values.length <= length)) throw new RangeError("expected at most " + length + " elements, got " + values.length);',
      "for (let i = 0; i < values.length; i++) set(view, at + i * stride, values[i]«!»);",
    ],
    setVector: [
      `setVector«<Value>»(${PLACE}, values«: ArrayLike<Value>», length«: number», stride«: number», ${setterOf("Value")})«: void»`,
      'if (values.length !== length) throw new RangeError("expected " + length + " components, got " + values.length);',
      "for (let i = 0; i < length; i++) set(view, at + i * stride, values[i]«!»);",
    ],
    setMatrix: [
      `setMatrix(${PLACE}, values«: ArrayLike<number>», columns«: number», rows«: number», columnStride«: number», rowStride«: number», ${setterOf("number")})«: void»`,
      "// Some libraries pad a column of three to four.",
      "const step = rows === 3 && values.length === 4 * columns ? 4 : rows;",
      'if (values.length !== columns * step) throw new RangeError("expected " + columns * rows + " components, got " + values.length);',
      "for (let column = 0; column < columns; column++)",
      "  for (let row = 0; row < rows; row++) set(view, at + column * columnStride + row * rowStride, values[column * step + row]«!»);",
    ],
  }) as const;

export type HelperName = keyof ReturnType<typeof helpers>;

export function helper(name: HelperName): Piece {
  const [signature, ...body] = helpers()[name];
  return localFunction(signature, body);
}

/** Rounds to the nearest half, and a tie to the even one. `DataView.setFloat16` is too new to rely on. */
const SET_HALF = [
  "const size = Math.abs(value);",
  "const exponent = Math.max(Math.floor(Math.log2(size)), -14);",
  "const steps = size * 2 ** (10 - exponent);",
  "const rounded = Math.round(steps) - (steps % 2 === 0.5 ? 1 : 0);",
  "const bits = size < 65520 ? ((exponent + 14) << 10) + rounded : size >= 65520 ? 0x7c00 : 0x7e00;",
  "view.setUint16(at, value < 0 || 1 / value < 0 ? bits | 0x8000 : bits, true);",
];

/** A `DataView` would store anything else as NaN or as 0. */
const CHECK_NUMBER =
  'if (typeof value !== "number" && typeof value !== "boolean") throw new TypeError("expected a number for byte " + at + ", got " + typeof value);';

/** The JavaScript type of a scalar such as `f32`. */
export function scalarValueType(scalar: string): string {
  return scalar === "bool" ? "boolean" : /^[iu]64$/.test(scalar) ? "bigint" : "number";
}

/** The function called `name`, which stores a scalar. A boolean takes a word. */
export function scalarSetter(name: string, scalar: string): Piece {
  const signature = `${name}(${PLACE}, value«: ${scalarValueType(scalar)}»)«: void»`;
  if (scalar === "f16") return localFunction(signature, [CHECK_NUMBER, ...SET_HALF]);
  if (scalar === "bool") return localFunction(signature, [CHECK_NUMBER, "view.setUint32(at, value ? 1 : 0, true);"]);
  const bits = scalar.slice(1);
  const kind = scalar[0] === "f" ? "Float" : (bits === "64" ? "Big" : "") + (scalar[0] === "i" ? "Int" : "Uint");
  const store = `view.set${kind}${bits}(at, value${bits === "8" ? "" : ", true"});`;
  return localFunction(signature, kind.startsWith("Big") ? [store] : [CHECK_NUMBER, store]);
}
