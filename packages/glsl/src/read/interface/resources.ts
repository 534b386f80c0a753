// Where uniforms, blocks and samplers go when the source does not say.
import { type CheckedShader, type Value, Variable } from "../../check/tree.js";
import type { Scalar } from "../../language/arithmetic.js";
import { FLOAT, type Type, withoutArrays } from "../../language/types.js";
import { LOOSE_BLOCK, TARGET_HEIGHT } from "../../loose.js";
import { dataStruct, handlesOf } from "./handles.js";
import { linkName, requireAlike } from "./matching.js";

/** WGSL has no arrays of resources, and its writer puts each element this far after the one before. */
const ELEMENT_STEP = 32;

/** Four times what the largest uniform buffer of most devices holds. */
const MAX_LOOSE_SCALARS = 2 ** 18;

export interface Slot {
  readonly descriptorSet: number;
  readonly binding: number;
}

export interface Resources {
  /** The block of loose uniforms, if there are any. */
  readonly loose: Type | undefined;
  /** For each resource that states no binding: by the name of a handle, by `linkName`, or under `LOOSE_BLOCK`. */
  readonly slots: ReadonlyMap<string, Slot>;
}

function elementCount(type: Type): number {
  return type.kind === "array" ? (type.length || 1) * elementCount(type.element) : 1;
}

function isZero(value: Value | Scalar): boolean {
  return typeof value === "object" ? value.every(isZero) : !value;
}

/** The uniforms and buffers of all the stages in order, with each name once. */
function gather(stages: readonly CheckedShader[]): Map<string, Variable> {
  const found = new Map<string, Variable>();
  let scalars = 0;
  for (const stage of stages) {
    for (const variable of stage.variables) {
      const { storage, type, layout, initializer, at } = variable;
      if (storage !== "uniform" && storage !== "buffer") continue;
      if (initializer && !isZero(initializer.value!)) {
        const wayOut = "leave it out, and write the value to the buffer";
        stage.refuse("unsupported", at, `the initialiser of the uniform "${variable.name}" cannot be kept`, wayOut);
      }
      const name = linkName(variable);
      const earlier = found.get(name);
      if (earlier && (earlier.layout.binding === undefined || layout.binding === undefined))
        requireAlike(stage, variable, earlier);
      // Two stages may give one name to different resources, each with its own binding.
      if (earlier?.layout.binding !== undefined)
        found.set(` ${name}`, layout.binding === undefined ? earlier : variable);
      else if (!earlier || layout.binding !== undefined) found.set(name, variable);
      if (!earlier && layout.binding === undefined && !withoutArrays(type).isBlock) scalars += type.components;
      if (scalars > MAX_LOOSE_SCALARS)
        stage.refuse(
          "input",
          at,
          `the uniforms outside blocks have too many components (the limit is ${MAX_LOOSE_SCALARS})`,
        );
    }
  }
  return found;
}

/**
 * Numbers the resources in the order of their declarations, after the block of loose uniforms. A fragment shader that is
 * compiled alone takes only even numbers and a vertex shader only odd ones, so that the two can share a bind group.
 */
export function placeResources(stages: readonly CheckedShader[], needsHeight: boolean): Resources {
  const found = gather(stages);
  const members = [...found.values()].filter(({ type }) => !withoutArrays(type).isBlock);
  if (needsHeight) members.push(new Variable(TARGET_HEIGHT, FLOAT, "uniform", 0));
  const loose = dataStruct("gl_DefaultUniformBlock", members);
  const slots = new Map<string, Slot>();
  if (!loose && [...found.values()].every(({ layout }) => layout.binding !== undefined) && stages.length === 1)
    return { loose, slots };

  const taken = new Set<string>();
  const keys = (set: number, binding: number, type: Type): string[] =>
    Array.from(
      { length: Math.min(elementCount(type), ELEMENT_STEP) },
      (_, i) => `${set}.${binding + ELEMENT_STEP * i}`,
    );
  const take = (name: string, descriptorSet: number, binding: number, type: Type): void => {
    slots.set(name, { descriptorSet, binding });
    for (const key of keys(descriptorSet, binding, type)) taken.add(key);
  };
  const alone = stages.length === 1 ? stages[0].dialect.stage : undefined;
  const step = alone === "vertex" || alone === "fragment" ? 2 : 1;
  let next = alone === "vertex" ? 1 : 0;
  const place = (name: string, set: number, type: Type): void => {
    while (keys(set, next, type).some((key) => taken.has(key))) next += step;
    take(name, set, next, type);
  };
  for (const [name, { layout, type }] of found)
    if (layout.binding !== undefined) take(name, layout.set ?? 0, layout.binding, type);
  if (loose) {
    loose.isBlock = true;
    loose.packing = "std140";
    place(LOOSE_BLOCK, 0, loose);
  }
  for (const [name, { layout, type }] of found) {
    if (layout.binding !== undefined) continue;
    for (const handle of withoutArrays(type).isBlock ? [{ name, type }] : handlesOf(name, type))
      place(handle.name, layout.set ?? 0, handle.type);
  }
  return { loose, slots };
}
