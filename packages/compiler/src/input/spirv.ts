import { NirError, type Shader } from "@nir/core";
import { hasIllegalInterface } from "@nir/lower";
import { readSpirv } from "@nir/spirv";
import type { ReadOptions } from "../options.js";
import { legalize } from "../pipelines/hlsl.js";
import { selectEntry } from "./entry-points.js";
import { explainDamage } from "./spirv-damage.js";

/** Reads SPIR-V, and legalises it if need be. If it is refused and shows damage, that is reported in place of whatever the damage led to. */
export function readSpirvShaders(bytes: Uint8Array, { entry, onWarning, simplify }: ReadOptions): Shader[] {
  try {
    const module = readSpirv(bytes, { onWarning, simplify });
    const shaders = selectEntry(module.shaders, entry);
    for (const shader of shaders)
      if (module.needsLegalizing || (module.fromHlsl && hasIllegalInterface(shader))) legalize(shader, onWarning);
    return shaders;
  } catch (error) {
    throw error instanceof NirError && error.kind !== "usage" ? explainDamage(bytes, error) : error;
  }
}
