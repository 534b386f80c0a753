import type { Stage } from "./shader.js";

const GENERIC = /^(?:VARYING_SLOT_VAR|VARYING_SLOT_PATCH|VERT_ATTRIB_GENERIC|FRAG_RESULT_DATA)(\d+)$/;

/** The slot that `layout(location = index)` names on an input or output of a stage. */
export function genericSlot(stage: Stage, mode: "shader_in" | "shader_out", index: number, patch = false): string {
  if (stage === "vertex" && mode === "shader_in") return `VERT_ATTRIB_GENERIC${index}`;
  if (stage === "fragment" && mode === "shader_out") return `FRAG_RESULT_DATA${index}`;
  return `VARYING_SLOT_${patch ? "PATCH" : "VAR"}${index}`;
}

/** The `layout(location = …)` number of a slot; `undefined` for a built-in or for no slot. */
export function genericIndex(slot: string | undefined): number | undefined {
  const match = slot === undefined ? null : GENERIC.exec(slot);
  return match ? Number(match[1]) : undefined;
}

/** The slot `count` locations after `slot`. After a built-in that has no numbered successor, that is `NAME+count`. */
export function offsetSlot(slot: string, count: number): string {
  if (!count) return slot;
  const stem = slot.replace(/\d+$/, "");
  return stem === slot ? `${slot}+${count}` : stem + (Number(slot.slice(stem.length)) + count);
}
