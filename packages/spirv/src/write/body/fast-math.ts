import { type AluInstr, Flag } from "@nir/core";
import { Decoration } from "../../grammar/enums.js";
import { defaultFastMath, fastMathMask } from "../../mapping/fast-math.js";
import { theShader } from "./context.js";
import type { FunctionWriter } from "./function-writer.js";

/** Decorates what has been written for an instruction, from the id `firstNew` on, if its freedoms are not the default. */
export function decorateFastMath(f: FunctionWriter, alu: AluInstr, firstNew: number): void {
  const { inputs, output } = alu.info;
  const sizes = alu.srcs.filter((_, i) => inputs[i].type === "float").map(({ def }) => def.bitSize);
  if (output.type === "float") sizes.push(alu.bitSize);
  const mask = fastMathMask(alu.flags);
  if (mask === defaultFastMath(f.ask(theShader).info.spirv, sizes)) return;
  for (const { id, flags } of f.operands.written(alu)) {
    // The two decorations exclude each other, and this one is the stricter in what drivers do.
    if (id >= firstNew && !(flags & Flag.noContraction)) f.module.decorate(id, -1, Decoration.FPFastMathMode, mask);
  }
}
