// Slots that are numbered by location. `slot-names.ts` lists every slot.
import type { Stage } from "./shader.js";
import type { Slot } from "./slot-names.js";

/** The slots whose number is the one in `layout(location = …)`. */
const GENERIC_STEMS = ["VERT_ATTRIB_GENERIC", "VARYING_SLOT_VAR", "VARYING_SLOT_PATCH", "FRAG_RESULT_DATA"];

/** A name, and the digits that it ends in. */
export function splitNumber(name: string): [stem: string, digits: string] {
  let end = name.length;
  while (name[end - 1] >= "0" && name[end - 1] <= "9") end--;
  return [name.slice(0, end), name.slice(end)];
}

/** The slot that `layout(location = index)` names on an input or output of a stage. */
export function genericSlot(stage: Stage, mode: "shader_in" | "shader_out", index: number, patch = false): Slot {
  if (stage === "vertex" && mode === "shader_in") return `VERT_ATTRIB_GENERIC${index}`;
  if (stage === "fragment" && mode === "shader_out") return `FRAG_RESULT_DATA${index}`;
  return `VARYING_SLOT_${patch ? "PATCH" : "VAR"}${index}`;
}

/** The first slots that were met, since taking a name apart is slow. */
const genericIndices = /* @__PURE__ */ new Map<string, number | undefined>();

/** The `layout(location = …)` number of a slot; `undefined` for a built-in or for no slot. */
export function genericIndex(slot: string | undefined): number | undefined {
  if (slot === undefined || genericIndices.has(slot)) return genericIndices.get(slot!);
  const [stem, digits] = splitNumber(`${slot}`);
  const index = digits && GENERIC_STEMS.includes(stem) ? Number(digits) : undefined;
  if (genericIndices.size < 500) genericIndices.set(slot, index);
  return index;
}

/** The slot `count` locations after `slot`. After a built-in that has no numbered successor, that is `NAME+count`. */
export function offsetSlot(slot: Slot, count: number): Slot;
export function offsetSlot(slot: string, count: number): string;
export function offsetSlot(slot: string, count: number): string {
  if (!count) return slot;
  const [stem, digits] = splitNumber(slot);
  return digits ? stem + (Number(digits) + count) : `${slot}+${count}`;
}
