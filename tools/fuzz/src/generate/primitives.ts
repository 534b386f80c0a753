// The stages that see a whole primitive: tessellation control, tessellation evaluation and geometry.
import {
  arrayType,
  type Def,
  type DerefInstr,
  type Operand,
  type ShaderInfo,
  type Stage,
  type Variable,
} from "@nir/core";
import { guarded } from "./control-flow.js";
import { times } from "./dice.js";
import type { Emitter } from "./emitter.js";
import { index } from "./expressions.js";
import { element, fill, loadFrom } from "./memory.js";
import { CORNERS, FLOAT } from "./resources.js";

export function executionModes(stage: Stage): Partial<ShaderInfo> {
  if (stage === "tess_ctrl") return { tess: { tcsVerticesOut: CORNERS } };
  if (stage === "tess_eval") return { tess: { primitiveMode: "triangles", spacing: "equal", ccw: true } };
  if (stage === "fragment") return { fs: { originUpperLeft: true } };
  if (stage !== "geometry") return {};
  return { gs: { inputPrimitive: "triangles", invocations: 1, outputPrimitive: "triangle_strip", verticesOut: 256 } };
}

/** Whether a variable has an element for each vertex of the primitive. */
function isArrayed(e: Emitter, { mode, patch }: Variable): boolean {
  if (patch || e.stage === "vertex" || e.stage === "fragment") return false;
  return mode === "shader_in" || e.stage === "tess_ctrl";
}

/** A varying of the vertex that `vertex` gives, if there is one for each vertex; else all of it. */
export function atVertex(e: Emitter, variable: Variable, vertex: () => Operand = () => index(e, CORNERS)): DerefInstr {
  return isArrayed(e, variable) ? e.path(variable, vertex()) : e.path(variable);
}

/** The part of an output that the lane may write. */
export function ownOutput(e: Emitter, variable: Variable): DerefInstr {
  return atVertex(e, variable, () => e.b.loadInvocationId());
}

/** Gives every output a value. The first lane of a patch writes those that the patch shares. */
export function fillOutputs(e: Emitter): void {
  const { b, dice, resources, shared } = e;
  for (const variable of shared.outputs) fill(e, ownOutput(e, variable), dice.below(3));
  if (e.stage !== "tess_ctrl") return;
  const levels = resources.declare("levels", "shader_out", arrayType(FLOAT, 4), {
    location: "VARYING_SLOT_TESS_LEVEL_OUTER",
    patch: true,
    compact: true,
  });
  const isFirst: Def = b.ieq(b.loadInvocationId(), 0);
  guarded(e, isFirst, () => {
    for (const variable of [levels, ...shared.patchOutputs]) fill(e, e.path(variable), dice.below(2));
  });
}

/** Emits a vertex, which leaves the outputs undefined until they are written again. */
export function emitVertex(e: Emitter): void {
  e.b.emitVertex({ streamId: 0 });
  if (e.dice.percent(30)) e.b.endPrimitive({ streamId: 0 });
  fillOutputs(e);
}

/** Reads what other lanes of the patch wrote, with a barrier on each side. */
function readPatch(e: Emitter): void {
  const { b, dice, shared } = e;
  b.barrier({ executionScope: "workgroup" });
  times(dice.between(1, 2), () =>
    loadFrom(e, element(e, atVertex(e, dice.pick([...shared.outputs, ...shared.patchOutputs])), 88)),
  );
  b.barrier({ executionScope: "workgroup" });
}

/** Does what only this stage can, if there is such a thing. */
export function primitive(e: Emitter): void {
  if (e.stage === "geometry") emitVertex(e);
  else if (e.stage === "tess_ctrl" && e.converged) readPatch(e);
}
