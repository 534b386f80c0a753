// Which components of which locations the varyings of two stages take.
import {
  arrayLength,
  childType,
  genericIndex,
  isArrayedIo,
  locateError,
  locationCount,
  NirError,
  type PassContract,
  requireStates,
  type Shader,
  type Stage,
  type Type,
  type Variable,
  variableOrigin,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { findUsage } from "../variables/usage.js";

/** No stage has this many locations; the cap keeps a damaged length from taking long. */
const MAX_LOCATIONS = 256;

/** By patch flag, location and component: how that component is read, such as `float32`. */
export type Footprint = Map<number, string>;

function cover(into: Footprint, type: Type, location: number | undefined, component: number, patch: boolean): void {
  if (type.kind === "struct") {
    let next = location;
    for (const { type: inner, qualifiers } of type.members) {
      if (qualifiers?.location) next = genericIndex(qualifiers.location);
      cover(into, inner, next, qualifiers?.component ?? 0, qualifiers?.patch ?? patch);
      if (next !== undefined) next += locationCount(inner);
    }
  } else if (location === undefined) return;
  else if (type.kind === "array" || type.kind === "matrix") {
    const length = type.kind === "array" ? arrayLength(type) : type.length;
    const step = Math.max(locationCount(type.element), 1);
    for (let i = 0; i < length && i * step < MAX_LOCATIONS; i++)
      cover(into, type.element, location + i * step, component, patch);
  } else if (type.kind === "scalar" || type.kind === "vector") {
    const count = type.components * (type.bitSize === 64 ? 2 : 1);
    const kind = `${type.base === "float" ? "float" : "int"}${type.bitSize}`;
    for (let i = 0; i < count; i++) into.set((location * 4 + component + i) * 2 + Number(patch), kind);
  }
}

/** What a varying takes; nothing for a built-in. */
export function footprint(variable: Variable, stage: Stage): Footprint {
  const all: Footprint = new Map();
  const type = isArrayedIo(variable, stage) ? childType(variable.type) : variable.type;
  cover(all, type, genericIndex(variable.location), variable.component, variable.patch);
  return all;
}

/** The inputs that a shader has a deref of. */
export function usedInputs(shader: Shader): Variable[] {
  return [...findUsage(shader, (variable) => variable.mode === "shader_in").keys()];
}

const CONSUMERS: Partial<Record<Stage, readonly Stage[]>> = {
  vertex: ["tess_ctrl", "geometry", "fragment"],
  tess_ctrl: ["tess_eval"],
  tess_eval: ["geometry", "fragment"],
  geometry: ["fragment"],
  task: ["mesh"],
  mesh: ["fragment"],
};

/** Whether a pipeline can pass the outputs of one stage straight to the other. */
export function stageFeeds(producer: Stage, consumer: Stage): boolean {
  return CONSUMERS[producer]?.includes(consumer) ?? false;
}

/**
 * Throws unless `consumer` can follow `producer`: an input error that names the variable if an input that the consumer
 * uses has no output of its type, and a usage error if the stages are out of order or their I/O is lowered.
 */
export function checkInterfaces(producer: Shader, consumer: Shader): void {
  checkLink(linkContract("linking"), producer, consumer);
}

/** The two sides are matched by the accesses to their variables, which lowered I/O has lost. */
export function linkContract(name: string): PassContract {
  return { name, requires: ["io-variables"] };
}

/** `checkInterfaces` for a pass. */
export function checkLink(pass: PassContract, producer: Shader, consumer: Shader): void {
  for (const shader of [producer, consumer]) {
    checkShader(shader);
    requireStates(pass, shader);
  }
  if (!stageFeeds(producer.stage, consumer.stage)) {
    throw new NirError("usage", `a ${consumer.stage} shader cannot follow a ${producer.stage} shader`);
  }
  const written = new Map<number, [kind: string, output: Variable]>();
  for (const output of producer.variables) {
    if (output.mode === "shader_out")
      for (const [key, kind] of footprint(output, producer.stage)) written.set(key, [kind, output]);
  }
  for (const input of usedInputs(consumer)) {
    for (const [key, kind] of footprint(input, consumer.stage)) {
      const [given, output] = written.get(key) ?? [];
      if (given === kind) continue;
      const subject = `the ${consumer.stage} input ${JSON.stringify(input.name)} (location ${key >> 3}, component ${(key >> 1) & 3})`;
      const fault = output
        ? `is ${kind}, but the ${producer.stage} output ${JSON.stringify(output.name)} is ${given}`
        : `has no ${producer.stage} output`;
      throw locateError(new NirError("input", `${subject} ${fault}`), variableOrigin(consumer, input));
    }
  }
}
