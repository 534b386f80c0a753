// What SPIR-V can only say in several instructions is rewritten in the IR, on a copy. Few shaders have any.
import { clone, firstInstr, type Instr, nextBlock, nextInstr, rewriteInstrs, type Shader } from "@nir/core";
import type { Features } from "../module/features.js";
import { expandAlu, isLegalAlu } from "./alu.js";
import { expandIntrinsic, isLegalIntrinsic } from "./intrinsics.js";

export interface Legal {
  readonly shader: Shader;
  readonly needsReconvergence: boolean;
}

function isLegal(instr: Instr, features: Features): boolean {
  if (instr.kind === "alu") return isLegalAlu(instr);
  return instr.kind !== "intrinsic" || isLegalIntrinsic(instr, features);
}

function expand(given: Shader, features: Features): Shader {
  const shader = clone(given);
  // An expansion may use instructions that need one themselves.
  for (let changed = true; changed; ) {
    changed = rewriteInstrs(shader, (b, instr) => {
      if (isLegal(instr, features)) return undefined;
      return instr.kind === "alu"
        ? expandAlu(b, instr)
        : instr.kind === "intrinsic"
          ? expandIntrinsic(b, instr)
          : undefined;
    });
  }
  return shader;
}

/** The shader itself, or a copy in which all that has an expansion is expanded. The writer refuses what is left. */
export function legalize(shader: Shader, features: Features): Legal {
  let legal = true;
  let needsReconvergence = shader.info.properties.has("maximally_reconverges");
  for (const fn of shader.functions) {
    for (let block: ReturnType<typeof nextBlock> = fn.body.first; block; block = nextBlock(block)) {
      for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) {
        legal &&= isLegal(instr, features);
        if (instr.kind === "intrinsic" && instr.info.readsOtherLanes && !instr.info.derivative)
          needsReconvergence = true;
      }
    }
  }
  return { shader: legal ? shader : expand(shader, features), needsReconvergence };
}
