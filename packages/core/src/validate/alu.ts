import type { AluInfo, BitSize } from "../alu/index.js";
import type { Shape } from "../ir/instr.js";
import type { Context } from "./context.js";

interface Source {
  readonly def: Shape;
  readonly swizzle: readonly number[];
}

/** Checks an ALU instruction or a specialisation expression against the opcode table. */
export function checkAlu(c: Context, info: AluInfo, result: Shape, srcs: readonly Source[]): void {
  const { name, inputs, output } = info;
  if (srcs.length !== inputs.length) {
    c.fault(`${name} takes ${inputs.length} sources, not ${srcs.length}`);
    return;
  }
  let unsized = 0;
  for (let i = 0; i < inputs.length; i++) {
    const { def, swizzle } = srcs[i];
    const width = inputs[i].components || result.numComponents;
    if (!inputs[i].bitSize) unsized ||= def.bitSize;
    c.shape(i, def, 0, inputs[i].bitSize || unsized);
    if (swizzle.length !== width) c.fault(`source ${i} must give ${width} components, not ${swizzle.length}`);
    for (let j = 0; j < swizzle.length; j++) {
      if (swizzle[j] >= 0 && swizzle[j] < def.numComponents) continue;
      c.fault(`the swizzle of source ${i} reads component ${swizzle[j]} of ${def.numComponents}`);
      break;
    }
  }
  c.shape("the result", result, output.components, output.bitSize || unsized);
  if (unsized && !info.bitSizes.includes(unsized as BitSize)) c.fault(`${name} does not work on ${unsized}-bit values`);
}
