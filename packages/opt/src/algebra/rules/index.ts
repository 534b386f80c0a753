import type { Rule } from "../rule.js";
import { backendRules } from "./backend.js";
import { bitwiseRules } from "./bitwise.js";
import { booleanRules } from "./boolean.js";
import { compareRules } from "./compare.js";
import { convertRules } from "./convert.js";
import { floatRules } from "./float.js";
import { functionRules } from "./functions.js";
import { geometryRules } from "./geometry.js";
import { integerRules } from "./integer.js";
import { polishRules } from "./polish.js";
import { rangeRules } from "./range.js";
import { selectRules } from "./select.js";

/** Every rule. Of those that match an instruction, the first wins. */
export function allRules(): Rule[] {
  return [...commonRules(), ...polishRules(), ...backendRules()];
}

/** Those that a shader from SPIR-V or GLSL can need. */
export function commonRules(): Rule[] {
  return [
    integerRules,
    floatRules,
    functionRules,
    geometryRules,
    bitwiseRules,
    booleanRules,
    selectRules,
    compareRules,
    rangeRules,
    convertRules,
  ].flatMap((topic) => topic());
}
