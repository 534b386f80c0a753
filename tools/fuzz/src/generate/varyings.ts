// The interface between two stages.
import {
  arrayType,
  type DerefInstr,
  locationCount,
  matrixType,
  type Stage,
  structType,
  type Type,
  type Variable,
  vectorType,
  withoutArrays,
} from "@nir/core";
import { type Dice, times } from "./dice.js";
import type { Emitter, ValueType } from "./emitter.js";
import { load } from "./inputs.js";
import { element, fill, loadFrom, newLocal, storeTo } from "./memory.js";
import { atVertex, ownOutput } from "./primitives.js";
import { CORNERS, FLOAT, type Resources, UINT, VEC4 } from "./resources.js";
import { produce } from "./results.js";

const VEC2 = vectorType("float", 32, 2);
const TYPES: readonly Type[] = [
  VEC4,
  VEC2,
  FLOAT,
  UINT,
  arrayType(VEC4, 2),
  arrayType(VEC2, 3),
  arrayType(FLOAT, 2),
  arrayType(vectorType("uint", 32, 2), 2),
  arrayType(arrayType(FLOAT, 2), 2),
  arrayType(vectorType("float", 64, 3), 2),
  matrixType(3, 2),
  arrayType(matrixType(2, 2), 2),
  arrayType(
    structType("Lit", [
      { name: "at", type: VEC2 },
      { name: "power", type: FLOAT },
    ]),
    2,
  ),
];

/** What GLSL gives as the length of a tessellation shader's inputs. */
const MAX_PATCH = 32;

type Mode = "shader_in" | "shader_out";

/** How many vertices a stage's varyings have, if they are arrays for that reason. */
function vertexCount(stage: Stage, mode: Mode): number | undefined {
  if (mode === "shader_out") return stage === "tess_ctrl" ? CORNERS : undefined;
  return stage === "fragment" ? undefined : stage === "geometry" ? CORNERS : MAX_PATCH;
}

/**
 * Declares varyings; dice in the same state give the same ones. The first is always an interpolated `vec4`.
 * Between the tessellation stages, some are for the whole patch.
 */
export function declareVaryings(resources: Resources, mode: Mode, dice: Dice): Variable[] {
  const { stage } = resources.shader;
  const hasPatch = stage === (mode === "shader_out" ? "tess_ctrl" : "tess_eval");
  const vertices = vertexCount(stage, mode);
  let location = 0;
  return times(dice.between(2, 5), (i) => {
    const type = i ? dice.pick(TYPES) : VEC4;
    const inner = withoutArrays(type);
    const mustBeFlat = "base" in inner && (inner.base === "uint" || inner.bitSize === 64);
    const interpolation = mustBeFlat ? "flat" : dice.pick(i ? ["none", "none", "noperspective", "flat"] : ["none"]);
    const centroid = interpolation !== "flat" && dice.percent(15);
    const component = inner === VEC2 || inner === FLOAT ? dice.pick([0, 0, 2]) : 0;
    const patch = hasPatch && i > 0 && dice.percent(35);
    const whole = vertices && !patch ? arrayType(type, vertices) : type;
    const name = `${mode.slice("shader_".length)}${i}`;
    const variable = resources.io(name, mode, whole, location, { interpolation, centroid, component, patch });
    location += locationCount(type) + dice.below(2);
    return variable;
  });
}

/** Moves all of a varying from or to a local: a matrix as one value, and anything else by a copy. */
function moveWhole(e: Emitter, place: DerefInstr, isOutput: boolean): void {
  const { b } = e;
  const local = newLocal(e, place.type);
  const [to, from] = isOutput ? [place, local] : [local, place];
  if (isOutput) fill(e, local);
  if (place.type.kind === "matrix") b.storeDeref(to, b.loadDeref(from));
  else b.copyDeref(to, from);
  loadFrom(e, element(e, local));
}

/** Writes or reads an output, or reads an input; mostly a part of it. */
export function varying(e: Emitter): void {
  const { b, dice } = e;
  const variable = dice.pick([...e.shared.inputs, ...e.shared.outputs]);
  const isOutput = variable.mode === "shader_out";
  const place = (): DerefInstr => (isOutput ? ownOutput(e, variable) : atVertex(e, variable));
  if (dice.percent(12)) moveWhole(e, place(), isOutput);
  const deref = element(e, place(), 88);
  if (isOutput && dice.percent(75)) storeTo(e, deref);
  else if (e.feedsNext || variable.interpolation === "flat" || dice.percent(70)) loadFrom(e, deref);
  else {
    const def = dice.percent(50)
      ? b.interpDerefAtCentroid(deref)
      : b.interpDerefAtOffset(deref, b.float([0.25, -0.125]));
    produce(e, def, deref.type as ValueType);
  }
}

/** Makes an output depend on an input, if the stage has both, so that what came in is seen to go on. */
export function passOn(e: Emitter): void {
  const { b, dice, shared } = e;
  if (!shared.inputs.length) return;
  const { def, type } = load(e, element(e, atVertex(e, dice.pick(shared.inputs)), 88));
  const part = b.channel(def, dice.below(type.components));
  const sum = b.derefArray(ownOutput(e, shared.outputs[0]), dice.below(4));
  b.storeDeref(sum, b.fadd(b.loadDeref(sum), type.base === "float" ? b.f2f32(part) : b.u2f32(b.iand(part, 255))));
}
