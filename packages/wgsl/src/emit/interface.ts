import {
  genericIndex,
  isNumericType,
  type NumericType,
  type Slot,
  type Stage,
  type Type,
  type Variable,
  vectorType,
  withoutArrays,
} from "@nir/core";
import { quote } from "@nir/emit";
import type { LocatedValue, VertexFormat } from "@nir/source";
import { TRY_GENERAL, unsupported } from "../unsupported.js";
import type { Module } from "./module.js";

/** By slot: WGSL's name, the stages that have it, and a pattern for its type unless that is `u32`. */
const BUILT_INS: Partial<Record<Slot, readonly [name: string, stages: string, type?: string]>> = {
  VARYING_SLOT_POS: ["position", "vertex fragment", "vec4f"],
  SYSTEM_VALUE_FRAG_COORD: ["position", "fragment", "vec4f"],
  VARYING_SLOT_CLIP_DIST0: ["clip_distances", "vertex", "array<f32, [1-8]>"],
  FRAG_RESULT_DEPTH: ["frag_depth", "fragment", "f32"],
  FRAG_RESULT_SAMPLE_MASK: ["sample_mask", "fragment"],
  SYSTEM_VALUE_SAMPLE_MASK_IN: ["sample_mask", "fragment"],
  SYSTEM_VALUE_SAMPLE_ID: ["sample_index", "fragment"],
  SYSTEM_VALUE_FRONT_FACE: ["front_facing", "fragment", "bool"],
  VARYING_SLOT_PRIMITIVE_ID: ["primitive_index", "fragment"],
  SYSTEM_VALUE_PRIMITIVE_ID: ["primitive_index", "fragment"],
  SYSTEM_VALUE_VERTEX_ID: ["vertex_index", "vertex"],
  SYSTEM_VALUE_INSTANCE_INDEX: ["instance_index", "vertex"],
  SYSTEM_VALUE_LOCAL_INVOCATION_ID: ["local_invocation_id", "compute", "vec3u"],
  SYSTEM_VALUE_LOCAL_INVOCATION_INDEX: ["local_invocation_index", "compute"],
  SYSTEM_VALUE_GLOBAL_INVOCATION_ID: ["global_invocation_id", "compute", "vec3u"],
  SYSTEM_VALUE_WORKGROUP_ID: ["workgroup_id", "compute", "vec3u"],
  SYSTEM_VALUE_NUM_WORKGROUPS: ["num_workgroups", "compute", "vec3u"],
  SYSTEM_VALUE_SUBGROUP_SIZE: ["subgroup_size", "compute fragment"],
  SYSTEM_VALUE_SUBGROUP_INVOCATION: ["subgroup_invocation_id", "compute fragment"],
  SYSTEM_VALUE_SUBGROUP_ID: ["subgroup_id", "compute"],
  SYSTEM_VALUE_NUM_SUBGROUPS: ["num_subgroups", "compute"],
};

/** The built-ins that each stage writes. It reads the others. */
const OUTPUTS: Partial<Record<Stage, readonly Slot[]>> = {
  vertex: ["VARYING_SLOT_POS", "VARYING_SLOT_CLIP_DIST0"],
  fragment: ["FRAG_RESULT_DEPTH", "FRAG_RESULT_SAMPLE_MASK"],
};

const FEATURES: Partial<Record<Slot, string>> = {
  VARYING_SLOT_PSIZ: "point size",
  SYSTEM_VALUE_POINT_COORD: "point coordinates",
  SYSTEM_VALUE_VIEW_INDEX: "multiview",
  VARYING_SLOT_VIEW_INDEX: "multiview",
  VARYING_SLOT_CULL_DIST0: "a cull distance",
  VARYING_SLOT_CLIP_DIST0: "a clip distance as an input",
};

/** An input or an output as WGSL declares it. */
export interface Port {
  readonly attributes: string;
  /** The type that it has in WGSL, where some built-ins are unsigned and the sample mask is no array. */
  readonly type: Type;
  readonly suggestedName: string;
  readonly located?: Omit<LocatedValue, "name" | "originalName">;
}

