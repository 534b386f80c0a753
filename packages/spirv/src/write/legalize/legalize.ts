// What SPIR-V can only say in several instructions is rewritten in the IR, on a copy. Few shaders have any.
import {
  clone,
  firstInstr,
  forcesSampleShading,
  type Instr,
  lowerRobustAccess,
  nextBlock,
  nextInstr,
  rewriteInstrs,
  runsPerSample,
  type Shader,
  scalarType,
} from "@nir/core";
import { unsupported } from "../code.js";
import type { Features } from "../module/features.js";
import { expandAlu, isLegalAlu } from "./alu.js";
import { expandInitializers, hasInitializer } from "./initializers.js";
import { expandIntrinsic, isLegalIntrinsic, systemVariable } from "./intrinsics.js";

export interface Legal {
  readonly shader: Shader;
  readonly needsReconvergence: boolean;
}

function isLegal(instr: Instr, features: Features): boolean {
  if (instr.kind === "alu") return isLegalAlu(instr);
  return instr.kind !== "intrinsic" || isLegalIntrinsic(instr, features);
}

/** Only a declaration makes SPIR-V run for each sample. */
function lacksSampleId(shader: Shader): boolean {
  const isAsked = !!shader.info.fs.usesSampleShading;
  return isAsked && runsPerSample(shader) && !shader.variables.some(forcesSampleShading);
}

function expand(given: Shader, features: Features): Shader {
  const shader = clone(given);
  lowerRobustAccess(shader);
  if (shader.specConstants.some(hasInitializer)) expandInitializers(shader);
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
  if (lacksSampleId(shader)) systemVariable({ shader }, "SYSTEM_VALUE_SAMPLE_ID", scalarType("uint", 32));
  return shader;
}

/** The shader itself, or a copy in which all that has an expansion is expanded. The writer refuses what is left. */
export function legalize(shader: Shader, features: Features): Legal {
  const { robustAccess, requiredSubgroupSize } = shader.info;
  if (requiredSubgroupSize)
    throw unsupported(
      `SPIR-V cannot require a subgroup size; remove @subgroup_size, and make the pipeline with a requiredSubgroupSize of ${requiredSubgroupSize}`,
    );
  let legal = !lacksSampleId(shader) && !robustAccess && !shader.specConstants.some(hasInitializer);
  let needsReconvergence = !!shader.info.maximallyReconverges;
  const { functions } = shader;
  for (let i = 0; i < functions.length; i++) {
    for (let block: ReturnType<typeof nextBlock> = functions[i].body.first; block; block = nextBlock(block)) {
      for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) {
        if (instr.kind === "alu") legal &&= isLegalAlu(instr);
        else if (instr.kind === "intrinsic" && instr.op !== "load_deref" && instr.op !== "store_deref") {
          legal &&= isLegalIntrinsic(instr, features);
          const { readsOtherLanes, derivative, canEliminate, opaque } = instr.info;
          needsReconvergence ||= readsOtherLanes && !derivative && (canEliminate || opaque);
        }
      }
    }
  }
  return { shader: legal ? shader : expand(shader, features), needsReconvergence };
}
