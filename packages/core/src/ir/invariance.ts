import type { Type } from "../types/types.js";
import type { Shader } from "./shader.js";

/** Whether a type is an interface block, or an array of them, with a member that is declared invariant. */
export function hasInvariantMember(type: Type): boolean {
  if (type.kind === "array") return hasInvariantMember(type.element);
  return type.kind === "struct" && type.block && type.members.some((member) => member.qualifiers?.invariant);
}

/** Whether a shader promises that an output equals that of any other shader that computes it in the same way. */
export function hasInvariantOutputs({ variables }: Shader): boolean {
  return variables.some((it) => it.mode === "shader_out" && (it.invariant || hasInvariantMember(it.type)));
}
