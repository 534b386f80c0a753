import { NirError, type Shader } from "@nir/core";
import { readSpirv } from "@nir/spirv";
import type { ReadOptions } from "../options.js";
import { selectEntry } from "./entry-points.js";
import { explainDamage } from "./spirv-damage.js";

/** Reads SPIR-V. If it is refused and shows damage, that is reported in place of whatever the damage led to. */
export function readSpirvShaders(bytes: Uint8Array, { entry, onWarning, simplify }: ReadOptions): Shader[] {
  try {
    return selectEntry(readSpirv(bytes, { onWarning, simplify }).shaders, entry);
  } catch (error) {
    throw error instanceof NirError && error.kind !== "usage" ? explainDamage(bytes, error) : error;
  }
}
