import { forEachInstr, type Instr, instrs, type OpaqueType, type Shader, withoutArrays } from "@nir/core";
import { quote, type Target, unsupportedIn } from "../target.js";
import { removeIdleValues } from "./derefs.js";

function describeForm({ name, operands }: OpaqueType): string {
  const set = name === "ExtInst" && (operands[1] as OpaqueType);
  return set ? `an instruction of ${quote(`${set.operands[0]}`)}` : `SPIR-V's Op${name}`;
}

function opaqueFeature(instr: Instr): string | undefined {
  if (instr.kind !== "deref" && instr.kind !== "intrinsic") return undefined;
  const type = instr.kind === "deref" ? withoutArrays(instr.type) : instr.indices.form;
  if (type?.kind !== "opaque") return undefined;
  if (/AccelerationStructure|RayQuery/.test(type.name)) return "a ray query";
  if (type.name.includes("CooperativeMatrix") || instr.op.startsWith("cmat_")) return "a cooperative matrix";
  return instr.op.startsWith("pointer_") ? "a pointer as a value" : describeForm(type);
}

/** Refuses, under the name that its author knows, what the IR only carries from SPIR-V to SPIR-V. */
export function refuseOpaque(shader: Shader, target: Target): void {
  if (!instrs(shader).some(opaqueFeature)) return;
  removeIdleValues(shader);
  forEachInstr(shader, (instr) => {
    const feature = opaqueFeature(instr);
    if (feature) throw unsupportedIn(target, feature, "only SPIR-V output keeps it");
  });
}
