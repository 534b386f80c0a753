import {
  arrayLength,
  type Builder,
  constIndex,
  type Def,
  type DerefInstr,
  definePass,
  derefPath,
  type IntrinsicInstr,
  identitySwizzle,
  isArrayedIo,
  isIoMode,
  locationCount,
  lowerRobustAccess,
  NirError,
  type NumericType,
  type PassDescriptor,
  removeWithSources,
  replaceInstr,
  requireStates,
  resolveOptions,
  rewriteIntrinsics,
  type Scalar,
  type Shader,
  scalarType,
  type Variable,
} from "@nir/core";
import { keepAllBits, withPrecisionOf } from "../alu/expansion.js";
import { checkShader } from "../require-core.js";
import { expandCopies } from "../variables/copies.js";
import { lowerInitializersOf } from "../variables/initializers.js";
import { assignLocations, type IoUnit } from "./locations.js";
import { type IoPlace, type LowerIoOptions, loadSlot, storeSlot } from "./slot-access.js";
import { pickComponent } from "./system-values.js";

/** Where a deref points. With `choice`, to one of `count` neighbouring scalars, chosen at run time. */
interface Target {
  readonly place: IoPlace;
  readonly choice?: { readonly index: Def; readonly count: number };
}

function resolve(
  b: Builder,
  variable: Variable,
  steps: DerefInstr[],
  units: readonly IoUnit[],
  options: IoPlace["options"],
): Target {
  const vertex = isArrayedIo(variable, b.shader.stage) ? steps.shift()?.srcs[1].def : undefined;
  const first = steps[0];
  if (first?.op === "deref_struct") steps.shift();
  const unit = units[first?.op === "deref_struct" ? first.member : 0];
  const place = {
    options,
    unit,
    isInput: variable.mode === "shader_in",
    vertex,
    slot: 0,
    offset: undefined as Def | undefined,
    component: unit.qualifiers.component,
  };
  for (const step of steps) {
    const parent = (step.srcs[0].def as DerefInstr).type;
    if (step.op === "deref_struct" && parent.kind === "struct") {
      for (const member of parent.members.slice(0, step.member)) place.slot += locationCount(member.type);
      continue;
    }
    const index = step.srcs[1].def;
    const known = constIndex(index);
    if (parent.kind === "vector" || (parent.kind === "array" && unit.qualifiers.compact)) {
      const count = parent.kind === "vector" ? parent.length : Math.min(arrayLength(parent), 16);
      if (known === undefined || known >= count) return { place, choice: { index, count } };
      place.component += known * ((step.type as NumericType).bitSize === 64 ? 2 : 1);
    } else if (known !== undefined) place.slot += known * locationCount(step.type);
    else {
      const scaled = b.imul(index.bitSize === 32 ? index : b.u2u32(index), locationCount(step.type));
      place.offset = place.offset ? b.iadd(place.offset, scaled) : scaled;
    }
  }
  return { place };
}

/** Cuts `count` components, in columns of `rows`, into runs that each lie in one slot. */
function forEachRun(
  place: IoPlace,
  type: NumericType,
  count: number,
  visit: (at: IoPlace, first: number, length: number) => void,
): void {
  const width = type.bitSize === 64 ? 2 : 1;
  const rows = type.kind === "matrix" ? type.element.length : count;
  const columnSlots = type.kind === "matrix" ? locationCount(type.element) : 0;
  for (let first = 0; first < count; ) {
    const row = first % rows;
    const component = place.component + row * width;
    const length = Math.max(1, Math.min(rows - row, Math.floor((4 - (component & 3)) / width)));
    visit({ ...place, slot: place.slot + ((first - row) / rows) * columnSlots, component }, first, length);
    first += length;
  }
}

function lowerLoad(b: Builder, access: IntrinsicInstr, type: NumericType, { place, choice }: Target): Def {
  const parts: Scalar[] = [];
  forEachRun(place, type, choice?.count ?? type.components, (at, _, length) => {
    const def = withPrecisionOf(access, loadSlot(b, at, scalarType(type.base, type.bitSize), length, access));
    for (let component = 0; component < length; component++) parts.push({ def, component });
  });
  const whole = parts[0].def.numComponents === parts.length ? parts[0].def : b.vec(parts);
  return choice ? pickComponent(b, whole, choice.index) : whole;
}

