import { typesEqual } from "../types/query.js";
import type { SpecValue } from "./constant.js";
import { equalData } from "./data.js";
import { phiSrc } from "./edit.js";
import type { Instr, PhiInstr, Src } from "./instr.js";
import { swizzlesEqual } from "./swizzle.js";
import type { Variable } from "./variable.js";

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x2c1b3c6d);
  return (product ^ (product >>> 15)) & 0x3fffffff;
}

function hashVariable({ name, binding }: Variable): number {
  let hash = binding ?? 0;
  for (let i = 0; i < name.length; i++) hash = (hash * 31 + name.charCodeAt(i)) & 0xffffff;
  return hash;
}

/** A small integer that is the same for instructions that `instrsEqual` accepts. It changes when their sources do. */
export function hashInstr(instr: Instr): number {
  const { srcs } = instr;
  let hash = instr.numComponents;
  switch (instr.kind) {
    case "alu":
      hash += instr.info.id << 5;
      break;
    case "load_const":
      for (let i = 0, { values } = instr; i < values.length; i++) {
        hash = mix(hash, instr.bitSize === 64 ? Number((values[i] as bigint) % 0x3fffffddn) : (values[i] as number));
      }
      break;
    case "intrinsic":
      hash += instr.info.id << 5;
      if (instr.info.memory === "deref") break;
      hash += (instr.indices.paramIdx ?? instr.indices.base ?? instr.indices.binding ?? 0) << 14;
      if (instr.op === "load_spec_constant") hash += (instr.indices.specConstant as Partial<SpecValue>).id ?? 0;
      break;
    case "phi":
      // Many blocks may each have a phi of the same two constants.
      hash += instr.block.id << 5;
      break;
    case "deref":
      if (instr.op === "deref_var") hash = hashVariable(instr.variable);
      else if (instr.op === "deref_struct") hash += instr.member << 5;
      break;
  }
  // A sum ignores order, as commutative opcodes and phis need.
  for (let i = 0; i < srcs.length; i++) {
    const { def, swizzle } = srcs[i];
    const key = (def.id << 6) + (swizzle[0] << 2) + swizzle[swizzle.length - 1];
    // Squaring keeps pairs of sources with the same total apart.
    hash = (hash + Math.imul(key, key + 0x1b873593)) | 0;
  }
  return mix(hash, 1);
}

function srcsEqual(a: Src, b: Src): boolean {
  return a.def === b.def && swizzlesEqual(a.swizzle, b.swizzle) && a.tag === b.tag;
}

/**
 * Whether two instructions compute the same thing from the same sources. Flags are not compared, and whether one may
 * stand for the other is for `canReorder` to say.
 */
export function instrsEqual(a: Instr, b: Instr): boolean {
  if (a.op !== b.op || a.numComponents !== b.numComponents || a.bitSize !== b.bitSize) return false;
  const x: readonly Src[] = a.srcs;
  const y: readonly Src[] = b.srcs;
  if (x.length !== y.length) return false;
  if (a.kind === "phi") {
    const same = (src: Src, i: number): boolean =>
      src.def === (y[i].tag === src.tag ? y[i] : phiSrc(b as PhiInstr, a.srcs[i].pred))?.def;
    return a.block === b.block && x.every(same);
  }
  let i = a.kind === "alu" && a.info.commutative && srcsEqual(x[0], y[1]) && srcsEqual(x[1], y[0]) ? 2 : 0;
  for (; i < x.length; i++) if (!srcsEqual(x[i], y[i])) return false;
  if (a.op === "deref_cast" && b.op === "deref_cast" && (a.mode !== b.mode || !typesEqual(a.type, b.type)))
    return false;
  if (a.data === b.data) return true;
  if (a.op === "load_spec_constant") return a.indices.specConstant === (b as typeof a).indices.specConstant;
  return a.op !== "deref_var" && a.op !== "call" && equalData(a.data, b.data);
}
