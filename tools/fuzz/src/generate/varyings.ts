// The interface between a vertex and a fragment shader.
import {
  arrayType,
  locationCount,
  matrixType,
  structType,
  type Type,
  type Variable,
  vectorType,
  withoutArrays,
} from "@nir/core";
import { type Dice, times } from "./dice.js";
import type { Emitter, ValueType } from "./emitter.js";
import { element, fill, loadFrom, newLocal, storeTo } from "./memory.js";
import { FLOAT, type Resources, UINT, VEC4 } from "./resources.js";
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

/** Declares varyings; dice in the same state give the same ones. The first is always an interpolated `vec4`. */
export function declareVaryings(resources: Resources, mode: "shader_in" | "shader_out", dice: Dice): Variable[] {
  let location = 0;
  return times(dice.between(2, 5), (i) => {
    const type = i ? dice.pick(TYPES) : VEC4;
    const inner = withoutArrays(type);
    const mustBeFlat = "base" in inner && (inner.base === "uint" || inner.bitSize === 64);
    const interpolation = mustBeFlat ? "flat" : dice.pick(i ? ["none", "none", "noperspective", "flat"] : ["none"]);
    const centroid = interpolation !== "flat" && dice.percent(15);
    const component = inner === VEC2 || inner === FLOAT ? dice.pick([0, 0, 2]) : 0;
    const variable = resources.io(`varying${i}`, mode, type, location, { interpolation, centroid, component });
    location += locationCount(type) + dice.below(2);
    return variable;
  });
}

/** Moves all of a varying from or to a local: a matrix as one value, and anything else by a copy. */
function moveWhole(e: Emitter, variable: Variable): void {
  const { b } = e;
  const local = newLocal(e, variable.type);
  const [to, from] = e.stage === "vertex" ? [e.path(variable), local] : [local, e.path(variable)];
  if (e.stage === "vertex") fill(e, local);
  if (variable.type.kind === "matrix") b.storeDeref(to, b.loadDeref(from));
  else b.copyDeref(to, from);
  loadFrom(e, element(e, local));
}

/** Writes a varying in a vertex shader, or reads one in a fragment shader; mostly a part of it. */
export function varying(e: Emitter): void {
  const { b, dice } = e;
  const variable = dice.pick(e.shared.varyings);
  if (dice.percent(12)) moveWhole(e, variable);
  const deref = element(e, e.path(variable), 88);
  if (e.stage === "vertex" && dice.percent(75)) storeTo(e, deref);
  else if (e.stage === "vertex" || variable.interpolation === "flat" || dice.percent(70)) loadFrom(e, deref);
  else {
    const def = dice.percent(50)
      ? b.interpDerefAtCentroid(deref)
      : b.interpDerefAtOffset(deref, b.float([0.25, -0.125]));
    produce(e, def, deref.type as ValueType);
  }
}
