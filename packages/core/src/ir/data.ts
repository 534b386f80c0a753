/** `T` with its fields writable. Only core's editing functions use it. */
export type Writable<T> = { -readonly [K in keyof T]: T[K] };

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
