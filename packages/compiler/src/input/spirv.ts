import { NirError, type Shader } from "@nir/core";
import { readSpirv } from "@nir/spirv";
import type { ReadOptions } from "../options.js";
import { selectEntry } from "./entry-points.js";
import { describeDamage } from "./spirv-damage.js";

/** Reads SPIR-V. If it is refused and shows damage, that is reported in place of whatever the damage led to. */
export function readSpirvShaders(bytes: Uint8Array, { entry, onWarning }: ReadOptions): Shader[] {
  try {
    return selectEntry(readSpirv(bytes, { onWarning }).shaders, entry);
  } catch (error) {
    // The signs of damage are only likelihoods, so they do not overrule a well-formed refusal of whole words.
    const suspect =
      error instanceof NirError && (error.kind === "unsupported" ? bytes.length % 4 !== 0 : error.kind !== "usage");
    const damage = suspect ? describeDamage(bytes) : undefined;
    throw damage === undefined ? error : new NirError("input", damage, {}, { cause: error });
  }
}
