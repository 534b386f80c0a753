/** Numbers in [0, 1). */
export type Random = () => number;

/** A counter through an integer hash, so that neighbouring seeds give unrelated sequences. */
export function seededRandom(seed: number): Random {
  let counter = Math.imul(seed + 1, 0x632be5ab);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let x = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
  };
}
