import { type BitSize, type ConstValue, floatToBits, intToBits } from "../../alu/index.js";
import type { Shape } from "../../ir/instr.js";
import { type Scanner, shown } from "./scanner.js";

const NUMBER = /[-+]?(?:0x[\da-f]{1,32}|(?:\d{1,400}(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|inf|nan)(?![\w.])|true\b|false\b/iy;
const SHAPE = /(\d+)(?:x(\d+))?(?![\w.])/y;

/** The bits of one component. Hexadecimal gives them as they are; a whole number is an integer unless `isFloat`. */
export function readBits(s: Scanner, bitSize: BitSize, isFloat: boolean): ConstValue {
  const text = s.word("a number", NUMBER).toLowerCase();
  if (text === "true" || text === "false") return intToBits(text === "true" ? -1 : 0, bitSize);
  const digits = text.replace(/^[-+]/, "");
  const negative = text[0] === "-";
  if (digits[1] === "x" || (!isFloat && /^\d+$/.test(digits))) {
    const size = bitSize === 64 ? BigInt(digits) : Number(digits);
    if (negative ? size <= 2 ** (bitSize - 1) : size < 2 ** bitSize) return intToBits(negative ? -size : size, bitSize);
  } else if (bitSize > 8) {
    const size = digits === "inf" ? Infinity : Number(digits);
    return floatToBits(negative ? -size : size, bitSize);
  }
  return s.fail(`${shown(text)} does not fit in ${bitSize} bits`);
}

/** `32x4`, or the older `vec4 32`, if one is next. */
export function readShape(s: Scanner): Shape | undefined {
  const older = s.peek() === 118 ? s.match(/vec\d+(?= +\d)/y) : undefined;
  const text = s.match(SHAPE);
  if (!text) return undefined;
  const x = text.indexOf("x");
  const bitSize = Number.parseInt(text, 10) as BitSize;
  const numComponents = Number(older ? older.slice(3) : x < 0 ? 1 : text.slice(x + 1));
  if (![1, 8, 16, 32, 64].includes(bitSize) || numComponents < 1 || numComponents > 16) {
    s.fail("a value has 1 to 16 components of 1, 8, 16, 32 or 64 bits");
  }
  return { numComponents, bitSize };
}

/** The components that letters name. */
export function letterIndices(letters: string): number[] {
  const indices: number[] = [];
  for (let i = 0; i < letters.length; i++) {
    const code = letters.charCodeAt(i);
    indices.push(code < 119 ? code - 97 : (code - 116) % 4);
  }
  return indices;
}

const SWIZZLE = /\.(?:[w-z]{1,16}|[a-p]{1,16})\b/y;

/** The swizzle that follows a value, if one does. */
export function readSwizzle(s: Scanner, width: number): number[] | undefined {
  if (s.peek() !== 46) return undefined;
  const letters = s.word("a swizzle", SWIZZLE).slice(1);
  const swizzle = letterIndices(letters);
  if (Math.max(...swizzle) >= width) s.fail(`the swizzle .${letters} reads past a value of ${width} components`);
  return swizzle;
}
