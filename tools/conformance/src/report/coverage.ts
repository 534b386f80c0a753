import { aluOps, texOps, texSrcKinds } from "@nir/core";
import type { Entry } from "./findings.js";

/** What the SPIR-V reader never makes. An opcode that is neither here nor run on the driver fails the run. */
const NOT_FROM_SPIRV: readonly RegExp[] = [
  // Widths that no vector or matrix has.
  /^(vec(5|7|10|11|13|14|15)|(fdot|ball|bany)(5|8|16))$/,
  // The 32-bit booleans of drivers' dumps.
  /^(b32.*|b2b\d+|slt|sge|([fiu](lt|ge|eq|ne)[ou]?|ford|funord|fisfinite)32)$/,
  // What SPIR-V spells in several instructions, or only in kernels.
  /^(fsat|frcp|ford|funord|fisfinite|iadd3|[iu]sub_sat|[iu]mul_2x32_64|b(all|any)_.*|b2[fi]\d+|(extract|insert)_[iu]\d+)$/,
  // The instructions of one machine or another.
  /^(.*_amd|fmulz|ffmaz|amul|[iu]mul24|[su]dot_2x16.*|[iu]find_msb_rev|uclz|[iu]bfe|bfm|bfi|bitfield_select)$/,
  /^(pack_[su]int_2x16|.*_split(_[xy])?)$/,
  // What makes a division defined in WGSL. The `read` part runs it.
  /^idivisor$/,
  // Lowered descriptors and coordinates.
  /^tex\.((texture|sampler)_(offset|handle|deref_intrinsic)|plane|backend[12])$/,
];

/** Prints how many operations the interpreter and the driver agreed on, and returns the gaps. */
export function reportCoverage(entries: readonly Entry[]): string[] {
  const covered = new Set(entries.flatMap(({ covers = [] }) => covers));
  const all = [...aluOps(), ...new Set([...texOps(), ...texSrcKinds()].map((name) => `tex.${name}`))];
  const excluded = (name: string): boolean => NOT_FROM_SPIRV.some((pattern) => pattern.test(name));
  const reachable = all.filter((name) => !excluded(name));
  const missing = reachable.filter((name) => !covered.has(name));
  const misfiled = [...covered].filter(excluded);
  const count = `${reachable.length - missing.length} of the ${reachable.length}`;
  console.log(
    `\n${count} ALU opcodes, texture operations and texture sources that SPIR-V can reach ran on the driver.`,
  );
  return [
    ...(missing.length > 0 ? [`never held against the driver: ${missing.join(" ")}`] : []),
    ...(misfiled.length > 0 ? [`listed as out of SPIR-V's reach, but read from it: ${misfiled.join(" ")}`] : []),
  ];
}
