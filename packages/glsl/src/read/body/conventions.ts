// What differs between WebGL and WebGPU, or Vulkan, outside the language.
//
// WebGL counts rows from the bottom, and clips depths to [-w, w]. The others count from the top, and clip to [0, w].
// On a canvas the picture stays upright, so all that a fragment shader learns about rows is turned over. In a texture,
// row 0 must stay row 0, so the vertex shader turns the picture over instead, and the fragment shader is left alone.
import { type Def, type DerefInstr, genericSlot, scalarType, uncheckedVariable } from "@nir/core";
import { type Numeric, type Place, scalars, swizzle } from "@nir/front";
import type { CheckedShader, Variable } from "../../check/tree.js";
import { FLOAT } from "../../language/types.js";
import { TARGET_HEIGHT } from "../../loose.js";
import type { RenderTarget } from "../../render-target.js";
import type { Module } from "../module.js";
import type { Body } from "./body.js";
import { placeOfVariable } from "./places.js";

/** The value of `gl_MaxDrawBuffers`. */
const DRAW_BUFFERS = 8;

function builtIn({ variables }: CheckedShader, name: string): Variable | undefined {
  return variables.find((variable) => variable.isBuiltin && variable.name === name);
}

/** Whether `gl_FragCoord` counts rows the other way from the target, which takes the target's height. */
export function needsHeight(checked: CheckedShader, target: RenderTarget): boolean {
  const coord = target !== "none" && builtIn(checked, "gl_FragCoord");
  return !!coord && coord.isUsed && (target === "canvas") !== !!coord.layout.origin_upper_left;
}

/** Whether a built-in input may have to be computed from the one that the target has. */
export function isComputed({ isBuiltin, name }: Variable): boolean {
  return isBuiltin && /^gl_(FragCoord|PointCoord|SamplePosition|InstanceID)$/.test(name);
}

function withComponent(f: Body, vector: Numeric, index: number, change: (old: Numeric) => Def): Def {
  const changed = change(swizzle(vector, [index]));
  return f.b.vec(scalars(vector).map((old, i) => (i === index ? changed : old)));
}

function targetHeight(f: Body): Numeric {
  const { loose, program } = f.module;
  return f.load(f.access(f.root(loose!), program.resources.loose!.memberIndices!.get(TARGET_HEIGHT)!)) as Numeric;
}

/** OpenGL counts instances from 0 whichever is the first. WebGL always starts at 0. */
function baseInstance(f: Body): Numeric {
  const { module } = f;
  const location = "SYSTEM_VALUE_BASE_INSTANCE";
  const variable =
    module.shader.variables.find((it) => it.location === location) ??
    module.add(uncheckedVariable("system", scalarType("int"), "gl_BaseInstance", { location }));
  return f.load(f.root(variable)) as Numeric;
}

export function computedInput(f: Body, variable: Variable): Numeric {
  const { b, module } = f;
  const { name, layout } = variable;
  const { renderTarget } = module.program;
  let value = f.load(placeOfVariable(f, variable) as Place) as Numeric;
  if (name === "gl_InstanceID") return f.isWebGl ? value : b.isub(value, baseInstance(f));
  if (name !== "gl_FragCoord") {
    // A point's coordinate starts at the top in every API.
    const isTurned = renderTarget === (name === "gl_PointCoord" ? "texture" : "canvas");
    return isTurned ? withComponent(f, value, 1, (y) => b.fsub(f.number(1, FLOAT), y)) : value;
  }
  if (needsHeight(module.checked, renderTarget)) value = withComponent(f, value, 1, (y) => b.fsub(targetHeight(f), y));
  return layout.pixel_center_integer ? b.fsub(value, b.float([0.5, 0.5, 0, 0])) : value;
}

/** A vertical derivative or offset in the target's direction. */
export function vertical(f: Body, value: Numeric): Numeric {
  return f.module.program.renderTarget === "canvas" ? f.b.fneg(value) : value;
}

/** The same for the Y of a pair. */
export function verticalOffset(f: Body, offset: Numeric): Numeric {
  return withComponent(f, offset, 1, (y) => f.def(vertical(f, y)));
}

/** WebGL starts outputs at zero. A depth and a point size are left alone, since writing them at all means something. */
export function clearOutputs(f: Body): void {
  for (const variable of f.module.checked.variables) {
    if (variable.storage !== "out" || !variable.isUsed || /^gl_(?!Pos|FragColor|FragData)/.test(variable.name))
      continue;
    const place = placeOfVariable(f, variable) as DerefInstr;
    if (place.mode === "shader_out") f.store(place, f.constant({ kind: "zero" }, place.type));
  }
}

/** With `GL_EXT_draw_buffers`, `gl_FragColor` goes to every draw buffer. */
export function declareBroadcast(module: Module): void {
  const color = module.checked.dialect.extensions.has("GL_EXT_draw_buffers") && builtIn(module.checked, "gl_FragColor");
  const { type } = color ? module.homes.get(color)!.variable! : {};
  for (let i = 1; type && i < DRAW_BUFFERS; i++)
    module.add(
      uncheckedVariable("shader_out", type, "gl_FragColor", { location: genericSlot("fragment", "shader_out", i) }),
    );
}

/** What `main` does last. */
export function finishOutputs(f: Body): void {
  const { b, module } = f;
  const { renderTarget } = module.program;
  const [color, ...copies] = module.shader.variables.filter((it) => it.name === "gl_FragColor");
  for (const copy of copies) f.store(f.root(copy), f.load(f.root(color)));
  const position = renderTarget !== "none" && builtIn(module.checked, "gl_Position");
  if (!position) return;
  const place = placeOfVariable(f, position) as Place;
  const [x, y, z, w] = scalars(f.load(place) as Numeric);
  const depth = b.fmul(b.fadd(z, w), f.number(0.5, FLOAT));
  f.store(place, b.vec([x, renderTarget === "texture" ? b.fneg(y) : y, depth, w]));
}
