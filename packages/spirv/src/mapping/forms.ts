// What the reader and the writer agree on about forms. A form is named after an opcode, and its operands are the
// instruction's, less the result. The decorations of the result follow, each a form without its target.
import { instrsOfKind, type OpaqueOperand, type OpaqueType, type Shader } from "@nir/core";

/** In an instruction's form, these stand for its sources in turn. No opcode has such a name. */
export const Placeholder = {
  /** A value, of the type that is the operand. */
  value: "src",
  /** A deref, as a pointer of the type that is the operand. */
  pointer: "pointer",
  /** What a deref points to: an image, a sampler, a struct or an array, of the type that is the operand. */
  load: "load",
  /** The derefs of a texture and a sampler. */
  sampled: "sampled",
  /** The result of a call of the function that is meant. */
  callback: "callback",
  /** It takes no source, and says that the instruction ends its block. */
  ends: "ends",
} as const;

/** Wraps a constant, where only a form can stand. */
export const CONSTANT = "constant";

export function isForm(operand: OpaqueOperand | undefined): operand is OpaqueType {
  return typeof operand === "object" && operand.kind === "opaque";
}

export function isDecoration(operand: OpaqueOperand): operand is OpaqueType {
  return isForm(operand) && operand.name.startsWith("Decorate");
}

const TILE_SHADING_RATE = 4490;

/** Whether a shader has the execution mode `TileShadingRateQCOM`, which rules out `LocalSize`. */
export function isSizedByMode({ entryPoint }: Shader): boolean {
  return instrsOfKind(entryPoint, "intrinsic").some(
    ({ indices: { form } }) => form?.name === "ExecutionMode" && form.operands[0] === TILE_SHADING_RATE,
  );
}