function lowerStore(
  b: Builder,
  store: IntrinsicInstr<"store_deref">,
  type: NumericType,
  { place, choice }: Target,
): void {
  const value = store.srcs[1].def;
  const element = scalarType(type.base, type.bitSize);
  // Other lanes may be writing the other components, so a chosen one is stored alone.
  for (let i = 0; choice && i < choice.count; i++) {
    const at = { ...place, component: place.component + i * (type.bitSize === 64 ? 2 : 1) };
    b.if(b.ieq(choice.index, i), () => storeSlot(b, at, element, value, 1));
  }
  forEachRun(place, type, choice ? 0 : type.components, (at, first, length) => {
    const mask = (store.indices.writeMask >> first) & ((1 << length) - 1);
    if (mask)
      storeSlot(
        b,
        at,
        element,
        b.swizzle(
          value,
          identitySwizzle(length).map((i) => first + i),
        ),
        mask,
      );
  });
}

/**
 * Turns loads, stores and interpolations of inputs and outputs into `load_input`, `load_interpolated_input`,
 * `store_output` and their kin, with barycentrics, and numbers the variables' driver locations. The variables stay, to
 * describe the interface. Functions that take a pointer to an input or an output must be inlined first.
 */
export function lowerIo(shader: Shader, given?: LowerIoOptions): boolean {
  checkShader(shader);
  const options = resolveOptions(lowerIoPass, given);
  requireStates(lowerIoPass, shader);
  const clamped = lowerRobustAccess(shader);
  if (shader.info.ioLowered) return clamped;
  lowerInitializersOf(shader, "shader_out");
  expandCopies(shader, (deref) => isIoMode(deref.mode));
  const units = new Map([
    ...assignLocations(shader, "shader_in", options.locations),
    ...assignLocations(shader, "shader_out", options.locations),
  ]);
  rewriteIntrinsics(shader, (b, access) => {
    const deref = access.srcs.map((src) => src.def).find((def) => def.kind === "deref" && isIoMode(def.mode)) as
      | DerefInstr
      | undefined;
    if (!deref) return false;
    const [root, ...steps] = derefPath(deref);
    if (root.op !== "deref_var")
      throw new NirError("unsupported", "a cast of a pointer to an input or an output cannot be lowered");
    const { variable } = root;
    const name = JSON.stringify(variable.name);
    if (!units.get(variable)?.length) throw new NirError("input", `the variable ${name} has no location`);
    if (
      access.op !== "store_deref" &&
      (!access.numComponents || !access.info.canEliminate || deref.type.kind === "pointer")
    ) {
      throw new NirError("unsupported", `${access.op} on the input or output ${name} cannot be lowered`);
    }
    keepAllBits(b);
    const target = resolve(b, variable, steps, units.get(variable)!, options);
    if (access.op === "store_deref") lowerStore(b, access, deref.type as NumericType, target);
    else replaceInstr(access, lowerLoad(b, access, deref.type as NumericType, target));
    removeWithSources(access);
    return true;
  });
  shader.info.ioLowered = true;
  return true;
}

export const lowerIoPass: PassDescriptor<LowerIoOptions> = /* @__PURE__ */ definePass<LowerIoOptions>({
  name: "lower-io",
  summary: "Reach inputs and outputs through intrinsics",
  requires: ["no-io-pointers"],
  establishes: ["io-lowered"],
  options: {
    locations: {
      type: "choice",
      default: "packed",
      values: ["packed", "given"],
      summary: "Number the slots without gaps, or keep the variables' driver locations",
    },
    foldOffsets: { type: "boolean", default: true, summary: "Put constant offsets into the base and the location" },
    barycentrics: { type: "boolean", default: true, summary: "Read fragment inputs with barycentrics" },
  },
  run: lowerIo,
});
