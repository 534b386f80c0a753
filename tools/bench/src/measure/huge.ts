import { readFileSync, writeFileSync } from "node:fs";
import { registerPressure } from "@nir/backend";
import { compile, readShaders, runPasses } from "@nir/compiler";
import { clone, countInstrs, parse, print, type Shader } from "@nir/core";
import { spirvTools } from "@nir-tools/conformance/spirv-tools";
import { type ShapeName, shapeAssembly } from "../shapes/shapes.js";
import { liveHeap, medianTiming, repeat, type Timing, timed } from "./clock.js";
import { BEFORE_PASSES, PASSES, type Subject } from "./subjects.js";

/** A run on a huge shader is repeated until it has used this much CPU time. */
const SAMPLE_MILLISECONDS = 1000;

/** Writes a shape as SPIR-V. A small one is validated: spirv-val would take minutes over the others. */
export function assemble(name: ShapeName, size: number, path: string): null {
  const tools = spirvTools();
  const complaint = tools.validate(tools.assemble(shapeAssembly(name, 1000)));
  if (complaint !== undefined) throw new Error(`the shape ${name} is invalid: ${complaint}`);
  writeFileSync(path, tools.assemble(shapeAssembly(name, size)));
  return null;
}

export function timeSpirvOpt(path: string): Timing {
  const [tools, module] = [spirvTools(), readFileSync(path)];
  return medianTiming(repeat(1, SAMPLE_MILLISECONDS, () => timed(() => tools.optimize(module))));
}

/** Returns a function that sets up one run of a subject, untimed, and returns the run. */
function prepare(subject: Subject, module: Uint8Array): () => () => unknown {
  if (subject === "-O") return () => () => compile(module, { optimize: true, to: "spirv" });
  const [shader] = readShaders(module);
  if (subject === "print") return () => () => print(shader);
  if (subject === "parse") {
    const text = print(shader);
    return () => () => parse(text);
  }
  const pass = subject in PASSES ? PASSES[subject as keyof typeof PASSES] : undefined;
  runPasses([shader], { passes: pass?.lowerIo ? [...BEFORE_PASSES, "lower-io"] : BEFORE_PASSES });
  if (subject === "lower-reg-intrinsics-to-ssa") runPasses([shader], { passes: ["convert-from-ssa"] });
  return () => {
    const copy = clone(shader);
    if (subject === "walk") return () => countInstrs(copy);
    if (subject === "liveness") return () => registerPressure(copy.entryPoint);
    return () => runPasses([copy], { passes: [[subject, pass?.options ?? ""]] });
  };
}

/** The first run of a subject, and its median time on each of some modules. The first and smallest also warms it up. */
export function timeSubject(subject: Subject, paths: readonly string[]): { first: Timing; warm: Timing[] } {
  const runs = paths.map((path, index) => {
    const setUp = prepare(subject, new Uint8Array(readFileSync(path)));
    const sample = (): Timing => {
      const run = setUp();
      // Garbage from the set-up is not the subject's to collect.
      if (subject !== "-O") liveHeap();
      return timed(run);
    };
    return index === 0 ? Array.from({ length: 12 }, sample) : Array.from({ length: subject === "-O" ? 1 : 3 }, sample);
  });
  return { first: runs[0][0], warm: runs.map((timings) => medianTiming(timings.slice(-5))) };
}

/** Live bytes for each IR instruction of a module: as read, and after `-O`. */
export function bytesPerInstruction(path: string): number[] {
  const module = new Uint8Array(readFileSync(path));
  const count = (shaders: readonly Shader[]): number =>
    shaders.flatMap(({ functions }) => functions).reduce((sum, fn) => sum + countInstrs(fn), 0);
  const empty = liveHeap();
  const shaders = readShaders(module);
  const asRead = (liveHeap() - empty) / count(shaders);
  runPasses(shaders, { optimize: true });
  return [asRead, (liveHeap() - empty) / count(shaders)];
}
