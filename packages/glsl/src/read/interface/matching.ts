import type { CheckedShader, Variable } from "../../check/tree.js";
import { type Type, typeName, withoutArrays } from "../../language/types.js";

/** Whether types of two shaders are declared alike. `seen` holds the structs that have been compared. */
function alike(a: Type, b: Type, seen: Map<Type, Type>): boolean {
  if (a === b || seen.get(a) === b) return true;
  if (a.kind !== b.kind || a.name !== b.name || a.length !== b.length || a.packing !== b.packing) return false;
  if (a.kind === "array") return alike(a.element, b.element, seen);
  seen.set(a, b);
  return (
    a.members.length === b.members.length &&
    a.members.every(({ name, type, layout }, i) => {
      const other = b.members[i];
      const liesAlike =
        layout.offset === other.layout.offset &&
        (layout.matrix === "row_major") === (other.layout.matrix === "row_major");
      return name === other.name && liesAlike && alike(type, other.type, seen);
    })
  );
}

/** What two stages know a variable by. For a block, that is the name of its type. */
export function linkName({ name, type }: Variable): string {
  const inner = withoutArrays(type);
  return inner.isBlock ? `block ${inner.name}` : name;
}

/** Refuses a variable of the fragment shader that the vertex shader declares with another type. */
export function requireAlike(fragment: CheckedShader, variable: Variable, earlier: Variable): void {
  if (alike(earlier.type, variable.type, new Map())) return;
  const [own, other] = [variable, earlier].map(({ type }) => typeName(type));
  const difference = own === other ? `declares ${own} in another way` : `has ${other}`;
  fragment.refuse("input", variable.at, `"${variable.name || own}" is ${own}, but the vertex shader ${difference}`);
}
