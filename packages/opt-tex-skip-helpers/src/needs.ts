import {
  type Def,
  firstInstr,
  forEachBlock,
  hasImplicitDerivatives,
  InstrSet,
  type IntrinsicInstr,
  nextInstr,
  nextNode,
  type ShaderFunction,
  type Src,
  type TexInstr,
  texSrcRole,
} from "@nir/core";
import { OutputReads } from "./outputs.js";

/** A function's texture instructions, and the values that must be right in helper lanes. */
export interface HelperNeeds {
  readonly textures: readonly TexInstr[];
  readonly needed: InstrSet;
}

/** Memory on which a helper's store has no effect. A helper may read back any other. */
const SHARED_MEMORY: readonly (string | undefined)[] = ["ssbo", "global", "image", "shared", "task_payload"];

/** The memory that a store or an atomic writes, if it is known. */
function memoryWritten({ info, srcs }: IntrinsicInstr): string | undefined {
  const target = srcs[0].def;
  return info.memory === "deref" && target.kind === "deref" ? target.mode : info.memory;
}

/** Finds what helper lanes need in a function with no calls. */
export function findHelperNeeds(fn: ShaderFunction): HelperNeeds {
  const textures: TexInstr[] = [];
  const needed = new InstrSet(fn);
  const work: Def[] = [];
  const outputStores: IntrinsicInstr[] = [];
  const outputReads = new OutputReads();

  function need({ def }: Src): void {
    if (needed.add(def)) work.push(def);
  }

  function visitTex(tex: TexInstr): void {
    textures.push(tex);
    for (const src of tex.srcs) {
      const role = texSrcRole(src.kind);
      if (role === "coordinate" ? hasImplicitDerivatives(tex) : role !== "parameter") need(src);
    }
  }

  function visitIntrinsic(intrinsic: IntrinsicInstr): void {
    const { info, srcs } = intrinsic;
    // A helper that ends too soon or too late breaks its quad's derivatives. Demoting one changes nothing.
    let needsAll = info.readsOtherLanes || info.opaque || (info.discard !== undefined && info.discard !== "demote");
    if (info.storedSrc >= 0) {
      const memory = memoryWritten(intrinsic);
      if (memory === "shader_out") outputStores.push(intrinsic);
      else needsAll ||= !SHARED_MEMORY.includes(memory);
    }
    for (let i = 0; i < srcs.length; i++) {
      if (needsAll || info.srcs[i]?.address || srcs[i].def.kind === "deref") need(srcs[i]);
    }
    outputReads.record(intrinsic);
  }

  forEachBlock(fn, (block) => {
    for (let instr = firstInstr(block); instr; instr = nextInstr(instr)) {
      if (instr.kind === "tex") visitTex(instr);
      else if (instr.kind === "intrinsic") visitIntrinsic(instr);
    }
    const next = nextNode(block);
    if (next?.kind === "if") need(next.condition);
  });

  for (const store of outputStores) if (outputReads.sees(store)) store.srcs.forEach(need);
  for (let def = work.pop(); def; def = work.pop()) def.srcs.forEach(need);
  return { textures, needed };
}
