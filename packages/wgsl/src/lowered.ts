import { forEachInstr, type Shader, type TexInstr, type TexSrcKind, texSrc } from "@nir/core";
import { unsupported } from "./unsupported.js";

const KNOWN_SOURCES: readonly TexSrcKind[] = [
  "coord",
  "comparator",
  "projector",
  "offset",
  "min_lod",
  "bias",
  "lod",
  "ms_index",
  "ddx",
  "ddy",
  "texture_deref",
  "sampler_deref",
];

function isLowered(tex: TexInstr): boolean {
  const hasVariable = texSrc(tex, "texture_deref")?.def.kind === "deref";
  return !hasVariable || tex.params.loweredCube || tex.srcs.some((src) => !KNOWN_SOURCES.includes(src.kind));
}

/** Refuses the forms that are for a back end. No reader makes them, so the lean writer need not look. */
export function refuseLowered(shader: Shader): void {
  if (shader.info.ioLowered) throw unsupported("I/O that is lowered for a back end");
  forEachInstr(shader, (instr) => {
    if (instr.kind === "tex" && isLowered(instr)) throw unsupported("a texture operation lowered for a back end");
    if (instr.kind !== "intrinsic") return;
    const { srcs } = instr.info;
    if (instr.op === "decl_reg") throw unsupported("a register", "run lower-reg-intrinsics-to-ssa first");
    if (!srcs[0]?.deref && srcs.some((src) => src.address)) throw unsupported("memory that is lowered for a back end");
    if (instr.indices.imageDim && instr.srcs[0]?.def.kind !== "deref")
      throw unsupported("a texture operation lowered for a back end");
  });
}
