import { suggestion, usageError } from "../errors.js";
import { systemValueSlot } from "../intrinsics/declare.js";
import { type SystemValueSlot, systemIntrinsics } from "../intrinsics/system.js";
import type { Shader, Stage } from "./shader.js";

/** The name is followed by a number. */
const NUMBERED = 1;
/** That number is the one in `layout(location = …)`. The value includes `NUMBERED`. */
const GENERIC = 3;

/** Mesa's slots, by the prefix of their names. Each has bits that say what is known of it. */
const SLOTS = {
  VERT_ATTRIB_: {
    GENERIC: GENERIC,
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
    VAR: GENERIC,
    PATCH: GENERIC,
    CLIP_DIST: NUMBERED,
    CULL_DIST: NUMBERED,
    COL: NUMBERED,
    BFC: NUMBERED,
    TEX: NUMBERED,
    BOUNDING_BOX: NUMBERED,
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
    DATA: GENERIC,
    COLOR: 0,
    DEPTH: 0,
    STENCIL: 0,
    SAMPLE_MASK: 0,
  },
  // The other system values are declared with the intrinsics that read them.
  SYSTEM_VALUE_: { INSTANCE_INDEX: 0, BARYCENTRIC_PERSP_COORD: 0, BARYCENTRIC_LINEAR_COORD: 0 },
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

/** The bits of each slot, registered ones included. The key of a numbered one ends in 0. */
const known = /* @__PURE__ */ (() => {
  const slots = new Map<string, number>();
  for (const [prefix, names] of Object.entries(SLOTS)) {
    for (const [name, bits] of Object.entries<number>(names))
      slots.set(prefix + name + (bits & NUMBERED ? 0 : ""), bits);
  }
  for (const [name, declared] of Object.entries(systemIntrinsics)) {
    const slot = systemValueSlot(name, declared);
    if (slot) slots.set(slot, 0);
  }
  return slots;
})();

/** What a slot has in common with all that `offsetSlot` makes of it. */
export function slotKey(slot: string): string {
  return `${slot}`.replace(/\+\d+$/, "").replace(/(?<!\d)\d+$/, "0");
}

/** Declares a back end's own slot. If its name ends in a number, any other number may stand there. */
export function registerSlot(name: string): void {
  if (!known.has(slotKey(name))) known.set(slotKey(name), 0);
}

/** What is wrong with a slot that is neither known nor among those that the text of `shader` named. */
export function slotFault(slot: string | undefined, shader?: Shader): string | undefined {
  if (slot === undefined || known.has(slot) || genericIndex(slot) !== undefined) return undefined;
  const key = slotKey(slot);
  if (known.has(key) || (typeof slot === "string" && shader?.textSlots.has(key))) return undefined;
  const number = /(?<!\d)\d+$/.exec(slot)?.[0] ?? "0";
  const names = [...known.keys()].map((name) => name.replace(/0$/, number));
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

/** The slot that `layout(location = index)` names on an input or output of a stage. */
export function genericSlot(stage: Stage, mode: "shader_in" | "shader_out", index: number, patch = false): Slot {
  if (stage === "vertex" && mode === "shader_in") return `VERT_ATTRIB_GENERIC${index}`;
  if (stage === "fragment" && mode === "shader_out") return `FRAG_RESULT_DATA${index}`;
  return `VARYING_SLOT_${patch ? "PATCH" : "VAR"}${index}`;
}

/** The slots with short numbers that have been met, since taking a name apart is slow. */
const genericIndices = /* @__PURE__ */ new Map<string, number>();

/** The `layout(location = …)` number of a slot; `undefined` for a built-in or for no slot. */
export function genericIndex(slot: string | undefined): number | undefined {
  if (slot === undefined || genericIndices.has(slot)) return genericIndices.get(slot!);
  const match = /^(\D+)(\d+)$/.exec(slot);
  if (!match || ((known.get(`${match[1]}0`) ?? 0) & GENERIC) !== GENERIC) return undefined;
  if (match[2].length < 3) genericIndices.set(slot, Number(match[2]));
  return Number(match[2]);
}

/** The slot `count` locations after `slot`. After a built-in that has no numbered successor, that is `NAME+count`. */
export function offsetSlot(slot: Slot, count: number): Slot;
export function offsetSlot(slot: string, count: number): string;
export function offsetSlot(slot: string, count: number): string {
  if (!count) return slot;
  const stem = slot.replace(/\d+$/, "");
  return stem === slot ? `${slot}+${count}` : stem + (Number(slot.slice(stem.length)) + count);
}
