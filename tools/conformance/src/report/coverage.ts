import { aluOps, texOps, texSrcKinds } from "@nir/core";
import type { Entry } from "./findings.js";

/** What the SPIR-V reader never makes. An opcode that is neither here nor run on the driver fails the run. */
const NOT_FROM_SPIRV: readonly RegExp[] = [/^NOTHING$/];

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
