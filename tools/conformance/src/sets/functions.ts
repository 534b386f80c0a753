import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compileGlsl, projectShaders } from "@nir/shaders";
import { withEntryPoints, withoutInlining } from "../spirv/mutate.js";
import { ROOT } from "../toolchain/folders.js";
import { glslang } from "../toolchain/glslang.js";
import type { Case } from "./case.js";

const COMMON = { set: "functions", own: true, portable: true };

/** Each function calls the one before it twice, so inlining makes 131,072 copies of the first. */
function doublingCases(): Case[] {
  const glsl = readFileSync(join(ROOT, "packages/spirv/test/fixtures/write/doubling-calls.comp"), "utf8");
  return [
    {
      ...COMMON,
      name: "functions/doubling-calls.comp",
      module: compileGlsl(glsl, "comp"),
      // Drivers inline every call and the interpreter limits its steps, so they get the shallower one.
      checks: ["spirv-val, interface", "spirv-val, interface -Os"],
    },
    {
      ...COMMON,
      name: "functions/doubling-calls.comp (shallow)",
      module: compileGlsl(glsl.replace("=f17(", "=f6("), "comp"),
    },
  ];
}

/**
 * Shaders with functions worth keeping: as they are; with `DontInline`, so that every call meets the optimiser and the
 * writers; and as SPIR-V 1.5, whose locals have no layout and whose entry points list all their variables.
 */
export function functionCases(): Case[] {
  const shaders = projectShaders().filter(({ name }) => name.startsWith("functions/"));
  const cases = shaders.flatMap(({ name, glsl, stage, spirv }): Case[] => {
    const prepare = (module: Uint8Array): Uint8Array =>
      name === "functions/entry-points.comp" ? withEntryPoints(module, ["first", "second"]) : module;
    const module = prepare(spirv());
    return [
      { ...COMMON, name, module },
      { ...COMMON, name: `${name} (DontInline)`, module: withoutInlining(module) },
      { ...COMMON, name: `${name} (1.5)`, module: prepare(glslang(glsl, stage, ["--target-env", "spirv1.5"])) },
    ];
  });
  return [...cases, ...doublingCases()];
}
