/** `T` with its fields writable. Only core's editing functions use it. */
export type Writable<T> = { -readonly [K in keyof T]: T[K] };

/**
 * An array of the most general kind, for sources, swizzles and constants. V8 gives arrays of integers, of doubles and of
 * objects, with and without holes, a shape each, and throws compiled code away whenever it meets one more.
 */
export function newArray<T>(length: number): T[] {
  const items = new Array(length);
  items[0] = undefined;
  if (!length) items.pop();
  return items;
}

/** A copy of exactly `length` places, made by `newArray`. */
export function copyArray<T>(from: readonly T[], length: number = from.length): T[] {
  const items = newArray<T>(length);
  for (let i = 0; i < from.length; i++) items[i] = from[i];
  return items;
}

/** Adds to an array, or to a copy of a short one: `push` would set room for 16 more aside in every block and phi. */
export function appended<T>(items: readonly T[], item: T): T[] {
  const { length } = items;
  const longer = length < 4 ? copyArray(items, length + 1) : (items as T[]);
  longer[length] = item;
  return longer;
}

/** Structural equality of plain, acyclic data. An absent field equals an undefined one. */
export function equalData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
  const x = a as Record<string, unknown>;
  const y = b as Record<string, unknown>;
  for (const key in x) if (x[key] !== y[key] && !equalData(x[key], y[key])) return false;
  for (const key in y) if (x[key] === undefined && y[key] !== undefined) return false;
  return true;
}
