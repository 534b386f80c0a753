import { type Fault, type Instr, instrs, type Shader } from "@nir/core";
import { checkShader } from "../require-core.js";

function isVector({ numComponents }: { readonly numComponents: number }): boolean {
  return numComponents > 1;
}

function objection(instr: Instr): string | undefined {
  switch (instr.kind) {
    case "phi":
    case "call":
      return `a ${instr.kind} is left`;
    case "deref":
      return `a deref of ${instr.op === "deref_var" ? JSON.stringify(instr.variable.name) : `${instr.mode} memory`} is left`;
    case "load_const":
    case "undef":
      return isVector(instr) ? "a constant or undefined vector is left" : undefined;
    case "alu": {
      const onlyMoves = instr.op === "mov" || instr.info.family === "vec";
      const isWide = isVector(instr) || instr.srcs.some(({ swizzle }) => swizzle.length > 1);
      return isWide && !onlyMoves ? `${instr.op} is left as vector arithmetic` : undefined;
    }
    default:
      return undefined;
  }
}

/**
 * What keeps a shader from the form that the preset `scalar` promises: no phi, deref or call, no constant vector, and no
 * arithmetic on vectors. `mov` and `vecN` may still gather the vectors that textures and intrinsics take.
 */
export function findScalarFaults(shader: Shader): Fault[] {
  checkShader(shader);
  return instrs(shader).flatMap((subject) => {
    const message = objection(subject);
    return message ? [{ message, subject }] : [];
  });
}
