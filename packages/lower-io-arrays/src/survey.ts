// Finds out how each input or output is accessed, and so whether it can be split.
import {
  type ArrayType,
  constIndex,
  type DerefInstr,
  firstUse,
  forEachInstr,
  type IntrinsicInstr,
  isArrayedIo,
  type NumericType,
  nextUse,
  type Shader,
  type Stage,
  type Type,
  type Variable,
  type VariableMode,
} from "@nir/core";

/** A load, store or interpolation of one element, or of one component of it. */
export interface ElementAccess {
  readonly intrinsic: IntrinsicInstr;
  /** The element's number, counting through all split levels; `undefined` when an index is out of bounds. */
  readonly element: number | undefined;
  /** The steps that the new variable keeps: into the per-vertex level, and to a component. */
  readonly keptSteps: readonly DerefInstr[];
}

/** How a variable's type divides into elements. */
export interface Layout {
  /** The outer level, which counts vertices or primitives and is not split. */
  readonly outer: ArrayType | undefined;
  /** The length of each level that is split, from the outside in. Empty for a scalar or a vector. */
  readonly lengths: readonly number[];
  readonly elementType: NumericType;
  /** The locations that an element takes. */
  readonly locations: number;
}

/** An input or output, and all that is done with it. */
export interface Varying {
  readonly variable: Variable;
  /** `undefined` when there is a reason for it to stay whole. */
  layout: Layout | undefined;
  readonly accesses: ElementAccess[];
  /** Every deref of it, parents first. */
  readonly derefs: DerefInstr[];
}

/** Whether an intrinsic loads, stores or interpolates what its first source points to. */
function isAccess({ op, info }: IntrinsicInstr): boolean {
  return op === "load_deref" || op === "store_deref" || (info.memory === "shader_in" && info.result?.like === 0);
}

function layoutOf(variable: Variable, stage: Stage): Layout | undefined {
  const { location, compact, perView, initializer } = variable;
  if (
    location === undefined ||
    location === "FRAG_RESULT_SAMPLE_MASK" ||
    location === "SYSTEM_VALUE_SAMPLE_MASK_IN" ||
    compact ||
    perView ||
    initializer
  )
    return undefined;
  const outer = isArrayedIo(variable, stage) ? (variable.type as ArrayType) : undefined;
  if (outer && typeof outer.length !== "number") return undefined;
  const lengths: number[] = [];
  let type: Type = outer?.element ?? variable.type;
  for (; type.kind === "array" || type.kind === "matrix"; type = type.element) {
    if (typeof type.length !== "number" || !type.length) return undefined;
    lengths.push(type.length);
  }
  if (type.kind !== "scalar" && type.kind !== "vector") return undefined;
  // Core's measures take any type, and so would bring the evaluator of specialised lengths into a bundle.
  return { outer, lengths, elementType: type, locations: type.bitSize === 64 && type.components > 2 ? 2 : 1 };
}

/** What an intrinsic reaches through `steps`, if that is one known element or a part of one. */
function resolve(intrinsic: IntrinsicInstr, steps: readonly DerefInstr[], layout: Layout): ElementAccess | undefined {
  const { outer, lengths } = layout;
  const first = outer ? 1 : 0;
  if (steps.length < first + lengths.length) return undefined;
  let element = 0;
  let inBounds = true;
  for (let level = 0; level < lengths.length; level++) {
    const index = constIndex(steps[first + level].srcs[1].def);
    if (index === undefined) return undefined;
    inBounds &&= index < lengths[level];
    element = element * lengths[level] + index;
  }
  const keptSteps = [...steps.slice(0, first), ...steps.slice(first + lengths.length)];
  return { intrinsic, element: inBounds ? element : undefined, keptSteps };
}

/** Records the uses of a deref, which `steps` lead to. Returns whether all can be redirected. */
function follow(varying: Varying, layout: Layout, deref: DerefInstr, steps: readonly DerefInstr[]): boolean {
  varying.derefs.push(deref);
  for (let use = firstUse(deref); use; use = nextUse(use)) {
    const { user } = use;
    if (user.kind === "if" || user.srcs[0] !== use) return false;
    if (user.op === "deref_array") {
      if (!follow(varying, layout, user, [...steps, user])) return false;
    } else {
      const access = user.kind === "intrinsic" && isAccess(user) && resolve(user, steps, layout);
      if (!access) return false;
      varying.accesses.push(access);
    }
  }
  return true;
}

/** Surveys the variables of some modes, in all functions. */
export function survey(shader: Shader, modes: readonly VariableMode[]): Varying[] {
  const varyings: Varying[] = [];
  const divisible = new Map<Variable, Varying>();
  for (const variable of shader.variables) {
    if (!modes.includes(variable.mode)) continue;
    const varying: Varying = { variable, layout: layoutOf(variable, shader.stage), accesses: [], derefs: [] };
    varyings.push(varying);
    if (varying.layout?.lengths.length) divisible.set(variable, varying);
  }
  if (!divisible.size) return varyings;

  forEachInstr(shader, (instr) => {
    if (instr.op !== "deref_var") return;
    const varying = divisible.get(instr.variable);
    if (varying?.layout && !follow(varying, varying.layout, instr, [])) varying.layout = undefined;
  });
  return varyings;
}
