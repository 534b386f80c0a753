// Declares uniform blocks and loose uniforms.
import { type DerefStructInstr, type StructType, type Type, uses, type Variable } from "@nir/core";
import { type Layouts, quote } from "@nir/emit";
import { LOOSE_BLOCK, TARGET_HEIGHT } from "../../loose.js";
import type { Place } from "../code/places.js";
import { isAllowed, NAME_RULES } from "../code/reserved.js";
import { isSplit, sizeOf } from "../code/std140.js";
import { unsupported } from "../unsupported.js";
import { type Boundary, describeResource } from "./boundary.js";

export function isBlock({ mode }: Pick<Variable, "mode">): boolean {
  return mode === "ubo" || mode === "push_const";
}

export function isLoose({ mode, name }: Variable): boolean {
  return mode === "ubo" && name === LOOSE_BLOCK;
}

/** The uniforms that the GLSL reader has gathered in one block stand alone again, under their own names. */
export function declareLoose(boundary: Boundary, variable: Variable): void {
  const { types, survey } = boundary;
  const type = variable.type as StructType;
  const steps = survey.used.get(variable)!.flatMap(uses);
  const used = new Set(steps.map(({ user }) => (user as DerefStructInstr).member));
  const members = new Map<number, Place>();
  type.members.forEach(({ name, type: inner }, i) => {
    if (!used.has(i)) return;
    const text = name === TARGET_HEIGHT ? boundary.addUniform("targetHeight") : boundary.exactName(name, `uniform${i}`);
    members.set(i, { text, type: inner });
  });
  for (const [i, { text, type: inner }] of members) {
    const originalName = type.members[i].name;
    if (originalName === TARGET_HEIGHT) continue;
    boundary.uniforms.push(`uniform ${types.declaration(inner, text)};`);
    boundary.reflection.uniforms.push({ name: text, originalName, type: types.name(inner) });
  }
  boundary.memory.places.set(variable, { text: "", type, members });
}

/** Takes the names of a block's members for globals, if they can all be that. */
function claimMembers({ module, types }: Boundary, type: StructType): boolean {
  const { names } = types.membersOf(type);
  return type.members.every(
    (it, i) => !isSplit(it.type) && isAllowed(NAME_RULES, names[i]) && module.names.claim(names[i]),
  );
}

/** `original` is the type that the block had before it was made to fit std140. */
export function declareBlock(boundary: Boundary, variable: Variable, original: Type, layouts: Layouts): void {
  const { module, types, settings } = boundary;
  const { type, index } = variable;
  if (type.kind !== "struct") throw unsupported("a uniform buffer that is no block", `${quote(variable.name)} is one`);
  const resource = describeResource(variable);
  const stem =
    (type.name || resource.originalName || "Block").replace(/^type\./, "") + (index === undefined ? "" : `_${index}`);
  const name = settings.keepInterface ? boundary.exactName(stem, "Block") : boundary.stageName(stem);
  const isOpen = settings.keepInterface && !variable.name && claimMembers(boundary, type);
  const text = isOpen
    ? ""
    : module.names.make(variable.name || stem.replace(/^[A-Z]+/, (it) => it.toLowerCase()), "block");
  boundary.blocks.push(`layout(std140) uniform ${name} {`, types.blockMembers(type), text ? `} ${text};` : "};", "");
  boundary.memory.places.set(variable, { text, type, inBlock: true });
  boundary.reflection.blocks.push({
    name,
    ...resource,
    originalName: resource.originalName || type.name,
    point: boundary.numberings.points.of(JSON.stringify(resource)),
    size: sizeOf(type),
    layout: layouts.ofBuffer(original),
  });
}
