// Finds an integer at which two operands meet, from nothing but the gap between them.

/** The gap at a value; `undefined` where it is not defined. */
type Gap = (value: bigint) => bigint | undefined;

/** A square has up to eight roots in a power of two. */
const MAX_ROOTS = 8;

/** Suits what grows or shrinks with its input, such as a quotient or a length: doubles until the gap changes sign, then halves. */
function bisect(gapAt: Gap, bitSize: number, direction: bigint, isMet: (gap: bigint) => boolean): bigint | undefined {
  let near = 0n;
  let start = gapAt(near);
  let far: bigint | undefined;
  for (let bit = 0n; far === undefined && bit <= bitSize; bit++) {
    const value = direction * ((1n << bit) - (bit === BigInt(bitSize) ? 1n : 0n));
    const gap = gapAt(value);
    if (gap === undefined) continue;
    if (isMet(gap)) return value;
    if (start !== undefined && gap < 0n !== start < 0n) far = value;
    else [near, start] = [value, gap];
  }
  while (far !== undefined && (far - near) * direction > 1n) {
    const middle: bigint = (near + far) / 2n;
    const gap = gapAt(middle);
    if (gap === undefined) break;
    if (isMet(gap)) return middle;
    if (gap < 0n === start! < 0n) near = middle;
    else far = middle;
  }
  return undefined;
}

/** Suits sums, products and masks that wrap, whose low bits depend only on low bits: settles one bit after another. */
function lift(gapAt: Gap, bitSize: number): bigint | undefined {
  let roots = [0n];
  for (let bit = 0n; bit < bitSize && roots.length; bit++) {
    const next: bigint[] = [];
    for (const value of roots.flatMap((root) => [root, root | (1n << bit)])) {
      const gap = gapAt(value);
      if (gap === 0n) return value;
      if (gap !== undefined && !(gap & ((2n << bit) - 1n)) && next.length < MAX_ROOTS) next.push(value);
    }
    roots = next;
  }
  return undefined;
}

/** A value of `bitSize` bits whose gap `isMet`, as a gap of zero must be. */
export function approach(gapAt: Gap, bitSize: number, isMet: (gap: bigint) => boolean): bigint | undefined {
  return bisect(gapAt, bitSize, 1n, isMet) ?? bisect(gapAt, bitSize - 1, -1n, isMet) ?? lift(gapAt, bitSize);
}
