// Fills random structs with the generated functions, and has a shader on Dawn read every scalar back.
import { deepStrictEqual } from "node:assert";
import { generateJavaScript } from "@nir/source";
import { minifyWgsl } from "@nir/wgsl-source";
import { validated } from "../webgpu/device.js";

interface RandomType {
  readonly text: string;
  /** Makes a value, and notes for each of its scalars the expression that reads it. Scalars count up from 0. */
  fill(path: string, reads: string[]): unknown;
}

const times = <Item>(length: number, make: (i: number) => Item): Item[] => Array.from({ length }, (_, i) => make(i));

function randomStruct(pick: (count: number) => number, declarations: string[], depth: number): RandomType {
  const scalar = (path: string, reads: string[]): number => reads.push(`f32(${path})`) - 1;
  const array = (element: RandomType, length: number, isSized: boolean): RandomType => ({
    text: `array<${element.text}${isSized ? `, ${length}` : ""}>`,
    fill: (path, reads) => times(length, (i) => element.fill(`${path}[${i}]`, reads)),
  });
  const type = (level: number): RandomType => {
    const [kind, rows, columns] = [pick(level < 3 ? 5 : 3), 2 + pick(3), 2 + pick(3)];
    const element = ["f32", "f16", "i32", "u32"][pick(kind === 2 ? 2 : 4)];
    const vector = (path: string, reads: string[]): number[] => times(rows, (i) => scalar(`${path}[${i}]`, reads));
    if (kind === 0) return { text: element, fill: scalar };
    if (kind === 1) return { text: `vec${rows}<${element}>`, fill: vector };
    if (kind === 3) return array(type(level + 1), columns - 1, true);
    if (kind === 4) return randomStruct(pick, declarations, level + 1);
    const fill: RandomType["fill"] = (path, reads) => times(columns, (i) => vector(`${path}[${i}]`, reads)).flat();
    return { text: `mat${columns}x${rows}<${element}>`, fill };
  };
  const members = times(1 + pick(4), () => type(depth));
  if (depth === 0) members.push(array(type(2), 3, false));
  const attribute = ({ text }: RandomType): string =>
    ["@align(64) ", /^[^aS]/.test(text) ? "@size(80) " : ""][pick(8)] ?? "";
  const name = depth === 0 ? "Data" : `S${declarations.length}`;
  declarations.push(`struct ${name} { ${members.map((it, i) => `${attribute(it)}m${i}: ${it.text}`).join(", ")} }`);
  return {
    text: name,
    fill: (path, reads) => Object.fromEntries(members.map((it, i) => [`m${i}`, it.fill(`${path}.m${i}`, reads)])),
  };
}

/** Throws unless Dawn finds each value where the generated function put it, and the run-time array at its length. */
export async function checkRandomStruct(device: GPUDevice, pick: (count: number) => number): Promise<void> {
  const declarations: string[] = [];
  const reads: string[] = [];
  const value = randomStruct(pick, declarations, 0).fill("data", reads);
  const { code, reflection } = minifyWgsl(`enable f16; ${declarations.join("\n")}
    @group(0) @binding(0) var<storage> data: Data;
    @group(0) @binding(1) var<storage, read_write> out: array<f32>;
    @compute @workgroup_size(1) fn main() { ${reads.map((read, i) => `out[${i}] = ${read};`).join("\n")} }`);
  const generated = await import(`data:text/javascript,${encodeURIComponent(generateJavaScript(reflection).code)}`);
  const bytes = new ArrayBuffer(generated.sizeOfData(3));
  generated.writeData(bytes, value);
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const size = 4 * reads.length;
  const result = await validated(device, () => {
    const data = device.createBuffer({ size: bytes.byteLength, usage: STORAGE | COPY_DST });
    const out = device.createBuffer({ size, usage: STORAGE | COPY_SRC });
    const copy = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
    device.queue.writeBuffer(data, 0, bytes);
    const compute = { module: device.createShaderModule({ code }) };
    const pipeline = device.createComputePipeline({ layout: "auto", compute });
    const entries = [data, out].map((buffer, binding) => ({ binding, resource: { buffer } }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(1);
    pass.end();
    encoder.copyBufferToBuffer(out, 0, copy, 0, size);
    device.queue.submit([encoder.finish()]);
    return copy;
  });
  await result.mapAsync(GPUMapMode.READ);
  deepStrictEqual([...new Float32Array(result.getMappedRange())], [...reads.keys()], declarations.join("\n"));
}
