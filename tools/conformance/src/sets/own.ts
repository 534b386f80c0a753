import { projectShaders, transitions, trapInput, traps } from "@nir/shaders";
import { operationCases } from "../operations/cases.js";
import type { Trial } from "../scene/scene.js";
import { glslang } from "../toolchain/glslang.js";
import type { Case } from "./case.js";
import { functionCases } from "./functions.js";
import { outputCases } from "./outputs.js";
import { rewriteCases } from "./rewrites.js";
import { valueCases } from "./values.js";

const PROGRESS = [0.15, 0.45, 0.8];

const bytesOf = (words: readonly number[]): Uint8Array => new Uint8Array(Uint32Array.from(words).buffer);

function trapCases(): Case[] {
  return traps().flatMap(({ name, glsl, spirv, expected }) => {
    const trial: Trial = { seed: 0, buffer: bytesOf(trapInput()) };
    const trials = [{ ...trial, expected: bytesOf(expected) }];
    const specialized = glsl.includes("constant_id") ? [{ ...trial, specialization: new Map([[0, [5]]]) }] : [];
    const plain = {
      set: "traps",
      name,
      trials: [...trials, ...specialized],
      own: true,
      decisive: true,
      portable: true,
    };
    return [
      { ...plain, module: spirv() },
      { ...plain, name: `${name} (-g)`, module: glslang(glsl, "comp", ["-g"]) },
      { ...plain, name: `${name} (-gVS)`, module: glslang(glsl, "comp", ["-gVS"]) },
      { ...plain, name: `${name} (spirv-opt -O)`, module: spirv(), preoptimized: true },
    ];
  });
}

/** Every set that the README lists. */
export function ownCases(): Case[] {
  const project = projectShaders()
    .filter(({ name }) => !name.startsWith("traps/") && !name.startsWith("functions/"))
    .map(({ name, spirv }): Case => ({ set: "project", name, module: spirv(), own: true }));
  const pictures = transitions().map(({ name, spirv, uniforms }): Case => {
    const trials = PROGRESS.map((progress, seed) => ({ seed, buffer: uniforms(progress), picture: true }));
    return { set: "transitions", name, module: spirv(), trials, own: true, portable: true };
  });
  return [
    ...operationCases(),
    ...project,
    ...trapCases(),
    ...functionCases(),
    ...valueCases(),
    ...rewriteCases(),
    ...pictures,
    ...outputCases(),
  ];
}
