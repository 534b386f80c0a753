// Where values come from.
import { arrayType, type Def, type DerefInstr, matrixType, vectorType } from "@nir/core";
import type { Emitter, Value, ValueType } from "./emitter.js";
import { CORNERS, FLOAT, UINT, VEC4 } from "./resources.js";

const UVEC4 = vectorType("uint", 32, 4);

/** Loads a scalar or a vector. */
export function load(e: Emitter, deref: DerefInstr): Value {
  return { def: e.b.loadDeref(deref), type: deref.type as ValueType };
}

/** A 32-bit value that is the same in all lanes. */
export function uniformInput(e: Emitter, isFloat: boolean): Value {
  const { b, dice, resources } = e;
  if (dice.percent(20)) return load(e, e.path(resources.pushConstants, Number(isFloat)));
  if (!isFloat && dice.percent(15))
    return { def: b.loadSpecConstant({ specConstant: resources.specConstant }), type: UINT };
  const vector = e.path(resources.uniforms, Number(isFloat), dice.below(2));
  return load(e, dice.percent(50) ? vector : b.derefArray(vector, dice.below(4)));
}

/** One of a fragment shader's interpolated `vec4` inputs, which no other stage has to write. */
export function interpolatedInput(e: Emitter): Def {
  const fed = e.shared.inputs.filter(({ type }) => type === VEC4);
  return e.b.loadVar(e.dice.pick(fed));
}

function attribute(e: Emitter, isFloat: boolean): DerefInstr {
  const { dice, resources } = e;
  if (!isFloat) return e.path(resources.io("ids", "shader_in", UVEC4, 0));
  return dice.oneOf(
    () => e.path(resources.io("position", "shader_in", VEC4, 1)),
    () => e.path(resources.io("basis", "shader_in", matrixType(2, 3), 2), dice.below(2)),
    () => e.path(resources.io("weights", "shader_in", arrayType(FLOAT, 3), 4), dice.below(3)),
  );
}

function primitiveInput(e: Emitter, isFloat: boolean): Value {
  const { b, dice, stage } = e;
  if (isFloat) return load(e, e.path(e.shared.inputs[0], dice.below(CORNERS)));
  if (stage === "tess_eval") return { def: b.f2u32(b.fmul(b.channel(b.loadTessCoord(), 0), 8)), type: UINT };
  return { def: stage === "tess_ctrl" ? b.loadInvocationId() : b.loadPrimitiveId(), type: UINT };
}

/** A 32-bit value that differs between lanes. */
export function laneInput(e: Emitter, isFloat: boolean): Value {
  const { b, dice, resources } = e;
  if (e.stage === "vertex") return load(e, attribute(e, isFloat));
  if (e.feedsNext) return primitiveInput(e, isFloat);
  if (e.stage === "fragment") {
    if (isFloat) return { def: interpolatedInput(e), type: VEC4 };
    const pixel = b.f2u32({ def: b.loadFragCoord(), swizzle: [0, 1] });
    return {
      def: b.iadd({ def: pixel, component: 0 }, b.imul({ def: pixel, component: 1 }, dice.between(1, 3))),
      type: UINT,
    };
  }
  if (!isFloat && dice.percent(30)) return { def: e.laneIndex(), type: UINT };
  return load(e, e.path(resources.source, Number(isFloat), e.laneWord(4, dice.below(4))));
}
