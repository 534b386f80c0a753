// Declares attributes, varyings and colour outputs.
import {
  describeOrigin,
  genericIndex,
  locationCount,
  type NumericType,
  type Variable,
  variableOrigin,
  withoutArrays,
} from "@nir/core";
import { quote } from "@nir/emit";
import type { VertexFormat } from "@nir/source";
import { precisionOf } from "../code/precision.js";
import type { GlslLocated } from "../reflection.js";
import { unsupported } from "../unsupported.js";
import type { Boundary } from "./boundary.js";

/** No browser has more. */
const MAX_ATTRIBUTES = 16;
export const MAX_COLORS = 8;

/** What compilers of HLSL and Slang put before a name. */
const PREFIX = /^(entryPointParam_\w+?\.|(in|out)\.var\.|input\.)/;

function describe({ types }: Boundary, variable: Variable, name: string): GlslLocated {
  return {
    name,
    originalName: variable.name,
    location: genericIndex(variable.location)!,
    type: types.name(variable.type),
  };
}

function declareAttribute(boundary: Boundary, variable: Variable, location: number): string {
  const { type } = variable;
  if (location + locationCount(type) > MAX_ATTRIBUTES)
    throw unsupported(`a vertex attribute beyond location ${MAX_ATTRIBUTES - 1}`);
  // An attribute may not have the name of one of the fragment shader's uniforms.
  const wanted = variable.name.replace(PREFIX, "").replace(/_fs(_\d+)?$/, "$&_in");
  const name = boundary.settings.keepInterface
    ? boundary.exactName(variable.name, `attribute${location}`)
    : boundary.module.names.make(wanted, `attribute${location}`, true);
  boundary.ports.push(
    `layout(location = ${location}) in ${precisionOf(variable)}${boundary.types.declaration(type, name)};`,
  );
  const format =
    (type.kind === "scalar" || type.kind === "vector") &&
    `${type.base === "int" ? "sint" : type.base}32${type.kind === "vector" ? `x${type.length}` : ""}`;
  boundary.reflection.attributes.push({
    ...describe(boundary, variable, name),
    ...(format && { format: format as VertexFormat }),
  });
  return name;
}

function declareColor(boundary: Boundary, variable: Variable, location: number): string {
  const { shader, module, types } = boundary;
  if (location >= MAX_COLORS) throw unsupported(`a colour output beyond location ${MAX_COLORS - 1}`);
  const isDualSource = shader.variables.some(({ mode, index }) => mode === "shader_out" && index === 1);
  if (isDualSource) boundary.enable("WEBGL_blend_func_extended", "GL_EXT_blend_func_extended");
  const blendSource = variable.index ?? 0;
  const name = module.names.make(variable.name.replace(PREFIX, "").replace(/^gl_/, ""), `color${location}`, true);
  const layout = `layout(location = ${location}${isDualSource ? `, index = ${blendSource}` : ""})`;
  boundary.ports.push(`${layout} out ${precisionOf(variable)}${types.declaration(variable.type, name)};`);
  boundary.reflection.outputs.push({ ...describe(boundary, variable, name), ...(isDualSource && { blendSource }) });
  return name;
}

function warnOfFlat({ settings, shader, reflection }: Boundary, variable: Variable): void {
  // The WGSL reader marks `either` as a centroid.
  const isOwn = settings.keepInterface || settings.renderTarget === "none";
  if (isOwn || variable.mode !== "shader_in" || (shader.info.fromWgsl && variable.centroid)) return;
  const origin = variableOrigin(shader, variable);
  const difference = "comes from a primitive's last vertex in WebGL, and is meant to come from its first";
  const otherwise = shader.info.fromWgsl ? ", and if not, write @interpolate(flat, either)" : "";
  const wayOut = `if they differ, use WEBGL_provoking_vertex or rotate the indices${otherwise}`;
  reflection.provokingVertex = "first";
  settings.onWarning?.(
    `${origin ? `${describeOrigin(origin)}: ` : ""}the flat varying ${quote(variable.name)} ${difference}; ${wayOut}`,
  );
}

/** The words before `in` or `out`, but for `noperspective`. */
function qualifiers(boundary: Boundary, variable: Variable): string {
  const { interpolation, centroid, sample, invariant, mode, type } = variable;
  const start = invariant && mode === "shader_out" ? "invariant " : "";
  if (interpolation === "flat" || (withoutArrays(type) as NumericType).base !== "float") {
    warnOfFlat(boundary, variable);
    return `${start}flat `;
  }
  if (sample) boundary.enable("OES_shader_multisample_interpolation");
  return start + (sample ? "sample " : centroid ? "centroid " : "");
}

/**
 * Interpolating `value * w` with perspective, and dividing by the fragment's `w`, gives the value that is linear on the screen.
 * The shader works on a private copy, whose name is given.
 */
function emulateLinear(boundary: Boundary, variable: Variable, name: string): string {
  const copy = boundary.module.names.make(variable.name.replace(PREFIX, ""), "linear");
  boundary.memory.globals.push(`${boundary.types.declaration(variable.type, copy)};`);
  if (variable.mode === "shader_out") boundary.end.push(`${name} = ${copy} * gl_Position.w;`);
  else boundary.start.push(`${copy} = ${name} * gl_FragCoord.w;`);
  return copy;
}

function declareVarying(boundary: Boundary, variable: Variable, location: number): string {
  const { module, settings } = boundary;
  const { interpolation, mode, type } = variable;
  if (interpolation === "explicit") throw unsupported("a per-vertex input");
  if (variable.perPrimitive || (withoutArrays(type) as NumericType).base === "bool")
    throw unsupported("a boolean or per-primitive varying");
  let words = qualifiers(boundary, variable);
  const isLinear = interpolation === "noperspective" && !words.includes("flat");
  // `gl_FragCoord.w` holds only at the pixel's centre.
  const isEmulated = isLinear && !settings.varyingsByName && !variable.centroid && !variable.sample;
  if (isLinear && !isEmulated) {
    boundary.enable("NV_shader_noperspective_interpolation");
    words = words.replace(/^(invariant )?/, "$&noperspective ");
  }
  // Stages that disagree on the emulation must fail to link, rather than pass wrong values.
  let name = `varying${location}${isEmulated ? "_linear" : ""}`;
  if (settings.varyingsByName) name = boundary.exactName(variable.name, name);
  else if (!module.names.claim(name))
    throw unsupported("two varyings at one location", `${quote(variable.name)} is one of them`);
  const original =
    settings.varyingsByName || module.minify ? "" : variable.name.replace(PREFIX, "").replace(/[^\w.]+/g, "_");
  const declaration = `${isEmulated ? "" : precisionOf(variable)}${boundary.types.declaration(type, name)}`;
  boundary.ports.push(
    `${words}${mode === "shader_out" ? "out" : "in"} ${declaration};${original && ` // ${original}`}`,
  );
  boundary.reflection.varyings.push(describe(boundary, variable, name));
  return isEmulated ? emulateLinear(boundary, variable, name) : name;
}

export function isVarying({ location }: Variable): boolean {
  return !!location?.startsWith("VARYING_SLOT_VAR");
}

/** Declares an input or an output that has a numbered location. */
export function declarePort(boundary: Boundary, variable: Variable, location: number): void {
  const { mode, type, initializer } = variable;
  const declare = isVarying(variable) ? declareVarying : mode === "shader_in" ? declareAttribute : declareColor;
  const text = declare(boundary, variable, location);
  boundary.memory.places.set(variable, { text, type });
  if (initializer && mode === "shader_out")
    boundary.start.push(`${text} = ${boundary.types.constant(initializer, type)};`);
}
