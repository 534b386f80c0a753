// Swizzles are interned, so that sources share them and equal ones are the same array.
import { usageError } from "../errors.js";
import { copyArray } from "./data.js";

const short = new Map<number, readonly number[]>();
const identities: (readonly number[])[] = [];

/** Any other number would be taken for another swizzle's key, and spoil the shared array for every shader. */
function checked(component: number): number {
  if ((component & 15) !== component) throw usageError(`a value has no component ${component}`);
  return component & 15;
}

/** The shared array with these entries. Those of more than six entries are shared only when they are the identity. */
export function internSwizzle(swizzle: readonly number[]): readonly number[] {
  const { length } = swizzle;
  if (swizzle === identities[length]) return swizzle;
  if (length > 6)
    return swizzle.every((component, i) => component === i) ? identitySwizzle(length) : copyArray(swizzle);
  let key = 1;
  for (let i = 0; i < length; i++) key = (key << 4) | checked(swizzle[i]);
  let shared = short.get(key);
  if (!shared) {
    shared = copyArray(swizzle.map(checked));
    short.set(key, shared);
  }
  return shared;
}

/** `[0, 1, … length - 1]`. */
export function identitySwizzle(length: number): readonly number[] {
  return identities[length] ?? makeIdentity(length);
}

function makeIdentity(length: number): readonly number[] {
  while (identities.length <= Math.max(length, 16)) {
    const swizzle: number[] = [];
    while (swizzle.length < identities.length) swizzle.push(swizzle.length);
    identities.push(swizzle.length > 6 ? copyArray(swizzle) : internSwizzle(swizzle));
  }
  return identities[length];
}

const repeats: (readonly number[] | undefined)[] = /* @__PURE__ */ new Array(16 * 17);

/** `component`, `length` times. */
export function repeatSwizzle(component: number, length: number): readonly number[] {
  const key = length * 16 + checked(component);
  repeats[key] ??= internSwizzle(identitySwizzle(length).map(() => component));
  return repeats[key];
}

/** The swizzle that reading a value through `inner`, and the result through `outer`, amounts to. */
export function composeSwizzles(inner: readonly number[], outer: readonly number[]): readonly number[] {
  if (inner === identities[inner.length]) return outer;
  if (outer === identities[inner.length]) return inner;
  if (outer.length === 1) return repeatSwizzle(inner[outer[0]], 1);
  const composed: number[] = [];
  for (let i = 0; i < outer.length; i++) composed.push(inner[outer[i]]);
  return internSwizzle(composed);
}

/** Whether two sources' swizzles are the same. */
export function swizzlesEqual(a: readonly number[], b: readonly number[]): boolean {
  return a === b || (a.length > 6 && a.length === b.length && a.every((component, i) => component === b[i]));
}
