import {
  arrayLength,
  childType,
  genericIndex,
  isArrayedIo,
  locationCount,
  offsetSlot,
  type Qualifiers,
  type Shader,
  type Slot,
  type Type,
  type Variable,
} from "@nir/core";

/** What has a first slot of its own: an input or output, or a member of one that is a block. */
export interface IoUnit {
  readonly qualifiers: Qualifiers;
  readonly location: Slot;
  readonly slots: number;
  /** The driver's number for its first slot. */
  base: number;
}

function unit(qualifiers: Qualifiers, location: Slot, type: Type): IoUnit {
  const slots =
    qualifiers.compact && type.kind === "array"
      ? (qualifiers.component + arrayLength(type) + 3) >> 2
      : locationCount(type);
  return { qualifiers, location, slots, base: 0 };
}

/** One unit for each member of a block, or else one for the variable; none if it has no location. */
function unitsOf(variable: Variable, shader: Shader): IoUnit[] {
  const type = isArrayedIo(variable, shader.stage) ? childType(variable.type) : variable.type;
  if (type.kind !== "struct") return variable.location ? [unit(variable, variable.location, type)] : [];
  const units: IoUnit[] = [];
  let next = variable.location;
  for (const member of type.members) {
    const location = member.qualifiers?.location ?? next;
    if (!location) return [];
    const made = unit({ ...variable, ...member.qualifiers }, location, member.type);
    units.push(made);
    next = offsetSlot(location, made.slots);
  }
  return units;
}

/** Built-ins come first, then plain varyings, then those of a patch. */
function rank({ location, qualifiers }: IoUnit): number {
  const index = genericIndex(location);
  return index === undefined ? -1 : index + (qualifiers.patch ? 1 << 20 : 0);
}

/** Numbers the slots without gaps, and sets each variable's `driverLocation`. */
function pack(all: ReadonlyMap<Variable, readonly IoUnit[]>): void {
  const bases = new Map<string, number>();
  let count = 0;
  for (const it of [...all.values()].flat().sort((a, b) => rank(a) - rank(b))) {
    it.base = bases.get(it.location) ?? count;
    // No stage has more slots than this, and a damaged length must not take long.
    for (let i = 0; i < Math.min(it.slots, 256); i++) bases.set(offsetSlot(it.location, i), it.base + i);
    count = Math.max(count, it.base + it.slots);
  }
  for (const [variable, [first]] of all) variable.driverLocation = first?.base ?? 0;
}

/** Starts each variable at its own `driverLocation`, with the members of a block one after another. */
function follow(all: ReadonlyMap<Variable, readonly IoUnit[]>): void {
  for (const [{ driverLocation }, units] of all) {
    let next = driverLocation;
    for (const it of units) {
      it.base = next;
      next += it.slots;
    }
  }
}

/** Gives a shader's inputs or outputs their driver locations, and notes how many there are. */
export function assignLocations(
  shader: Shader,
  mode: "shader_in" | "shader_out",
  locations: "packed" | "given",
): Map<Variable, IoUnit[]> {
  const all = new Map(shader.variables.filter((it) => it.mode === mode).map((it) => [it, unitsOf(it, shader)]));
  (locations === "packed" ? pack : follow)(all);
  const count = [...all.values()].flat().reduce((end, it) => Math.max(end, it.base + it.slots), 0);
  shader.info[mode === "shader_in" ? "numInputs" : "numOutputs"] = count;
  return all;
}
