import { quote } from "../report.js";
import type { FunctionDeclaration, Settings, ShaderStage, Span } from "../syntax/tree.js";
import { F32, IS_INTEGER, IS_NUMBER, type Member, type Type, VOID } from "../types/types.js";
import type { Checker } from "./checker.js";

type Place = `${ShaderStage} ${"input" | "output"}`;

const CLIP_DISTANCES = "array<f32, 1 to 8>";

/** The type of each built-in value, where it can stand, and the extensions that it needs. */
export const BUILTIN_VALUES: Readonly<
  Record<string, readonly [type: string, places: readonly Place[], ...needs: string[]]>
> = {
  vertex_index: ["u32", ["vertex input"]],
  instance_index: ["u32", ["vertex input"]],
  clip_distances: [CLIP_DISTANCES, ["vertex output"], "clip_distances"],
  position: ["vec4<f32>", ["vertex output", "fragment input"]],
  front_facing: ["bool", ["fragment input"]],
  frag_depth: ["f32", ["fragment output"]],
  primitive_index: ["u32", ["fragment input"], "primitive_index"],
  sample_index: ["u32", ["fragment input"]],
  sample_mask: ["u32", ["fragment input", "fragment output"]],
  local_invocation_id: ["vec3<u32>", ["compute input"]],
  local_invocation_index: ["u32", ["compute input"]],
  global_invocation_id: ["vec3<u32>", ["compute input"]],
  global_invocation_index: ["u32", ["compute input"], "linear_indexing"],
  workgroup_id: ["vec3<u32>", ["compute input"]],
  workgroup_index: ["u32", ["compute input"], "linear_indexing"],
  num_workgroups: ["vec3<u32>", ["compute input"]],
  subgroup_invocation_id: ["u32", ["compute input", "fragment input"], "subgroups"],
  subgroup_size: ["u32", ["compute input", "fragment input"], "subgroups"],
  subgroup_id: ["u32", ["compute input"], "subgroups", "subgroup_id"],
  num_subgroups: ["u32", ["compute input"], "subgroups", "subgroup_id"],
};

/** The rules for a parameter, result or member that hold whichever entry point uses it, if any does. */
export function checkIoSettings(c: Checker, at: Span, type: Type, settings: Settings): void {
  const { reporter } = c;
  const { builtin, location, interpolation } = settings;
  if (builtin) {
    const [wanted, , ...needs] = BUILTIN_VALUES[builtin];
    for (const extension of needs) c.require(extension, at, builtin);
    const fits =
      wanted === CLIP_DISTANCES
        ? type.kind === "array" && type.element === F32 && type.count >= 1 && type.count <= 8
        : type.name === wanted && type.components !== 0;
    if (!fits) reporter.error(at, `${builtin} must be "${wanted}", not ${quote(type.name)}`);
  }
  if (settings.invariant && builtin !== "position") reporter.error(at, "only @builtin(position) can be @invariant");
  if (location === undefined) {
    if (interpolation) reporter.error(at, "@interpolate needs a @location");
    if (settings.blendSrc !== undefined) reporter.error(at, "@blend_src needs a @location");
  } else if (!(type.components & IS_NUMBER)) {
    reporter.error(at, `a @location holds a number or a vector of numbers, not ${quote(type.name)}`);
  } else if (type.components & IS_INTEGER && interpolation && interpolation !== "flat") {
    reporter.error(at, "integers can only have @interpolate(flat)");
  }
}

/** The rules for the locations of any struct. */
export function checkStructLocations(c: Checker, at: Span, members: readonly Member[]): void {
  const located = members.filter((member) => member.settings.location !== undefined);
  if (located.some((member) => member.settings.blendSrc !== undefined)) {
    const sources = located.map(({ settings }) => `${settings.location}:${settings.blendSrc}`).sort();
    if (sources.join() === "0:0,0:1" && located[0].type === located[1].type) return;
    c.reporter.fail(
      at,
      "dual-source blending takes exactly two locations of one type: @location(0) with @blend_src(0) and with @blend_src(1)",
    );
  }
  const taken = new Set<number | undefined>();
  for (const { settings, declaration } of located) {
    if (taken.has(settings.location))
      c.reporter.fail(declaration as Span, `@location(${settings.location}) is used twice`);
    taken.add(settings.location);
  }
}

/** `taken` holds the locations and built-in values of this side of the entry point so far. */
function checkDatum(c: Checker, at: Span, type: Type, settings: Settings, place: Place, taken: Set<string>): void {
  const { reporter } = c;
  const { builtin, location, blendSrc } = settings;
  if ((builtin === undefined) === (location === undefined)) {
    const nested = type.kind === "struct" ? [reporter.note(at, "structs cannot nest here")] : [];
    reporter.error(at, `a ${place} needs either a @location or a @builtin`, nested);
    return;
  }
  const key = builtin ? `@builtin(${builtin})` : `@location(${location})`;
  if (taken.has(key) && blendSrc === undefined) reporter.error(at, `${key} is used twice`);
  taken.add(key);
  if (builtin) {
    const places = BUILTIN_VALUES[builtin][1];
    if (!places.includes(place)) reporter.error(at, `${builtin} is a ${places.join(" or a ")}, not a ${place}`);
  } else if (place.startsWith("compute")) reporter.error(at, "a compute shader has no locations");
  else if (blendSrc !== undefined && place !== "fragment output")
    reporter.error(at, "only a fragment output can have @blend_src");
  else if (
    type.components & IS_INTEGER &&
    !settings.interpolation &&
    (place === "vertex output" || place === "fragment input")
  ) {
    reporter.error(at, `a ${place} of integers needs @interpolate(flat)`);
  }
}

function checkData(c: Checker, at: Span, type: Type, settings: Settings, place: Place, taken: Set<string>): void {
  if (type.kind !== "struct") checkDatum(c, at, type, settings, place, taken);
  for (const member of type.members)
    checkDatum(c, member.declaration ?? at, member.type, member.settings, place, taken);
}

export function checkStageIo(c: Checker, fn: FunctionDeclaration, stage: ShaderStage): void {
  const inputs = new Set<string>();
  const outputs = new Set<string>();
  for (const parameter of fn.parameters)
    checkData(c, parameter, parameter.type, parameter.settings, `${stage} input`, inputs);
  const result = fn.typeExpression ?? fn;
  if (fn.type !== VOID) {
    if (stage === "compute") c.reporter.error(result, "a compute shader returns nothing");
    else checkData(c, result, fn.type, fn.resultSettings, `${stage} output`, outputs);
  }
  if (stage === "vertex" && !outputs.has("@builtin(position)"))
    c.reporter.error(result, "a vertex shader must return @builtin(position)");
}
