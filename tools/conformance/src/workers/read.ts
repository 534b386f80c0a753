// Judges what the writers make of the WGSL modules that standard input lists.
import { deepStrictEqual } from "node:assert";
import { text } from "node:stream/consumers";
import { type CompileOptions, compile, readShaders, runPasses } from "@nir/compiler";
import { run } from "@nir/interp";

import { reflectWgsl } from "@nir/wgsl-source";
import type { Level } from "../checks/parts.js";
import { sharedDevice } from "../checks/subject.js";
import type { WgslCase } from "../minify/judge.js";
import { isAccepted } from "../minify/reflection.js";
import { dispatch } from "../pipelines/host.js";
import { createScene, firstBuffer } from "../scene/scene.js";
import { spirvTools } from "../toolchain/spirv-tools.js";
import { Scope } from "../vulkan/device.js";
import { createPipeline } from "../vulkan/pipeline.js";
import { runPipeline } from "../vulkan/run.js";
import { validated, validatingDevice } from "../webgpu/device.js";

const INPUT = Array.from({ length: 64 }, (_, index) => index);

// SPIRV-Tools has to be loaded before Dawn, which has a copy of its own.
const tools = spirvTools();
const device = await validatingDevice();

/** What a host must find unchanged: the entry points, what each has bound, and the overrides that they use. */
function contract(code: string): unknown {
  return reflectWgsl(code).entryPoints.map(({ name }) => {
    const { bindGroups, overrides } = reflectWgsl(code, { entryPoint: name });
    const keys = overrides.map(({ id, name, required }) => `${id ?? name} ${required}`);
    const unsized = bindGroups.map((entries) => entries.map((it) => ({ ...it, buffer: it.buffer?.type })));
    return { name, bindGroups: unsized, overrides: keys.sort() };
  });
}

/** A buffer may need less than it did, by the padding at its end. */
function needsLargerBuffer(output: string, source: string): boolean {
  const before = reflectWgsl(source).bindGroups;
  return reflectWgsl(output).bindGroups.some((entries, group) =>
    entries.some(({ binding, buffer }) => {
      const original = before[group].find((it) => it.binding === binding)!.buffer;
      return buffer && buffer.minBindingSize > original!.minBindingSize;
    }),
  );
}

async function checkAccepted(code: string, optimize: Level): Promise<void> {
  const options = { from: "wgsl", optimize } satisfies CompileOptions;
  const complaint = tools.validate(compile(code, { ...options, to: "spirv" }).output);
  if (complaint !== undefined) throw new Error(`spirv-val: ${complaint}`);
  const { output } = compile(code, { ...options, to: "wgsl" });
  await validated(device, () => device.createShaderModule({ code: output }));
  deepStrictEqual(contract(output), contract(code));
  if (needsLargerBuffer(output, code)) throw new Error("the output needs a larger buffer than the source");
}

async function onDawn(code: string, source: string): Promise<readonly number[]> {
  return (await dispatch([{ code, entryPoint: "main" }], reflectWgsl(source), { data: INPUT })).data;
}

function onLavapipe(module: Uint8Array): number[] {
  const buffer = new Uint8Array(Uint32Array.from(INPUT).buffer);
  const scene = { ...createScene(module, 0, { seed: 0, buffer }), workgroups: [1, 1, 1] as const };
  const scope = new Scope(sharedDevice());
  const results = runPipeline(scope.device, createPipeline(scope, scene, module), scene);
  scope.close();
  return [...new Uint32Array(results.get(firstBuffer(scene.bindings))!.bytes.slice().buffer)];
}

async function checkResults(code: string): Promise<void> {
  const expected = await onDawn(code, code);
  for (const optimize of [false, true]) {
    const shaders = readShaders(code, { from: "wgsl" });
    runPasses(shaders, { optimize });
    const results = {
      Dawn: await onDawn(compile(code, { from: "wgsl", optimize, to: "wgsl" }).output, code),
      lavapipe: onLavapipe(compile(code, { from: "wgsl", optimize, to: "spirv" }).output),
      "the interpreter": run(shaders[0], { buffers: { "0.0": { u32: INPUT } } }).buffers["0.0"].u32,
    };
    for (const [runner, words] of Object.entries(results)) {
      const at = expected.findIndex((word, index) => word !== words?.[index]);
      if (at >= 0)
        throw new Error(`word ${at} is ${words?.[at]} on ${runner}${optimize ? " after -O" : ""}, not ${expected[at]}`);
    }
  }
}

const cases: WgslCase[] = JSON.parse(await text(process.stdin));
let [judged, ran, failed] = [0, 0, 0];
for (const { name, code, runs } of cases) {
  const isValid = await isAccepted(device, () => device.createShaderModule({ code }));
  if (!runs && (!isValid || reflectWgsl(code).entryPoints.length === 0)) continue;
  judged++;
  try {
    for (const level of runs ? ([false, true, "size"] as const) : [true]) await checkAccepted(code, level);
    if (!runs) continue;
    await checkResults(code);
    ran++;
  } catch (error) {
    failed++;
    console.log(`FAIL ${name}: ${(error as Error).message.slice(0, 1000)}`);
  }
}
console.log(
  `\nReading WGSL: ${judged} of ${cases.length} modules are valid and have an entry point, ${ran} ran; ${failed} failed`,
);
// Dawn keeps the process alive.
process.exit(failed || judged <= cases.length / 2 ? 1 : 0);
