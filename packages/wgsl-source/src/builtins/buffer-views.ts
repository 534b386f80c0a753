import { Forbidden, type Value } from "../constants/values.js";
import type { Call } from "../syntax/tree.js";
import { RUNTIME_SIZED, type Type } from "../types/types.js";

/** The rules for the offset and size of a view, as far as they are known. */
export function checkBufferView(args: readonly (Value | undefined)[], _: Type, call: Call): void {
  const [, offset = 0, size] = args as (number | undefined)[];
  const viewed = call.naturalType.element;
  const last = viewed.members.at(-1);
  const arrayOffset = last?.offset ?? 0;
  const { stride } = last?.type ?? viewed;
  const least = viewed.traits & RUNTIME_SIZED ? arrayOffset + stride : viewed.size;
  const available = call.args[0].type.element.count;
  if (offset < 0 || offset % viewed.align !== 0) {
    throw new Forbidden(`the offset must be 0 or a positive multiple of ${viewed.align}, not ${offset}`);
  }
  if (size !== undefined && (size < least || (size - arrayOffset) % stride !== 0)) {
    throw new Forbidden(`the size must be ${least} plus a multiple of ${stride}, not ${size}`);
  }
  const end = offset + (size ?? least);
  if (available > 0 && end > available) throw new Forbidden(`the view ends at byte ${end} of a buffer of ${available}`);
}
