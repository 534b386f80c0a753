// Inputs and outputs are known by slot, never by variable. A family of slots, such as VAR0, VAR1 …, is one array of
// words, four for each slot, so that splitting, packing and lowering leave every component where it was.

export const SLOT_BYTES = 16;
export const GENERIC = "VAR";
/** The second colours of dual-source blending. */
const SECOND_SOURCE = "second";

export interface SlotAddress {
  readonly family: string;
  /** Bytes from the family's first slot. */
  readonly offset: number;
}

const FAMILIES = new Map([
  ["GENERIC", GENERIC],
  ["DATA", GENERIC],
  ["PATCH", "patch"],
]);

/** The built-in families whose first slot is written with its number. */
const NUMBERED = new Set(["CLIP_DIST", "CULL_DIST"]);
const PER_PATCH = new Set(["patch", "TESS_LEVEL_OUTER", "TESS_LEVEL_INNER"]);

export function slotAddress(location: string, component = 0, secondSource = false): SlotAddress {
  const [, stem, number, more] = /^(?:VARYING_SLOT_|VERT_ATTRIB_|FRAG_RESULT_)?(.*?)(\d*)(?:\+(\d+))?$/s.exec(
    location,
  )!;
  // The number of a built-in that is only carried through says nothing of where it lies.
  if (stem === "BUILTIN")
    return { family: `${stem}${number}_`, offset: Number(more ?? 0) * SLOT_BYTES + component * 4 };
  const family = secondSource ? SECOND_SOURCE : (FAMILIES.get(stem) ?? stem);
  return { family, offset: (Number(number) + Number(more ?? 0)) * SLOT_BYTES + component * 4 };
}

/** What inputs and results call a slot: `0`, `patch1`, `POS`, `CLIP_DIST0`. */
export function slotKey(family: string, slot: number): string {
  if (family === GENERIC) return `${slot}`;
  return slot || !isBuiltIn(family) || NUMBERED.has(family) ? family + slot : family;
}

/** The key of the slot at a location such as `VARYING_SLOT_VAR1`. */
export function slotKeyOf(location: string): string {
  const { family, offset } = slotAddress(location);
  return slotKey(family, offset / SLOT_BYTES);
}

export function isBuiltIn(family: string): boolean {
  return family !== GENERIC && family !== SECOND_SOURCE && family !== "patch";
}

/** Whether a family has one value for a whole patch. */
export function isPerPatch(family: string): boolean {
  return PER_PATCH.has(family);
}
