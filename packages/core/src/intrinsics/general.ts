// The built-in intrinsics that only a lean shader does without. Whatever else can lead to one declares them first.
import { buildLoop } from "../builder/loop.js";
import { addIntrinsicMethod, methods } from "../builder/methods.js";
import type { IntrinsicInfo } from "./declare.js";
import { stageIntrinsics } from "./io.js";
import { loweredMemoryIntrinsics } from "./memory.js";
import { systemValueIntrinsics } from "./system.js";
import { declaredIntrinsics, declareIntrinsic } from "./table.js";

let isDeclared = false;

export function declareGeneralIntrinsics(): void {
  if (isDeclared) return;
  isDeclared = true;
  Object.assign(methods, { loop: buildLoop });
  const all = Object.entries({ ...loweredMemoryIntrinsics(), ...stageIntrinsics(), ...systemValueIntrinsics() });
  for (const [name, declaration] of all) addIntrinsicMethod(declareIntrinsic(name, declaration));
}

/** The intrinsic that reads a system value, such as `SYSTEM_VALUE_FRONT_FACE`, if one does. */
export function systemValueIntrinsic(slot: string | undefined): IntrinsicInfo | undefined {
  declareGeneralIntrinsics();
  const name = slot === "SYSTEM_VALUE_VERTICES_IN" ? "patch_vertices_in" : slot?.slice(13).toLowerCase();
  const info = declaredIntrinsics().get(`load_${name}`);
  return info?.systemValue === slot ? info : undefined;
}
