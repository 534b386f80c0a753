// The instructions that only a shader from WGSL has, or that only it may have written as WGSL's own functions.
import { type AluInstr, type AluOp, type Instr, texSrc, vectorType } from "@nir/core";
import { binary, call, constantBits, type Expression, primary, type Values } from "@nir/emit";
import type { IntrinsicWriter } from "../emit/intrinsics.js";
import type { Module, SpecialWriter } from "../emit/module.js";
import { isUniformLoad } from "../emit/uniformity.js";

/** Other shaders get expansions, since these promise less than SPIR-V does or need a language feature. */
export const OWN_FUNCTIONS: Partial<Record<AluOp, string>> = {
  fquantize2f16: "quantizeToF16",
  udot_4x8_uadd: "dot4U8Packed",
  sdot_4x8_iadd: "dot4I8Packed",
};

export function writeOwnFunction(values: Values<Module>, { op, info, srcs, numComponents }: AluInstr): Expression {
  const type = vectorType(info.output.type as "float" | "int" | "uint", 32, numComponents);
  const args = srcs.slice(0, 2).map((src) => values.read(src, type.base === "float" ? "float" : "uint"));
  if (args.every((arg) => arg.isConstant)) args[0] = values.module.atRunTime(args[0]);
  const value = call(OWN_FUNCTIONS[op]!, args, type);
  return !srcs[2] || constantBits(srcs[2])?.[0] === 0
    ? value
    : binary(value, "+", values.read(srcs[2], type.base), type);
}

const placeOf = (intrinsics: IntrinsicWriter, { srcs }: Instr, at: number): string =>
  intrinsics.place(srcs[at].def).text;

const writeUniformCopy: SpecialWriter = (instr, _, intrinsics, out) => {
  out.push(`${placeOf(intrinsics, instr, 0)} = workgroupUniformLoad(&${placeOf(intrinsics, instr, 1)});`);
  return undefined;
};

const writeWideAtomic: SpecialWriter = (instr, values, intrinsics, out) => {
  const name = instr.op === "deref_atomic" && instr.indices.atomicOp === "umin" ? "Min" : "Max";
  out.push(`atomicStore${name}(&${placeOf(intrinsics, instr, 0)}, ${values.read(instr.srcs[1], "uint").text});`);
  return undefined;
};

const writeExternalRead: SpecialWriter = (instr, values, intrinsics) => {
  if (instr.kind !== "tex") return undefined;
  const [texture, sampler] = (["texture_deref", "sampler_deref"] as const).map((kind) => texSrc(instr, kind)?.def);
  const handles = (sampler ? [texture!, sampler] : [texture!]).map((def) => intrinsics.place(def).text);
  const coord = texSrc(instr, "coord")!;
  const at = sampler ? values.read(coord, "float") : values.integer(coord);
  const name = sampler ? "textureSampleBaseClampToEdge" : "textureLoad";
  return primary(`${name}(${handles.join(", ")}, ${at.text})`, vectorType("float", 32, 4));
};

const writeFunction: SpecialWriter = (instr, values) => writeOwnFunction(values, instr as AluInstr);

export function specialWriter(instr: Instr): SpecialWriter | undefined {
  if (instr.kind === "alu") return instr.op in OWN_FUNCTIONS ? writeFunction : undefined;
  if (instr.kind === "tex") return instr.params.dim === "External" && !instr.info.query ? writeExternalRead : undefined;
  if (instr.op === "deref_atomic" && instr.srcs[1].def.numComponents === 2) return writeWideAtomic;
  return instr.op === "copy_deref" && isUniformLoad(instr) ? writeUniformCopy : undefined;
}
