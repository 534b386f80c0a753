import type { EntryPoint, LocatedValue } from "@nir/wgsl";
import type { Translation } from "./translation.js";

/** A pipeline with the layouts that our reflection describes. */
export interface WebgpuPipeline {
  readonly pipeline: GPUComputePipeline | GPURenderPipeline;
  readonly layouts: readonly GPUBindGroupLayout[];
}

/** A colour target, with as many channels as an output can fill. */
export interface Target {
  readonly format: GPUTextureFormat;
  readonly channels: number;
}

export const DEPTH_FORMAT = "depth32float";

function shapeOf({ type }: LocatedValue): { components: number; kind: "float" | "sint" | "uint"; letter: string } {
  const letter = /^(?:vec\d<?)?([iu])/.exec(type)?.[1] ?? "f";
  const kind = letter === "f" ? "float" : letter === "i" ? "sint" : "uint";
  return { components: Number(/^vec(\d)/.exec(type)?.[1] ?? 1), kind, letter };
}

export function targetOf(output: LocatedValue): Target {
  const { components, kind } = shapeOf(output);
  // No format has three channels.
  const channels = components === 3 ? 2 : components;
  return { format: `${"rgba".slice(0, channels)}32${kind}` as GPUTextureFormat, channels };
}

/** An array indexed by location, with `null` in the gaps. */
export function byLocation<Item>(
  outputs: readonly LocatedValue[],
  make: (output: LocatedValue) => Item,
): (Item | null)[] {
  return Array.from({ length: Math.max(-1, ...outputs.map(({ location }) => location)) + 1 }, (_, location) => {
    const output = outputs.find((candidate) => candidate.location === location);
    return output ? make(output) : null;
  });
}

/** A vertex stage that copies attributes to a fragment shader's inputs. A vertex has four words for each of `locations`. */
function feedingStage(
  device: GPUDevice,
  inputs: readonly LocatedValue[],
  locations: readonly number[],
): GPUVertexState {
  const lines = (line: (input: LocatedValue, index: number) => string): string => inputs.map(line).join("\n");
  const code = `${inputs.some(({ type }) => /16|h$/.test(type)) ? "enable f16;" : ""}
    struct Out {
      @builtin(position) position: vec4f,
      ${lines(({ location, type, interpolate }, i) => `@location(${location}) ${interpolate ? `@interpolate(${interpolate})` : ""} v${i}: ${type},`)}
    }
    @vertex fn main(@location(0) position: vec4f, ${lines((input, i) => `@location(${i + 1}) a${i}: vec4${shapeOf(input).letter},`)}) -> Out {
      return Out(position, ${lines((input, i) => `${input.type}(a${i}.${"xyzw".slice(0, shapeOf(input).components)}),`)});
    }`;
  const attributes = inputs.map(
    (input, i): GPUVertexAttribute => ({
      shaderLocation: i + 1,
      offset: 16 * (locations.indexOf(input.location) + 1),
      format: `${shapeOf(input).kind}32x4`,
    }),
  );
  attributes.push({ shaderLocation: 0, offset: 0, format: "float32x4" });
  return {
    module: device.createShaderModule({ code }),
    buffers: [{ arrayStride: 16 * (locations.length + 1), attributes }],
  };
}

/** Builds the pipeline for one entry point from nothing but our reflection. `locations` orders a fragment shader's vertex data. */
export function createWebgpuPipeline(
  device: GPUDevice,
  { code, bindGroups, module = device.createShaderModule({ code }) }: Translation & { module?: GPUShaderModule },
  { name, stage, inputs, outputs }: EntryPoint,
  constants: Record<string, number> = {},
  locations: readonly number[] = inputs.map(({ location }) => location),
): WebgpuPipeline {
  const layouts = bindGroups.map((entries) => device.createBindGroupLayout({ entries }));
  const layout = device.createPipelineLayout({ bindGroupLayouts: layouts });
  const program = { module, entryPoint: name, constants };
  if (stage === "compute") return { layouts, pipeline: device.createComputePipeline({ layout, compute: program }) };
  const shared = {
    layout,
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: "always" },
  } as const;
  if (stage === "vertex") {
    const attributes = inputs.map(({ location, format }) => ({
      shaderLocation: location,
      offset: 0,
      format: format!,
    }));
    const vertex = { ...program, buffers: [{ arrayStride: 16, attributes }] };
    return { layouts, pipeline: device.createRenderPipeline({ ...shared, vertex }) };
  }
  const fragment = { ...program, targets: byLocation(outputs, (output) => ({ format: targetOf(output).format })) };
  return {
    layouts,
    pipeline: device.createRenderPipeline({ ...shared, vertex: feedingStage(device, inputs, locations), fragment }),
  };
}
