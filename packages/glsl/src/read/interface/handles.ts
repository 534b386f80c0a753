// A struct of GLSL may hold samplers, and one of the IR may not. So such a struct is taken apart: its other members are
// its data, and each sampler is a variable of its own, inside all the arrays that were on the way to it.
//
//     struct Light { vec3 color; sampler2D shadow; };  uniform Light lights[2];
//     becomes    Light { vec3 color; } lights[2]    and    sampler2D "lights[].shadow"[2]
import { Variable } from "../../check/tree.js";
import { arrayOf, Holds, setMembers, Type, withoutArrays } from "../../language/types.js";

/** A texture, a sampler or an image, or an array of them. */
export interface Handle {
  readonly name: string;
  readonly type: Type;
}

export function handlesOf(name: string, type: Type): Handle[] {
  if (!(type.holds & Holds.opaque)) return [];
  if (withoutArrays(type).opaque) return [{ name, type }];
  if (type.kind === "struct") return type.members.flatMap((member) => handlesOf(`${name}.${member.name}`, member.type));
  return handlesOf(`${name}[]`, type.element).map((handle) => ({ ...handle, type: arrayOf(handle.type, type.length) }));
}

const dataTypes = /* @__PURE__ */ new WeakMap<Type, Type | undefined>();

/** A struct or a block of the members that have data, if any has. */
export function dataStruct(name: string, members: readonly Variable[]): Type | undefined {
  const kept = members.flatMap((member) => {
    const data = dataOf(member.type);
    return data ? new Variable(member.name, data, "member", member.at) : [];
  });
  if (kept.length === 0) return undefined;
  const struct = new Type("struct", name);
  setMembers(struct, kept);
  return struct;
}

/** What is left of a type without its handles, if anything is. */
export function dataOf(type: Type): Type | undefined {
  if (!(type.holds & Holds.opaque)) return type;
  if (!dataTypes.has(type)) {
    const element = type.kind === "array" && dataOf(type.element);
    dataTypes.set(type, element ? arrayOf(element, type.length) : dataStruct(type.name, type.members));
  }
  return dataTypes.get(type);
}
