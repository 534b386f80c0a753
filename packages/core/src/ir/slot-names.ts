// Every slot, and the check of a slot's spelling.
import { suggestion, usageError } from "../errors.js";
import { systemValueSlot } from "../intrinsics/declare.js";
import { type SystemValueSlot, systemValueIntrinsics } from "../intrinsics/system.js";
import type { Shader } from "./shader.js";
import { genericIndex, splitNumber } from "./slots.js";

/** The name is followed by a number. */
const NUMBERED = 1;

/** Mesa's slots, by the prefix of their names. */
const SLOTS = {
  VERT_ATTRIB_: {
    GENERIC: NUMBERED,
    COLOR: NUMBERED,
    TEX: NUMBERED,
    POS: 0,
    NORMAL: 0,
    FOG: 0,
    COLOR_INDEX: 0,
    POINT_SIZE: 0,
    EDGEFLAG: 0,
  },
  VARYING_SLOT_: {
    VAR: NUMBERED,
    PATCH: NUMBERED,
    CLIP_DIST: NUMBERED,
    CULL_DIST: NUMBERED,
    COL: NUMBERED,
    BFC: NUMBERED,
    TEX: NUMBERED,
    BOUNDING_BOX: NUMBERED,
    // A built-in of SPIR-V that has no other slot, by its number.
    BUILTIN: NUMBERED,
    POS: 0,
    PSIZ: 0,
    PNTC: 0,
    FACE: 0,
    FOGC: 0,
    EDGE: 0,
    CLIP_VERTEX: 0,
    LAYER: 0,
    VIEWPORT: 0,
    VIEWPORT_MASK: 0,
    VIEW_INDEX: 0,
    TESS_LEVEL_OUTER: 0,
    TESS_LEVEL_INNER: 0,
    PRIMITIVE_ID: 0,
    PRIMITIVE_COUNT: 0,
    PRIMITIVE_INDICES: 0,
    PRIMITIVE_SHADING_RATE: 0,
    CULL_PRIMITIVE: 0,
    TASK_COUNT: 0,
  },
  FRAG_RESULT_: {
    DATA: NUMBERED,
    COLOR: 0,
    DEPTH: 0,
    STENCIL: 0,
    SAMPLE_MASK: 0,
  },
  // The other system values are declared with the intrinsics that read them.
  SYSTEM_VALUE_: { BUILTIN: NUMBERED, INSTANCE_INDEX: 0, BARYCENTRIC_PERSP_COORD: 0, BARYCENTRIC_LINEAR_COORD: 0 },
} as const;

type Table = typeof SLOTS;

type Listed = {
  [Prefix in keyof Table]: {
    [Name in keyof Table[Prefix] & string]: `${Prefix}${Name}${Table[Prefix][Name] extends 0 ? "" : number}`;
  }[keyof Table[Prefix] & string];
}[keyof Table];

/**
 * A back end's own slots, as keys. To give the type `Slot` one that you register, merge it in:
 * `declare module "@nir/core" { interface SlotTable { VARYING_SLOT_OURS: true } }`.
 */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be merged into.
export interface SlotTable {}

/**
 * The name of a slot, such as `VARYING_SLOT_VAR3` or `SYSTEM_VALUE_FRONT_FACE`. The union is open: later versions add
 * to it, and text may name any slot. `NAME+1` is what `offsetSlot` makes of a built-in.
 */
export type Slot = Listed | SystemValueSlot | keyof SlotTable | `${string}+${number}`;

let known: Set<string> | undefined;

/** The `slotKey` of each slot, registered ones included. */
function knownSlots(): Set<string> {
  known ??= new Set([
    ...Object.entries(SLOTS).flatMap(([prefix, names]) =>
      Object.entries(names).map(([name, kind]) => prefix + name + (kind === NUMBERED ? 0 : "")),
    ),
    ...Object.entries(systemValueIntrinsics()).map(([name, declared]) => systemValueSlot(name, declared)!),
  ]);
  return known;
}

/** What a slot has in common with all that `offsetSlot` makes of it. The key of a numbered one ends in 0. */
export function slotKey(slot: string): string {
  const [stem, digits] = splitNumber(`${slot}`);
  if (!digits) return stem;
  if (!stem.endsWith("+")) return `${stem}0`;
  const [base, number] = splitNumber(stem.slice(0, -1));
  return number ? `${base}0` : base;
}

/** Declares a back end's own slot. If its name ends in a number, any other number may stand there. */
export function registerSlot(name: string): void {
  knownSlots().add(slotKey(name));
}

/** What is wrong with a slot that is neither known nor among those that the text of `shader` named. */
export function slotFault(slot: string | undefined, shader?: Shader): string | undefined {
  if (slot === undefined || genericIndex(slot) !== undefined || knownSlots().has(slot)) return undefined;
  const key = slotKey(slot);
  if (knownSlots().has(key) || (typeof slot === "string" && shader?.textSlots.has(key))) return undefined;
  const number = splitNumber(`${slot}`)[1] || "0";
  const names = [...knownSlots()].map((name) => (name.endsWith("0") ? name.slice(0, -1) + number : name));
  const hint =
    suggestion(`${slot}`, names) || '; write a name such as "VARYING_SLOT_VAR0", or declare it with registerSlot';
  return `there is no slot ${JSON.stringify(slot)}${hint}`;
}

export function requireSlot(slot: string | undefined, shader?: Shader): void {
  const fault = slotFault(slot, shader);
  if (fault) throw usageError(fault);
}

/** Throws a usage error if a variable has been given a misspelt location. For writers, which do not validate. */
export function requireSlots(shader: Shader): void {
  const { variables } = shader;
  for (let i = 0; i < variables.length; i++) requireSlot(variables[i].location, shader);
}

/** The qualifiers of struct members that came from text. Passes hand them on to new types, whatever their slot. */
export const textQualifiers: WeakSet<object> = /* @__PURE__ */ new WeakSet();
