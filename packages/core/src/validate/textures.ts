import { findSizedType } from "../intrinsics/indices.js";
import type { TexInstr } from "../ir/instr.js";
import { DIM_NAMES } from "../ir/spelling.js";
import {
  dimComponents,
  type TexOp,
  type TexSrcKind,
  texResultBits,
  texResultComponents,
  texSrc,
  texSrcRole,
} from "../tex/table.js";
import type { Context } from "./context.js";

const REQUIRED: Partial<Record<TexOp, readonly TexSrcKind[]>> = {
  txb: ["bias"],
  txl: ["lod"],
  txd: ["ddx", "ddy"],
  txf_ms: ["ms_index"],
};

/** The width of a source, or 0 where it is free. */
function srcWidth({ op, params }: TexInstr, kind: TexSrcKind, found: number): number {
  const position = params.loweredCube ? 2 : dimComponents(params.dim);
  // A query of the level ignores the layer, so it may be left out.
  if (kind === "coord") return op === "lod" && found === position ? found : position + Number(params.isArray);
  if (kind === "ddx" || kind === "ddy" || kind === "offset") return position;
  return texSrcRole(kind) === "parameter" || kind === "projector" ? 1 : 0;
}

export function checkTex(c: Context, tex: TexInstr): void {
  const { op, params, info } = tex;
  if (!Object.hasOwn(DIM_NAMES, params.dim) || !findSizedType(params.destType)) {
    c.fault("the dimension or the destination type is unknown");
    return;
  }
  for (const src of tex.srcs) {
    const { kind, def } = src;
    const type = def.kind === "deref" ? def.type.kind : undefined;
    if (!texSrcRole(kind)) c.fault("a texture source's kind is unknown");
    else if (texSrc(tex, kind) !== src) c.fault(`there are two ${kind} sources`);
    else if (kind === "texture_deref" && type !== "image") c.fault("texture_deref must point to a texture");
    else if (kind === "sampler_deref" && type !== "image" && type !== "sampler") {
      c.fault("sampler_deref must point to a sampler");
    } else c.shape(kind, def, srcWidth(tex, kind, def.numComponents), 0);
    if (def.bitSize === 1) c.fault(`${kind} cannot be a boolean`);
  }
  if (!texSrc(tex, "backend1")) {
    if (info.coord && !texSrc(tex, "coord")) c.fault(`${op} needs a coord`);
    for (const kind of REQUIRED[op] ?? []) if (!texSrc(tex, kind)) c.fault(`${op} needs a ${kind}`);
  }
  if (texSrc(tex, "comparator") && !params.isShadow) c.fault("only a shadow access takes a comparator");
  if ((params.component & 3) !== params.component) c.fault("the gather component must be 0 to 3");
  if (params.gatherOffsets && params.gatherOffsets.length !== 8) c.fault("a gather takes four pairs of offsets");
  c.shape("the result", tex, texResultComponents(op, params), texResultBits(params));
}
