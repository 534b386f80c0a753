// The built-in inputs and outputs.
import {
  arrayType,
  type Variable as IrVariable,
  type Qualifiers,
  type Slot,
  type StructMember,
  scalarType,
  uncheckedStruct,
  uncheckedVariable,
  vectorType,
  withoutArrays,
} from "@nir/core";
import type { CheckedShader, Variable } from "../../check/tree.js";
import { Qualifier } from "../../language/keywords.js";
import { numericType } from "../types.js";

/** The slots that are not `SYSTEM_VALUE_` and the name in capitals, by the name without `gl_` and an extension's suffix. */
const SLOTS: Readonly<Record<string, Slot>> = {
  Position: "VARYING_SLOT_POS",
  PointSize: "VARYING_SLOT_PSIZ",
  ClipDistance: "VARYING_SLOT_CLIP_DIST0",
  CullDistance: "VARYING_SLOT_CULL_DIST0",
  PrimitiveID: "VARYING_SLOT_PRIMITIVE_ID",
  Layer: "VARYING_SLOT_LAYER",
  ViewportIndex: "VARYING_SLOT_VIEWPORT",
  PrimitiveShadingRate: "VARYING_SLOT_PRIMITIVE_SHADING_RATE",
  FragColor: "FRAG_RESULT_DATA0",
  FragData: "FRAG_RESULT_DATA0",
  FragDepth: "FRAG_RESULT_DEPTH",
  SampleMask: "FRAG_RESULT_SAMPLE_MASK",
  VertexIndex: "SYSTEM_VALUE_VERTEX_ID",
  InstanceID: "SYSTEM_VALUE_INSTANCE_INDEX",
  BaseVertex: "SYSTEM_VALUE_FIRST_VERTEX",
  FrontFacing: "SYSTEM_VALUE_FRONT_FACE",
  SamplePosition: "SYSTEM_VALUE_SAMPLE_POS",
  BaryCoord: "SYSTEM_VALUE_BARYCENTRIC_PERSP_COORD",
  BaryCoordNoPersp: "SYSTEM_VALUE_BARYCENTRIC_LINEAR_COORD",
  ShadingRate: "SYSTEM_VALUE_FRAG_SHADING_RATE",
  SubgroupInvocationID: "SYSTEM_VALUE_SUBGROUP_INVOCATION",
};

const PER_VERTEX: readonly string[] = ["gl_Position", "gl_PointSize", "gl_ClipDistance", "gl_CullDistance"];

function slotOf(name: string): Slot {
  const stem = name.slice("gl_".length).replace(/EXT$|ARB$/, "");
  const words = stem.replace("WorkGroup", "Workgroup").replace(/([a-z])([A-Z])/g, "$1_$2");
  return SLOTS[stem] ?? `SYSTEM_VALUE_${words.toUpperCase()}`;
}

function qualifiersOf(name: string, flags = 0): Partial<Qualifiers> {
  const qualifiers: Partial<Qualifiers> = { location: slotOf(name) };
  if (name.endsWith("Distance")) qualifiers.compact = true;
  if (/SubgroupSize|SubgroupInv/.test(name)) qualifiers.precision = "mediump";
  if (flags & Qualifier.invariant) qualifiers.invariant = true;
  return qualifiers;
}

export function isPerVertex({ name, storage }: Variable): boolean {
  return storage === "out" && PER_VERTEX.includes(name);
}

/** The block of a vertex shader's built-in outputs. As glslang's does, it has those that the shader does not use too. */
export function perVertexBlock({ dialect, variables, perVertex }: CheckedShader): IrVariable {
  const implied = dialect.es ? 2 : dialect.version < 450 ? 3 : 4;
  const members = PER_VERTEX.flatMap((name, i): StructMember[] => {
    const own = variables.find((it) => it.isBuiltin && it.name === name);
    if (!own && (perVertex || i >= implied)) return [];
    const type = i < 2 ? vectorType("float", 32, i ? 1 : 4) : arrayType(scalarType("float"), own?.type.length ?? 1);
    return [{ name, type, qualifiers: qualifiersOf(name, own?.flags) }];
  });
  const { location } = members[0].qualifiers!;
  return uncheckedVariable("shader_out", uncheckedStruct("gl_PerVertex", members, true), "", { location });
}

/** A built-in variable that is not in that block. */
export function builtInVariable(
  { dialect }: CheckedShader,
  { name, type, storage, flags, isIndexed }: Variable,
): IrVariable {
  const qualifiers = qualifiersOf(name, storage === "out" ? flags : 0);
  const mode = storage === "out" ? "shader_out" : qualifiers.location!.startsWith("SYSTEM") ? "system" : "shader_in";
  // Only the draw buffers that are named are outputs. ES 1.00 cannot use the array as a whole.
  const length = name === "gl_FragData" && dialect.es && !isIndexed ? type.neededLength : type.length;
  const own = type.kind === "array" ? arrayType(numericType(type.element), length) : numericType(type);
  const { base } = withoutArrays(own) as typeof own & { base: string };
  if (dialect.stage === "fragment" && storage === "in" && base.endsWith("int")) qualifiers.interpolation = "flat";
  return uncheckedVariable(mode, own, name, qualifiers);
}
