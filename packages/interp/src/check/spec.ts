// The specialisation constants that a check may change.
import { bitsToFloat, forEachInstr, type Shader, type SpecConstant, specDependencies, type Type } from "@nir/core";
import type { Inputs, NumberInput } from "../inputs/format.js";
import { settableConstants, specValuesOf } from "../inputs/scene.js";
import { decode, encode, kindOfType } from "../memory/kinds.js";

/** The ids that both versions leave open, and that the caller does not set. */
export function openIds(before: readonly Shader[], after: readonly Shader[], inputs: Inputs): Set<number> {
  const given = specValuesOf([...before, ...after], inputs);
  const [mine, theirs] = [before, after].map(
    (shaders) => new Set(shaders.flatMap(settableConstants).map(({ id }) => id!)),
  );
  return new Set([...mine].filter((id) => theirs.has(id) && !given.has(id)));
}

/** Other values than the defaults, so that folding a constant by mistake shows. The first with an id gives it its value. */
export function otherSpec(shaders: readonly Shader[], open: ReadonlySet<number>): Record<string, NumberInput> {
  const values: Record<string, NumberInput> = {};
  for (const { id, type, value } of shaders.flatMap(settableConstants)) {
    if (!open.has(id!) || Object.hasOwn(values, id!)) continue;
    const kind = kindOfType(type);
    if (type.base === "float") values[id!] = bitsToFloat(value, type.bitSize) * 1.5 + 0.25;
    else values[id!] = type.base === "bool" ? !value : decode(kind, encode(kind, BigInt(value) + 1n));
  }
  return values;
}

/** The ids on which the length of an array or the size of the workgroup depends. Most values would make a shader invalid. */
export function sizingIds(shaders: readonly Shader[]): Set<number> {
  const lengths: SpecConstant[] = [];
  const types = new Set<Type>();
  for (const shader of shaders.filter(({ specConstants }) => specConstants.length)) {
    for (const length of shader.info.workgroupSize ?? []) if (typeof length !== "number") lengths.push(length);
    for (const { type } of shader.variables) types.add(type);
    forEachInstr(shader, (instr) => instr.kind === "deref" && types.add(instr.type));
  }
  for (const type of types) {
    if (type.kind === "struct") for (const member of type.members) types.add(member.type);
    if (type.kind !== "array") continue;
    types.add(type.element);
    if (typeof type.length !== "number") lengths.push(type.length);
  }
  return new Set([...specDependencies(lengths, true)].flatMap((it) => (it.kind === "spec" ? (it.id ?? []) : [])));
}
