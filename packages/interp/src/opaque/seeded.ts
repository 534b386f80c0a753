// Results that the interpreter cannot compute are made from the seed.
import type { ConstValue, Type } from "@nir/core";
import { mix, mixText, profileOf, seededBits } from "../inputs/seeded.js";
import type { Program } from "../machine/program.js";
import { eachLane, type Reg, type Step, type Wave } from "../machine/wave.js";
import { encode, type Kind, readNumber } from "../memory/kinds.js";

/** One component of an operand or a result. */
export interface Part {
  readonly reg: Reg;
  readonly kind: Kind;
}

/** The hash that a lane's results come from. They are undefined if there is none. */
export type Hasher = (wave: Wave, lane: number) => number | undefined;

export function laneHash({ execution, firstInvocation }: Wave, lane: number, what: string): number {
  return mix(mixText(execution.launch.seed, what), firstInvocation + lane);
}

/** The components of a type that is in the registers from `first` on. */
export function partsAt(program: Program, type: Type, first: Reg): Part[] {
  const parts: Part[] = [];
  program
    .layout("function_temp")
    .forEachComponent(type, 0, (at, kind) => parts.push({ reg: first + (at / 4) * program.width, kind }));
  return parts;
}

export function seededPart(wave: Wave, hash: number, kind: Kind): ConstValue {
  return seededBits(profileOf(wave.execution.launch.seed), hash, kind);
}

/** One component of what comes from a source, which the `rays` input may give. */
function partFrom(wave: Wave, source: string | undefined, hash: number, index: number, kind: Kind): ConstValue {
  const given = source && wave.execution.scene.inputs.rays?.[source]?.[index];
  return given === undefined || given === null
    ? seededPart(wave, mix(hash, index), kind)
    : encode(kind, readNumber(given)!);
}

export function seedParts(parts: readonly Part[], hasher: Hasher, source?: string): Step {
  return eachLane((wave, lane) => {
    const hash = hasher(wave, lane);
    for (const [i, { reg, kind }] of parts.entries()) {
      wave.set(reg, lane, hash === undefined ? hash : partFrom(wave, source, hash, i, kind));
      if (source && wave.follower?.lane === lane) wave.follower.loadedFromRay(reg, source, i, kind);
    }
  });
}

/** Seeds a variable's registers in every lane, since no lane is active before a function starts. */
export function seedStep(program: Program, type: Type, first: Reg, source: string): Step {
  const parts = partsAt(program, type, first);
  return (wave) => {
    for (let lane = 0; lane < wave.width; lane++)
      for (const [i, { reg, kind }] of parts.entries())
        wave.set(reg, lane, partFrom(wave, source, laneHash(wave, lane, source), i, kind));
  };
}

/** Mixes the values of some components into a hash. */
export function hashParts(wave: Wave, lane: number, start: number, parts: readonly Part[]): number | undefined {
  let hash = start;
  for (const { reg, kind } of parts) {
    const bits = wave.get(reg, lane, kind.bitSize);
    if (bits === undefined) return undefined;
    hash = typeof bits === "bigint" ? mix(mix(hash, Number(bits >> 32n)), Number(bits & 0xffffffffn)) : mix(hash, bits);
  }
  return hash;
}