function builtIn(module: Module, variable: Variable, stage: Stage): Port {
  const slot = variable.location!;
  const [name, stages, wanted = "u32"] = (Object.hasOwn(BUILT_INS, slot) && BUILT_INS[slot]) || [];
  const isOutput = OUTPUTS[stage]?.includes(slot) ?? false;
  if (!name || !stages?.includes(stage) || isOutput !== (variable.mode === "shader_out"))
    throw unsupported(
      FEATURES[slot] ??
        `the built-in ${slot
          .replace(/^(VARYING_SLOT|SYSTEM_VALUE|FRAG_RESULT)_/, "")
          .toLowerCase()
          .replaceAll("_", " ")}`,
      slot === "VARYING_SLOT_PSIZ"
        ? "if no points are drawn, drop it with --ignore-point-size (ignorePointSize: true)"
        : slot.includes("SUBGROUP")
          ? TRY_GENERAL
          : "",
    );
  if (name.includes("subgroup")) module.enable("subgroups", "subgroups");
  if (name === "clip_distances") module.enable(name, "clip-distances");
  if (name === "primitive_index") module.enable(name, "primitive-index");
  const inner = withoutArrays(variable.type) as NumericType;
  const type = inner.base === "int" || inner.base === "uint" ? vectorType("uint", 32, inner.components) : variable.type;
  if (!module.type(type).match(`^${wanted}$`)) throw unsupported(`the built-in ${name} as ${module.type(type)}`);
  return {
    attributes: `@builtin(${name})${variable.invariant && name === "position" ? " @invariant" : ""}`,
    type,
    suggestedName: name,
  };
}

export function interpolation(
  { interpolation: kind, centroid, sample }: Variable,
  type: NumericType,
): string | undefined {
  if (kind === "explicit") throw unsupported("a per-vertex input");
  if (kind === "flat" || type.base !== "float") return "flat";
  const sampling = sample ? ", sample" : centroid ? ", centroid" : "";
  return kind === "noperspective" ? `linear${sampling}` : sampling ? `perspective${sampling}` : undefined;
}

export function vertexFormat({ base, bitSize, components }: NumericType): VertexFormat {
  const count = bitSize === 16 && components === 3 ? 4 : components;
  return `${base === "int" ? "sint" : base}${bitSize}${count > 1 ? `x${count}` : ""}` as VertexFormat;
}

export function describePort(module: Module, variable: Variable, stage: Stage, isDualSource: boolean): Port {
  const { type, mode } = variable;
  if (!variable.location) throw unsupported("an input or output with no location", `${quote(variable.name)} is one`);
  const location = genericIndex(variable.location);
  if (location === undefined) return builtIn(module, variable, stage);
  if (location >= 2 ** 31 || stage === "compute") throw unsupported(`location ${location} in a ${stage} shader`);
  if (!isNumericType(type) || type.base === "bool" || variable.perPrimitive)
    throw unsupported("a boolean or per-primitive varying");
  const isAttribute = stage === "vertex" && mode === "shader_in";
  const isColor = stage === "fragment" && mode === "shader_out";
  const interpolate = isAttribute || isColor ? undefined : interpolation(variable, type);
  if (isColor && isDualSource) module.enable("dual_source_blending", "dual-source-blending");
  const blend = isColor && isDualSource ? ` @blend_src(${variable.index ?? 0})` : "";
  return {
    attributes: `@location(${location})${interpolate ? ` @interpolate(${interpolate})` : ""}${blend}`,
    type,
    suggestedName: variable.name.replace(/^(entryPointParam_\w+?\.|(in|out)\.var\.|input\.)/, ""),
    located: {
      location,
      type: module.numeric(type),
      ...(interpolate && { interpolate }),
      ...(isAttribute && { format: vertexFormat(type) }),
      ...(blend && { blendSource: variable.index ?? 0 }),
    },
  };
}
