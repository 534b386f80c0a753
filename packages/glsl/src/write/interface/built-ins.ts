// Declares the built-in inputs and outputs, and makes up for what differs between WebGPU and WebGL.
//
// WebGL counts rows from the bottom, and clips depths to [-w, w]. WebGPU counts from the top, and clips to [0, w].
// On a canvas the picture stays upright, so what a fragment shader learns about rows is turned over. In a texture, row 0 must
// stay row 0, so the vertex shader turns the picture over instead.
import { type ArrayType, arrayLength, type BaseType, type Slot, type Type, type Variable, vectorType } from "@nir/core";
import type { AddedUniform } from "../reflection.js";
import { readsY } from "../survey.js";
import { unsupported } from "../unsupported.js";
import type { Boundary } from "./boundary.js";

type Row = readonly [text: string, base: BaseType, components?: number];

/** What each stage reads and writes, where GLSL has the same. */
const BUILT_INS: Readonly<Record<string, Partial<Record<Slot, Row>> | undefined>> = {
  "vertex input": {
    SYSTEM_VALUE_VERTEX_ID: ["gl_VertexID", "int"],
    SYSTEM_VALUE_INSTANCE_INDEX: ["gl_InstanceID", "int"],
    SYSTEM_VALUE_INSTANCE_ID: ["gl_InstanceID", "int"],
  },
  "vertex output": { VARYING_SLOT_POS: ["gl_Position", "float", 4], VARYING_SLOT_PSIZ: ["gl_PointSize", "float"] },
  "fragment input": {
    VARYING_SLOT_POS: ["gl_FragCoord", "float", 4],
    SYSTEM_VALUE_FRAG_COORD: ["gl_FragCoord", "float", 4],
    SYSTEM_VALUE_FRONT_FACE: ["gl_FrontFacing", "bool"],
    SYSTEM_VALUE_POINT_COORD: ["gl_PointCoord", "float", 2],
    SYSTEM_VALUE_SAMPLE_ID: ["gl_SampleID", "int"],
    SYSTEM_VALUE_SAMPLE_POS: ["gl_SamplePosition", "float", 2],
    SYSTEM_VALUE_SAMPLE_MASK_IN: ["gl_SampleMaskIn[0]", "int"],
  },
  "fragment output": {
    FRAG_RESULT_DEPTH: ["gl_FragDepth", "float"],
    FRAG_RESULT_SAMPLE_MASK: ["gl_SampleMask[0]", "int"],
  },
};

/** What only a uniform can tell a vertex shader. */
const DRAW_PARAMETERS: Partial<Record<Slot, AddedUniform>> = {
  SYSTEM_VALUE_FIRST_VERTEX: "firstVertex",
  SYSTEM_VALUE_BASE_INSTANCE: "firstInstance",
  SYSTEM_VALUE_DRAW_ID: "drawIndex",
};

const DISTANCES: Partial<Record<Slot, string>> = {
  VARYING_SLOT_CLIP_DIST0: "gl_ClipDistance",
  VARYING_SLOT_CULL_DIST0: "gl_CullDistance",
};

/** The value that the shader expects of an input, if that is not WebGL's own. */
function adjusted(boundary: Boundary, variable: Variable, text: string): string | undefined {
  const { renderTarget = "canvas", keepInterface } = boundary.settings;
  const { location } = variable;
  if (location === "SYSTEM_VALUE_VERTEX_ID" || location === "SYSTEM_VALUE_INSTANCE_INDEX")
    return keepInterface
      ? undefined
      : `${text} + ${boundary.addUniform(text === "gl_VertexID" ? "firstVertex" : "firstInstance")}`;
  // A point's coordinate starts at the top in both APIs.
  const isTurned = renderTarget === (text === "gl_PointCoord" ? "texture" : "canvas");
  if (!isTurned || !/Coord|Position/.test(text) || !readsY(boundary.survey.used.get(variable)!)) return undefined;
  if (text !== "gl_FragCoord") return `vec2(${text}.x, 1.0 - ${text}.y)`;
  return `vec4(${text}.x, ${boundary.addUniform("targetHeight")} - ${text}.y, ${text}.zw)`;
}

function declareDistances(boundary: Boundary, { mode, type }: Variable, text: string): void {
  boundary.enable("WEBGL_clip_cull_distance", "GL_ANGLE_clip_cull_distance");
  boundary.ports.push(`${mode === "shader_out" ? "out" : "in"} highp ${boundary.types.declaration(type, text)};`);
  if (mode === "shader_out" && text === "gl_ClipDistance")
    boundary.reflection.clipDistances = arrayLength(type as ArrayType);
}

function spell(boundary: Boundary, variable: Variable): [text: string, type: Type] {
  const { module, shader } = boundary;
  const slot = variable.location!;
  const isOutput = variable.mode === "shader_out";
  const parameter = shader.stage === "vertex" && DRAW_PARAMETERS[slot];
  if (parameter) return [boundary.addUniform(parameter), vectorType("int", 32, 1)];
  const distances = DISTANCES[slot];
  if (distances && isOutput === (shader.stage === "vertex")) {
    declareDistances(boundary, variable, distances);
    return [distances, variable.type];
  }
  const row = BUILT_INS[`${shader.stage} ${isOutput ? "output" : "input"}`]?.[slot];
  if (!row) {
    const words = slot.replace(/^(VARYING_SLOT|SYSTEM_VALUE|FRAG_RESULT)_/, "").replaceAll("_", " ");
    throw unsupported(`the built-in ${words.toLowerCase()}`);
  }
  const [text, base, components = 1] = row;
  const type = vectorType(base, base === "bool" ? 1 : 32, components);
  if (text.startsWith("gl_Sample")) boundary.enable("OES_sample_variables");
  const value = isOutput ? undefined : adjusted(boundary, variable, text);
  if (!value) return [text, type];
  const name = module.names.make(variable.name.replace(/^gl_/, ""), text.slice("gl_".length));
  boundary.memory.globals.push(module.declare(name, type, undefined));
  boundary.start.push(`${name} = ${value};`);
  return [name, type];
}

export function declareBuiltIn(boundary: Boundary, variable: Variable): void {
  const [text, type] = spell(boundary, variable);
  const { initializer, invariant, mode, location } = variable;
  boundary.memory.places.set(variable, { text, type });
  if (mode !== "shader_out") return;
  if (invariant && boundary.shader.stage === "vertex") boundary.ports.push(`invariant ${text};`);
  // On a path that does not write it, the mask must not drop any sample.
  const isMask = location === "FRAG_RESULT_SAMPLE_MASK";
  const initial = isMask && initializer?.kind === "composite" ? initializer.elements[0] : initializer;
  if (initial || isMask) boundary.start.push(`${text} = ${initial ? boundary.types.constant(initial, type) : "-1"};`);
}

/** What a vertex shader does last, once its outputs are declared. */
export function finishVertex({ settings, memory, end }: Boundary): void {
  const { renderTarget = "canvas", flipY = false, keepInterface } = settings;
  const writes = (text: string): boolean => [...memory.places.values()].some((it) => it.text === text);
  if (writes("gl_Position")) {
    if (flipY !== (renderTarget === "texture")) end.push("gl_Position.y = -gl_Position.y;");
    if (renderTarget !== "none") end.push("gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;");
  }
  // WebGPU's points are one pixel wide, where WebGL's have no size unless one is written.
  if (!keepInterface && !writes("gl_PointSize")) end.push("gl_PointSize = 1.0;");
}
